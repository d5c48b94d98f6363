// Base detection for maps that arrange each base's resources in an arc around the town hall position.
import type { MapData } from '../model/map-data.ts'
import type { UnitType } from '../model/rules.ts'
import { getBuildingCenter } from '../model/unit-types.ts'
import { getDistance, TILE_SIZE, toTile, type Pixel, type Tile } from '../grid/coordinates.ts'
import { expandRectangle } from '../grid/rectangles.ts'
import type { Obstacle } from './obstacles.ts'

/** Maximum distance from a town hall's center to one of its resources. */
const MAX_RESOURCE_DISTANCE_TILES = 9
const MIN_RESOURCE_COUNT = 5

interface MineralLine<Resource> {
  readonly tile: Tile
  readonly resources: Resource[]
}

/**
 * Returns each valid town hall placement that has at least `MIN_RESOURCE_COUNT` resources in range on its own ground
 * level, with those resources.
 */
function findCandidatePlacements<Resource extends Obstacle>(
  map: MapData,
  placeableTiles: Uint8Array,
  townHall: UnitType,
  resources: readonly Resource[],
): MineralLine<Resource>[] {
  const [widthTiles, heightTiles] = townHall.tiles
  const getGroundLevel = ([x, y]: Tile): number => map.groundHeight[y * map.width + x] >> 1
  const canPlace = (left: number, top: number): boolean => {
    for (let y = top; y < top + heightTiles; y++)
      for (let x = left; x < left + widthTiles; x++)
        if (x >= map.width || !placeableTiles[y * map.width + x]) return false
    return true
  }
  const placements = new Map<number, MineralLine<Resource>>()
  for (const resource of resources) {
    const level = getGroundLevel(toTile(resource.position))
    const { left, top, right, bottom } = expandRectangle(
      resource.tiles,
      MAX_RESOURCE_DISTANCE_TILES + Math.max(widthTiles, heightTiles),
      map,
    )
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        if (!canPlace(x, y) || getGroundLevel([x, y]) !== level) continue
        if (
          getDistance(getBuildingCenter(townHall, [x, y]), resource.position) >
          MAX_RESOURCE_DISTANCE_TILES * TILE_SIZE
        )
          continue
        const placement = placements.get(y * map.width + x) ?? { tile: [x, y], resources: [] }
        placements.set(y * map.width + x, placement)
        placement.resources.push(resource)
      }
    }
  }
  return [...placements.values()].filter((placement) => placement.resources.length >= MIN_RESOURCE_COUNT)
}

/**
 * Greedily assigns `resources` to town hall placements, ordered by descending resource count and then by ascending
 * total distance. A placement needs `MIN_RESOURCE_COUNT` resources that are still unassigned.
 */
export function findMineralLines<Resource extends Obstacle>(
  map: MapData,
  placeableTiles: Uint8Array,
  townHall: UnitType,
  resources: readonly Resource[],
): MineralLine<Resource>[] {
  const getTotalDistance = (center: Pixel, nearbyResources: readonly Resource[]): number =>
    nearbyResources.reduce((sum, { position }) => sum + getDistance(center, position), 0)
  const rankedPlacements = findCandidatePlacements(map, placeableTiles, townHall, resources)
    .map((placement) => ({
      ...placement,
      totalDistance: getTotalDistance(getBuildingCenter(townHall, placement.tile), placement.resources),
    }))
    .sort((a, b) => b.resources.length - a.resources.length || a.totalDistance - b.totalDistance)
  const assigned = new Set<Resource>()
  return rankedPlacements.flatMap(({ tile, resources: nearbyResources }) => {
    const unassigned = nearbyResources.filter((resource) => !assigned.has(resource))
    if (unassigned.length < MIN_RESOURCE_COUNT) return []
    for (const resource of unassigned) assigned.add(resource)
    return { tile, resources: unassigned }
  })
}
