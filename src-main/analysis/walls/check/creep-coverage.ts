import { LRUCache } from 'lru-cache'
import { memoizeByObject } from '../../memoize-by-object.ts'
import type { MapData } from '../../model/map-data.ts'
import { getBuildingTile, hasTrait } from '../../model/unit-types.ts'
import { TILE_SIZE } from '../../grid/coordinates.ts'
import { listCellIndexes, createRectangle } from '../../grid/rectangles.ts'
import { getFootprintCenter } from '../geometry/boxes.ts'
import type { Building, WallContext } from '../wall.ts'
import { getBuildabilityGrid, type BuildabilityGrid } from './buildability-grid.ts'

/** Returns the row-major indexes of the tiles that a building reserves. */
export const getFootprintTiles = ({ map, rules }: WallContext, { type, tile }: Building): number[] =>
  listCellIndexes(createRectangle(tile, rules.units[type].tiles), map.width)

const MAX_CACHED_CREEP_SOURCES = 2000
const getCreepTileCache = memoizeByObject<MapData, LRUCache<number, Set<number>>>(
  () => new LRUCache({ max: MAX_CACHED_CREEP_SOURCES }),
)

const neutralSourcesByMap = new WeakMap<MapData, (Building & { readonly index: number })[]>()

const listNeutralSources = ({ map, rules: { units }, gone }: WallContext): Building[] =>
  neutralSourcesByMap
    .getOrInsertComputed(map, () =>
      map.neutrals.flatMap(({ type, position }, index) =>
        hasTrait(units[type], 'spreadsCreep') ? { type, tile: getBuildingTile(units[type], position), index } : [],
      ),
    )
    .filter(({ index }) => !gone?.includes(index))

/** Computes the tiles that creep covers on a map, cached per source building. */
export class CreepCoverage {
  readonly #context: WallContext
  readonly #tilesBySource: LRUCache<number, Set<number>>
  readonly #buildability: BuildabilityGrid
  /** The map's own buildings that spread creep. */
  readonly #neutralSources: readonly Building[]

  constructor(context: WallContext) {
    this.#context = context
    this.#tilesBySource = getCreepTileCache(context.map)
    this.#buildability = getBuildabilityGrid(context)
    this.#neutralSources = listNeutralSources(context)
  }

  /** Whether creep from `sources` or the map covers every tile of `building` or, with `allowPartial`, at least one tile. */
  isOnCreep(sources: readonly Building[], building: Building, allowPartial = false): boolean {
    const creepTileSets = [...sources, ...this.#neutralSources]
      .filter(({ type }) => hasTrait(this.#context.rules.units[type], 'spreadsCreep'))
      .map((source) => this.getCreepTiles(source))
    const isCovered = (tileIndex: number): boolean =>
      this.#context.map.creep?.[tileIndex] === 1 || creepTileSets.some((creepTiles) => creepTiles.has(tileIndex))
    const tiles = getFootprintTiles(this.#context, building)
    return allowPartial ? tiles.some(isCovered) : tiles.every(isCovered)
  }

  /**
   * Orders `buildings` so that each one's creep comes from `existingBuildings` or an earlier entry. Omits those that
   * creep never covers.
   */
  sortByCreepDependency<T extends Building>(existingBuildings: readonly Building[], buildings: readonly T[]): T[] {
    const sorted: T[] = []
    const canBuildNext = (building: T): boolean =>
      !sorted.includes(building) &&
      (!hasTrait(this.#context.rules.units[building.type], 'needsCreep') ||
        this.isOnCreep([...existingBuildings, ...sorted], building))
    for (let next = buildings.find(canBuildNext); next; next = buildings.find(canBuildNext)) sorted.push(next)
    return sorted
  }

  /** Flood-fills from the footprint of `source` within its creep ellipse, so creep does not cross a cliff. */
  getCreepTiles(source: Building): Set<number> {
    const key = (source.type * 0x400 + source.tile[0]) * 0x400 + source.tile[1]
    const cached = this.#tilesBySource.get(key)
    if (cached) return cached
    const { map, rules, wallRules } = this.#context
    const [centerX, centerY] = getFootprintCenter(rules, source)
    const [radiusX, radiusY] = wallRules.creep.radiiByType[source.type] ?? wallRules.creep.radii
    const creepTiles = new Set(getFootprintTiles(this.#context, source))
    for (const tileIndex of creepTiles) {
      const [fromX, fromY] = [tileIndex % map.width, Math.floor(tileIndex / map.width)]
      for (let y = Math.max(0, fromY - 1); y <= Math.min(map.height - 1, fromY + 1); y++) {
        for (let x = Math.max(0, fromX - 1); x <= Math.min(map.width - 1, fromX + 1); x++) {
          if (creepTiles.has(y * map.width + x)) continue
          const dx = (x + 0.5) * TILE_SIZE - centerX
          const dy = (y + 0.5) * TILE_SIZE - centerY
          if ((dx * radiusY) ** 2 + (dy * radiusX) ** 2 <= (radiusX * radiusY) ** 2 && this.#canSpreadTo(x, y))
            creepTiles.add(y * map.width + x)
        }
      }
    }
    this.#tilesBySource.set(key, creepTiles)
    return creepTiles
  }

  #canSpreadTo(x: number, y: number): boolean {
    const { map, wallRules } = this.#context
    const tileIndex = y * map.width + x
    return (
      this.#buildability.isBuildable(tileIndex) &&
      (!wallRules.creep.needsBuildableBelow || map.buildable[tileIndex + map.width] !== 0)
    )
  }
}
