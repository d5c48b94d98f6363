import { hasTrait } from '../../model/unit-types.ts'
import { type Tile, isSameTile } from '../../grid/coordinates.ts'
import { hasOverlap } from '../../grid/rectangles.ts'
import { getFootprintCenter, getFootprint } from '../geometry/boxes.ts'
import type { Building, WallContext } from '../wall.ts'
import { createMessage, type Message } from '../../model/message.ts'
import { describeUnit } from '../../model/message-params.ts'
import { getBuildabilityGrid } from './buildability-grid.ts'
import { CreepCoverage, getFootprintTiles } from './creep-coverage.ts'
import { isPowered } from './supports.ts'

/** Returns the reason that the terrain or a neutral prevents placing `building`, or null if neither does. */
function getTerrainPlacementError(context: WallContext, building: Building): Message | null {
  const { map, rules, wallRules } = context
  const type = rules.units[building.type]
  const [x, y] = building.tile
  if (x < 0 || y < 0 || x + type.tiles[0] > map.width || y + type.tiles[1] > map.height)
    return createMessage('placement.offMap')
  if (hasTrait(type, 'refinery')) {
    const centerKey = getFootprintCenter(rules, building).join()
    const isOnGeyser = map.neutrals.some(
      ({ type, position }) => hasTrait(rules.units[type], 'geyser') && position.join() === centerKey,
    )
    return isOnGeyser ? null : createMessage('placement.needsGeyser')
  }
  const buildability = getBuildabilityGrid(context)
  if (buildability.canPlace(type, x, y)) return null
  const tiles = getFootprintTiles(context, building)
  const neutralType = tiles.map((tile) => buildability.getNeutralType(tile)).find((typeId) => typeId !== null)
  if (neutralType !== undefined)
    return createMessage('placement.obstructed', { unit: describeUnit(rules.units[neutralType]) })
  if (tiles.some((tile) => !map.buildable[tile])) return createMessage('placement.notBuildable')
  if (tiles.some((tile) => !buildability.isBuildable(tile))) return createMessage('placement.notWalkable')
  return createMessage('placement.tooNearResources', { tileCount: wallRules.resourceClearance })
}

/**
 * Returns a sentence explaining why the game would reject `building`, or null if the placement is legal. Assumes that
 * `otherBuildings` are complete, their creep is fully spread, and the start has its town hall.
 */
export function getPlacementError(
  context: WallContext,
  building: Building,
  otherBuildings: readonly Building[],
  creepCoverage = new CreepCoverage(context),
): Message | null {
  const { rules, wallRules, start } = context
  const type = rules.units[building.type]
  if (!hasTrait(type, 'building') || !type.race)
    return createMessage('placement.notPlaceable', { unit: describeUnit(type) })
  const terrainError = getTerrainPlacementError(context, building)
  if (terrainError) return terrainError

  const isStartTownHall = ({ type, tile }: Building): boolean =>
    hasTrait(rules.units[type], 'townHall') && isSameTile(tile, start)
  const implicitTownHalls = [building, ...otherBuildings].some(isStartTownHall)
    ? []
    : [{ type: wallRules.races[type.race].townHall, tile: start }]
  const footprint = getFootprint(rules, building)
  const overlappingBuilding = [...otherBuildings, ...implicitTownHalls].find((otherBuilding) =>
    hasOverlap(footprint, getFootprint(rules, otherBuilding)),
  )
  if (overlappingBuilding)
    return createMessage('placement.obstructed', { unit: describeUnit(rules.units[overlappingBuilding.type]) })

  if (hasTrait(type, 'addon') && type.builtBy !== null) {
    const [dx, dy] = wallRules.addon.offset
    const parentTile: Tile = [building.tile[0] - dx, building.tile[1] - dy]
    if (
      ![...otherBuildings, ...implicitTownHalls].some(
        (otherBuilding) => otherBuilding.type === type.builtBy && isSameTile(otherBuilding.tile, parentTile),
      )
    )
      return createMessage('placement.misplacedAddon', { unit: describeUnit(rules.units[type.builtBy]) })
  }
  if (hasTrait(type, 'needsPower') && !isPowered(context, building, otherBuildings))
    return createMessage('placement.unpowered', { unit: describeUnit(rules.units[wallRules.power.source]) })
  if (hasTrait(type, 'needsCreep'))
    return creepCoverage.isOnCreep(
      [...implicitTownHalls, ...creepCoverage.sortByCreepDependency(implicitTownHalls, otherBuildings)],
      building,
    )
      ? null
      : createMessage('placement.needsCreep')
  const isBlockedByCreep = type.race !== 'Zerg' && !hasTrait(type, 'refinery')
  return isBlockedByCreep && creepCoverage.isOnCreep(otherBuildings, building, true)
    ? createMessage('placement.onCreep')
    : null
}
