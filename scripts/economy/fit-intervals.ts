import type { IntervalRow } from '../../src-main/analysis/games/broodwar/economy/calibrated-interval.ts'

export interface Residual {
  readonly estimate: number
  /** The true value minus `estimate`. */
  readonly error: number
}

/** The upper edge of each bin, as a quantile of the positive estimates. Errors grow fastest in the upper tail. */
const BIN_QUANTILES = [0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 0.95, 1]

function getQuantile(sortedValues: ArrayLike<number>, fraction: number): number {
  return sortedValues[Math.round(fraction * (sortedValues.length - 1))]
}

/** Bins `residuals` by their estimate, and returns each bin's median estimate and the percentiles of its errors. */
export function fitIntervalRows(residuals: readonly Residual[]): IntervalRow[] {
  const positiveEstimates = Float32Array.from(residuals, ({ estimate }) => estimate)
    .filter(Boolean)
    .sort()
  const edges = [0, ...BIN_QUANTILES.map((fraction) => getQuantile(positiveEstimates, fraction))]
  const bins = Map.groupBy(residuals, ({ estimate }) => edges.findIndex((edge) => estimate <= edge))
  return [...bins.values()]
    .map((bin): IntervalRow => {
      const errors = Float32Array.from(bin, ({ error }) => error).sort()
      return [
        getQuantile(Float32Array.from(bin, ({ estimate }) => estimate).sort(), 0.5),
        getQuantile(errors, 0.1),
        getQuantile(errors, 0.9),
      ]
    })
    .sort((a, b) => a[0] - b[0])
}
