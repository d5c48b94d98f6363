import { CELL_SIZE } from '../../grid/coordinates.ts'
import type { Zone } from '../route.ts'
import { SearchGrid } from '../search/search-grid.ts'

/** Calls `visit` once per row with the half-open range of cell indexes that the disc overlaps. */
export function forEachDiscRow(
  grid: SearchGrid,
  { center, radius }: Zone,
  visit: (startIndex: number, endIndex: number) => void,
): void {
  const [x, y, radiusCells] = [center[0] / CELL_SIZE, center[1] / CELL_SIZE, radius / CELL_SIZE]
  for (let row = Math.max(0, Math.floor(y - radiusCells)); row < Math.min(grid.height, y + radiusCells); row++) {
    const halfWidth = Math.sqrt(radiusCells ** 2 - Math.max(0, row - y, y - row - 1) ** 2)
    const [startColumn, endColumn] = [
      Math.max(0, Math.floor(x - halfWidth)),
      Math.min(grid.width, Math.ceil(x + halfWidth)),
    ]
    if (startColumn < endColumn) visit(grid.getCellIndex(startColumn, row), grid.getCellIndex(endColumn, row))
  }
}
