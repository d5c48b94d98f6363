import { describe, expect, it } from 'vitest'
import { getBuildingCenter, hasTrait } from '../../../src-main/analysis/model/unit-types.ts'
import { getPolylineLength } from '../../../src-main/analysis/grid/distances.ts'
import { PlanningContextFactory } from '../../../src-main/analysis/routes/ground/planning-context.ts'
import { integratePathCost } from '../../../src-main/analysis/routes/lines/line-cells.ts'
import { toPathPoints, smoothPolyline } from '../../../src-main/analysis/routes/lines/smooth-polyline.ts'
import { PLANNERS } from '../../../src-main/analysis/model/requests/defaults.ts'
import { ThreatModel } from '../../../src-main/analysis/threat/threat-model.ts'
import { createBlankMap } from '../../support/maps.ts'
import { createMatch, createUnit, getUnitType } from '../../support/matches.ts'
import { createSeededRandom } from '../../support/random.ts'
import { computeReferenceCosts } from './pathfinding-benchmarks.ts'
import { canWalk, findCollisions, integrateThreat, canFit, createPlanner } from './route-validators.ts'

const [WIDTH, HEIGHT] = [16, 12]
const UNIT_NAMES = ['Zergling', 'Marine', 'Zealot', 'Dragoon', 'Ultralisk', 'Mutalisk']
const BUILDING_NAMES = ['Supply Depot', 'Barracks', 'Pylon', 'Gateway', 'Forge', 'Spawning Pool']
const ENEMY_NAMES = ['Marine', 'Zealot', 'Firebat', 'Zergling', 'Scourge']
const VIEWPOINT = { frame: 0, player: 0 }
/** Maximum length added to a route by the steps between its endpoints and their cells. */
const ENDPOINT_TOLERANCE_PIXELS = 44

/**
 * Creates a small map with random obstacles, buildings and enemies, and two collision-free endpoints, and runs every
 * planner on it.
 */
function createRandomScenario(seed) {
  const random = createSeededRandom(seed)
  const getRandomInteger = (limit) => Math.floor(random() * limit)
  const getRandomPoint = () => [getRandomInteger(WIDTH * 32), getRandomInteger(HEIGHT * 32)]
  const map = createBlankMap(WIDTH, HEIGHT)
  for (let obstacleCount = getRandomInteger(14); obstacleCount > 0; obstacleCount--) {
    const [x, y, obstacleWidth, obstacleHeight] = [
      getRandomInteger(WIDTH * 4),
      getRandomInteger(HEIGHT * 4),
      1 + getRandomInteger(5),
      1 + getRandomInteger(obstacleCount % 3 ? 5 : 25),
    ]
    for (let row = y; row < y + obstacleHeight; row++)
      map.walkable.fill(0, row * WIDTH * 4 + x, row * WIDTH * 4 + x + obstacleWidth)
  }
  const buildings = Array.from({ length: getRandomInteger(9) }, () => {
    const type = getUnitType(BUILDING_NAMES[getRandomInteger(BUILDING_NAMES.length)])
    return { type, position: getBuildingCenter(type, [getRandomInteger(WIDTH - 3), getRandomInteger(HEIGHT - 2)]) }
  })
  const enemies = Array.from({ length: 1 + getRandomInteger(3) }, () =>
    createUnit(1, ENEMY_NAMES[getRandomInteger(ENEMY_NAMES.length)], getRandomPoint()),
  )
  const match = createMatch(
    [...buildings.map(({ type, position }) => createUnit(0, type.name, position)), ...enemies],
    { map },
  )
  const unit = getUnitType(UNIT_NAMES[seed % UNIT_NAMES.length])
  const isAirborne = hasTrait(unit, 'flyer')
  const [from, to] = Array.from({ length: 400 }, getRandomPoint).filter(
    ([x, y]) => isAirborne || canFit(map, buildings, unit, x, y),
  )
  const query = { from, to, unit: unit.id, viewpoint: VIEWPOINT }
  const context = new PlanningContextFactory(match, new ThreatModel(match)).getContext(unit.id, VIEWPOINT)
  const field = new ThreatModel(match).computeField({
    ...VIEWPOINT,
    layer: isAirborne ? 'air' : 'ground',
    unit: unit.id,
  })
  const [start, goal] = [from, to].map((point) => context.clearance.findAdjacentCell(point))
  const planner = createPlanner(match)
  const routes = Object.fromEntries(PLANNERS.map((name) => [name, planner.planRoute({ ...query, planner: name })]))
  const isSafeEndpoint = ([x, y], cell) => field.values[(y >> 3) * field.width + (x >> 3)] + field.values[cell] === 0
  return {
    ...{ label: `seed ${seed}`, map, buildings, unit, isAirborne, query, context, field, start, goal, planner, routes },
    ...{ grid: context.clearance.grid, isStartSafe: isSafeEndpoint(from, start), isGoalSafe: isSafeEndpoint(to, goal) },
  }
}

