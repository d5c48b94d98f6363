import { CELLS_PER_TILE, type Pixel } from '../../grid/coordinates.ts'
import type { MapData } from '../../model/map-data.ts'
import { traceLineCells } from '../lines/line-cells.ts'

/** Whether a path through `cells` leaves the walkable ground exactly once, and lands on another level. */
export function isJump({ walkable, level }: MapData, cells: readonly number[]): boolean {
  const firstIndex = cells.findIndex((cell) => !walkable[cell])
  const landingIndex = cells.findLastIndex((cell) => !walkable[cell]) + 1
  return (
    firstIndex > 0 &&
    landingIndex < cells.length &&
    level[cells[firstIndex - 1]] !== level[cells[landingIndex]] &&
    cells.slice(firstIndex, landingIndex).every((cell) => !walkable[cell])
  )
}

/**
 * Returns, for each of `points`, the number of cliff jumps that land on the segment that ends there. A jump leaves the
 * walkable ground and lands on another level.
 */
export function countCliffJumps({ width, walkable, level }: MapData, points: readonly Pixel[]): number[] {
  let [lastLevel, isOverCliff] = [-1, false]
  return points.map((point, index) => {
    let jumpCount = 0
    for (const cell of traceLineCells(width * CELLS_PER_TILE, [points[index - 1] ?? point, point]).cells) {
      if (walkable[cell]) {
        if (isOverCliff && lastLevel >= 0 && level[cell] !== lastLevel) jumpCount++
        lastLevel = level[cell]
      }
      isOverCliff = !walkable[cell]
    }
    return jumpCount
  })
}
