import { ConnectedComponents } from './connected-components.ts'
import { releaseArray } from './release-array.ts'
import { findRowRuns, type RowRuns } from './row-runs.ts'
import { ScanLines } from './scan-lines.ts'
import { STEP_X, STEP_Y } from './directions.ts'

/**
 * Bitmask of allowed directions for each 3×3 neighborhood. The index encodes three columns of three bits, with the east
 * column in the lowest bits.
 */
const MOVES_BY_NEIGHBORHOOD = Uint8Array.from({ length: 512 }, (_, neighborhood) => {
  const getOpenBit = (dx: number, dy: number): number => (neighborhood >> (3 * (1 - dx) + dy + 1)) & 1
  return STEP_X.reduce((moves, dx, direction) => {
    const dy = STEP_Y[direction]
    return moves | ((getOpenBit(0, 0) & getOpenBit(dx, 0) & getOpenBit(0, dy) & getOpenBit(dx, dy)) << direction)
  }, 0)
})

/**
 * An 8-connected grid of open and closed cells, without corner cutting. A cell is identified by its row-major index.
 * Derived search data is computed lazily and cached, so `open` must not change after the first search.
 */
export class SearchGrid {
  readonly width: number
  readonly height: number
  /** 1 for each open cell, 0 for each closed cell. */
  readonly open: Uint8Array
  /** Cell index offset of one step in each direction. */
  readonly offsets: Int32Array
  #moves?: Uint8Array
  #runs?: RowRuns
  #components?: ConnectedComponents
  #scanLines?: ScanLines

  constructor(width: number, height: number, open: Uint8Array) {
    this.width = width
    this.height = height
    this.open = open
    this.offsets = Int32Array.from(STEP_X, (dx, direction) => dx + STEP_Y[direction] * width)
  }

  getCellIndex(x: number, y: number): number {
    return y * this.width + x
  }

  getCellX(cell: number): number {
    return cell % this.width
  }

  getCellY(cell: number): number {
    return (cell / this.width) | 0
  }

  /** Returns the cell's position in `scanLines`: `y + 1` in the high 16 bits and `x + 1` in the low. */
  getPackedPosition(cell: number): number {
    return ((this.getCellY(cell) + 1) << 16) | (this.getCellX(cell) + 1)
  }

  isOpen(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height && this.open[y * this.width + x] === 1
  }

  /** Returns a copy of the grid in which every cell with a positive entry in `values` is closed. */
  excludeCells(values: Float32Array): SearchGrid {
    const open = this.open.slice()
    for (let cell = 0; cell < open.length; cell++) if (values[cell] > 0) open[cell] = 0
    return new SearchGrid(this.width, this.height, open)
  }

  /** For each cell, the bitmask of directions in which a step is allowed. */
  get moves(): Uint8Array {
    return (this.#moves ??= computeMoveMasks(this, new Uint8Array(this.open.length), 0, this.height))
  }

  /** Takes the `moves` of `similarGrid`, if it has computed them, and recomputes only the rows that differ. */
  reuseMoves(similarGrid: SearchGrid): void {
    if (this.#moves || !similarGrid.#moves) return
    const { height } = this
    const changedRows = markChangedRows(this, similarGrid.open)
    const moves = (this.#moves = similarGrid.#moves.slice())
    for (let y = 0; y < height; y++) {
      const firstRow = y
      while (y < height && changedRows[y]) y++
      if (y > firstRow) computeMoveMasks(this, moves, Math.max(0, firstRow - 1), Math.min(height, y + 1))
    }
  }

  /** Frees the large arrays now, because the garbage collector lets tens of megabytes of them pile up. */
  releaseMemory(): void {
    for (const values of [this.open, this.#moves, this.#runs?.edges]) releaseArray(values)
    this.#scanLines?.releaseMemory()
  }

  get components(): ConnectedComponents {
    return (this.#components ??= new ConnectedComponents(this.width, this.#rowRuns))
  }

  get scanLines(): ScanLines {
    return (this.#scanLines ??= new ScanLines(this.width, this.height, this.#rowRuns))
  }

  get #rowRuns(): RowRuns {
    return (this.#runs ??= findRowRuns(this.width, this.height, this.open))
  }
}

/** Returns 1 for each row that may differ from that of `otherOpen`. Compares four cells at a time. */
function markChangedRows({ width, height, open }: SearchGrid, otherOpen: Uint8Array): Uint8Array {
  const wordCount = open.length >> 2
  const words = new Int32Array(open.buffer, open.byteOffset, wordCount)
  const otherWords = new Int32Array(otherOpen.buffer, otherOpen.byteOffset, wordCount)
  const changedRows = new Uint8Array(height).fill(1, Math.floor((4 * wordCount) / width))
  for (let word = 0; word < wordCount; word++)
    if (words[word] !== otherWords[word])
      changedRows.fill(1, Math.floor((4 * word) / width), Math.floor((4 * word + 3) / width) + 1)
  return changedRows
}

/** Fills the rows of `moves` from `startRow` up to but excluding `endRow`. */
function computeMoveMasks(
  { width, height, open }: SearchGrid,
  moves: Uint8Array,
  startRow: number,
  endRow: number,
): Uint8Array {
  const columnBits = new Uint8Array(width + 1)
  const getRow = (cells: Uint8Array, y: number): Uint8Array => cells.subarray(y * width, (y + 1) * width)
  for (let x = 0; x < width; x++)
    columnBits[x] = (open[startRow * width + x] << 2) | (startRow > 0 ? open[(startRow - 1) * width + x] << 1 : 0)
  for (let y = startRow; y < endRow; y++)
    computeRowMoveMasks(columnBits, y + 1 < height ? getRow(open, y + 1) : new Uint8Array(width), getRow(moves, y))
  return moves
}

/** `columnBits` holds a sliding window of three rows for each column. This call shifts it down by one row. */
function computeRowMoveMasks(columnBits: Uint8Array, nextRow: Uint8Array, moves: Uint8Array): void {
  for (let x = 0; x < nextRow.length; x++) columnBits[x] = (columnBits[x] >> 1) | (nextRow[x] << 2)
  for (let x = 0, neighborhood = columnBits[0]; x < nextRow.length; x++) {
    neighborhood = ((neighborhood << 3) & 511) | columnBits[x + 1]
    moves[x] = MOVES_BY_NEIGHBORHOOD[neighborhood]
  }
}
