// Operations on columns, which hold one value per sample.
import { ECONOMY_STEP_FRAMES } from '../../../economy/economy.ts'
import type { Frame } from '../../../grid/coordinates.ts'

export type Columns = Readonly<Record<string, Float32Array>>

/** Returns the sum of the `values` before each index. The result has one more element, the total. */
export function computePrefixSums(values: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(values.length + 1)
  for (let index = 0; index < values.length; index++) sums[index + 1] = sums[index] + values[index]
  return sums
}

/** Returns, at each index, the mean of the `values` from `startOffset` to `endOffset` after it, inclusive. */
export function computeMovingMean(values: Float32Array, startOffset: number, endOffset: number): Float32Array {
  const sums = computePrefixSums(values)
  const means = new Float32Array(values.length)
  for (let index = 0; index < values.length; index++) {
    const start = Math.min(values.length - 1, Math.max(0, index + startOffset))
    const end = Math.max(start + 1, Math.min(values.length, index + endOffset + 1))
    means[index] = (sums[end] - sums[start]) / (end - start)
  }
  return means
}

/** Like `computeMovingMean`, for the minimum. The offsets must enclose 0. */
export function computeMovingMinimum(values: Float32Array, startOffset: number, endOffset: number): Float32Array {
  const minimums = new Float32Array(values.length)
  // A queue of the window's indexes whose values are below all later ones.
  const candidates = new Int32Array(values.length)
  for (let index = 0, next = 0, head = 0, tail = 0; index < values.length; index++) {
    for (; next < values.length && next <= index + endOffset; next++) {
      while (tail > head && values[candidates[tail - 1]] >= values[next]) tail--
      candidates[tail++] = next
    }
    if (candidates[head] < index + startOffset) head++
    minimums[index] = values[candidates[head]]
  }
  return minimums
}

/** Returns `a` plus `factor` times `b`. */
export function addColumns(a: Float32Array, b: Float32Array, factor = 1): Float32Array {
  const sums = a.slice()
  for (let index = 0; index < a.length; index++) sums[index] += factor * b[index]
  return sums
}

export const subtractColumns = (a: Float32Array, b: Float32Array): Float32Array => addColumns(a, b, -1)

/** Returns each of `values` minus the one before it, and 0 for the first. */
export function computeDifferences(values: Float32Array): Float32Array {
  const differences = new Float32Array(values.length)
  for (let index = 1; index < values.length; index++) differences[index] = values[index] - values[index - 1]
  return differences
}

/** Returns `values` later by `sampleCount`, which may be fractional, with zeros before the first. */
export function delayColumn(values: Float32Array, sampleCount: number): Float32Array {
  const offset = Math.floor(sampleCount)
  const fraction = sampleCount - offset
  const delayed = new Float32Array(values.length)
  for (let index = offset; index < values.length; index++)
    delayed[index] =
      (1 - fraction) * values[index - offset] + (index > offset ? fraction * values[index - offset - 1] : 0)
  return delayed
}

/** Divides `a` by `b + 1`, so that the result is finite where `b` is 0. */
export function divideColumns(a: Float32Array, b: Float32Array): Float32Array {
  const quotients = a.slice()
  for (let index = 0; index < a.length; index++) quotients[index] /= b[index] + 1
  return quotients
}

/** Returns the sum of `getWeight` over the `events` between each sample and the next. */
export function sumEvents<Event extends { readonly frame: Frame }>(
  sampleCount: number,
  events: readonly Event[],
  getWeight: (event: Event, index: number) => number,
): Float32Array {
  const sums = new Float32Array(sampleCount)
  events.forEach((event, index) => {
    const sample = Math.floor(event.frame / ECONOMY_STEP_FRAMES)
    if (sample < sampleCount) sums[sample] += getWeight(event, index)
  })
  return sums
}

const NO_EVENT_GAP = 999
/** The feature's value where there is no event to read it at. */
export const NO_EVENT_VALUE = 99

/** Returns, at each index, the one of `values` that is `gaps` before it (`direction` -1) or after it (1). */
export function readAtGaps(values: Float32Array, gaps: Float32Array, direction: -1 | 1): Float32Array {
  const results = new Float32Array(values.length)
  for (let index = 0; index < values.length; index++) {
    const other = index + direction * gaps[index]
    results[index] = other >= 0 && other < values.length ? values[other] : NO_EVENT_VALUE
  }
  return results
}

/** Returns the number of samples since the last, and until the next, of the `values` that exceeds `threshold`. */
export function measureGaps(values: Float32Array, threshold: number): [since: Float32Array, until: Float32Array] {
  const [since, until] = [new Float32Array(values.length), new Float32Array(values.length)]
  for (let index = 0, gap = NO_EVENT_GAP; index < values.length; index++) {
    since[index] = gap
    gap = values[index] > threshold ? 1 : gap + 1
  }
  for (let index = values.length - 1, gap = NO_EVENT_GAP; index >= 0; index--)
    until[index] = gap = values[index] > threshold ? 0 : gap + 1
  return [since, until]
}
