import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { getBuildingCenter, findUnitType } from '../../src-main/analysis/model/unit-types.ts'
import { TILES_PER_GROUP } from '../../src-main/analysis/games/broodwar/map/tilesets.ts'
import { getDistance, TILE_SIZE, type Pixel, type Tile } from '../../src-main/analysis/grid/coordinates.ts'
import type { MapSpec, UnitSpec } from '../replay-writer/write-chk.ts'
import { createTileMatcher } from './tile-matcher.ts'
import { getGround, HEIGHT_TILES, WIDTH_TILES } from './terrain-shapes.ts'

const [TOWN_HALL, MINERAL, GEYSER] = ['Nexus', 'Resource_Mineral_Field', 'Resource_Vespene_Geyser'].map((name) =>
  findUnitType(BROOD_WAR, name),
)

// Top-left tiles, relative to the town hall's top-left tile.
// prettier-ignore
const RESOURCE_LAYOUTS = {
  west: { minerals: [[-5, -3], [-6, -2], [-5, -1], [-6, 0], [-5, 1], [-6, 2], [-5, 3], [-5, 5], [-4, 6]], geyser: [0, -5] },
  north: { minerals: [[-4, -4], [-3, -5], [-1, -4], [0, -5], [2, -4], [3, -5], [5, -4]], geyser: [7, -1] },
  east: { minerals: [[7, -2], [8, -1], [7, 0], [8, 1], [7, 2], [8, 3], [7, 4], [6, 6]], geyser: [0, -5] },
} as const

const BASES = [
  { townHallTile: [13, 14], resourceLayout: RESOURCE_LAYOUTS.west, patchCount: 9, hasGeyser: true },
  { townHallTile: [51, 12], resourceLayout: RESOURCE_LAYOUTS.north, patchCount: 7, hasGeyser: true },
  { townHallTile: [81, 13], resourceLayout: RESOURCE_LAYOUTS.north, patchCount: 7, hasGeyser: true },
  { townHallTile: [111, 14], resourceLayout: RESOURCE_LAYOUTS.east, patchCount: 8, hasGeyser: true },
  { townHallTile: [15, 44], resourceLayout: RESOURCE_LAYOUTS.west, patchCount: 6, hasGeyser: false },
] as const

/** Rotates a pixel by 180° about the map's center. */
export const rotateHalfTurn = ([x, y]: Pixel): Pixel => [WIDTH_TILES * TILE_SIZE - x, HEIGHT_TILES * TILE_SIZE - y]

export const [MAIN, NATURAL, THIRD] = BASES.map(({ townHallTile }) => getBuildingCenter(TOWN_HALL, townHallTile))

const resources = BASES.flatMap(({ townHallTile, resourceLayout, patchCount, hasGeyser }): UnitSpec[] => {
  const toAbsoluteTile = ([x, y]: Tile): Tile => [townHallTile[0] + x, townHallTile[1] + y]
  return [
    ...resourceLayout.minerals.slice(0, patchCount).map((tile) => ({
      type: MINERAL.id,
      position: getBuildingCenter(MINERAL, toAbsoluteTile(tile)),
      resources: 1500,
    })),
    ...(hasGeyser
      ? [
          {
            type: GEYSER.id,
            position: getBuildingCenter(GEYSER, toAbsoluteTile(resourceLayout.geyser)),
            resources: 5000,
          },
        ]
      : []),
  ]
})

/** The first tile ids of low and high dirt, mapped to those of jungle, which has the same flags. */
const JUNGLE_BY_DIRT_TILE_ID = new Map([
  [2 * TILES_PER_GROUP, 8 * TILES_PER_GROUP],
  [4 * TILES_PER_GROUP, 18 * TILES_PER_GROUP],
])
const CLEARING_RADIUS_PIXELS = 7 * TILE_SIZE
const clearings = BASES.map(({ townHallTile }) => getBuildingCenter(TOWN_HALL, townHallTile)).flatMap((center) => [
  center,
  rotateHalfTurn(center),
])

const matchTile = createTileMatcher('jungle', getGround)
const tiles = new Uint16Array(WIDTH_TILES * HEIGHT_TILES).map((_, index) => {
  const [x, y] = [index % WIDTH_TILES, Math.floor(index / WIDTH_TILES)]
  const id = matchTile(x, y)
  const radius = CLEARING_RADIUS_PIXELS * (1 + 0.2 * Math.sin(0.7 * x) * Math.sin(0.6 * y))
  const isCleared = clearings.some((center) => getDistance(center, [x * TILE_SIZE, y * TILE_SIZE]) < radius)
  return isCleared ? id : (JUNGLE_BY_DIRT_TILE_ID.get(id) ?? id)
})

export const SAMPLE_MAP: MapSpec = {
  name: 'Heron Crossing (sample)',
  description: "Made for Highground's sample game. The short way leads over the hill, the long ways over the water.",
  tileset: 'jungle',
  width: WIDTH_TILES,
  height: HEIGHT_TILES,
  tileAt: (x, y) => tiles[y * WIDTH_TILES + x],
  starts: [MAIN, rotateHalfTurn(MAIN)],
  units: [...resources, ...resources.map((unit) => ({ ...unit, position: rotateHalfTurn(unit.position) }))],
}
