import type { MapData } from '../../model/map-data.ts'
import { getGapX, getGapY } from '../../grid/outlines.ts'
import type { GameRules } from '../../model/rules.ts'
import { getCollisionBox } from '../../model/unit-types.ts'
import { CELL_SIZE, CELLS_PER_TILE, TILE_SIZE, type Box } from '../../grid/coordinates.ts'
import { createObstacle, type Obstacle } from './obstacles.ts'

const BUCKET_SIZE_LOG2 = 6

/**
 * Merges unwalkable cells into rectangles: each horizontal run extends an identical run in the row above. Appends the
 * map border.
 */
function createTerrainObstacles({ width, height, walkable }: MapData): Obstacle[] {
  const widthInCells = width * CELLS_PER_TILE
  const obstacles: { -readonly [Key in keyof Obstacle]: Obstacle[Key] }[] = []
  const lastObstacleByColumn = new Int32Array(widthInCells).fill(-1)
  for (let y = 0; y < height * CELLS_PER_TILE; y++) {
    const row = walkable.subarray(y * widthInCells, (y + 1) * widthInCells)
    for (let x = row.indexOf(0); x >= 0;) {
      const nextWalkable = row.indexOf(1, x)
      const runEnd = nextWalkable < 0 ? widthInCells : nextWalkable
      const [top, right] = [y * CELL_SIZE, runEnd * CELL_SIZE - 1]
      const obstacleAbove = lastObstacleByColumn[x] < 0 ? null : obstacles[lastObstacleByColumn[x]]
      if (obstacleAbove?.right === right && obstacleAbove.bottom === top - 1) obstacleAbove.bottom += CELL_SIZE
      else
        lastObstacleByColumn[x] =
          obstacles.push({ left: x * CELL_SIZE, top, right, bottom: top + CELL_SIZE - 1, type: null }) - 1
      x = row.indexOf(0, runEnd)
    }
  }
  const [right, bottom] = [width * TILE_SIZE, height * TILE_SIZE]
  // The map border is split into 8-tile segments so that a gap to it is measured locally.
  for (let x = 0; x < right; x += 8 * TILE_SIZE)
    for (const y of [-1, bottom]) obstacles.push({ left: x, top: y, right: x + 8 * TILE_SIZE, bottom: y, type: null })
  for (let y = 0; y < bottom; y += 8 * TILE_SIZE)
    for (const x of [-1, right]) obstacles.push({ left: x, top: y, right: x, bottom: y + 8 * TILE_SIZE, type: null })
  return obstacles
}

/** A uniform-grid spatial index of a map's static obstacles: terrain, border and neutrals. */
export class ObstacleSpatialIndex {
  /** Terrain and map border first, then the neutrals in the order of `map.neutrals`. */
  readonly obstacles: readonly Obstacle[]
  readonly firstNeutralIndex: number
  readonly #columnCount: number
  readonly #rowCount: number
  readonly #buckets: number[][]
  readonly #lastQueryIds: Uint32Array
  readonly #pairsByGapLimit = new Map<number, Int32Array>()
  #queryId = 0

  constructor(map: MapData, rules: GameRules) {
    const terrain = createTerrainObstacles(map)
    const neutrals = map.neutrals.map(({ type, position }) =>
      createObstacle(getCollisionBox(rules.units[type], position), type),
    )
    this.obstacles = terrain.concat(neutrals)
    this.firstNeutralIndex = terrain.length
    this.#columnCount = ((map.width * TILE_SIZE) >> BUCKET_SIZE_LOG2) + 1
    this.#rowCount = ((map.height * TILE_SIZE) >> BUCKET_SIZE_LOG2) + 1
    this.#buckets = Array.from({ length: this.#columnCount * this.#rowCount }, () => [])
    this.#lastQueryIds = new Uint32Array(this.obstacles.length)
    this.obstacles.forEach((box, index) => {
      for (let y = this.#toRow(box.top); y <= this.#toRow(box.bottom); y++)
        for (let x = this.#toColumn(box.left); x <= this.#toColumn(box.right); x++)
          this.#buckets[y * this.#columnCount + x].push(index)
    })
  }

  /**
   * Returns the indexes of the obstacles whose gap to `box` is less than `gapLimit` pixels on both axes. A `gapLimit`
   * of 0 finds those that overlap `box`.
   */
  findNear(box: Box, gapLimit: number): number[] {
    const { obstacles } = this
    const buckets = this.#buckets
    const lastQueryIds = this.#lastQueryIds
    const columnCount = this.#columnCount
    const indexes: number[] = []
    const queryId = ++this.#queryId
    const [firstColumn, lastColumn] = [this.#toColumn(box.left - gapLimit), this.#toColumn(box.right + gapLimit)]
    for (let y = this.#toRow(box.top - gapLimit), lastRow = this.#toRow(box.bottom + gapLimit); y <= lastRow; y++) {
      for (let x = firstColumn; x <= lastColumn; x++) {
        const bucket = buckets[y * columnCount + x]
        for (let i = 0; i < bucket.length; i++) {
          const index = bucket[i]
          if (lastQueryIds[index] === queryId) continue
          lastQueryIds[index] = queryId
          if (getGapX(box, obstacles[index]) < gapLimit && getGapY(box, obstacles[index]) < gapLimit)
            indexes.push(index)
        }
      }
    }
    return indexes
  }

  /**
   * Returns every pair of obstacles with a gap of less than `gapLimit` pixels, as a flat array of index pairs. Cached.
   */
  getNearPairs(gapLimit: number): Int32Array {
    return this.#pairsByGapLimit.getOrInsertComputed(gapLimit, () => {
      const pairIndexes: number[] = []
      this.obstacles.forEach((box, indexA) => {
        for (const indexB of this.findNear(box, gapLimit)) if (indexB < indexA) pairIndexes.push(indexA, indexB)
      })
      return Int32Array.from(pairIndexes)
    })
  }

  #toColumn(x: number): number {
    return Math.max(0, Math.min(this.#columnCount - 1, x >> BUCKET_SIZE_LOG2))
  }

  #toRow(y: number): number {
    return Math.max(0, Math.min(this.#rowCount - 1, y >> BUCKET_SIZE_LOG2))
  }
}

const spatialIndexByMap = new WeakMap<MapData, ObstacleSpatialIndex>()

export function getObstacleSpatialIndex(map: MapData, rules: GameRules): ObstacleSpatialIndex {
  return spatialIndexByMap.getOrInsertComputed(map, () => new ObstacleSpatialIndex(map, rules))
}
