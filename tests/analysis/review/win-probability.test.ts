import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { fitModel } from '../../../scripts/win-probability/fit-logistic.ts'
import { computeBrierScore, computeCalibration, crossValidate } from '../../../scripts/win-probability/score.ts'
import { listSampleFrames, SERIES_NAMES } from '../../../src-main/analysis/economy/economy.ts'
import { computeKnotFractions } from '../../../src-main/analysis/review/win-probability/model.ts'
import { createWinProbability } from '../../../src-main/analysis/review/win-probability/win-probability.ts'

const FRAMES = 24_000
const sampleFrames = listSampleFrames(FRAMES)
const FINAL_VALUES = {
  supplyUsed: 160,
  workers: 60,
  armyValue: 6000,
  minerals: 500,
  mineralIncome: 2000,
  valueLost: 4000,
}

/** Each series grows linearly to its final value, times `getFactor(frame, name)`. */
const createEconomy = (slot, getFactor = () => 1, recordedFrames = []) => ({
  slot,
  recordedFrames,
  production: [],
  series: Object.fromEntries(
    SERIES_NAMES.map((name) => [
      name,
      {
        values: Float32Array.from(
          sampleFrames,
          (frame) => (getFactor(frame, name) * (FINAL_VALUES[name] ?? 0) * frame) / FRAMES,
        ),
      },
    ]),
  ),
})
const createPlayers = (teams, races = []) => teams.map((team, slot) => ({ slot, team, race: races[slot] ?? 'Terran' }))
const scaleStrength = (factor) => (_, name) => (name === 'valueLost' ? 1 / factor : factor)

describe.each(['broodwar', 'starcraft2'])('in %s', (game) => {
  const evaluate = (players, economies) =>
    createWinProbability({ game, frames: FRAMES, players }, { sampleFrames, players: economies })

  test('a game starts even, the sides sum to 1, and no gain in strength lowers the probability', async () => {
    const race = fc.constantFrom('Terran', 'Protoss', 'Zerg')
    const change = fc.constantFrom(
      ...[{ armyValue: 500 }, { workers: 5 }, { supply: 8 }, { bank: 400 }, { income: 200 }, { valueLost: -500 }],
    )
    const factor = fc.double({ min: 0.2, max: 2, noNaN: true })
    await fc.assert(
      fc.property(race, race, factor, fc.nat(FRAMES), change, (first, second, factor, frame, change) => {
        const model = evaluate(createPlayers([0, 1], [first, second]), [
          createEconomy(0, scaleStrength(factor)),
          createEconomy(1),
        ])
        expect(model.series.values[0]).toBe(0.5)
        expect(model.getProbability(0, frame) + model.getProbability(1, frame)).toBeCloseTo(1, 9)
        expect(model.computeGain(0, frame, change)).toBeGreaterThanOrEqual(0)
        expect(model.computeGain(0, frame, {}, change)).toBeLessThanOrEqual(0)
      }),
      { seed: 1, numRuns: 40 },
    )
  })

  test('an army is worth more while the game is open than once it is lost', () => {
    const [openGain, lostGain] = [1, 0.3].map((factor) =>
      evaluate(createPlayers([0, 1]), [createEconomy(0, scaleStrength(factor)), createEconomy(1)]).computeGain(
        0,
        16_000,
        { armyValue: 800 },
      ),
    )
    expect(openGain).toBeGreaterThan(0.03)
    expect(lostGain).toBeLessThan(openGain / 5)
  })

  test('nothing after the last recorded frame affects the probability', () => {
    const recordedFrames = [...listSampleFrames(FRAMES, 960)]
    const collapsing = createEconomy(
      0,
      (frame, name) => scaleStrength(frame > 9600 ? 0.3 : 1)(frame, name),
      recordedFrames,
    )
    collapsing.production.push({ kind: 'upgrade', endFrame: 10_560 })
    const model = evaluate(createPlayers([0, 1]), [collapsing, createEconomy(1, undefined, recordedFrames)])
    expect(model.getProbability(0, 10_559)).toBe(0.5)
    expect(model.getProbability(0, 10_560)).toBeLessThan(0.2)
  })

  test('a team is the sum of its players, and the first side is that of the first player who is no observer', () => {
    const players = [{ slot: 7, team: 2, observer: true }, ...createPlayers([1, 0, 0])]
    const { series, getState } = evaluate(
      players,
      [0, 1, 2].map((slot) => createEconomy(slot)),
    )
    expect(series.sides).toEqual([[0], [1, 2]])
    expect(getState(2, FRAMES).workers).toBe(120)
    expect(series.values.at(-1)).toBeLessThan(0.3)
  })

  test('a negative recorded loss or an oversized change leaves the probability finite', () => {
    const model = evaluate(createPlayers([0, 1]), [
      createEconomy(0, (_, name) => (name === 'valueLost' ? -1 : 1)),
      createEconomy(1),
    ])
    expect(model.series.values.every(Number.isFinite)).toBe(true)
    expect(model.getProbability(0, FRAMES, { armyValue: -1e6, workers: -1e3 })).toBeLessThan(0.5)
  })

  test('there is no probability with three sides, or with a player whose economy is unknown', () => {
    const economies = [0, 1, 2].map((slot) => createEconomy(slot))
    expect(evaluate(createPlayers([0, 1, 2]), economies)).toBeNull()
    expect(evaluate(createPlayers([0, 1]), economies.slice(1))).toBeNull()
  })
})

test('a weight is linear between knots and constant outside them', () => {
  expect([0, 125, 200, 999].map((frame) => computeKnotFractions([100, 200], frame))).toEqual([
    [1, 0],
    [0.75, 0.25],
    [0, 1],
    [0, 1],
  ])
})

describe('fitting', () => {
  const options = { knotFrames: [0], featureNames: ['supplyLead'], penalties: { monotonic: 0, free: 0, change: 0 } }
  const { getState } = createWinProbability(
    { game: 'broodwar', frames: 0, players: createPlayers([0, 1]) },
    { sampleFrames, players: [createEconomy(0), createEconomy(1)] },
  )
  const sides = [100, 0].map((supply) => ({ ...getState(0, 0), supply }))
  const createGames = (results, groups) =>
    results.map((result) => ({
      states: [{ frame: 0, sides, races: [['Zerg'], ['Zerg']] }],
      isWonByFirstSide: !!result,
      groups,
    }))

  test('finds the log odds, and holds a monotonic weight at 0', () => {
    expect(fitModel(createGames([1, 1, 1, 0]), options).weights.supplyLead[0]).toBeCloseTo(Math.log(3), 3)
    expect(fitModel(createGames([1, 0, 0, 0]), options).weights.supplyLead).toEqual([0])
  })

  test('cross-validation fits on no game of either player', () => {
    const games = [createGames([0], [0, 1]), createGames([0], [1, 0]), createGames([1, 1, 1, 0], [2, 2])].flat()
    expect(crossValidate(games, options).map(([probability]) => +probability.toFixed(2))).toEqual([
      0.25, 0.25, 0.5, 0.5, 0.5, 0.5,
    ])
  })

  test('scores predictions for the winner', () => {
    const predictions = [[0.75], [0.75], [0.75], [0.25]]
    expect(computeBrierScore(predictions).brier).toBe(0.1875)
    expect(computeCalibration(predictions)).toEqual([{ samples: 4, predicted: 0.75, observed: 0.75 }])
  })
})
