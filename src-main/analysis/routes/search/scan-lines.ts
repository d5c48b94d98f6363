import { EAST, NORTH, SOUTH, WEST } from './jump-geometry.ts'
import { releaseArray } from './release-array.ts'
import type { RowRuns } from './row-runs.ts'

// A block describes 32 consecutive cells of one line for one direction of travel, in three integers: the open cells
// and the stops as bits, the first cell highest, then the first stop beyond the block as a scan from its first cell.
const BLOCK_LENGTH = 3
const STOPS = 1
const OUTER_SCAN = 2

/**
 * The rows and columns of a grid as bitsets, for jump point search. A straight scan stops at a closed cell, or at a jump
 * point: the cell just past an obstacle corner in an adjacent line. It takes constant time. The code avoids branches,
 * because they would be unpredictable.
 */
export class ScanLines {
  /**
   * The targets that `findJumps` found, each followed by a free element for its `JumpTable` entry. There is room for two
   * per diagonal step in all four quadrants.
   */
  readonly jumps: Int32Array
  /** Ordered by direction, then by index along the line, then by line: a diagonal step reads adjacent blocks. */
  readonly #blocks: Int32Array
  /** The length of the grid's longer side, with the padding. */
  readonly #side: number = 0

  constructor(width: number, height: number, runs: RowRuns) {
    const [rowWords, columnWords] = [(width + 33) >> 5, (height + 33) >> 5]
    const rows = packRows(runs, rowWords, height)
    const columns = transposeBits(rows, rowWords, new Int32Array(columnWords * (width + 2)), columnWords)
    this.jumps = new Int32Array(16 * Math.min(width, height) + 2)
    const side = (this.#side = Math.max(width, height) + 2)
    const blocks = (this.#blocks = new Int32Array(getBlockOffset(side, 4, 0, 0)))
    fillDirection(blocks, side, WEST, rows, rowWords)
    fillDirection(blocks, side, NORTH, columns, columnWords)
    fillDirection(blocks, side, EAST, reverseWordBits(rows), rowWords)
    fillDirection(blocks, side, SOUTH, reverseWordBits(columns), columnWords)
  }

  /** Frees the arrays. No scan may follow. */
  releaseMemory(): void {
    for (const values of [this.#blocks, this.jumps]) releaseArray(values)
  }

  /** Calls `visit` for each jump point and each direction in which a scan stops there. */
  forEachJumpPoint(visit: (position: number, direction: number) => void): void {
    const [blocks, side] = [this.#blocks, this.#side]
    for (const direction of [EAST, WEST, SOUTH, NORTH])
      for (let firstIndex = 0; firstIndex < side; firstIndex += 32)
        for (let line = 0; line < side; line++) {
          const offset = getBlockOffset(side, direction, line, firstIndex)
          for (let bits = blocks[offset] & blocks[offset + STOPS]; bits !== 0; bits &= bits - 1) {
            const index = firstIndex + getShift(31 - getLowestBitIndex(bits), getStep(direction))
            visit(direction < SOUTH ? (line << 16) | index : (index << 16) | line, direction)
          }
        }
  }

  /** Returns the quadrants that hold the forced neighbors of a jump point: those around an obstacle corner just passed. */
  findForcedQuadrants(position: number, direction: number): number {
    const isVertical = direction >> 1
    const isReversed = direction & 1
    const step = getStep(direction)
    const line = (position >> (16 - 16 * isVertical)) & 0xffff
    const previousIndex = ((position >> (16 * isVertical)) & 0xffff) - step
    const blocks = this.#blocks
    const offset = getBlockOffset(this.#side, direction, line, previousIndex)
    const shift = getShift(previousIndex, step)
    const isClosedAfter = ~(blocks[offset + BLOCK_LENGTH] << shift) >>> 31
    const isClosedBefore = ~(blocks[offset - BLOCK_LENGTH] << shift) >>> 31
    return (isClosedAfter | (isClosedBefore << (2 - isVertical))) << (isReversed << isVertical)
  }

  /**
   * Steps diagonally from `origin` into each of `quadrants`, and scans the row and the column of each cell. Writes the
   * jump points to `jumps` and returns their count, or -1 if a scan passes `goal`.
   */
  findJumps(origin: number, quadrants: number, goal: number): number {
    const { jumps } = this
    const blocks = this.#blocks
    const side = this.#side
    const goalX = goal & 0xffff
    const goalY = goal >> 16
    let end = 0
    for (; quadrants !== 0; quadrants &= quadrants - 1) {
      const quadrant = getLowestBitIndex(quadrants)
      const rowDirection = EAST + (quadrant & 1)
      const columnDirection = SOUTH + (quadrant >> 1)
      const stepX = getStep(rowDirection)
      const stepY = getStep(columnDirection)
      for (let x = origin & 0xffff, y = origin >> 16; ; x = (x + stepX) | 0, y = (y + stepY) | 0) {
        const rowOffset = getBlockOffset(side, rowDirection, y, x)
        const rowShift = getShift(x, stepX)
        if (blocks[rowOffset] << rowShift >= 0) break
        const rowScan = scanLine(blocks, rowOffset, rowShift)
        const columnScan = scanLine(blocks, getBlockOffset(side, columnDirection, x, y), getShift(y, stepY))
        if (y === goalY && Math.imul(goalX - x, stepX) >>> 0 <= rowScan >> 1) return -1
        if (x === goalX && Math.imul(goalY - y, stepY) >>> 0 <= columnScan >> 1) return -1
        jumps[end] = (y << 16) | (x + Math.imul(rowScan >> 1, stepX))
        end = (end + ((rowScan & 1) << 1)) | 0
        jumps[end] = ((y + Math.imul(columnScan >> 1, stepY)) << 16) | x
        end = (end + ((columnScan & 1) << 1)) | 0
        // A closed cell one step away on either axis forbids the diagonal step.
        if (rowScan === 2 || columnScan === 2) break
      }
    }
    return end >> 1
  }

  /** Returns an upper bound on the distance from `origin` to any goal that `findJumps` can pass. */
  measureScanRadius(origin: number, quadrants: number): number {
    if (quadrants === 0) return 0
    const quadrant = getLowestBitIndex(quadrants)
    const rowDirection = EAST + (quadrant & 1)
    const columnDirection = SOUTH + (quadrant >> 1)
    let radius = this.measureScanRadius(origin, quadrants & (quadrants - 1))
    for (let x = origin & 0xffff, y = origin >> 16, distance = 0; ; distance += Math.SQRT2) {
      const rowScan = this.#scan(rowDirection, y, x)
      const columnScan = this.#scan(columnDirection, x, y)
      radius = Math.max(radius, distance + (Math.max(rowScan, columnScan) >> 1))
      if (rowScan === 2 || columnScan === 2) return radius
      x += getStep(rowDirection)
      y += getStep(columnDirection)
      if (this.#blocks[getBlockOffset(this.#side, EAST, y, x)] << x >= 0) return radius
    }
  }

  #scan(direction: number, line: number, index: number): number {
    return scanLine(
      this.#blocks,
      getBlockOffset(this.#side, direction, line, index),
      getShift(index, getStep(direction)),
    )
  }
}

const getStep = (direction: number): number => 1 - 2 * (direction & 1)

const getBlockOffset = (side: number, direction: number, line: number, index: number): number =>
  Math.imul(Math.imul(Math.imul(direction, (side + 31) >> 5) + (index >> 5), side) + line, BLOCK_LENGTH)

/** Returns how many cells of its block come before cell `index` in direction `step` (1 or -1). */
const getShift = (index: number, step: number): number => (index ^ (step >> 1)) & 31

/** Scans from cell `shift` of a block. Returns 2 × the distance to the next stop, plus 1 if that is a jump point. */
function scanLine(blocks: Int32Array, offset: number, shift: number): number {
  const gap = Math.clz32((blocks[(offset + STOPS) | 0] << shift) << 1)
  const innerScan = ((gap + 1) << 1) | ((((blocks[offset] << shift) << 1) << gap) >>> 31)
  const outerMask = (gap << 26) >> 31
  return ((blocks[(offset + OUTER_SCAN) | 0] - (shift << 1)) & outerMask) | (innerScan & ~outerMask)
}

/** In each word of `open`, the cell that comes first in `direction` must be the highest bit. */
function fillDirection(
  blocks: Int32Array,
  side: number,
  direction: number,
  open: Int32Array,
  wordsPerLine: number,
): void {
  const step = getStep(direction)
  const outerScans = new Int32Array(open.length / wordsPerLine)
  for (let word = step > 0 ? wordsPerLine - 1 : 0; word >= 0 && word < wordsPerLine; word -= step) {
    const isFirstWord = word - step < 0 || word - step === wordsPerLine
    const wordBlocks = blocks.subarray(getBlockOffset(side, direction, 0, 32 * word))
    fillBlocks(open, wordsPerLine, word, isFirstWord ? word : word - step, outerScans, wordBlocks)
  }
}

/**
 * Fills the blocks of `word` in every line. `outerScans` carries each line's nearest stop over from the previous call.
 * The first cell of a line is closed, so it does not matter what `previousWord` is for its first word.
 */
function fillBlocks(
  open: Int32Array,
  wordsPerLine: number,
  word: number,
  previousWord: number,
  outerScans: Int32Array,
  blocks: Int32Array,
): void {
  const lineCount = outerScans.length
  // The open cells that follow a closed one, in the three lines around `line`.
  let openingsBefore = 0
  let openings = 0
  for (let line = 0, offset = 0; line < lineCount - 1; line++, offset += BLOCK_LENGTH) {
    const cells = open[line * wordsPerLine + word]
    const cellsAfter = open[(line + 1) * wordsPerLine + word]
    const openingsAfter = cellsAfter & ~((cellsAfter >>> 1) | (open[(line + 1) * wordsPerLine + previousWord] << 31))
    const stops = ~cells | openingsBefore | openingsAfter
    const gap = Math.clz32(stops)
    blocks[offset] = cells
    blocks[offset + STOPS] = stops
    blocks[offset + OUTER_SCAN] = outerScans[line] + 64
    outerScans[line] = stops === 0 ? outerScans[line] + 64 : (gap << 1) | ((cells << gap) >>> 31)
    openingsBefore = openings
    openings = openingsAfter
  }
}

/** Reverses the bit order within each of `words`, in place. */
function reverseWordBits(words: Int32Array): Int32Array {
  for (let index = 0; index < words.length; index++) {
    let word = words[index]
    word = ((word >>> 1) & 0x55555555) | ((word & 0x55555555) << 1)
    word = ((word >>> 2) & 0x33333333) | ((word & 0x33333333) << 2)
    word = ((word >>> 4) & 0x0f0f0f0f) | ((word & 0x0f0f0f0f) << 4)
    words[index] = (word << 24) | ((word & 0xff00) << 8) | ((word >>> 8) & 0xff00) | (word >>> 24)
  }
  return words
}

// `packRows` and `transposeBits` both XOR the bits from each transition to the end of its word; `propagateCarries` then
// extends the inversion to the following words.

function packRows({ rowStarts, edges }: RowRuns, wordsPerLine: number, height: number): Int32Array {
  const rows = new Int32Array(wordsPerLine * (height + 2))
  for (let y = 0; y < height; y++)
    for (let edge = 2 * rowStarts[y]; edge < 2 * rowStarts[y + 1]; edge++)
      rows[(y + 1) * wordsPerLine + ((edges[edge] + 1) >> 5)] ^= -1 << (edges[edge] + 1)
  return propagateCarries(rows)
}

function transposeBits(rows: Int32Array, rowWords: number, columns: Int32Array, columnWords: number): Int32Array {
  for (let wordIndex = rowWords, y = 1; wordIndex < rows.length; y++)
    for (let word = 0; word < rowWords; word++, wordIndex++)
      for (
        let changedBits = rows[wordIndex] ^ rows[wordIndex - rowWords];
        changedBits !== 0;
        changedBits &= changedBits - 1
      )
        columns[(word * 32 + getLowestBitIndex(changedBits)) * columnWords + (y >> 5)] ^= -1 << y
  return propagateCarries(columns)
}

function propagateCarries(words: Int32Array): Int32Array {
  for (let word = 1; word < words.length; word++) words[word] ^= words[word - 1] >> 31
  return words
}

export const getLowestBitIndex = (bits: number): number => 31 - Math.clz32(bits & -bits)
