import type { MapData, Neutral } from '../../../model/map-data.ts'
import { hasTrait, getBuildingTile } from '../../../model/unit-types.ts'
import { CELLS_PER_TILE, TILE_SIZE } from '../../../grid/coordinates.ts'
import { BROOD_WAR } from '../rules.ts'
import { NEUTRAL_PLAYER, START_LOCATION, getStartPositions, type PlacedUnit, type Scenario } from './chk.ts'
import { getGroundCover } from './ground-cover.ts'
import { removeObserverStarts } from './observer-starts.ts'
import { getTileTable } from './tile-table.ts'

type TerrainGrids = Pick<MapData, 'walkable' | 'level' | 'buildable' | 'groundHeight' | 'coverTiles'>

/** Expands 4 bits to 4 bytes, so that one 32-bit store writes a tile's row of walk cells. */
const NIBBLE_TO_BYTES = Uint32Array.from({ length: 16 }, (_, bits) => (bits * 0x204081) & 0x01010101)

/** The game's console covers the bottom row of tiles and this many tiles at each end of the row above it. */
const CONSOLE_CORNER_TILES = 5

function buildGrids({ tiles, tileset, width, height }: Scenario): TerrainGrids {
  const tileFields = getTileTable(tileset)
  const walkable = new Uint32Array(tiles.length * CELLS_PER_TILE)
  const level = new Uint32Array(tiles.length * CELLS_PER_TILE)
  const buildable = new Uint8Array(tiles.length)
  const groundHeight = new Uint8Array(tiles.length)
  const coverTiles: number[] = []
  for (let y = 0, tileIndex = 0; y < height; y++) {
    const blockedEdgeTiles = y === height - 1 ? width : y === height - 2 ? CONSOLE_CORNER_TILES : 0
    for (let x = 0; x < width; x++, tileIndex++) {
      const kind = tileFields.kindById[tiles[tileIndex]]
      const isUncovered = x >= blockedEdgeTiles && x < width - blockedEdgeTiles
      const walkableMask = isUncovered ? tileFields.walkable[kind] : 0
      const middleMask = tileFields.middle[kind]
      const highMask = tileFields.high[kind]
      buildable[tileIndex] = isUncovered ? tileFields.buildable[kind] : 0
      groundHeight[tileIndex] = tileFields.groundHeight[kind]
      if (tileFields.providesCover[kind] && walkableMask) coverTiles.push(tileIndex)
      for (let shift = 0, rowIndex = y * CELLS_PER_TILE * width + x; shift < 16; shift += 4, rowIndex += width) {
        walkable[rowIndex] = NIBBLE_TO_BYTES[(walkableMask >> shift) & 15]
        level[rowIndex] = NIBBLE_TO_BYTES[(middleMask >> shift) & 15] | (NIBBLE_TO_BYTES[(highMask >> shift) & 15] << 1)
      }
    }
  }
  return {
    walkable: new Uint8Array(walkable.buffer),
    level: new Uint8Array(level.buffer),
    buildable,
    groundHeight,
    coverTiles,
  }
}

function isObstacle({ type: id, owner, disabled }: PlacedUnit): boolean {
  const type = BROOD_WAR.units.at(id)
  if (!type || id === START_LOCATION || disabled || owner !== NEUTRAL_PLAYER) return false
  // Mobile units are not obstacles: in the engine, workers pass the neutral marines on the ramps of the map Jane Doe.
  const isMobile = type.speed > 0 && !hasTrait(type, 'building')
  return !isMobile && !hasTrait(type, 'flyer') && !hasTrait(type, 'accessory')
}

export function buildMapData(scenario: Scenario, name: string): MapData {
  const { hash, tileset, width, height, warnings } = scenario
  const isOnMap = ([x, y]: Neutral['position']): boolean => x < width * TILE_SIZE && y < height * TILE_SIZE
  const slotStarts = [...getStartPositions(scenario)]
    .filter(([slot, position]) => slot <= NEUTRAL_PLAYER && isOnMap(position))
    .sort(([a], [b]) => a - b)
    .map(([slot, position]) => ({ slot, position, tile: getBuildingTile(BROOD_WAR.units[START_LOCATION], position) }))
  const neutrals = [...scenario.unitSprites, ...scenario.units]
    .filter((unit) => isObstacle(unit) && isOnMap(unit.position))
    .map(({ type, position, resources }) => ({ type, position, resources }))
  const starts = removeObserverStarts(slotStarts, scenario.forceBySlot, neutrals)
  const grids = { ...buildGrids(scenario), groundCover: getGroundCover(scenario.tiles, tileset) }
  return { game: 'broodwar', hash, name, tileset, width, height, ...grids, starts, neutrals, warnings }
}
