import { CELL_SIZE, CELLS_PER_TILE } from '../grid/coordinates.ts'
import type { MapData } from './map-data.ts'

/** Returns the ground level at pixel (x, y), which is clamped to the map. */
export function getGroundLevel({ width, height, level }: MapData, x: number, y: number): number {
  const column = Math.max(0, Math.min(width * CELLS_PER_TILE - 1, Math.floor(x / CELL_SIZE)))
  const row = Math.max(0, Math.min(height * CELLS_PER_TILE - 1, Math.floor(y / CELL_SIZE)))
  return level[row * width * CELLS_PER_TILE + column]
}
