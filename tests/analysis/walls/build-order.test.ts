import { describe, expect, it } from 'vitest'
import { BuildOrderSimulator } from '../../../src-main/analysis/walls/solve/build-order.ts'
import { createBlankMap } from '../../support/maps.ts'
import { createWallContext, getTypeId } from './fixtures.ts'

const CONTEXT = createWallContext(createBlankMap(32, 32), [4, 4])

function simulateSteps(race, names, situation = undefined) {
  const simulator = new BuildOrderSimulator(CONTEXT, race, 9, situation)
  for (const name of names) simulator.scheduleProduction(getTypeId(name))
  return simulator.steps.map((step) => ({ ...step, label: CONTEXT.rules.units[step.type].label }))
}
const listLabels = (steps) => steps.map(({ label }) => label)

describe('supply in a build order', () => {
  it('delays the unit that exceeds it until a provider is complete', () => {
    const steps = simulateSteps('Terran', ['Marine', 'Marine'])
    expect(listLabels(steps)).toEqual(['Barracks', 'Marine', 'Supply Depot', 'Marine'])
    expect(steps[3].begins).toBeGreaterThanOrEqual(steps[2].ends)
  })

  it('counts the Drone that a building consumes, and an Overlord as no plug', () => {
    const steps = simulateSteps('Zerg', ['Zergling', 'Zergling'])
    expect(listLabels(steps)).toEqual(['Spawning Pool', 'Zergling', 'Overlord', 'Zergling'])
    expect(steps.map(({ isPlug }) => isPlug)).toEqual([false, true, false, true])
  })

  it("waits for a blocked player's unfinished provider", () => {
    const supplyGains = [
      { frame: 3000, supply: 0 },
      { frame: 3400, supply: 8 },
    ]
    const situation = { frame: 3000, workers: 12, minerals: 500, readyFrameByType: { [getTypeId('Barracks')]: 0 } }
    expect(simulateSteps('Terran', ['Marine'], { ...situation, supplyGains })).toMatchObject([{ begins: 3400 }])
    expect(simulateSteps('Terran', ['Marine'], situation)).toMatchObject([{ begins: 3000 }])
  })
})
