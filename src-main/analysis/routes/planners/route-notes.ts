import { createCoordinateSystem } from '../../model/coordinate-system.ts'
import { toCell, TILE_SIZE, type Pixel } from '../../grid/coordinates.ts'
import { findNearestCell } from '../../grid/nearest-cell.ts'
import type { Blocker } from '../ground/collision-checker.ts'
import type { GridPosition } from '../ground/grid-position.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import { measurePolyline } from '../lines/measure-polyline.ts'
import { createFrozenTimeline } from '../../forecast/replay-timeline.ts'
import { schedulePolyline } from '../timed/schedule.ts'
import { expandPath } from '../search/pathfinder.ts'
import { createMessage, type Message, type MessageCode, type MessageParams } from '../../model/message.ts'
import { describeUnit, describePoint } from '../../model/message-params.ts'

/** Maximum number of unit types listed by name in one note. */
const MAX_LISTED_TYPES = 3
/** Buildings within this distance of the point where the unit is blocked are reported as part of the wall. */
const WALL_RADIUS_PIXELS = TILE_SIZE

/**
 * Describes `point` in the game's coordinate system. Cell coordinates are prefixed with "cell", because other numbers
 * shown with a note may be pixels.
 */
export function describePosition({ match: { rules, terrain } }: PlanningContext, point: Pixel): Message {
  const { usesCells, toPoint } = createCoordinateSystem(rules, terrain.map)
  return usesCells
    ? createMessage('route.cell', { point: describePoint(toPoint(point)) })
    : describePoint([Math.round(point[0]), Math.round(point[1])])
}

/** Lists `units` grouped by type, for example "Siege Tank ×2 near 640,320 and Bunker at 700,300". */
function describeUnitList(context: PlanningContext, units: readonly Blocker[]): Message[] {
  const unitsByLabel = [...Map.groupBy(units, ({ type }) => type.label)]
  const names = unitsByLabel.slice(0, MAX_LISTED_TYPES).map(([label, { length, 0: firstUnit }]) =>
    createMessage('route.unitGroup', {
      unit: { unit: label },
      count: length,
      position: describePosition(context, firstUnit.position),
    }),
  )
  const unlistedCount = unitsByLabel.slice(MAX_LISTED_TYPES).reduce((sum, [, { length }]) => sum + length, 0)
  if (unlistedCount > 0) names.push(createMessage('common.moreItems', { count: unlistedCount }))
  return names
}

/** Returns the message parameters that list the enemies in range of `polyline`. */
export function describeThreats(
  context: PlanningContext,
  polyline: readonly Pixel[],
): { enemies: Message[]; enemyCount: number } {
  const { units } = context.match.rules
  const trip = { context, timeline: createFrozenTimeline(context.match, context.sources, 'exact'), startFrame: 0 }
  const enemies = measurePolyline(trip, schedulePolyline(trip, polyline)).enemies.map(({ type, position }) => ({
    type: units[type],
    position,
  }))
  return { enemies: describeUnitList(context, enemies), enemyCount: enemies.length }
}

/** Returns a note if the times of `waypoints` depend on creep that was derived from the buildings. */
export const describeCreepEstimate = (
  { match, unit, getSpeed }: PlanningContext,
  waypoints: readonly Pixel[],
): Message[] =>
  getSpeed && !match.terrain.map.creep && waypoints.some((point) => getSpeed(point) !== unit.speed)
    ? [createMessage('route.estimatedCreep')]
    : []

/** The code of a note about a relocated stop, and its parameters other than the stop and its two positions. */
export type RelocationReason = readonly [code: MessageCode, params?: MessageParams]

/** Explains why the unit cannot be at `point`. */
export function describeRelocationReason(context: PlanningContext, point: Pixel): RelocationReason {
  const { clearance, unit } = context
  const blocker = clearance.collisionChecker?.findOverlappingBlockers(point).at(0)
  return blocker
    ? ['route.movedFromBlocker', { blocker: describeUnitList(context, [blocker]) }]
    : ['route.movedFromTerrain', { unit: describeUnit(unit) }]
}

/**
 * Returns a sentence that explains why `from` and `to` are not connected: either the terrain, or the blockers on the
 * shortest terrain-only path.
 */
export function describeUnreachableReason(context: PlanningContext, from: GridPosition, to: GridPosition): Message {
  const { clearance, terrainGrid, pathfinder, unit } = context
  const params = {
    unit: describeUnit(unit),
    from: describePosition(context, from.point),
    to: describePosition(context, to.point),
  }
  const { components } = clearance.grid
  // A narrow-gap cell may be closed in `terrainGrid`, but then an adjacent cell is open.
  const [start, goal] = [from, to].map(({ point }) => {
    const [x, y] =
      findNearestCell(terrainGrid, toCell(point), (column, row) => terrainGrid.isOpen(column, row)) ?? toCell(point)
    return terrainGrid.getCellIndex(x, y)
  })
  const turningCells = pathfinder.findShortestPath(terrainGrid, start, goal)
  if (!turningCells) return createMessage('route.tooNarrow', params)

  // The wall separates the smaller component from the rest, so it is at the last path cell in that component.
  const enclosedPosition = components.getComponentSize(to.cell) < components.getComponentSize(from.cell) ? to : from
  const path =
    enclosedPosition === to ? expandPath(terrainGrid, turningCells).reverse() : expandPath(terrainGrid, turningCells)
  const boundaryCell =
    path.findLast((cell) => components.getComponentId(cell) === components.getComponentId(enclosedPosition.cell)) ??
    enclosedPosition.cell
  const wallBlockers =
    clearance.collisionChecker?.findOverlappingBlockers(clearance.getCellPoint(boundaryCell), WALL_RADIUS_PIXELS) ?? []
  return wallBlockers.length > 0
    ? createMessage('route.closedByBlockers', { ...params, blockers: describeUnitList(context, wallBlockers) })
    : createMessage('route.unreachable', params)
}
