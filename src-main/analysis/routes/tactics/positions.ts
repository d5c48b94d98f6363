// Searches that choose a destination as well as the path to it. The enemies stay where they were last observed.
import { getGroundDistances } from '../../forecast/lattice-distances.ts'
import { createLattice, LATTICE_PIXELS, getLatticeCell } from '../../forecast/lattice.ts'
import { CELL_SIZE, getDistance, TILE_SIZE, type Pixel } from '../../grid/coordinates.ts'
import { createInputError } from '../../input-error.ts'
import { describeUnit } from '../../model/message-params.ts'
import { DEFAULT_CAUTION } from '../../model/requests/defaults.ts'
import type { UnitType } from '../../model/rules.ts'
import { selectWeapon } from '../../combat/damage.ts'
import { createRangeRegion, isInRangeRegion, resizeRegion } from '../../combat/range-region.ts'
import { sumDamageAt } from '../../threat/threat-source.ts'
import { createGridPosition, resolveConnectedPositions, type GridPosition } from '../ground/grid-position.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import { forEachDiscRow } from '../planners/disc-rows.ts'
import type { UnmeasuredRoute } from '../planners/route-builder.ts'
import { toSmoothPolyline } from '../planners/route-segment.ts'
import type { CostField } from '../search/cost-field.ts'
import type { GoalCost } from '../search/weighted-search.ts'

export interface AttackTarget {
  readonly type: UnitType
  readonly position: Pixel
  readonly layer: 'ground' | 'air'
}

/** A retreat accepts this much longer a path in order to end nearer to home instead of farther from it. */
const HOMEWARD_PREFERENCE_CELLS = 24
/** The walking distance within which a unit with no safe ground in reach looks for the least threat. */
const FALLBACK_RADIUS_PIXELS = 12 * TILE_SIZE
/** The path length, in cells, that one hit point per second at the destination is worth. It outweighs any radius. */
const THREAT_COST_CELLS = 1e6
/** The cost, in cells, of a position that is in more danger than the center of its cell. */
const RANGE_EDGE_COST_CELLS = 32
const THREAT_TOLERANCE = 0.01

/** Calls `findPath` from the position nearest to `from` at which the unit fits, and smooths its result. */
function createRoute(
  { clearance, getThreat }: PlanningContext,
  from: Pixel,
  findPath: (start: GridPosition) => readonly number[] | null,
): UnmeasuredRoute {
  const start = resolveConnectedPositions(clearance, [from])?.[0]
  const path = start && findPath(start)
  if (!path) return { status: 'none', waypoints: [], movedFrom: null, movedTo: null, notes: [] }
  const constraints = { clearance, grid: clearance.grid, costLayers: [getThreat()] }
  const waypoints =
    path.length > 1
      ? toSmoothPolyline(constraints, start, path, createGridPosition(clearance, path[path.length - 1]))
      : [start.point, start.point]
  return {
    status: 'complete',
    waypoints,
    movedFrom: start.point === from ? null : start.point,
    movedTo: null,
    notes: [],
  }
}

/** As `Pathfinder.findPathToBestGoal`, among the cells in which the unit can stop. */
const findPathToBestStop = (
  { clearance, pathfinder }: PlanningContext,
  costField: CostField,
  start: GridPosition,
  getGoalCost: GoalCost,
  maxPathCost?: number,
): number[] | null =>
  pathfinder.findPathToBestGoal(
    clearance.grid,
    costField,
    start.cell,
    (cell, maxGoalCost) => (clearance.canStopInCell(cell) ? getGoalCost(cell, maxGoalCost) : Infinity),
    maxPathCost,
  )

/** Returns `route` with the status `partial` if `sources` can damage the unit at its last waypoint. */
function markThreatenedEnd(route: UnmeasuredRoute, sources: PlanningContext['sources']): UnmeasuredRoute {
  const end = route.waypoints.at(-1)
  return end && sumDamageAt(sources, end) > 0 ? { ...route, status: 'partial' } : route
}

/** Returns where a unit that starts at `start` ends up if its path ends in `cell`. */
const getEndPoint = ({ clearance }: PlanningContext, start: GridPosition, cell: number): Pixel =>
  cell === start.cell ? start.point : clearance.getCellPoint(cell)

/**
 * Plans the path to the position with the least threat within `radius` pixels of `from`, and to the nearest one among
 * equals. The radius is measured along the path or, with `isStraight`, in a straight line. The status is `partial` if
 * that position is under threat.
 */
export function planToSafePosition(
  context: PlanningContext,
  from: Pixel,
  radius: number,
  isStraight = false,
): UnmeasuredRoute {
  const { pathfinder, sources } = context
  const threat = context.getThreat()
  const route = createRoute(context, from, (start) => {
    const minThreat = isStraight ? findMinThreat(context, start, start.point, radius, () => true) : 0
    const getGoalCost = (cell: number): number => {
      const point = getEndPoint(context, start, cell)
      if (isStraight && cell !== start.cell && getDistance(point, start.point) > radius) return Infinity
      if (threat[cell] === 0 && sumDamageAt(sources, point) > 0) return RANGE_EDGE_COST_CELLS
      return THREAT_COST_CELLS * Math.max(0, threat[cell] - minThreat)
    }
    const maxCost = isStraight ? Infinity : radius / CELL_SIZE
    return findPathToBestStop(context, pathfinder.uniformCostField, start, getGoalCost, maxCost)
  })
  return markThreatenedEnd(route, sources)
}

