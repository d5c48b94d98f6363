// The error measures of an economy against the engine's. docs/internals/economy.md defines them.
import { ECONOMY_STEP_FRAMES, listSampleFrames, SERIES_NAMES } from '../../src-main/analysis/economy/economy.ts'
import { countRanges } from '../../src-main/analysis/economy/range-sums.ts'
import { findSupplyBlocks } from '../../src-main/analysis/economy/supply-blocks.ts'
import { listSeriesValues } from '../../src-main/analysis/games/broodwar/economy/build-economy.ts'
import { addInterval } from '../../src-main/analysis/games/broodwar/economy/calibrated-interval.ts'
import { FITTED_MODEL } from '../../src-main/analysis/games/broodwar/economy/economy-model.ts'
import { estimateSeries } from '../../src-main/analysis/games/broodwar/economy/estimate-series.ts'
import { sumRatios, type Ratio } from '../ratio.ts'
import type { LabeledInput } from './corpus.ts'
import type { TrueSeries } from './true-series.ts'

type Values = ArrayLike<number>
type ScoredName = keyof ReturnType<typeof listSeriesValues>

const WINDOW_SAMPLE_COUNT = 30

/** Compares the sums of the `expected` and of the `actual` series over each window, or their growth if `isCumulative`. */
export function measureWindowError(
  expected: readonly Values[],
  actual: readonly Values[],
  isCumulative = false,
): Ratio {
  const reduceWindow = (series: readonly Values[], start: number): number => {
    let sum = 0
    for (const values of series)
      if (isCumulative) sum += values[start + WINDOW_SAMPLE_COUNT] - values[start]
      else for (let index = start; index <= start + WINDOW_SAMPLE_COUNT; index++) sum += values[index]
    return sum
  }
  let [error, total] = [0, 0]
  for (let start = 0; start + WINDOW_SAMPLE_COUNT < expected[0].length; start += WINDOW_SAMPLE_COUNT) {
    error += Math.abs(reduceWindow(expected, start) - reduceWindow(actual, start))
    total += reduceWindow(expected, start)
  }
  return [error, total]
}

/** Returns 1 for each of the first `sampleCount` samples that lies in a supply block, and otherwise 0. */
export function flagSupplyBlocks(
  { supplyUsed, supplyCap }: Record<'supplyUsed' | 'supplyCap', Values>,
  sampleCount: number,
): Float32Array {
  const sampleFrames = listSampleFrames((sampleCount - 1) * ECONOMY_STEP_FRAMES)
  return countRanges(sampleFrames, findSupplyBlocks(sampleFrames, supplyUsed, supplyCap))
}

export function computeErrors(truth: TrueSeries, estimate: Record<ScoredName, Values>): Record<string, Ratio> {
  const measure = (names: ScoredName[], isCumulative = false): Ratio =>
    measureWindowError(
      names.map((name) => truth[name]),
      names.map((name) => estimate[name]),
      isCumulative,
    )
  const [expected, actual] = [truth, estimate].map((series) => flagSupplyBlocks(series, truth.minerals.length))
  return {
    incomeError: measure(['mineralsGathered', 'gasGathered'], true),
    bankError: measure(['minerals', 'gas']),
    supplyError: measure(['supplyUsed']),
    supplyBlockF1: sumRatios([...expected].map((flag, index) => [2 * flag * actual[index], flag + actual[index]])),
    idleProductionError: measure(['idleProducers', 'idleTownHalls']),
    idleWorkerError: measure(['idleWorkers']),
    larvaError: measure(['larvae']),
  }
}

/** Scores the committed model on one player. `coverage` is the share of each series' samples inside its interval. */
export function scorePlayer({
  input,
  trackValues,
  truth,
}: Omit<LabeledInput, 'game'>): Record<'errors' | 'coverage', Record<string, Ratio>> {
  const values = { ...listSeriesValues(estimateSeries(input, FITTED_MODEL)), ...trackValues }
  const coverage = SERIES_NAMES.map((name): [string, Ratio] => {
    const { interval } = addInterval(values[name], FITTED_MODEL.intervals[name])
    const isInside = (value: number, index: number): boolean =>
      interval !== undefined && interval.low[index] <= value && value <= interval.high[index]
    // A value that is certainly 0, such as gas before the first refinery, would inflate the share.
    const isCounted = (value: number, index: number): boolean => value > 0 || values[name][index] > 0
    return [
      name,
      sumRatios(truth[name].map((value, index) => (isCounted(value, index) ? [+isInside(value, index), 1] : [0, 0]))),
    ]
  })
  return { errors: computeErrors(truth, values), coverage: Object.fromEntries(coverage) }
}

/** Adds up each measure of `scores` and divides it out, to three decimals. */
export function computeTotals(scores: readonly Record<string, Ratio>[]): Record<string, number> {
  const totals = Object.keys(scores[0]).map((name) => {
    const [numerator, denominator] = sumRatios(scores.map((score) => score[name]))
    return [name, +(numerator / denominator).toFixed(3)]
  })
  return Object.fromEntries(totals)
}
