import type { Series } from '../../../economy/economy.ts'

/** Around an estimate of `value`, the 10th and 90th percentiles of the true value minus the estimate. */
export type IntervalRow = readonly [value: number, lowOffset: number, highOffset: number]

/** Interpolates one column of `rows` at `value`. Above the last row, the offset grows in proportion to `value`. */
function interpolateOffset(rows: readonly IntervalRow[], column: 1 | 2, value: number): number {
  let index = 0
  while (index < rows.length && rows[index][0] < value) index++
  if (index === 0) return rows[0][column]
  const previous = rows[index - 1]
  if (index === rows.length) return (previous[column] * value) / Math.max(1, previous[0])
  const fraction = (value - previous[0]) / (rows[index][0] - previous[0])
  return previous[column] + fraction * (rows[index][column] - previous[column])
}

/** Returns the estimated series of `values`, with the interval from `rows`, which are sorted by value. */
export function addInterval(values: Float32Array, rows: readonly IntervalRow[] | undefined): Series {
  if (!rows) return { source: 'estimated', values }
  const [low, high] = [new Float32Array(values.length), new Float32Array(values.length)]
  for (let index = 0; index < values.length; index++) {
    const value = values[index]
    if (index && value === values[index - 1]) {
      low[index] = low[index - 1]
      high[index] = high[index - 1]
      continue
    }
    low[index] = Math.max(0, value + Math.min(0, Math.round(interpolateOffset(rows, 1, value))))
    high[index] = value + Math.max(0, Math.round(interpolateOffset(rows, 2, value)))
  }
  return { source: 'estimated', values, interval: { low, high } }
}
