import type { WalkCell } from '../grid/coordinates.ts'
import { findNearestCell } from '../grid/nearest-cell.ts'
import type { PartitionedTerrain } from './terrain.ts'
import { hasCell } from './tile-masks.ts'

/** Default search radius, large enough to leave the footprint of the largest neutral. */
const DEFAULT_RADIUS_CELLS = 32

/**
 * Returns the cell of `area` nearest to `origin` that has clearance for a worker, or null if there is none within
 * `radius` cells.
 */
export function findNearestClearCell(
  terrain: PartitionedTerrain,
  area: number,
  origin: WalkCell,
  radius = DEFAULT_RADIUS_CELLS,
): WalkCell | null {
  const { width, areaId, clearance } = terrain
  return findNearestCell(terrain, origin, (x, y) => areaId[y * width + x] === area && hasCell(clearance, x, y), radius)
}
