import { TILE_SIZE, type Box, interpolatePoint } from '../../grid/coordinates.ts'
import { hasOverlap } from '../../grid/rectangles.ts'
import type { Terrain } from '../../terrain/terrain.ts'
import { getBuildabilityGrid } from '../check/buildability-grid.ts'
import { getTerrainLevel } from '../check/supports.ts'
import { getPointBounds, getFootprint } from '../geometry/boxes.ts'
import { createBuildingObstacle, type Obstacle } from '../geometry/obstacles.ts'
import { findStartLayout } from '../starts.ts'
import type { Building, WallContext } from '../wall.ts'
import type { SearchRegion } from './search-region.ts'

/** A building at a position that the terrain allows. */
export interface Placement extends Building {
  readonly box: Obstacle
  /** The building's footprint, and that of the add-on for which it reserves space. */
  readonly reservedBoxes: readonly Box[]
  readonly level: number
  /** Set on an add-on: the building that it is attached to, which is built too and has the same `reservedBoxes`. */
  readonly parent?: Placement
}

/** Returns the type of the building set that `placement` uses up. */
export const getSetType = (placement: Placement): number => (placement.parent ?? placement).type

/** Returns the parents of the add-ons among `pieces`. */
export const listParents = (pieces: readonly Placement[]): Placement[] => pieces.flatMap(({ parent }) => parent ?? [])

export const hasPlacementConflict = (a: Placement, b: Pick<Placement, 'reservedBoxes'>): boolean =>
  a.reservedBoxes.some((boxA) => b.reservedBoxes.some((boxB) => hasOverlap(boxA, boxB)))

/**
 * Returns the town hall footprints of the main and the natural, and sample points on the worker paths from each to its
 * resources.
 */
export function getMiningBoxes(terrain: Terrain, { map, rules, wallRules, start }: WallContext): Box[] {
  // The town halls of all races have the same footprint.
  const townHallType = wallRules.races.Terran.townHall
  const startLayout = findStartLayout(terrain, start)
  const bases = terrain.bases.filter(({ id }) => id === startLayout?.main || id === startLayout?.natural)
  return bases.flatMap(({ tile, position, minerals, geysers }) => [
    getFootprint(rules, { type: townHallType, tile }),
    ...[...minerals, ...geysers].flatMap((index) => {
      const resource = map.neutrals[index].position
      return [0.4, 0.6, 0.8].map((fraction) => getPointBounds(interpolatePoint(position, resource, fraction)))
    }),
  ])
}

/**
 * Returns a function that lists the placements of a type within a box, avoiding `existingBuildings`, the mining paths
 * and the query points.
 */
export function createPlacementFinder(
  terrain: Terrain,
  context: WallContext,
  region: SearchRegion,
  existingBuildings: readonly Building[],
): (type: number, box: Box) => Placement[] {
  const occupiedBoxes = [
    ...existingBuildings.flatMap((building) => getReservedBoxes(context, building)),
    ...getMiningBoxes(terrain, context),
    ...region.obstacleGraph.pointBoxes,
  ].filter((box) => hasOverlap(box, region.bounds))
  return (type, box) => listPlacements(context, type, box, occupiedBoxes)
}

/** Returns the add-on for which `building` reserves space, or null if it has none. */
function findReservedAddon({ wallRules: { addon } }: WallContext, { type, tile: [x, y] }: Building): Building | null {
  const addonType: number | undefined = addon.reservedTypeByParent[type]
  return addonType === undefined ? null : { type: addonType, tile: [x + addon.offset[0], y + addon.offset[1]] }
}

/** Returns the footprint of `building`, and that of the add-on for which it reserves space. */
function getReservedBoxes(context: WallContext, building: Building): Box[] {
  const addon = findReservedAddon(context, building)
  return (addon ? [building, addon] : [building]).map((part) => getFootprint(context.rules, part))
}

/** Lists a placement for the add-on of each of `parents` that has one, if it lies within `box`. */
export function listAddonPlacements(context: WallContext, parents: readonly Placement[], box: Box): Placement[] {
  if (!context.wallRules.addon.canBePiece) return []
  return parents.flatMap((parent) => {
    const addon = findReservedAddon(context, parent)
    if (!addon || getFootprint(context.rules, addon).right > box.right) return []
    return { ...parent, ...addon, box: createBuildingObstacle(context.rules, addon), parent }
  })
}

/** Lists the placements of `typeId` within the tile-aligned `box` that the terrain and `occupiedBoxes` allow. */
export function listPlacements(
  context: WallContext,
  typeId: number,
  box: Box,
  occupiedBoxes: readonly Box[],
): Placement[] {
  const { rules, wallRules } = context
  const buildability = getBuildabilityGrid(context)
  const type = rules.units[typeId]
  const addonType: number | undefined = wallRules.addon.reservedTypeByParent[typeId]
  const [dx, dy] = wallRules.addon.offset
  const placements: Placement[] = []
  for (let y = box.top / TILE_SIZE; (y + type.tiles[1]) * TILE_SIZE <= box.bottom + 1; y++) {
    for (let x = box.left / TILE_SIZE; (x + type.tiles[0]) * TILE_SIZE <= box.right + 1; x++) {
      if (
        !buildability.canPlace(type, x, y) ||
        (addonType !== undefined && !buildability.canPlace(rules.units[addonType], x + dx, y + dy))
      )
        continue
      const building: Building = { type: typeId, tile: [x, y] }
      const reservedBoxes = getReservedBoxes(context, building)
      if (
        reservedBoxes.some((reservedBox) => occupiedBoxes.some((occupiedBox) => hasOverlap(occupiedBox, reservedBox)))
      )
        continue
      placements.push({
        type: typeId,
        tile: building.tile,
        box: createBuildingObstacle(rules, building),
        reservedBoxes,
        level: getTerrainLevel(context, building),
      })
    }
  }
  return placements
}

/** Returns a key that identifies `buildings` regardless of their order. */
export const getBuildingsKey = (buildings: readonly Building[]): string =>
  buildings
    .map(({ type, tile }) => `${type}@${tile.join()}`)
    .sort()
    .join(' ')
