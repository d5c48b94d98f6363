import { expect, test } from 'vitest'
import { FITTED_MODEL } from '../../../../../src-main/analysis/games/broodwar/economy/economy-model.ts'
import { smoothSupplyError } from '../../../../../src-main/analysis/games/broodwar/economy/smooth-supply-error.ts'
import { computeStalledSupply } from '../../../../../src-main/analysis/games/broodwar/economy/stalled-supply.ts'

const SAMPLE_COUNT = 60

test('a queued unit waits until all of its supply is free, and a smaller one may start before it', () => {
  // 1 is free when units of 2 and of 1 reach the heads of their queues. A provider finishes at sample 4.
  const starts = [
    { frame: 24, supply: 2 },
    { frame: 48, supply: 1 },
  ]
  expect([...computeStalledSupply(Float32Array.of(1, -1, -2, -2, 6), starts)]).toEqual([0, 2, 2, 2, 0])
})

/** Returns the probability of a block at sample 20, if a unit whose creation is doubtful starts at sample 10. */
function computeBlockProbability(freeSupply, usedDrift, shortageProbabilities) {
  const createColumn = () => new Float32Array(SAMPLE_COUNT)
  const input = {
    binSupply: 1,
    freeSupply: createColumn().fill(freeSupply),
    capChange: createColumn(),
    usedDrift: createColumn().fill(usedDrift, 10, 11),
    capDrift: createColumn(),
    startedSupply: createColumn(),
    lostSupply: createColumn(),
    observations: shortageProbabilities.map((shortageProbability, index) => ({
      sample: 30 + 3 * index,
      supply: 1,
      shortageProbability,
      repeatCount: 1,
    })),
  }
  return smoothSupplyError(input, FITTED_MODEL.supplyError).computeProbabilityBelow(1)[20]
}

test('later orders that lack supply reveal a block that the units miss by one', () => {
  expect(computeBlockProbability(1, 0.5, [])).toBeLessThan(0.2)
  expect(computeBlockProbability(1, 0.5, [0.95, 0.95, 0.95])).toBeGreaterThan(0.6)
})

test('later orders that had supply refute a block that the units show', () => {
  expect(computeBlockProbability(0, -0.5, [])).toBeGreaterThan(0.8)
  expect(computeBlockProbability(0, -0.5, [0.001, 0.001, 0.001, 0.001, 0.001])).toBeLessThan(0.4)
})
