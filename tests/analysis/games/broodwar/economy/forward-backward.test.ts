import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  MoveTable,
  runForwardBackward,
} from '../../../../../src-main/analysis/games/broodwar/economy/forward-backward.ts'
import { smoothBank } from '../../../../../src-main/analysis/games/broodwar/economy/smooth-bank.ts'

/** Returns every sequence of moves with its states and weight. */
function enumeratePaths(initialState, steps) {
  return steps.reduce(
    (paths, moves) =>
      paths.flatMap(({ states, moveIndexes, weight }) =>
        moves.flatMap((move, index) => {
          const state = states.at(-1)
          if (state < move.minState || state > move.maxState) return []
          return {
            states: [...states, Math.max(0, state + move.shift)],
            moveIndexes: [...moveIndexes, index],
            weight: weight * move.weight,
          }
        }),
      ),
    [{ states: [initialState], moveIndexes: [], weight: 1 }],
  )
}

test('the posteriors equal those from enumerating every path', async () => {
  const shift = fc.integer({ min: -4, max: 4 })
  const weight = fc.integer({ min: 1, max: 9 })
  const boundedMove = fc.record({ shift, weight, minState: fc.nat(5), maxState: fc.nat(12) })
  const freeMove = fc.record({ shift, weight, minState: fc.constant(0), maxState: fc.constant(1000) })
  const stepList = fc.array(fc.tuple(freeMove, boundedMove, boundedMove), { maxLength: 6 })
  const property = fc.property(fc.nat(8), stepList, (initialState, steps) => {
    const paths = enumeratePaths(initialState, steps)
    const sumWeights = (predicate) => paths.filter(predicate).reduce((sum, path) => sum + path.weight, 0)
    const total = sumWeights(() => true)
    const table = new MoveTable(steps.length, 3)
    for (const moves of steps) {
      for (const { shift, weight, minState, maxState } of moves) table.addMove(shift, weight, minState, maxState)
      table.endStep()
    }
    const posterior = runForwardBackward(initialState, table)
    for (let step = 0; step <= steps.length; step++) {
      for (let limit = 0; limit < 34; limit++)
        expect(posterior.states.sumBelow(step, limit)).toBeCloseTo(
          sumWeights(({ states }) => states[step] < limit) / total,
          4,
        )
      const weightedStates = paths.reduce((sum, { states, weight }) => sum + weight * states[step], 0)
      expect(posterior.states.computeMean(step)).toBeCloseTo(weightedStates / total, 3)
    }
    expect([...posterior.moveProbabilities]).toEqual(
      steps.flatMap((moves, step) =>
        moves.map((_, index) =>
          expect.closeTo(sumWeights(({ moveIndexes }) => moveIndexes[step] === index) / total, 4),
        ),
      ),
    )
  })
  await fc.assert(property, { seed: 1, numRuns: 60 })
})

const BANK_PARAMETERS = {
  linearVariance: 0.32,
  quadraticVariance: 0.004,
  expenseRate: 1e-5,
  refundRate: 1e-5,
  shortageScale: 45,
  shortageExponent: 0.5,
  overdraftWeight: 0.003,
}
const smoothMinerals = (rate, events) => smoothBank(50, new Float32Array(101).fill(rate), events, BANK_PARAMETERS)
const createEvent = (frame, amount, paidProbability, shortageProbability = 0) => ({
  frame,
  amount,
  paidProbability,
  shortageProbability,
})

test('without events, the bank is the sum of the income', () => {
  expect(Math.abs(smoothMinerals(10, []).median[100] - 1050)).toBeLessThan(60)
})

test('an uncertain order is rejected if a later, certain one needs the minerals', () => {
  const uncertainEvent = createEvent(1200, 400, 0.5, 0.1)
  expect(smoothMinerals(10, [uncertainEvent]).paidProbabilities[0]).toBeGreaterThan(0.4)
  expect(smoothMinerals(10, [uncertainEvent, createEvent(1500, 600, 1)]).paidProbabilities[0]).toBeLessThan(0.1)
})

test('orders that later lack the minerals show that an uncertain one was paid, and lower the bank before them', () => {
  const uncertainEvent = createEvent(1200, 400, 0.3, 0.1)
  const rejections = [1400, 1430, 1460, 1490].map((frame) => createEvent(frame, 400, 0.01, 0.95))
  const [alone, withRejections] = [[uncertainEvent], [uncertainEvent, ...rejections]].map((events) =>
    smoothMinerals(10, events),
  )
  expect(withRejections.paidProbabilities[0]).toBeGreaterThan(0.9)
  expect(withRejections.median[55]).toBeLessThan(alone.median[55] - 250)
})
