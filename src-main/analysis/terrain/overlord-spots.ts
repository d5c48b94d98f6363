import { computeCentroid } from '../grid/centroid.ts'
import { CELLS_PER_TILE, getDistance, TILE_SIZE, type Pixel } from '../grid/coordinates.ts'
import type { MapData } from '../model/map-data.ts'

/** A larger patch of high ground is scenery at the map's edge, and a smaller one hides nothing. */
const [MIN_PILLAR_TILES, MAX_PILLAR_TILES] = [2, 100]

/** Returns a point on each pillar: unwalkable ground above all that surrounds it, where ground units cannot see a flyer. */
export function findOverlordSpots({ width, height, walkable, groundHeight }: MapData): Pixel[] {
  const getCenter = (tile: number): Pixel => [
    ((tile % width) + 0.5) * TILE_SIZE,
    (Math.floor(tile / width) + 0.5) * TILE_SIZE,
  ]
  const isWalkable = (tile: number): boolean =>
    walkable[((Math.floor(tile / width) + 0.5) * width * CELLS_PER_TILE + (tile % width) + 0.5) * CELLS_PER_TILE] === 1
  const visited = new Uint8Array(width * height)
  const spots: Pixel[] = []
  for (let seed = 0; seed < visited.length; seed++) {
    if (visited[seed]) continue
    visited[seed] = 1
    const level = groundHeight[seed] >> 1
    const tiles = [seed]
    let isPillar = true
    for (const tile of tiles) {
      const x = tile % width
      if (x === 0 || x === width - 1 || tile < width || tile >= visited.length - width || isWalkable(tile))
        isPillar = false
      for (const neighbor of [x > 0 ? tile - 1 : -1, x < width - 1 ? tile + 1 : -1, tile - width, tile + width]) {
        if (neighbor < 0 || neighbor >= visited.length) continue
        const neighborLevel = groundHeight[neighbor] >> 1
        if (neighborLevel > level) isPillar = false
        if (neighborLevel !== level || visited[neighbor]) continue
        visited[neighbor] = 1
        tiles.push(neighbor)
      }
    }
    if (!isPillar || tiles.length < MIN_PILLAR_TILES || tiles.length > MAX_PILLAR_TILES) continue
    const centers = tiles.map(getCenter)
    const mean = computeCentroid(centers)
    spots.push(centers.reduce((a, b) => (getDistance(a, mean) <= getDistance(b, mean) ? a : b)))
  }
  return spots
}
