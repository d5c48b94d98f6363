/** The largest map has 32 cells of 2 ** `CELL_SHIFT` pixels on each axis. */
const [CELL_SHIFT, LAST_CELL] = [8, 31]

const toCellIndex = (pixel: number): number => Math.max(0, Math.min(LAST_CELL, pixel >> CELL_SHIFT))

/** A coarse bitset of the cells that contain a point. It spares a search for neighbors where there are none. */
export class OccupancyGrid {
  readonly #rows = new Int32Array(LAST_CELL + 1)

  addPoint(x: number, y: number): void {
    this.#rows[toCellIndex(y)] |= 1 << toCellIndex(x)
  }

  /** False only if no point is within `maxOffset` pixels of (x, y) on both axes. */
  canHavePointNear(x: number, y: number, maxOffset: number): boolean {
    const columnMask = (-1 << toCellIndex(x - maxOffset)) & (-1 >>> (LAST_CELL - toCellIndex(x + maxOffset)))
    for (let row = toCellIndex(y - maxOffset), lastRow = toCellIndex(y + maxOffset); row <= lastRow; row++)
      if (this.#rows[row] & columnMask) return true
    return false
  }
}
