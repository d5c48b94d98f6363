import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import type { MapData } from '../../src-main/analysis/model/map-data.ts'
import { getBuildingCenter, hasTrait, findUnitType } from '../../src-main/analysis/model/unit-types.ts'
import { CELLS_PER_TILE } from '../../src-main/analysis/grid/coordinates.ts'
import { listSharedFiles, readSharedJson } from './shared-data.ts'

const TERRAIN_BY_SYMBOL = {
  '#': { walkable: 0, buildable: 0, level: 0 },
  '.': { walkable: 1, buildable: 1, level: 0 },
  ',': { walkable: 1, buildable: 0, level: 0 },
  '^': { walkable: 1, buildable: 1, level: 1 },
  '/': { walkable: 1, buildable: 0, level: 1 },
}
const NEUTRAL_BY_SYMBOL = {
  M: ['Resource_Mineral_Field', 1500],
  m: ['Resource_Mineral_Field', 8],
  G: ['Resource_Vespene_Geyser', 5000],
  B: ['Special_Power_Generator', 0],
  e: ['Zerg_Egg', 0],
}

const createStartLocation = (tile, slot) => ({
  slot,
  tile,
  position: getBuildingCenter(findUnitType(BROOD_WAR, 'Nexus'), tile),
})

function upsampleTilesToCells(tiles, width) {
  const widthInCells = width * CELLS_PER_TILE
  return new Uint8Array(tiles.length * CELLS_PER_TILE ** 2).map(
    (_, cell) =>
      tiles[
        Math.floor(cell / widthInCells / CELLS_PER_TILE) * width + Math.floor((cell % widthInCells) / CELLS_PER_TILE)
      ],
  )
}

/** Returns a flat, walkable and buildable map of `width` × `height` tiles, with `overrides` applied. */
export function createBlankMap(width, height, overrides = {}): MapData {
  return {
    game: 'broodwar',
    hash: '0'.repeat(40),
    name: 'Test',
    tileset: 'jungle',
    width,
    height,
    walkable: new Uint8Array(width * height * CELLS_PER_TILE ** 2).fill(1),
    level: new Uint8Array(width * height * CELLS_PER_TILE ** 2),
    buildable: new Uint8Array(width * height).fill(1),
    groundHeight: new Uint8Array(width * height),
    starts: [],
    neutrals: [],
    warnings: [],
    ...overrides,
  }
}

/**
 * Parses a map from ASCII art, with one character per square of `scale` × `scale` tiles. Terrain: `#` unwalkable, `.`
 * low ground, `^` middle ground, and `,` and `/` their unbuildable variants. A letter marks the top-left tile of an
 * object, and takes the nearest walkable terrain to its left: `S` a start location, `M` minerals, `m` a blocking patch
 * of 8 minerals, `G` a geyser, `B` a 4×3 neutral building, `e` an egg.
 */
export function parseAsciiMap(asciiMap, scale = 1): MapData {
  const rows = asciiMap.trim().split(/\s+/)
  const [width, height] = [rows[0].length * scale, rows.length * scale]
  const [tiles, starts, neutrals] = [[], [], []]
  rows.forEach((row, y) => {
    if (row.length !== rows[0].length)
      throw new Error(`ASCII map row ${y} has length ${row.length}, expected ${rows[0].length}`)
    let lastWalkableTerrain = TERRAIN_BY_SYMBOL['.']
    const rowTiles = [...row].flatMap((symbol, x) => {
      const tile = [x * scale, y * scale] as const
      if (symbol === 'S') starts.push(createStartLocation(tile, starts.length))
      else if (symbol in NEUTRAL_BY_SYMBOL) {
        const type = findUnitType(BROOD_WAR, NEUTRAL_BY_SYMBOL[symbol][0])
        neutrals.push({
          type: type.id,
          position: getBuildingCenter(type, tile),
          resources: NEUTRAL_BY_SYMBOL[symbol][1],
        })
      } else if (!(symbol in TERRAIN_BY_SYMBOL)) throw new Error(`Unknown ASCII map symbol "${symbol}"`)
      const terrain = TERRAIN_BY_SYMBOL[symbol] ?? lastWalkableTerrain
      if (terrain.walkable) lastWalkableTerrain = terrain
      return Array(scale).fill(terrain)
    })
    for (let copy = 0; copy < scale; copy++) tiles.push(...rowTiles)
  })
  const extractLayer = (name) => Uint8Array.from(tiles, (terrain) => terrain[name])
  return createBlankMap(width, height, {
    walkable: upsampleTilesToCells(extractLayer('walkable'), width),
    level: upsampleTilesToCells(extractLayer('level'), width),
    buildable: extractLayer('buildable'),
    groundHeight: extractLayer('level').map((level) => level * 2),
    starts,
    neutrals,
  })
}

/** The names of the tournament maps that have BWEM reference data, such as `fighting-spirit`. */
export const REFERENCE_MAP_NAMES = listSharedFiles('broodwar/terrain').map((file) => file.replace('.json.gz', ''))

export const readTerrainReference = (name) => readSharedJson(`broodwar/terrain/${name}.json.gz`)

/**
 * Builds a map from the grids that the game engine reported. The reference has ground levels only at tile resolution.
 */
export function createMapFromReference(reference): MapData {
  const parseDigits = (text) => Uint8Array.from(Buffer.from(text), (code) => code - 48)
  const groundHeight = parseDigits(reference.groundHeight)
  return createBlankMap(reference.width, reference.height, {
    name: reference.map,
    walkable: parseDigits(reference.engineWalkable),
    level: upsampleTilesToCells(groundHeight, reference.width).map((height) => height >> 1),
    buildable: parseDigits(reference.buildable),
    groundHeight,
    starts: reference.startLocations.map(createStartLocation),
    neutrals: reference.neutrals
      .filter(([type]) => !hasTrait(BROOD_WAR.units[type], 'critter'))
      .map(([type, x, y, resources]) => ({ type, position: [x, y], resources })),
  })
}
