import { toCell, getCellCenter, type Pixel, type WalkCell } from '../../grid/coordinates.ts'
import { getPolylineLength, getSquaredDistance } from '../../grid/distances.ts'
import { findNearestArea } from '../nearest-area.ts'
import { findCrossedChokes } from '../crossed-chokes.ts'
import { findNearestClearCell } from '../nearest-clear-cell.ts'
import { getGroundGraph } from './ground-graph.ts'
import { resamplePath } from './path-smoothing.ts'
import type { Choke, Terrain } from '../terrain.ts'

export interface GroundPath {
  /** The crossed chokes, in travel order. */
  readonly chokes: readonly Choke[]
  /** Length of `path`, in pixels. */
  readonly length: number
  /** The corner points of a worker's path, including both endpoints. */
  readonly path: readonly Pixel[]
}

function findPathEndpointCell(terrain: Terrain, point: Pixel): WalkCell | null {
  const area = findNearestArea(terrain, point)
  return area && findNearestClearCell(terrain, area.id, toCell(point), Math.max(terrain.width, terrain.height))
}

/**
 * Converts `cells` to a path in pixels between the exact points `from` and `to`. An endpoint's cell becomes a corner
 * only if the endpoint was relocated to it.
 */
function toPixelPath(from: Pixel, cells: readonly WalkCell[], to: Pixel): { path: Pixel[]; length: number } {
  const isEndpointCell = (cell: WalkCell) =>
    !getSquaredDistance(cell, toCell(from)) || !getSquaredDistance(cell, toCell(to))
  const path = [from, ...cells.filter((cell) => !isEndpointCell(cell)).map(getCellCenter), to]
  return { path, length: getPolylineLength(path) }
}

/**
 * Returns a worker's shortest path between `from` and `to` and the chokes that it crosses, or null if there is none
 * with all neutrals present.
 */
export function findGroundPath(terrain: Terrain, from: Pixel, to: Pixel): GroundPath | null {
  const [start, goal] = [findPathEndpointCell(terrain, from), findPathEndpointCell(terrain, to)]
  const cells = start && goal && getGroundGraph(terrain).findPaths(start, [goal])[0]
  if (!cells) return null
  // A shortest path never doubles back on purpose, so any reversed crossing is discarded.
  const chokes = findCrossedChokes(terrain, resamplePath(cells, 1), Infinity, ({ blockedBy }) => !blockedBy.length)
  return { chokes, ...toPixelPath(from, cells, to) }
}

/**
 * Returns a worker's ground distance in pixels from base a to base b, at index `a * bases.length + b`; Infinity if
 * unreachable.
 */
export function computeBaseDistances(terrain: Terrain): Float32Array {
  const baseCount = terrain.bases.length
  const distances = new Float32Array(baseCount * baseCount).fill(Infinity)
  for (let baseId = 0; baseId < baseCount; baseId++) distances[baseId * baseCount + baseId] = 0
  const endpoints = terrain.bases.flatMap(({ id, position }) => {
    const cell = findPathEndpointCell(terrain, position)
    return cell ? [{ id, position, cell }] : []
  })
  endpoints.forEach((from, fromIndex) => {
    const targets = endpoints.slice(fromIndex + 1)
    const paths = getGroundGraph(terrain).findPaths(
      from.cell,
      targets.map(({ cell }) => cell),
    )
    targets.forEach((to, targetIndex) => {
      const length = paths[targetIndex] ? toPixelPath(from.position, paths[targetIndex], to.position).length : Infinity
      distances[from.id * baseCount + to.id] = distances[to.id * baseCount + from.id] = length
    })
  })
  return distances
}
