import { describe, expect, it } from 'vitest'
import { getPolylineLength } from '../../../src-main/analysis/grid/distances.ts'
import { PlanningContextFactory } from '../../../src-main/analysis/routes/ground/planning-context.ts'
import { applyStringPulling } from '../../../src-main/analysis/routes/lines/string-pulling.ts'
import { expandPath } from '../../../src-main/analysis/routes/search/pathfinder.ts'
import { ThreatModel } from '../../../src-main/analysis/threat/threat-model.ts'
import { createBlankMap } from '../../support/maps.ts'
import { createMatch, createUnit, getUnitType } from '../../support/matches.ts'
import { createSeededRandom } from '../../support/random.ts'
import { computeReferenceLength, findCollisions, createPlanner } from './route-validators.ts'

const [WIDTH, HEIGHT] = [40, 20]

/**
 * Creates a map with irregular barriers attached alternately to the top and bottom edges. No obstacle is detached, so
 * there is only one corridor.
 */
function createCorridorScenario(seed) {
  const random = createSeededRandom(seed)
  const getRandomInteger = (limit) => Math.floor(random() * limit)
  const map = createBlankMap(WIDTH, HEIGHT)
  for (let x = 12, barrierIndex = 0; x < 4 * WIDTH - 24; x += 18 + getRandomInteger(16), barrierIndex++)
    for (
      let column = x, depth = 20 + getRandomInteger(35), end = x + 1 + getRandomInteger(12);
      column < end;
      column++
    ) {
      depth = Math.min(66, depth + getRandomInteger(7) - 3)
      for (let row = 0; row < depth; row++)
        map.walkable[(barrierIndex % 2 ? row : 4 * HEIGHT - 1 - row) * 4 * WIDTH + column] = 0
    }
  const unit = getUnitType(['Zergling', 'Marine', 'Dragoon'][seed % 3])
  // An unarmed enemy provides a viewpoint without any threat.
  const match = createMatch([createUnit(1, 'Overlord', [100, 100])], { map })
  const { clearance, pathfinder } = new PlanningContextFactory(match, new ThreatModel(match)).getContext(unit.id)
  const { grid } = clearance
  const [start, goal] = [4, 4 * WIDTH - 5].map((x) => grid.getCellIndex(x, 4 + getRandomInteger(4 * HEIGHT - 8)))
  const gridPath = clearance.getPathPoints(expandPath(grid, pathfinder.findShortestPath(grid, start, goal)))
  const query = { from: gridPath[0], to: gridPath.at(-1), unit: unit.id, viewpoint: { frame: 0, player: 0 } }
  return {
    map,
    unit,
    clearance,
    gridPath,
    query,
    planner: createPlanner(match),
    optimalLength: computeReferenceLength(clearance, query),
  }
}

const SCENARIOS = Array.from({ length: 60 }, (_, seed) => createCorridorScenario(seed))

describe('in a winding corridor', () => {
  it('string pulling returns the collision-free any-angle shortest path', () => {
    for (const [seed, { map, unit, clearance, gridPath, optimalLength }] of SCENARIOS.entries()) {
      const pulledPath = applyStringPulling(clearance, clearance.grid, gridPath)
      expect(getPolylineLength(pulledPath), `seed ${seed}`).toBeCloseTo(optimalLength, 1)
      expect(findCollisions(map, [], unit, pulledPath), `seed ${seed}`).toEqual([])
    }
  })

  it('the shortest route exceeds the optimum by at most one pixel per removed waypoint', () => {
    for (const [seed, { clearance, gridPath, query, planner, optimalLength }] of SCENARIOS.entries()) {
      const { length, waypoints } = planner.planRoute({ ...query, planner: 'shortest' })
      const removedWaypointCount = applyStringPulling(clearance, clearance.grid, gridPath).length - waypoints.length
      expect(length, `seed ${seed}`).toBeLessThanOrEqual(optimalLength + removedWaypointCount + 0.1)
    }
  })

  it('safest and avoid return the shortest route when there is no threat', () => {
    for (const { query, planner } of SCENARIOS) {
      const [shortest, ...safeRoutes] = ['shortest', 'safest', 'avoid'].map(
        (name) => planner.planRoute({ ...query, planner: name }).waypoints,
      )
      expect(safeRoutes).toEqual([shortest, shortest])
    }
  })
})
