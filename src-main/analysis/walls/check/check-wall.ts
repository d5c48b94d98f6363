import { createCoordinateSystem } from '../../model/coordinate-system.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { createInputError } from '../../input-error.ts'
import { getUnitSize } from '../geometry/boxes.ts'
import { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import { getStartObstacleGraph } from '../geometry/obstacle-graph.ts'
import { createBuildingObstacle } from '../geometry/obstacles.ts'
import { isObstacleType, isPlacedType, findRace } from '../piece-types.ts'
import type { Building, Passability, WallCheck, WallContext } from '../wall.ts'
import { describeUnit, describePoint } from '../../model/message-params.ts'
import { findLeaks } from './find-leaks.ts'
import { findRequiredNeutralTypes } from './required-neutrals.ts'

const MAX_BUILDING_COUNT = 500

/** Creates the layout of the context's map with no buildings and without the neutrals in `context.gone`. */
export const createEmptyLayout = (context: WallContext): ObstacleLayout =>
  ObstacleLayout.createEmpty(getStartObstacleGraph(context), context.gone)

/** Returns a copy of `layout` with the collision boxes of those `buildings` added that units cannot walk over. */
export function addBuildings(layout: ObstacleLayout, buildings: readonly Building[]): ObstacleLayout {
  const { rules } = layout.obstacleGraph
  return layout.addObstacles(
    buildings
      .filter(({ type }) => isObstacleType(rules.units[type]))
      .map((building) => createBuildingObstacle(rules, building)),
  )
}

/**
 * Classifies every ground unit type. A cliff-crossing type with no ground path is listed in `mayClimb`, not in
 * `blocks`.
 */
export function computePassability(
  { wallRules: { cliffCrossingTypes } }: WallContext,
  layout: ObstacleLayout,
): Passability {
  const { blocks, passes } = layout.computeGroundPassability()
  return {
    blocks: blocks.filter((type) => !cliffCrossingTypes.includes(type)),
    passes,
    mayClimb: blocks.filter((type) => cliffCrossingTypes.includes(type)),
  }
}

/** Throws an `InputError` if there are too many buildings, or if one is not a wall piece or lies outside the map. */
function validateBuildings({ map, rules }: WallContext, buildings: readonly Building[]): void {
  if (buildings.length > MAX_BUILDING_COUNT)
    throw createInputError('wall.tooManyBuildings', { limit: MAX_BUILDING_COUNT })
  for (const { type: typeId, tile } of buildings) {
    const type = rules.units.at(typeId)
    if (type?.id !== typeId || !hasTrait(type, 'building'))
      throw type
        ? createInputError('wall.notABuilding', { unit: describeUnit(type) })
        : createInputError('wall.unknownBuildingType', { typeId })
    if (!isPlacedType(type)) throw createInputError('wall.notAWallPiece', { unit: describeUnit(type) })
    if (
      !tile.every(
        (coordinate, axis) =>
          Number.isInteger(coordinate) &&
          coordinate >= 0 &&
          coordinate + type.tiles[axis] <= [map.width, map.height][axis],
      )
    ) {
      const coordinateSystem = createCoordinateSystem(rules, map)
      throw createInputError('wall.buildingOutsideMap', {
        usesCells: coordinateSystem.usesCells,
        unit: describeUnit(type),
        tile: describePoint(coordinateSystem.convertTile(tile)),
        width: map.width,
        height: map.height,
      })
    }
  }
}

/**
 * Computes which unit types can walk to `context.start` from another start, and their leaks, sorted by descending gap
 * width. Plugs stop `enemyType` where a leak admits it.
 */
export function checkWall(context: WallContext, buildings: readonly Building[], enemyType?: number): WallCheck {
  validateBuildings(context, buildings)
  const emptyLayout = createEmptyLayout(context)
  const layout = addBuildings(emptyLayout, buildings)
  const passability = computePassability(context, layout)
  const { rules, wallRules } = context
  const race = findRace(
    rules,
    buildings.map(({ type }) => type),
  )
  const plugType = race ? rules.units[wallRules.races[race].rusher] : null
  const blockedAnyway = computePassability(context, emptyLayout).blocks.filter((type) =>
    passability.blocks.includes(type),
  )
  const stoppedTypes = passability.blocks.filter((type) => !blockedAnyway.includes(type))
  const stoppedType = stoppedTypes.find((type) => type === enemyType) ?? stoppedTypes.at(0)
  return {
    ...passability,
    blockedAnyway,
    reliesOn:
      stoppedType === undefined ? [] : findRequiredNeutralTypes(context, layout, getUnitSize(rules.units[stoppedType])),
    leaks: findLeaks(layout, emptyLayout, passability.passes, plugType, enemyType),
  }
}
