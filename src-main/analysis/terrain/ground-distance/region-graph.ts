import type { WalkCell } from '../../grid/coordinates.ts'
import type { Terrain } from '../terrain.ts'
import { unpackCells } from '../tile-masks.ts'

const BLOCK_SIZE_CELLS = 32
const NO_REGION = -1

/** The midpoint of an opening between two regions, as the cell on each side of it. */
interface Portal {
  readonly regions: readonly [number, number]
  readonly cells: readonly [WalkCell, WalkCell]
}

/**
 * The abstract graph for hierarchical pathfinding. The map is divided into blocks, and each connected component of a
 * block is a region. The arrays are indexed by walk cell.
 */
export interface RegionGraph {
  /** Negative for impassable cells. */
  readonly regionByCell: Int32Array
  /**
   * For a passable cell, its parent in the region's breadth-first tree. For an impassable cell, the nearest passable
   * one.
   */
  readonly parentCells: Int32Array
  readonly regionCount: number
  readonly portals: readonly Portal[]
  /** By region, indexes into `portals`. */
  readonly portalsByRegion: readonly (readonly number[])[]
}

export function buildRegionGraph({ width, height, clearance }: Terrain): RegionGraph {
  const unvisited = unpackCells(clearance)
  const regionByCell = new Int32Array(unvisited.length).fill(NO_REGION)
  const parentCells = new Int32Array(unvisited.length).fill(-1)
  const queue = new Int32Array(unvisited.length)
  const grids = { width, unvisited, regionByCell, parentCells, queue }
  let regionCount = 0
  for (let root = unvisited.indexOf(1); root >= 0; root = unvisited.indexOf(1, root))
    floodFillRegion(grids, root, regionCount++)
  assignNearestPassableCells(grids, enqueueBoundaryCells(grids))
  const portals = findPortals(regionByCell, width, height)
  const portalsByRegion = Array.from({ length: regionCount }, (): number[] => [])
  portals.forEach(({ regions }, portal) => regions.forEach((region) => portalsByRegion[region].push(portal)))
  return { regionByCell, parentCells, regionCount, portals, portalsByRegion }
}

interface Grids extends Pick<RegionGraph, 'regionByCell' | 'parentCells'> {
  readonly width: number
  /** 1 for passable cells that are not yet assigned to a region. */
  readonly unvisited: Uint8Array
  readonly queue: Int32Array
}

function floodFillRegion(
  { width, unvisited, regionByCell, parentCells, queue }: Grids,
  root: number,
  region: number,
): void {
  unvisited[root] = 0
  parentCells[root] = queue[0] = root
  for (let head = 0, tail = 1; head < tail; head++) {
    const cell = queue[head]
    const y = (cell / width) | 0
    const x = cell - y * width
    regionByCell[cell] = region
    // The map's outermost cells are impassable, so the neighbor indexes need no bounds checks.
    if (x % BLOCK_SIZE_CELLS && unvisited[cell - 1]) unvisited[(queue[tail++] = cell - 1)] = 0
    if ((x + 1) % BLOCK_SIZE_CELLS && unvisited[cell + 1]) unvisited[(queue[tail++] = cell + 1)] = 0
    if (y % BLOCK_SIZE_CELLS && unvisited[cell - width]) unvisited[(queue[tail++] = cell - width)] = 0
    if ((y + 1) % BLOCK_SIZE_CELLS && unvisited[cell + width]) unvisited[(queue[tail++] = cell + width)] = 0
    for (let queueIndex = tail - 1; parentCells[queue[queueIndex]] < 0; queueIndex--)
      parentCells[queue[queueIndex]] = cell
  }
}

/** Enqueues the passable cells that are adjacent to an impassable one, and returns their count. */
function enqueueBoundaryCells({ width, regionByCell, queue }: Grids): number {
  let count = 0
  for (let cell = width, end = regionByCell.length - width; cell < end; cell++) {
    if (regionByCell[cell] < 0) continue
    if ((regionByCell[cell - 1] | regionByCell[cell + 1] | regionByCell[cell - width] | regionByCell[cell + width]) < 0)
      queue[count++] = cell
  }
  return count
}

/**
 * Sets `parentCells` of each impassable cell to the nearest passable one, by multi-source breadth-first search from the
 * first `tail` cells of `queue`.
 */
function assignNearestPassableCells({ width, regionByCell, parentCells, queue }: Grids, tail: number): void {
  const lastRow = parentCells.length - width
  for (let head = 0; head < tail; head++) {
    const cell = queue[head]
    const nearest = regionByCell[cell] >= 0 ? cell : parentCells[cell]
    const x = cell % width
    if (x > 0 && parentCells[cell - 1] < 0) parentCells[(queue[tail++] = cell - 1)] = nearest
    if (x < width - 1 && parentCells[cell + 1] < 0) parentCells[(queue[tail++] = cell + 1)] = nearest
    if (cell >= width && parentCells[cell - width] < 0) parentCells[(queue[tail++] = cell - width)] = nearest
    if (cell < lastRow && parentCells[cell + width] < 0) parentCells[(queue[tail++] = cell + width)] = nearest
  }
}

function findPortals(regionByCell: Int32Array, width: number, height: number): Portal[] {
  const portals: Portal[] = []
  const scanBlockBorder = (firstCell: number, length: number, alongStride: number, acrossStride: number): void => {
    for (let offset = 0, runLength = 0; offset < length; offset++) {
      const cell = firstCell + offset * alongStride
      const isPassable = regionByCell[cell] >= 0 && regionByCell[cell - acrossStride] >= 0
      if (isPassable) runLength++
      if (!runLength || (isPassable && (offset + 1) % BLOCK_SIZE_CELLS)) continue
      const middleCell = cell - ((isPassable ? 0 : 1) + (runLength >> 1)) * alongStride
      const toWalkCell = (index: number): WalkCell => [index % width, Math.floor(index / width)]
      portals.push({
        regions: [regionByCell[middleCell - acrossStride], regionByCell[middleCell]],
        cells: [toWalkCell(middleCell - acrossStride), toWalkCell(middleCell)],
      })
      runLength = 0
    }
  }
  for (let x = BLOCK_SIZE_CELLS; x < width; x += BLOCK_SIZE_CELLS) scanBlockBorder(x, height, width, 1)
  for (let y = BLOCK_SIZE_CELLS; y < height; y += BLOCK_SIZE_CELLS) scanBlockBorder(y * width, width, 1, width)
  return portals
}
