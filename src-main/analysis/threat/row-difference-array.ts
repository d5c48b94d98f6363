import type { RangeRegion } from '../combat/range-region.ts'
import { CELL_SIZE } from '../grid/coordinates.ts'

/**
 * Sums are accumulated in fixed point, with this many units per hit point, so they return to exactly 0 outside all
 * sources.
 */
export const FIXED_POINT_SCALE = 1024
/** The bit of a cell's mask that is set inside `ThreatSource.detectorRanges`. The lower bits are a modifier's zones. */
export const DETECTED_BIT = 128

interface CellScaling {
  readonly mask: Uint8Array
  readonly requiredBits: number
  readonly level?: Uint8Array
  readonly factors: Float64Array
}

/**
 * A difference array per row. Adding a span writes two entries, so the cost of a source depends on its row count, not
 * its area.
 */
export class RowDifferenceArray {
  readonly #width: number
  readonly #height: number
  readonly #differences: Int32Array
  /** A row has up to 32 blocks of 2 ** `#blockShift` cells. `#dirtyBlocks` has a bit for each one with a difference. */
  readonly #blockShift: number
  readonly #dirtyBlocks: Int32Array

  constructor(width: number, height: number) {
    this.#width = width
    this.#height = height
    this.#differences = new Int32Array(width * height)
    this.#blockShift = Math.max(5, Math.ceil(Math.log2(width / 32)))
    this.#dirtyBlocks = new Int32Array(height)
  }

  addRange({ left, top, right, bottom, minRange, maxRange }: RangeRegion, amount: number): void {
    const lastRow = Math.min(this.#height - 1, Math.floor((bottom + maxRange) / CELL_SIZE - 0.5))
    for (let row = Math.max(0, Math.ceil((top - maxRange) / CELL_SIZE - 0.5)); row <= lastRow; row++) {
      const y = (row + 0.5) * CELL_SIZE
      const dy = Math.max(0, top - y, y - bottom)
      const outerHalfWidth = Math.sqrt(maxRange * maxRange - dy * dy)
      this.#addSpan(
        row,
        Math.ceil((left - outerHalfWidth) / CELL_SIZE - 0.5),
        Math.floor((right + outerHalfWidth) / CELL_SIZE + 0.5),
        amount,
      )
      if (dy >= minRange) continue
      const innerHalfWidth = Math.sqrt(minRange * minRange - dy * dy)
      this.#addSpan(
        row,
        Math.floor((left - innerHalfWidth) / CELL_SIZE + 0.5),
        Math.ceil((right + innerHalfWidth) / CELL_SIZE - 0.5),
        -amount,
      )
    }
  }

  #addSpan(row: number, startColumn: number, endColumn: number, amount: number): void {
    const width = this.#width
    const clampedStart = Math.max(0, startColumn)
    if (clampedStart >= width || endColumn <= clampedStart) return
    this.#differences[row * width + clampedStart] += amount
    if (endColumn < width) this.#differences[row * width + endColumn] -= amount
    this.#dirtyBlocks[row] |=
      (1 << (clampedStart >> this.#blockShift)) | (1 << (Math.min(endColumn, width - 1) >> this.#blockShift))
  }

  /** Adds the prefix sums to `values`, and resets the differences. */
  flushSums(values: Float32Array): void {
    const differences = this.#differences
    this.#flushBlocks((firstCell, lastCell, sum) => {
      for (let cell = firstCell; cell <= lastCell; cell++) {
        sum += differences[cell]
        differences[cell] = 0
        if (sum !== 0) values[cell] += sum / FIXED_POINT_SCALE
      }
      return sum
    })
  }

  /** As `flushSums`, but only where `mask` has `requiredBits`, and multiplied by `factors` if `level` is given. */
  flushScaledSums(values: Float32Array, { mask, requiredBits, level, factors }: CellScaling): void {
    const differences = this.#differences
    this.#flushBlocks((firstCell, lastCell, sum) => {
      for (let cell = firstCell; cell <= lastCell; cell++) {
        sum += differences[cell]
        differences[cell] = 0
        if (sum === 0 || (mask[cell] & requiredBits) !== requiredBits) continue
        values[cell] += (sum / FIXED_POINT_SCALE) * (level ? factors[level[cell] | (mask[cell] & ~DETECTED_BIT)] : 1)
      }
      return sum
    })
  }

  /** Sets `bit` in `mask` where the prefix sum is not 0, and resets the differences. */
  flushBits(mask: Uint8Array, bit: number): void {
    const differences = this.#differences
    this.#flushBlocks((firstCell, lastCell, sum) => {
      for (let cell = firstCell; cell <= lastCell; cell++) {
        sum += differences[cell]
        differences[cell] = 0
        if (sum !== 0) mask[cell] |= bit
      }
      return sum
    })
  }

  /** Visits each block that has a nonzero prefix sum. `visitBlock` gets the sum before it, and returns the sum after. */
  #flushBlocks(visitBlock: (firstCell: number, lastCell: number, sum: number) => number): void {
    const width = this.#width
    const blockWidth = 1 << this.#blockShift
    for (let row = 0; row < this.#height; row++) {
      let dirtyBlocks = this.#dirtyBlocks[row]
      for (let column = 0, sum = 0; column < width && (dirtyBlocks !== 0 || sum !== 0); column += blockWidth) {
        const firstCell = row * width + column
        const endCell = row * width + Math.min(width, column + blockWidth)
        if (dirtyBlocks & 1 || sum !== 0) sum = visitBlock(firstCell, endCell - 1, sum)
        dirtyBlocks >>>= 1
      }
    }
    this.#dirtyBlocks.fill(0)
  }
}
