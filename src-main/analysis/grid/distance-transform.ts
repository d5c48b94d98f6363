import { getIntegerMin } from './distances.ts'

/** Squared distances below this are looked up, which is faster than a square root. */
const LOOKUP_TABLE_LENGTH = 4096

/**
 * Returns, for each cell, the exact Euclidean distance to the nearest cell that is 0 in `open`, multiplied by `scale`
 * and rounded. Cells outside the grid count as 0. Runs in time linear in the cell count.
 */
export function computeDistanceTransform(open: Uint8Array, width: number, scale: number): Int16Array {
  const transform = new DistanceTransform(open, width, scale)
  for (let y = 0; y * width < open.length; y++) {
    const cells = open.subarray(y * width, (y + 1) * width)
    // A closed cell is nearer than any site beyond it in the same row, so each run of open cells is solved
    // independently.
    for (let start = cells.indexOf(1); start >= 0;) {
      const closedIndex = cells.indexOf(0, start)
      const end = closedIndex < 0 ? width : closedIndex
      transform.solveRun(y, start, end)
      start = cells.indexOf(1, end)
    }
  }
  return transform.distances
}

/**
 * Felzenszwalb's algorithm, one run of open cells at a time from the top. Each column is a site with the parabola
 * (x − site)² + height, where its height is the squared distance to the nearest closed cell in that column.
 */
class DistanceTransform {
  /** Until a cell is solved, it holds the result of `findColumnRunEnds`. */
  readonly distances: Int16Array
  readonly #scale: number
  readonly #distanceBySquare = new Int16Array(LOOKUP_TABLE_LENGTH)
  /** For each column, the rows of the closed cells above and below its latest open cell. */
  readonly #closedRowsAbove: Int32Array
  readonly #closedRowsBelow: Int32Array
  /** Sites are columns plus 1, so that the closed cell to the left of a run has an index. */
  readonly #heights: Int32Array
  /** The lower envelope from left to right. Each parabola is stored as the line −2·site·x + intercept. */
  readonly #sites: Int32Array
  readonly #intercepts: Int32Array

  constructor(open: Uint8Array, width: number, scale: number) {
    this.distances = findColumnRunEnds(open, width)
    this.#scale = scale
    this.#closedRowsAbove = new Int32Array(width)
    this.#closedRowsBelow = new Int32Array(width).fill(-1)
    this.#heights = new Int32Array(width + 2)
    this.#sites = new Int32Array(width + 3)
    this.#intercepts = new Int32Array(width + 3)
    for (let square = 0; square < LOOKUP_TABLE_LENGTH; square++)
      this.#distanceBySquare[square] = Math.sqrt(square) * scale + 0.5
  }

  /** Writes the distances of the open cells from `start` up to but excluding `end` in row `y`. */
  solveRun(y: number, start: number, end: number): void {
    this.#computeHeights(y, start, end)
    this.#buildEnvelope(this.#selectSites(start, end))
    this.#evaluateEnvelope(y, start, end)
  }

  #computeHeights(y: number, start: number, end: number): void {
    const { distances } = this
    const above = this.#closedRowsAbove
    const below = this.#closedRowsBelow
    const heights = this.#heights
    const width = below.length
    for (let x = start; x < end; x++) {
      if (below[x] < y) {
        above[x] = y - 1
        below[x] = distances[y * width + x]
      }
      const distance = getIntegerMin(y - above[x], below[x] - y)
      heights[x + 1] = Math.imul(distance, distance)
    }
    heights[start] = heights[end + 1] = 0
  }

  /**
   * Lists the sites that can be the nearest for another column, and returns their count. Such a site is lower than one
   * of its neighbors, and its parabola is not wholly above both of theirs.
   */
  #selectSites(start: number, end: number): number {
    const heights = this.#heights
    const sites = this.#sites
    let count = 0
    sites[count++] = start
    for (let site = start + 1, left = 0, height = heights[site]; site <= end; site++) {
      const right = heights[site + 1]
      sites[count] = site
      count += (((height - left) | (height - right)) & (height + height - left - right - 3)) >>> 31
      left = height
      height = right
    }
    sites[count] = end + 1
    return count + 1
  }

  /** Reduces the first `count` sites to those of the lower envelope. */
  #buildEnvelope(count: number): void {
    const heights = this.#heights
    const sites = this.#sites
    const intercepts = this.#intercepts
    let top = -1
    for (let index = 0; index < count; index++) {
      const site = sites[index]
      const intercept = site * site + heights[site]
      while (
        top > 0 &&
        (intercept - intercepts[top]) * (sites[top] - sites[top - 1]) <=
          (intercepts[top] - intercepts[top - 1]) * (site - sites[top])
      )
        top--
      sites[++top] = site
      intercepts[top] = intercept
    }
    // A sentinel that is never the lowest.
    sites[top + 1] = 0
    intercepts[top + 1] = 2 ** 29
  }

  #evaluateEnvelope(y: number, start: number, end: number): void {
    const { distances } = this
    const distanceBySquare = this.#distanceBySquare
    const heights = this.#heights
    const sites = this.#sites
    const intercepts = this.#intercepts
    const rowOffset = y * this.#closedRowsBelow.length - 1
    for (let x = start + 1, index = 0; x <= end; index++) {
      const slope = 2 * sites[index]
      const intercept = intercepts[index]
      const slopeGain = 2 * sites[index + 1] - slope
      const interceptGain = intercepts[index + 1] - intercept
      for (; x <= end && Math.imul(slopeGain, x) < interceptGain; x++) {
        const square = getIntegerMin(intercept + Math.imul(x - slope, x), heights[x])
        distances[rowOffset + x] =
          square < LOOKUP_TABLE_LENGTH ? distanceBySquare[square] : (Math.sqrt(square) * this.#scale + 0.5) | 0
      }
    }
  }
}

/** Returns a grid in which the top cell of each vertical run of open cells holds the row of the closed cell below it. */
function findColumnRunEnds(open: Uint8Array, width: number): Int16Array {
  const runEnds = new Int16Array(open.length)
  const closedRows = new Int16Array(width).fill(open.length / width)
  const cells = new DataView(open.buffer, open.byteOffset, open.length)
  for (let y = open.length / width - 1; y > 0; y--) compareWithRowAbove(cells, y, closedRows, runEnds)
  for (let x = 0; x < width; x++) if (open[x]) runEnds[x] = closedRows[x]
  return runEnds
}

function compareWithRowAbove(cells: DataView, y: number, closedRows: Int16Array, runEnds: Int16Array): void {
  const width = closedRows.length
  const offset = y * width
  for (let x = 0; x < width; x++) {
    while (x + 4 < width && cells.getInt32(offset + x, true) === cells.getInt32(offset - width + x, true)) x += 4
    const change = cells.getUint8(offset + x) - cells.getUint8(offset - width + x)
    if (change > 0) runEnds[offset + x] = closedRows[x]
    else if (change < 0) closedRows[x] = y
  }
}
