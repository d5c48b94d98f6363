import { expect, it } from 'vitest'
import { PlanningContextFactory } from '../../../src-main/analysis/routes/ground/planning-context.ts'
import { ThreatModel } from '../../../src-main/analysis/threat/threat-model.ts'
import { createBlankMap } from '../../support/maps.ts'
import { createMatch, getUnitType } from '../../support/matches.ts'
import { createSeededRandom } from '../../support/random.ts'
import { computeReferenceLength, createPlanner, findCollisions } from './route-validators.ts'

const [WIDTH, HEIGHT] = [40, 24]

it('stays within 1% of the visibility graph among scattered obstacles', () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = createSeededRandom(seed)
    const getRandomInteger = (limit) => Math.floor(random() * limit)
    const map = createBlankMap(WIDTH, HEIGHT)
    for (let obstacleIndex = 0; obstacleIndex < 14; obstacleIndex++) {
      const [left, top] = [12 + getRandomInteger(4 * WIDTH - 40), getRandomInteger(4 * HEIGHT - 16)]
      const [right, bottom] = [left + 1 + getRandomInteger(14), top + 1 + getRandomInteger(14)]
      for (let row = top; row < bottom; row++) map.walkable.fill(0, row * 4 * WIDTH + left, row * 4 * WIDTH + right)
    }
    const [match, unit] = [createMatch([], { map }), getUnitType('Zergling')]
    const { clearance } = new PlanningContextFactory(match, new ThreatModel(match)).getContext(unit.id)
    const [from, to] = [4, 4 * WIDTH - 5].map((x) =>
      clearance.getCellPoint(clearance.grid.getCellIndex(x, 4 + getRandomInteger(4 * HEIGHT - 8))),
    )
    const { length, waypoints } = createPlanner(match).planRoute({ from, to, unit: unit.id, planner: 'shortest' })
    expect(length / computeReferenceLength(clearance, { from, to }), `seed ${seed}`).toBeLessThan(1.01)
    expect(findCollisions(map, [], unit, waypoints), `seed ${seed}`).toEqual([])
  }
})
