import type { WinProbabilitySeries } from './win-probability/win-probability.ts'

export const getSideIndex = ({ sides }: WinProbabilitySeries, slot: number): number => (sides[0].includes(slot) ? 0 : 1)

/** Returns the values of `series` for the side of `slot`. */
export const getSideProbabilities = (series: WinProbabilitySeries, slot: number): readonly number[] =>
  getSideIndex(series, slot) === 0 ? series.values : series.values.map((value) => 1 - value)

/** Never 0 or 100, because the model is never certain. */
export const toPercent = (probability: number): number => Math.min(99, Math.max(1, Math.round(100 * probability)))
