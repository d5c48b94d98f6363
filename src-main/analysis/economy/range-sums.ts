import type { Frame } from '../grid/coordinates.ts'
import { countFramesUpTo } from '../tracking/timeline.ts'
import type { FrameRange } from './economy.ts'

/** Sums weighted frame ranges at each of `sampleFrames`, with a difference array. */
export class RangeSums {
  readonly #sampleFrames: Int32Array
  readonly #differences: Float64Array

  constructor(sampleFrames: Int32Array) {
    this.#sampleFrames = sampleFrames
    this.#differences = new Float64Array(sampleFrames.length + 1)
  }

  /** Adds `weight` to the samples from `frame` up to but excluding `endFrame`. */
  addRange(frame: Frame, endFrame: Frame, weight = 1): void {
    if (endFrame <= frame || !weight) return
    this.#differences[countFramesUpTo(this.#sampleFrames, Math.ceil(frame) - 1)] += weight
    this.#differences[countFramesUpTo(this.#sampleFrames, Math.ceil(endFrame) - 1)] -= weight
  }

  toValues(): Float32Array {
    const values = new Float32Array(this.#sampleFrames.length)
    for (let index = 0, sum = 0; index < values.length; index++) {
      sum += this.#differences[index]
      // Fractional weights leave a rounding error after their ranges end.
      values[index] = Math.abs(sum) < 1e-6 ? 0 : sum
    }
    return values
  }
}

/** Returns the number of `ranges` that contain each of `sampleFrames`. */
export function countRanges(sampleFrames: Int32Array, ranges: readonly FrameRange[]): Float32Array {
  const sums = new RangeSums(sampleFrames)
  for (const { frame, endFrame } of ranges) sums.addRange(frame, endFrame)
  return sums.toValues()
}