/** Returns the least threat among the cells within `radius` of `center` that `start` can reach and `isAccepted`. */
function findMinThreat(
  context: PlanningContext,
  start: GridPosition,
  center: Pixel,
  radius: number,
  isAccepted: (point: Pixel) => boolean,
): number {
  const threat = context.getThreat()
  const { grid } = context.clearance
  const componentId = grid.components.getComponentId(start.cell)
  let minThreat = Infinity
  forEachDiscRow(grid, { center, radius }, (startIndex, endIndex) => {
    for (let cell = startIndex; cell < endIndex && minThreat > 0; cell++) {
      if (threat[cell] >= minThreat || grid.open[cell] === 0 || !context.clearance.canStopInCell(cell)) continue
      const point = getEndPoint(context, start, cell)
      if (getDistance(point, center) > radius || !isAccepted(point)) continue
      if (grid.components.getComponentId(cell) === componentId) minThreat = threat[cell]
    }
  })
  return minThreat
}

/** Returns a function from a point to a cost in cells. It is 0 where `home` is at least `LATTICE_PIXELS` nearer. */
function createHomewardCost({ match, clearance }: PlanningContext, from: Pixel, home: Pixel): (point: Pixel) => number {
  const lattice = createLattice(match.terrain.map)
  const distances = clearance.isAirborne ? null : getGroundDistances(match.terrain).getDistances(home)
  const getHomeDistance = (point: Pixel): number =>
    distances?.[getLatticeCell(lattice, point)] ?? getDistance(point, home)
  const startDistance = getHomeDistance(from)
  return (point) => {
    const change = (getHomeDistance(point) - startDistance) / LATTICE_PIXELS || 0
    return (HOMEWARD_PREFERENCE_CELLS * (1 + Math.max(-1, Math.min(1, change)))) / 2
  }
}

/**
 * Plans the least harmful path to a position that is `margin` pixels beyond the range of every enemy, preferably toward
 * `home`. If there is none, the status is `partial` and the path leads to the least threat nearby.
 */
export function planRetreatPath(context: PlanningContext, from: Pixel, margin: number, home?: Pixel): UnmeasuredRoute {
  const { sources } = context
  const threat = context.getThreat()
  const regions = sources
    .filter(({ detectorRanges }) => !detectorRanges)
    .map(({ range }) => resizeRegion(range, 0, range.maxRange + margin))
  // Neighboring cells are mostly in the same region, so the last match is tested first.
  let lastRegion = regions.at(0)
  const isNearEnemy = ([x, y]: Pixel): boolean => {
    if (lastRegion && isInRangeRegion(lastRegion, x, y)) return true
    const region = regions.find((candidate) => isInRangeRegion(candidate, x, y))
    lastRegion = region ?? lastRegion
    return region !== undefined
  }
  const route = createRoute(context, from, (start) => {
    if (threat[start.cell] === 0 && !isNearEnemy(start.point)) return [start.cell]
    const getHomewardCost = home && createHomewardCost(context, start.point, home)
    const costField = { values: threat, scale: DEFAULT_CAUTION }
    return findPathToBestStop(context, costField, start, (cell, maxGoalCost) => {
      if (threat[cell] > 0) return Infinity
      const point = getEndPoint(context, start, cell)
      const goalCost = getHomewardCost?.(point) ?? 0
      return goalCost > maxGoalCost || isNearEnemy(point) ? Infinity : goalCost
    })
  })
  if (route.status !== 'none') return route
  const fallback = planToSafePosition(context, from, FALLBACK_RADIUS_PIXELS)
  return fallback.status === 'none' ? fallback : { ...fallback, status: 'partial' }
}

/**
 * Plans the least harmful path to the position with the least threat among those from which the unit can hit `target`.
 * The status is `partial` if that position is under threat, and `none` if the unit can reach no such position.
 */
export function planToAttackPosition(context: PlanningContext, from: Pixel, target: AttackTarget): UnmeasuredRoute {
  const { unit, sources } = context
  const threat = context.getThreat()
  const weapon = selectWeapon(unit, target.type, target.layer)
  if (!weapon)
    throw createInputError('bot.cannotAttack', { unit: describeUnit(unit), target: describeUnit(target.type) })
  const region = createRangeRegion(target.type, target.position, unit, { ...weapon, shooterBox: undefined })
  const isInRange = ([x, y]: Pixel): boolean => isInRangeRegion(region, x, y)
  const radius = region.maxRange + Math.hypot(region.right - region.left, region.bottom - region.top)
  const route = createRoute(context, from, (start) => {
    const maxThreat = findMinThreat(context, start, target.position, radius, isInRange) + THREAT_TOLERANCE
    if (maxThreat === Infinity) return null
    const costField = { values: threat, scale: DEFAULT_CAUTION }
    return findPathToBestStop(context, costField, start, (cell) => {
      if (threat[cell] > maxThreat) return Infinity
      const point = getEndPoint(context, start, cell)
      if (!isInRange(point)) return Infinity
      return sumDamageAt(sources, point) > maxThreat ? RANGE_EDGE_COST_CELLS : 0
    })
  })
  return markThreatenedEnd(route, sources)
}
