import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { writeMap } from '../../../scripts/starcraft2-writer/write-map.ts'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { findTypeByName } from '../../../src-main/analysis/games/starcraft2/rules.ts'
import { PLANNERS } from '../../../src-main/analysis/model/requests/defaults.ts'

const { map, planner } = new GameAnalysis(writeMap())
const [[LEFT, TOP], [RIGHT, BOTTOM]] = map.playable
const isPlayable = ([x, y]) => x >= LEFT && x <= RIGHT && y >= TOP && y <= BOTTOM

function planFlight(query, turretPosition) {
  const whatIf = [{ type: findTypeByName('MissileTurret').id, position: turretPosition }]
  return planner.planRoute({
    ...query,
    unit: findTypeByName('Medivac').id,
    viewpoint: { frame: 0, player: null, whatIf },
  })
}

it('passes a turret at the border on the playable side, although the other side is shorter', () => {
  const route = planFlight({ from: [LEFT + 8, 300], to: [LEFT + 8, 1700] }, [LEFT + 240, 1000])
  expect(route).toMatchObject({ status: 'complete', exposure: 0 })
  expect(route.waypoints.every(isPlayable)).toBe(true)
})

it('keeps every flight in the playable area, and moves only the endpoints that are outside it', async () => {
  const coordinate = fc.oneof(fc.integer({ min: 0, max: 2047 }), fc.constantFrom(0, LEFT - 1, LEFT, RIGHT - 1, 2047))
  const point = fc.tuple(coordinate, coordinate)
  const query = fc.record({ from: point, to: point, planner: fc.constantFrom(...PLANNERS) })
  await fc.assert(
    fc.property(query, point, (query, turretPosition) => {
      const { status, waypoints, movedFrom } = planFlight(query, turretPosition)
      expect(waypoints.every(isPlayable)).toBe(true)
      expect(movedFrom === null).toBe(isPlayable(query.from))
      if (query.planner === 'shortest' || query.planner === 'safest') expect(status).toBe('complete')
    }),
    { seed: 1, numRuns: 100 },
  )
})
