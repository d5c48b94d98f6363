/**
 * Bit flags in `LinkedGrid.links`: the cell is part of the grid, is connected to its right neighbor, or is connected to
 * the neighbor below.
 */
export const CELL_OPEN = 1
export const LINK_RIGHT = 2
export const LINK_DOWN = 4

export interface LinkedGrid {
  readonly width: number
  readonly height: number
  readonly links: Uint8Array
}

/**
 * Orders the open cells by nested dissection: both halves of a block precede their separator. This keeps the factor L
 * sparse.
 */
function computeNestedDissectionOrder({ width, height, links }: LinkedGrid): Int32Array {
  const order: number[] = []
  const dissectBlock = (left: number, top: number, right: number, bottom: number): void => {
    if (left >= right || top >= bottom) return
    if (right - left >= bottom - top) {
      const x = (left + right) >> 1
      dissectBlock(left, top, x, bottom)
      dissectBlock(x + 1, top, right, bottom)
      for (let y = top; y < bottom; y++) if (links[y * width + x]) order.push(y * width + x)
    } else {
      const y = (top + bottom) >> 1
      dissectBlock(left, top, right, y)
      dissectBlock(left, y + 1, right, bottom)
      for (let x = left; x < right; x++) if (links[y * width + x]) order.push(y * width + x)
    }
  }
  dissectBlock(0, 0, width, height)
  return Int32Array.from(order)
}

/**
 * Solves the screened Poisson equation `loss · v(c) + Σ (v(c) − v(n)) = b(c)`, summed over the cells n linked to c, for
 * any right-hand side b. The matrix is factored as L·D·Lᵀ whenever `loss` changes; each solve then takes two passes
 * over L, regardless of the unit count.
 */
export class GridSolver {
  /** The cell of each unknown. `#neighbors` holds four linked unknowns per unknown, with −1 for none. */
  readonly #cells: Int32Array
  readonly #neighbors: Int32Array
  /**
   * The elimination tree: the first nonzero row below the diagonal in each column of L. Traversing it from a row's
   * neighbors yields the row's nonzero pattern.
   */
  readonly #parent: Int32Array
  readonly #columnStart: Int32Array
  readonly #rows: Int32Array
  /** Solving is memory-bound, so L is stored in single precision. Factorization requires double precision. */
  readonly #entries: Float32Array
  readonly #diagonal: Float64Array
  readonly #workspace: Float64Array
  #loss = NaN

  constructor(grid: LinkedGrid) {
    const { width, links } = grid
    const cells = (this.#cells = computeNestedDissectionOrder(grid))
    const unknownCount = cells.length
    const unknownByCell = new Int32Array(links.length)
    cells.forEach((cell, unknown) => (unknownByCell[cell] = unknown))
    const neighbors = (this.#neighbors = new Int32Array(4 * unknownCount).fill(-1))
    const linkUnknowns = (a: number, b: number, side: number): void => {
      neighbors[4 * a + side] = b
      neighbors[4 * b + side + 1] = a
    }
    cells.forEach((cell, unknown) => {
      if (links[cell] & LINK_RIGHT) linkUnknowns(unknown, unknownByCell[cell + 1], 0)
      if (links[cell] & LINK_DOWN) linkUnknowns(unknown, unknownByCell[cell + width], 2)
    })

    const parent = (this.#parent = new Int32Array(unknownCount).fill(-1))
    const columnStart = (this.#columnStart = new Int32Array(unknownCount + 1))
    const lastVisitedRow = new Int32Array(unknownCount).fill(-1)
    for (let row = 0; row < unknownCount; row++) {
      for (let side = 0; side < 4; side++) {
        let column = neighbors[4 * row + side]
        for (; column >= 0 && column < row && lastVisitedRow[column] !== row; column = parent[column]) {
          if (parent[column] < 0) parent[column] = row
          lastVisitedRow[column] = row
          columnStart[column + 1]++
        }
      }
    }
    for (let column = 0; column < unknownCount; column++) columnStart[column + 1] += columnStart[column]
    this.#rows = new Int32Array(columnStart[unknownCount])
    this.#entries = new Float32Array(columnStart[unknownCount])
    this.#diagonal = new Float64Array(unknownCount)
    this.#workspace = new Float64Array(unknownCount)
  }

  /**
   * Solves for `rightHandSide` and adds the solution times `scale` to `output`. Both arrays are indexed by grid cell.
   */
  solveSystem(loss: number, rightHandSide: Float64Array, scale: number, output: Float32Array): void {
    if (loss !== this.#loss) this.#factorizeMatrix(loss)
    const cells = this.#cells
    const columnStart = this.#columnStart
    const rows = this.#rows
    const entries = this.#entries
    const solution = this.#workspace
    for (let unknown = 0; unknown < cells.length; unknown++) solution[unknown] = rightHandSide[cells[unknown]]
    for (let column = 0; column < cells.length; column++) {
      const value = solution[column]
      if (value === 0) continue
      for (let entryIndex = columnStart[column], end = columnStart[column + 1]; entryIndex < end; entryIndex++)
        solution[rows[entryIndex]] -= entries[entryIndex] * value
    }
    for (let column = cells.length - 1; column >= 0; column--) {
      let value = solution[column] / this.#diagonal[column]
      for (let entryIndex = columnStart[column], end = columnStart[column + 1]; entryIndex < end; entryIndex++)
        value -= entries[entryIndex] * solution[rows[entryIndex]]
      solution[column] = value
      output[cells[column]] += value * scale
    }
  }

  #factorizeMatrix(loss: number): void {
    const unknownCount = this.#cells.length
    const columnStart = this.#columnStart
    const rows = this.#rows
    const entries = new Float64Array(rows.length)
    const workspace = this.#workspace.fill(0)
    const columnEnd = columnStart.slice()
    const lastVisitedRow = new Int32Array(unknownCount).fill(-1)
    // The end of this array is a stack of the row's nonzero columns, each before its parent; the front holds the
    // current elimination tree path.
    const columns = new Int32Array(unknownCount)
    for (let row = 0; row < unknownCount; row++) {
      let pivot = loss
      let stackTop = unknownCount
      for (let side = 0; side < 4; side++) {
        let column = this.#neighbors[4 * row + side]
        if (column < 0) continue
        pivot++
        if (column > row) continue
        workspace[column] = -1
        let pathLength = 0
        for (; column < row && lastVisitedRow[column] !== row; column = this.#parent[column]) {
          lastVisitedRow[column] = row
          columns[pathLength++] = column
        }
        while (pathLength > 0) columns[--stackTop] = columns[--pathLength]
      }
      for (; stackTop < unknownCount; stackTop++) {
        const column = columns[stackTop]
        const value = workspace[column]
        workspace[column] = 0
        const end = columnEnd[column]++
        for (let entryIndex = columnStart[column]; entryIndex < end; entryIndex++)
          workspace[rows[entryIndex]] -= entries[entryIndex] * value
        rows[end] = row
        entries[end] = value / this.#diagonal[column]
        pivot -= entries[end] * value
      }
      this.#diagonal[row] = pivot
    }
    this.#entries.set(entries)
    this.#loss = loss
  }
}
