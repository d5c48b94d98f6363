import { expect, test } from 'vitest'
import { measureBuildConsistency } from '../../../src-main/analysis/profile/build-consistency.ts'
import {
  computeDecreaseProbability,
  computeTrendScore,
  computeWilsonInterval,
} from '../../../src-main/analysis/profile/statistics.ts'
import { computeTrends } from '../../../src-main/analysis/profile/trends.ts'
import { createBenchmarks, createPlayerSummary } from '../../library/synthetic-summaries.ts'
import { createSeededRandom } from '../../support/random.ts'

const createGame = (overrides) => ({
  game: 'broodwar',
  matchup: 'TvZ',
  framesPerSecond: 24,
  ...createPlayerSummary(0),
  ...overrides,
})

test('the intervals and tests give the textbook values', () => {
  expect(computeWilsonInterval(8, 10)).toEqual([expect.closeTo(0.4902, 4), expect.closeTo(0.9433, 4)])
  // Fisher's tea tasting: 17 of the 70 tables are as extreme as three of four.
  expect(computeDecreaseProbability({ count: 3, total: 4 }, { count: 1, total: 4 })).toBeCloseTo(17 / 70, 10)
  // S = 45 with variance 125; then S = 5 with variance (156 - 18) / 18.
  expect(computeTrendScore([...Array(10).keys()])).toBeCloseTo(44 / Math.sqrt(125), 10)
  expect(computeTrendScore([1, 2, 2, 3])).toBeCloseTo(4 / Math.sqrt(138 / 18), 10)
  expect(computeTrendScore([7, 7, 7])).toBe(0)
})

test('at most about 5% of players who do not change are shown a trend, and most real changes are found', () => {
  const random = createSeededRandom(1)
  const listVerdicts = (slope) => {
    const games = Array.from({ length: 30 }, (_, age) => {
      const values = Object.keys(createBenchmarks()).map((metric) => [metric, Math.round(20 * random() + slope * age)])
      return createGame({ benchmarks: Object.fromEntries(values) })
    })
    return computeTrends(games).metrics.map(({ verdict }) => verdict)
  }
  const countPlayers = (slope, predicate) =>
    Array.from({ length: 1000 }, () => listVerdicts(slope)).filter(predicate).length
  expect(countPlayers(0, (verdicts) => verdicts.some((verdict) => verdict !== 'noClearChange'))).toBeLessThan(65)
  // Over time, the blocked seconds fall and so do the workers.
  expect(countPlayers(0.7, (verdicts) => verdicts[0] === 'better' && verdicts[2] === 'worse')).toBeGreaterThan(900)
})

test('a change of race is no trend', () => {
  const games = Array.from({ length: 40 }, (_, age) =>
    createGame({
      matchup: age < 15 ? 'ZvZ' : 'TvZ',
      benchmarks: createBenchmarks({ workersAt4Minutes: age < 15 ? 12 : 22 }),
    }),
  )
  const { race, metrics } = computeTrends(games)
  expect([race, metrics[2]]).toMatchObject(['T', { metric: 'workersAt4Minutes', median: 22, verdict: 'noClearChange' }])
})

test("a build's steps are the buildings that most of its games have, with their spread", () => {
  const games = [0, 2, 4, 6, 40].map((delay) => {
    const steps = [
      ['Supply Depot', 50],
      ['Barracks', 80 + delay],
      ['Supply Depot', 120 + delay],
      ...(delay > 5 ? [['Bunker', 170]] : []),
    ]
    return createGame({
      strategies: [['1 Rax FE', 0]],
      buildings: steps.map(([name, seconds]) => [name, 24 * seconds]),
    })
  })
  expect(measureBuildConsistency(games)).toMatchObject([
    {
      gameCount: 5,
      deviationSeconds: 2,
      steps: [
        { name: 'Supply Depot', ordinal: 1, low: 50, high: 50 },
        { name: 'Barracks', low: 82, median: 84, high: 86 },
        { name: 'Supply Depot', ordinal: 2, median: 124 },
      ],
    },
  ])
  expect(measureBuildConsistency(games.slice(0, 2))).toEqual([])
})
