/** Interpolates linearly between order statistics. `values` must not be empty. */
export function computeQuantile(values: readonly number[], fraction: number): number {
  const sorted = values.toSorted((a, b) => a - b)
  const rank = fraction * (sorted.length - 1)
  const [lower, upper] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]]
  return lower + (upper - lower) * (rank % 1)
}

export const computeMedian = (values: readonly number[]): number => computeQuantile(values, 0.5)

export const sumBy = <Item>(items: readonly Item[], getValue: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + getValue(item), 0)

/** Returns the groups of `items` that share a key, the largest first. */
export const groupByFrequency = <Item>(items: readonly Item[], getKey: (item: Item) => unknown): Item[][] =>
  [...Map.groupBy(items, getKey).values()].sort((a, b) => b.length - a.length)

const Z_95 = 1.959964

/** Returns the 95% Wilson score interval of a proportion. */
export function computeWilsonInterval(successCount: number, trialCount: number): [low: number, high: number] {
  if (trialCount === 0) return [0, 1]
  const denominator = trialCount + Z_95 ** 2
  const center = (successCount + Z_95 ** 2 / 2) / denominator
  const radius =
    (Z_95 * Math.sqrt((successCount * (trialCount - successCount)) / trialCount + Z_95 ** 2 / 4)) / denominator
  return [Math.max(0, center - radius), Math.min(1, center + radius)]
}

/** Returns the Mann-Kendall statistic as a z-score, corrected for ties and continuity. Positive if `values` rise. */
export function computeTrendScore(values: readonly number[]): number {
  let score = 0
  for (let later = 1; later < values.length; later++)
    for (let earlier = 0; earlier < later; earlier++) score += Math.sign(values[later] - values[earlier])
  const getVariance = ({ length }: readonly number[]): number => (length * (length - 1) * (2 * length + 5)) / 18
  const variance = getVariance(values) - sumBy(groupByFrequency(values, Number), getVariance)
  return score === 0 ? 0 : (score - Math.sign(score)) / Math.sqrt(variance)
}

export interface Proportion {
  readonly count: number
  readonly total: number
}

function computeBinomial(n: number, k: number): number {
  let result = 1
  for (let factor = 0; factor < k; factor++) result *= (n - factor) / (factor + 1)
  return result
}

/** Returns the p-value of Fisher's exact test, one-sided, for `second` being the smaller proportion. */
export function computeDecreaseProbability(first: Proportion, second: Proportion): number {
  const count = first.count + second.count
  let tableCount = 0
  for (let secondCount = 0; secondCount <= second.count; secondCount++)
    tableCount += computeBinomial(second.total, secondCount) * computeBinomial(first.total, count - secondCount)
  return tableCount / computeBinomial(first.total + second.total, count)
}