const SCENARIOS = Array.from({ length: Number(process.env.FUZZ_RUNS ?? 240) }, (_, seed) => createRandomScenario(seed))
const ON_GRID_SCENARIOS = SCENARIOS.filter(({ start, goal }) => start >= 0 && goal >= 0)

describe('route planners on random maps', () => {
  it('covers all 9 combinations of planner and status', () => {
    const outcomes = SCENARIOS.flatMap(({ routes }) => PLANNERS.map((name) => `${name} ${routes[name].status}`))
    expect(new Set(outcomes).size).toBe(9)
    expect(ON_GRID_SCENARIOS.length).toBeGreaterThan(0.95 * SCENARIOS.length)
  })

  it("never overlaps the unit's box with unwalkable terrain or a building", () => {
    for (const { label, map, buildings, unit, routes } of SCENARIOS.filter(({ isAirborne }) => !isAirborne))
      for (const { waypoints } of Object.values(routes))
        expect(findCollisions(map, buildings, unit, waypoints), label).toEqual([])
  })

  it('starts exactly at query.from and ends exactly at query.to', () => {
    for (const { label, query, routes } of ON_GRID_SCENARIOS)
      for (const { status, waypoints } of Object.values(routes)) {
        if (status !== 'none') expect(waypoints[0], label).toEqual(query.from)
        if (status === 'complete') expect(waypoints.at(-1), label).toEqual(query.to)
      }
  })

  it('returns no route only if a pixel flood fill finds none', () => {
    const noRouteScenarios = ON_GRID_SCENARIOS.filter(({ routes }) => routes.shortest.status === 'none')
    const falseNegatives = noRouteScenarios.filter(({ map, buildings, unit, query }) =>
      canWalk(map, buildings, unit, query.from, query.to),
    )
    expect(falseNegatives.map(({ label }) => label)).toEqual([])
  })

  it('returns a shortest route no longer than the reference Dijkstra path', () => {
    for (const { label, grid, start, goal, routes } of ON_GRID_SCENARIOS) {
      const referenceLength = computeReferenceCosts(grid, start)[goal]
      expect(routes.shortest.status, label).toBe(referenceLength < Infinity ? 'complete' : 'none')
      expect(routes.shortest.length, label).toBeLessThanOrEqual(8 * referenceLength + ENDPOINT_TOLERANCE_PIXELS)
    }
  })

  it('returns a safest route whose cost does not exceed the reference Dijkstra cost', () => {
    for (const [index, { label, grid, field, start, goal, planner, query }] of ON_GRID_SCENARIOS.entries()) {
      const caution = [0.02, 0.5, 20][index % 3]
      const minCost = computeReferenceCosts(grid, start, { values: field.values, scale: caution })[goal]
      const { status, length, waypoints } = planner.planRoute({ ...query, caution })
      // Dijkstra charges each step to the entered cell, whereas the polyline is charged for the cells that it crosses.
      const tolerance = ENDPOINT_TOLERANCE_PIXELS * (1 + caution * Math.max(...field.values))
      const isUnthreatened = minCost === computeReferenceCosts(grid, start)[goal] && field.values[start] === 0
      expect(status, label).toBe(minCost < Infinity ? 'complete' : 'none')
      expect(length + caution * integrateThreat(field, waypoints), label).toBeLessThanOrEqual(8 * minCost + tolerance)
      if (isUnthreatened) expect(length, label).toBeLessThanOrEqual(8 * minCost + ENDPOINT_TOLERANCE_PIXELS)
    }
  })

  it('never returns a safest route with more exposure than the shortest route', () => {
    for (const { label, routes } of SCENARIOS)
      expect(routes.safest.exposure, label).toBeLessThanOrEqual(routes.shortest.exposure + 1e-6)
  })

  it('completes an avoid route exactly when a safe path exists, and otherwise minimizes the remaining distance', () => {
    for (const { label, grid, field, start, goal, routes, context, isGoalSafe } of ON_GRID_SCENARIOS.filter(
      (scenario) => scenario.isStartSafe,
    )) {
      const { status, waypoints, length } = routes.avoid
      const [safeCosts, remainingCosts] = [
        computeReferenceCosts(grid.excludeCells(field.values), start),
        computeReferenceCosts(grid, goal),
      ]
      expect(integrateThreat(field, waypoints), label).toBe(0)
      if (remainingCosts[start] === Infinity) expect(status, label).toBe('none')
      else if (safeCosts[goal] < Infinity && isGoalSafe) {
        expect(status, label).toBe('complete')
        expect(length, label).toBeLessThanOrEqual(8 * safeCosts[goal] + ENDPOINT_TOLERANCE_PIXELS)
      } else {
        const minCost = Math.min(...remainingCosts.filter((_, cell) => safeCosts[cell] < Infinity))
        expect(status, label).toBe('partial')
        expect(remainingCosts[context.clearance.findAdjacentCell(waypoints.at(-1))], label).toBeCloseTo(minCost, 6)
      }
    }
  })

  it('returns only zero-exposure detours, and finds over 75% of those that exist', () => {
    const scenarios = ON_GRID_SCENARIOS.filter(({ isStartSafe }) => isStartSafe)
    for (const { label, field, routes } of scenarios) {
      expect(integrateThreat(field, routes.detour.waypoints), label).toBe(0)
      if (routes.detour.status === 'complete') expect(routes.avoid.status, label).toBe('complete')
    }
    const detourScenarios = scenarios.filter(
      ({ routes }) => routes.avoid.status === 'complete' && routes.shortest.exposure > 0,
    )
    const solvedScenarios = detourScenarios.filter(({ routes }) => routes.detour.status === 'complete')
    expect(solvedScenarios.length).toBeGreaterThan(0.75 * detourScenarios.length)
  })

  it("reports an exposure equal to the sampled integral and to the sum of the enemies' damage", () => {
    for (const { label, unit, field, routes } of SCENARIOS) {
      const { exposure, enemies, waypoints } = routes.shortest
      const sampledExposure = integrateThreat(field, waypoints) / (unit.speed * (1000 / 42))
      expect(Math.abs(exposure - sampledExposure), label).toBeLessThanOrEqual(0.5 + 0.01 * sampledExposure)
      expect(
        enemies.reduce((sum, { damage }) => sum + damage, 0),
        label,
      ).toBeCloseTo(exposure, 1)
    }
  })

  it('never increases exposure or length by smoothing', () => {
    for (const { label, grid, context, start, goal } of ON_GRID_SCENARIOS) {
      const { clearance, pathfinder } = context
      const threat = context.getThreat()
      const path = pathfinder.findMinCostPath(grid, { values: threat, scale: 0.1 }, start, goal)
      if (!path) continue
      const constraints = { clearance, grid, costLayers: [threat] }
      const gridPath = toPathPoints(constraints, path)
      const smoothedPath = smoothPolyline(constraints, gridPath)
      expect(integratePathCost(threat, grid.width, smoothedPath), label).toBeLessThanOrEqual(
        integratePathCost(threat, grid.width, gridPath) + 1e-3,
      )
      expect(getPolylineLength(smoothedPath), label).toBeLessThanOrEqual(getPolylineLength(gridPath) + 1e-6)
    }
  })
})
