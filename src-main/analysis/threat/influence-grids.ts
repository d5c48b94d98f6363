import type { MapData } from '../model/map-data.ts'
import { CELLS_PER_TILE } from '../grid/coordinates.ts'
import { getSquaredDistance } from '../grid/distances.ts'
import { findNearestCell } from '../grid/nearest-cell.ts'
import { LINK_DOWN, CELL_OPEN, LINK_RIGHT, type LinkedGrid } from './grid-solver.ts'

function linkTiles(
  { width, height }: MapData,
  isOpen: (x: number, y: number) => boolean,
  canCross: (x: number, y: number, dx: number, dy: number) => boolean,
): LinkedGrid {
  const links = new Uint8Array(width * height)
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (isOpen(x, y)) links[y * width + x] = CELL_OPEN
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const tile = y * width + x
      if (!links[tile]) continue
      if (x + 1 < width && links[tile + 1] && canCross(x, y, 1, 0)) links[tile] |= LINK_RIGHT
      if (y + 1 < height && links[tile + width] && canCross(x, y, 0, 1)) links[tile] |= LINK_DOWN
    }
  }
  return { width, height, links }
}

export const createAirGrid = (map: MapData): LinkedGrid =>
  linkTiles(
    map,
    () => true,
    () => true,
  )

/**
 * Creates the grid of tiles that are at least half walkable, linked wherever a walkable step crosses their shared edge.
 * `blockedTiles` holds the row-major indexes of further tiles to leave out.
 */
export function createGroundGrid(map: MapData, blockedTiles: ReadonlySet<number>): LinkedGrid {
  const getWalkableBit = (x: number, y: number): number => map.walkable[y * map.width * CELLS_PER_TILE + x]
  const isOpen = (x: number, y: number): boolean => {
    if (blockedTiles.has(y * map.width + x)) return false
    let walkableCount = 0
    for (let dy = 0; dy < CELLS_PER_TILE; dy++)
      for (let dx = 0; dx < CELLS_PER_TILE; dx++)
        walkableCount += getWalkableBit(x * CELLS_PER_TILE + dx, y * CELLS_PER_TILE + dy)
    return 2 * walkableCount >= CELLS_PER_TILE * CELLS_PER_TILE
  }
  const canCross = (x: number, y: number, dx: number, dy: number): boolean => {
    for (let offset = 0; offset < CELLS_PER_TILE; offset++) {
      const cellX = x * CELLS_PER_TILE + (dx ? CELLS_PER_TILE - 1 : offset)
      const cellY = y * CELLS_PER_TILE + (dy ? CELLS_PER_TILE - 1 : offset)
      if (getWalkableBit(cellX, cellY) && getWalkableBit(cellX + dx, cellY + dy)) return true
    }
    return false
  }
  return linkTiles(map, isOpen, canCross)
}

/** Maximum distance at which a unit over unwalkable terrain still exerts influence on the nearest walkable tile. */
const MAX_PROJECTION_DISTANCE_TILES = 4

/**
 * Maps each tile to itself if it is open, otherwise to the nearest open tile within `MAX_PROJECTION_DISTANCE_TILES`,
 * otherwise to −1.
 */
export function computeNearestOpenTiles(grid: LinkedGrid): Int32Array {
  const { width, links } = grid
  return Int32Array.from(links, (linkFlags, tile) => {
    if (linkFlags) return tile
    const origin = [tile % width, Math.floor(tile / width)] as const
    const nearestTile = findNearestCell(
      grid,
      origin,
      (x, y) => links[y * width + x] !== 0,
      MAX_PROJECTION_DISTANCE_TILES,
    )
    return nearestTile && getSquaredDistance(nearestTile, origin) <= MAX_PROJECTION_DISTANCE_TILES ** 2
      ? nearestTile[1] * width + nearestTile[0]
      : -1
  })
}
