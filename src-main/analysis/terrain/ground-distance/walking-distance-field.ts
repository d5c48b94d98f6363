import type { MapData } from '../../model/map-data.ts'
import { TILE_SIZE, type Box, type Pixel } from '../../grid/coordinates.ts'

const GRID_STEP_PIXELS = 16
const [STRAIGHT_COST, DIAGONAL_COST] = [5, 7]
const UNREACHED = 0x7fffffff

/**
 * Approximate ground distances from `sources` on a 16-pixel grid. Used to classify sides and estimate times, never to
 * decide passability. Unlike `GroundGraph`, it labels every cell and takes the caller's `obstacles`, which include
 * buildings and must enclose the map.
 */
export class WalkingDistanceField {
  readonly #columnCount: number
  readonly #costs: Int32Array

  constructor(map: MapData, obstacles: readonly Box[], sources: readonly Pixel[]) {
    // A border of blocked cells avoids bounds checks.
    this.#columnCount = (map.width * TILE_SIZE) / GRID_STEP_PIXELS + 2
    this.#costs = new Int32Array(this.#columnCount * ((map.height * TILE_SIZE) / GRID_STEP_PIXELS + 2)).fill(UNREACHED)
    for (const { left, top, right, bottom } of obstacles)
      for (let y = top; y < bottom + GRID_STEP_PIXELS; y += GRID_STEP_PIXELS)
        this.#costs.fill(-1, this.#toIndex(left, Math.min(y, bottom)), this.#toIndex(right, Math.min(y, bottom)) + 1)
    this.#propagateCosts(sources.map(([x, y]) => this.#toIndex(x, y)))
  }

  /** Returns the distance in pixels; Infinity on or adjacent to an obstacle, and where there is no path. */
  getDistanceAt(x: number, y: number): number {
    const cost = this.#costs[this.#toIndex(x, y)]
    return cost >= 0 && cost < UNREACHED ? (cost * GRID_STEP_PIXELS) / STRAIGHT_COST : Infinity
  }

  /**
   * Like `getDistanceAt` for a point that may lie on an obstacle: returns the distance of the nearest reachable cell
   * within 4 tiles, plus the offset to it.
   */
  getDistanceNear([x, y]: Pixel): number {
    let minDistance = Infinity
    for (let radius = 0; radius <= 4 * TILE_SIZE && minDistance === Infinity; radius += GRID_STEP_PIXELS)
      for (let dy = -radius; dy <= radius; dy += GRID_STEP_PIXELS)
        for (let dx = -radius; dx <= radius; dx += GRID_STEP_PIXELS)
          minDistance = Math.min(minDistance, this.getDistanceAt(x + dx, y + dy) + radius)
    return minDistance
  }

  #toIndex(x: number, y: number): number {
    return (
      (Math.floor(y / GRID_STEP_PIXELS) + 1) * this.#columnCount +
      Math.min(this.#columnCount - 1, Math.max(0, Math.floor(x / GRID_STEP_PIXELS) + 1))
    )
  }

  /** Dijkstra's algorithm with a circular bucket queue (Dial's algorithm), since there are only two edge costs. */
  #propagateCosts(sources: number[]): void {
    const costs = this.#costs
    const columnCount = this.#columnCount
    const neighborOffsets = [1, columnCount, -1, -columnCount, 1]
    const buckets: number[][] = Array.from({ length: DIAGONAL_COST + 1 }, () => [])
    for (const source of sources) costs[source] = 0
    buckets[0] = sources
    for (let currentCost = 0, maxCost = 0; currentCost <= maxCost; currentCost++) {
      const bucket = buckets[currentCost % buckets.length]
      const straightBucket = buckets[(currentCost + STRAIGHT_COST) % buckets.length]
      const diagonalBucket = buckets[(currentCost + DIAGONAL_COST) % buckets.length]
      if (bucket.length) maxCost = currentCost + DIAGONAL_COST
      for (let cell = bucket.pop(); cell !== undefined; cell = bucket.pop()) {
        if (costs[cell] !== currentCost) continue
        for (let direction = 0; direction < 4; direction++) {
          const neighbor = cell + neighborOffsets[direction]
          if (costs[neighbor] < 0) continue
          if (costs[neighbor] > currentCost + STRAIGHT_COST) {
            costs[neighbor] = currentCost + STRAIGHT_COST
            straightBucket.push(neighbor)
          }
          const diagonalNeighbor = neighbor + neighborOffsets[direction + 1]
          if (
            costs[diagonalNeighbor] > currentCost + DIAGONAL_COST &&
            costs[cell + neighborOffsets[direction + 1]] >= 0
          ) {
            costs[diagonalNeighbor] = currentCost + DIAGONAL_COST
            diagonalBucket.push(diagonalNeighbor)
          }
        }
      }
    }
  }
}
