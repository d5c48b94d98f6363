import { getClearanceMargins } from '../../model/clearance.ts'
import type { MapData } from '../../model/map-data.ts'
import type { UnitType } from '../../model/rules.ts'
import { getCollisionBox, hasTrait, getBuildingTile } from '../../model/unit-types.ts'
import { CELLS_PER_TILE, TILE_SIZE, type Box } from '../../grid/coordinates.ts'
import { createTileBox, expandBox } from '../geometry/boxes.ts'
import type { WallContext } from '../wall.ts'

const UNBUILDABLE = 1
const OCCUPIED = 2
const NEAR_RESOURCE = 4

/** Per-tile placement flags derived from a map's terrain and neutrals. */
export class BuildabilityGrid {
  readonly #map: MapData
  readonly #flags: Uint8Array
  readonly #neutralTypeByTile = new Map<number, number>()

  constructor({ map, rules, wallRules, gone = [] }: WallContext) {
    this.#map = map
    const flags = (this.#flags = map.buildable.map((buildable) => (buildable ? 0 : UNBUILDABLE)))
    const widthInCells = map.width * CELLS_PER_TILE
    for (let y = 0; y < map.height * CELLS_PER_TILE; y++) {
      const rowOffset = Math.floor(y / CELLS_PER_TILE) * map.width
      for (let x = 0; x < widthInCells; x++)
        if (!map.walkable[y * widthInCells + x]) flags[rowOffset + ((x / CELLS_PER_TILE) | 0)] |= UNBUILDABLE
    }
    map.neutrals.forEach(({ type: typeId, position }, index) => {
      if (gone.includes(index)) return
      const type = rules.units[typeId]
      const footprint = createTileBox(getBuildingTile(type, position), ...type.tiles)
      const isResource = hasTrait(type, 'mineral') || hasTrait(type, 'geyser')
      const reservedTiles = isResource || hasTrait(type, 'building') ? this.#getTileIndexes(footprint) : []
      for (const tileIndex of [...reservedTiles, ...this.#getTileIndexes(getCollisionBox(type, position))]) {
        flags[tileIndex] |= OCCUPIED
        this.#neutralTypeByTile.set(tileIndex, typeId)
      }
      if (!isResource) return
      for (const [x, y] of getClearanceMargins(
        rules,
        hasTrait(type, 'geyser') ? 'geyser' : 'mineral',
        wallRules.resourceClearance,
      ))
        for (const tileIndex of this.#getTileIndexes(expandBox(footprint, x * TILE_SIZE, y * TILE_SIZE)))
          flags[tileIndex] |= NEAR_RESOURCE
    })
  }

  /** Whether the terrain and neutrals allow a building of `type` with its top-left tile at (`left`, `top`). */
  canPlace(type: UnitType, left: number, top: number): boolean {
    const flags = this.#flags
    const map = this.#map
    const [right, bottom] = [left + type.tiles[0], top + type.tiles[1]]
    if (left < 0 || top < 0 || right > map.width || bottom > map.height) return false
    let combinedFlags = 0
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) combinedFlags |= flags[y * map.width + x]
    return !combinedFlags || (combinedFlags === NEAR_RESOURCE && !hasTrait(type, 'townHall'))
  }

  /** Whether the tile is flagged buildable and all its cells are walkable. Ignores neutrals. */
  isBuildable(tileIndex: number): boolean {
    return !(this.#flags[tileIndex] & UNBUILDABLE)
  }

  /** Returns the type id of the neutral that occupies the tile, or null. */
  getNeutralType(tileIndex: number): number | null {
    return this.#neutralTypeByTile.get(tileIndex) ?? null
  }

  #getTileIndexes({ left, top, right, bottom }: Box): number[] {
    const { width, height } = this.#map
    const tileIndexes: number[] = []
    for (let y = Math.max(0, Math.floor(top / TILE_SIZE)); y < height && y * TILE_SIZE <= bottom; y++)
      for (let x = Math.max(0, Math.floor(left / TILE_SIZE)); x < width && x * TILE_SIZE <= right; x++)
        tileIndexes.push(y * width + x)
    return tileIndexes
  }
}

const cacheByMap = new WeakMap<MapData, { removedNeutralsKey: string; grid: BuildabilityGrid }>()

/** Returns the grid for the context's map and removed neutrals. Caches the most recent grid of each map. */
export function getBuildabilityGrid(context: WallContext): BuildabilityGrid {
  const removedNeutralsKey = context.gone?.join() ?? ''
  const cached = cacheByMap.get(context.map)
  if (cached?.removedNeutralsKey === removedNeutralsKey) return cached.grid
  const grid = new BuildabilityGrid(context)
  cacheByMap.set(context.map, { removedNeutralsKey, grid })
  return grid
}
