import { CELL_SIZE, getDistance, type Pixel } from '../../grid/coordinates.ts'

const EPSILON = 1e-11

/**
 * Amanatides-Woo grid traversal: visits the cells that a segment crosses, in order. One instance is reused, because
 * smoothing tests thousands of segments.
 */
class SegmentTraversal {
  cell = 0
  /** The fraction of the segment's length that lies in `cell`. */
  fraction = 0
  #progress = 0
  #nextCrossingX = 0
  #nextCrossingY = 0
  #crossingIntervalX = 0
  #crossingIntervalY = 0
  #stepX = 0
  #stepY = 0
  #pendingStep = 0

  startSegment(width: number, from: Pixel, to: Pixel): void {
    const dx = to[0] - from[0]
    const dy = to[1] - from[1]
    const x = Math.floor(from[0] / CELL_SIZE)
    const y = Math.floor(from[1] / CELL_SIZE)
    this.cell = y * width + x
    this.#progress = this.#pendingStep = 0
    this.#stepX = dx < 0 ? -1 : 1
    this.#stepY = dy < 0 ? -width : width
    this.#crossingIntervalX = CELL_SIZE / Math.abs(dx)
    this.#crossingIntervalY = CELL_SIZE / Math.abs(dy)
    this.#nextCrossingX = dx === 0 ? Infinity : ((x + +(dx > 0)) * CELL_SIZE - from[0]) / dx
    this.#nextCrossingY = dy === 0 ? Infinity : ((y + +(dy > 0)) * CELL_SIZE - from[1]) / dy
  }

  /**
   * Advances to the next cell, skipping cells that are touched only at a corner. Returns false at the end of the
   * segment.
   */
  advanceCell(): boolean {
    while (this.#progress < 1 - EPSILON) {
      this.cell += this.#pendingStep
      const exitProgress = Math.min(this.#nextCrossingX, this.#nextCrossingY, 1)
      if (this.#nextCrossingX <= this.#nextCrossingY) {
        this.#nextCrossingX += this.#crossingIntervalX
        this.#pendingStep = this.#stepX
      } else {
        this.#nextCrossingY += this.#crossingIntervalY
        this.#pendingStep = this.#stepY
      }
      this.fraction = exitProgress - this.#progress
      this.#progress = exitProgress
      if (this.fraction > EPSILON) return true
    }
    return false
  }
}

const traversal = new SegmentTraversal()

/**
 * Line integral of `values` along a segment: the sum over the crossed cells of the cell's value times the pixels
 * traveled in it.
 */
export function integrateSegmentCost(values: Float32Array, width: number, from: Pixel, to: Pixel): number {
  let sum = 0
  for (traversal.startSegment(width, from, to); traversal.advanceCell();)
    sum += values[traversal.cell] * traversal.fraction
  return sum === 0 ? 0 : sum * getDistance(from, to)
}

/** Returns the cells that the polyline `points` crosses, in order, and the pixels traveled in each. */
export function traceLineCells(width: number, points: readonly Pixel[]): { cells: number[]; lengths: number[] } {
  const [cells, lengths]: number[][] = [[], []]
  for (let segmentIndex = 1; segmentIndex < points.length; segmentIndex++) {
    const length = getDistance(points[segmentIndex - 1], points[segmentIndex])
    for (traversal.startSegment(width, points[segmentIndex - 1], points[segmentIndex]); traversal.advanceCell();) {
      cells.push(traversal.cell)
      lengths.push(traversal.fraction * length)
    }
  }
  return { cells, lengths }
}

/** Line integral of `values` along `polyline`, in value × pixels. */
export const integratePathCost = (values: Float32Array, width: number, polyline: readonly Pixel[]): number =>
  polyline.reduce(
    (sum, point, index) => sum + (index && integrateSegmentCost(values, width, polyline[index - 1], point)),
    0,
  )
