import { toCell, type Pixel } from '../grid/coordinates.ts'
import { findNearestCell } from '../grid/nearest-cell.ts'
import type { Area, PartitionedTerrain } from './terrain.ts'

/**
 * Returns the area that contains `point`, or else the nearest area by Euclidean distance. Null only if the map has no
 * areas.
 */
export function findNearestArea(terrain: PartitionedTerrain, point: Pixel): Area | null {
  const { width, areaId, areas } = terrain
  const cell = areas.length ? findNearestCell(terrain, toCell(point), (x, y) => areaId[y * width + x] > 0) : null
  return cell && areas[areaId[cell[1] * width + cell[0]] - 1]
}
