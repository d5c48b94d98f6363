import type { WalkCell } from '../../grid/coordinates.ts'
import type { Terrain } from '../terrain.ts'
import { unpackCells } from '../tile-masks.ts'

const MAX_CLEARANCE_CELLS = 255

/**
 * Tests line of sight over passable cells with the same result as a cell-by-cell trace, but skips ahead by each cell's
 * clearance. The speedup outweighs the distance transform of the whole map in the constructor.
 */
export class LineOfSightTester {
  readonly #width: number
  /** By walk cell, the Manhattan distance to the nearest impassable cell. */
  readonly #clearance: Uint8Array

  constructor({ width, clearance }: Terrain) {
    this.#width = width
    this.#clearance = unpackCells(clearance)
    runForwardDistancePass(this.#clearance, width)
    runBackwardDistancePass(this.#clearance, width)
  }

  hasLineOfSight(from: WalkCell, to: WalkCell): boolean {
    const width = this.#width
    const clearance = this.#clearance
    const dx = Math.abs(to[0] - from[0])
    const stepCount = dx + Math.abs(to[1] - from[1])
    const stepX = to[0] < from[0] ? -1 : 1
    const stepY = to[1] < from[1] ? -width : width
    const startCell = from[1] * width + from[0]
    const halfInverseSteps = 0.5 / stepCount
    for (let step = clearance[startCell] || 1; step <= stepCount;) {
      // The number of horizontal steps among the line's first `step`. The 0.5 keeps floating-point error from changing
      // the truncation.
      const horizontalSteps = ((2 * dx * step + stepCount - 0.5) * halfInverseSteps) | 0
      const skipCount = clearance[startCell + horizontalSteps * stepX + (step - horizontalSteps) * stepY]
      if (!skipCount) return false
      step += skipCount
    }
    return true
  }
}

// Two-pass Manhattan distance transform. The map's outermost cells are impassable, so every passable cell has four
// neighbors.
function runForwardDistancePass(cells: Uint8Array, width: number): void {
  for (let cell = width, end = cells.length, left = 0; cell < end; cell++) {
    const above = cells[cell - width]
    const minNeighbor = left < above ? left : above
    cells[cell] = left = cells[cell] && minNeighbor + +(minNeighbor < MAX_CLEARANCE_CELLS)
  }
}

function runBackwardDistancePass(cells: Uint8Array, width: number): void {
  for (let cell = cells.length - width - 1, right = 0; cell >= 0; cell--) {
    const below = cells[cell + width]
    const distanceViaNeighbor = (right < below ? right : below) + 1
    cells[cell] = right = distanceViaNeighbor < cells[cell] ? distanceViaNeighbor : cells[cell]
  }
}
