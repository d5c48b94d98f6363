import type { Neutral, StartLocation } from '../../../model/map-data.ts'
import type { UnitType } from '../../../model/rules.ts'
import { getCollisionBox, getBuildingCenter, hasTrait } from '../../../model/unit-types.ts'
import { TILE_SIZE, type Tile } from '../../../grid/coordinates.ts'
import { createInputError } from '../../../input-error.ts'
import { LIMITS } from '../limits.ts'
import { STARCRAFT_2, findTypeByName } from '../rules.ts'
import type { MapObjects, PlacedObject } from './objects.ts'
import { NEUTRAL_SHAPES } from './scenery.ts'

const DEFAULT_MINERAL_AMOUNT = 1800
const DEFAULT_GAS_AMOUNT = 2250
/** Keyed by the numeric suffix of a small field's name, which was its amount in an earlier patch. */
const SMALL_FIELD_AMOUNTS: Readonly<Record<string, number>> = { 750: 900, 450: 450 }
const MAX_START_LOCATIONS = 15

/** Maps every visual variant of a mineral field or geyser, including those of later patches, to one of four types. */
export function findResourceType(name: string): UnitType | undefined {
  const [, kind] = name.match(/(MineralField|Geyser)(Opaque)?\d*$/) ?? []
  if (!kind) return undefined
  return findTypeByName(`${name.includes('Rich') ? 'Rich' : ''}${kind === 'Geyser' ? 'VespeneGeyser' : kind}`)
}

/**
 * Returns the top-left tile of a building centered in cell (x, y) or on its bottom-left corner. `height` is the map
 * height in cells.
 */
export function getTopLeftTile(
  { tiles: [footprintWidth, footprintHeight] }: UnitType,
  { x, y }: Omit<PlacedObject, 'type'>,
  height: number,
): Tile {
  return [Math.floor(x) - (footprintWidth >> 1), height - Math.floor(y) - ((footprintHeight + 1) >> 1)]
}

/** Converts a map object to neutrals: none, one, or one per rectangle of a non-rectangular rock. */
export function toNeutrals(unit: MapObjects['units'][number], height: number): Neutral[] {
  const resourceType = findResourceType(unit.type)
  if (resourceType) {
    const defaultAmount = hasTrait(resourceType, 'geyser')
      ? DEFAULT_GAS_AMOUNT
      : (SMALL_FIELD_AMOUNTS[unit.type.slice(-3)] ?? DEFAULT_MINERAL_AMOUNT)
    const position = getBuildingCenter(resourceType, getTopLeftTile(resourceType, unit, height))
    return [{ type: resourceType.id, position, resources: unit.resources ?? defaultAmount }]
  }
  return (NEUTRAL_SHAPES.get(unit.type) ?? []).map(([type, left, top]) => {
    const tile: Tile = [Math.floor(unit.x) + left, height - Math.floor(unit.y) - top]
    return { type, position: getBuildingCenter(STARCRAFT_2.units[type], tile), resources: 0 }
  })
}

export function listNeutrals(units: MapObjects['units'], width: number, height: number): Neutral[] {
  const neutrals: Neutral[] = []
  for (const unit of units) {
    const parts = toNeutrals(unit, height).filter(({ type, position }) =>
      isWithinMap(STARCRAFT_2.units[type], position, width, height),
    )
    const partOf = neutrals.length
    neutrals.push(...(parts.length > 1 ? parts.map((part) => ({ ...part, partOf })) : parts))
    if (neutrals.length > LIMITS.neutrals) {
      throw createInputError('starcraft2.tooManyNeutrals', { limit: LIMITS.neutrals })
    }
  }
  return neutrals
}

export function listStarts(
  positions: readonly Omit<PlacedObject, 'type'>[],
  width: number,
  height: number,
): StartLocation[] {
  const townHallType = findTypeByName('Nexus') as UnitType
  return positions
    .map((cellPosition) => getTopLeftTile(townHallType, cellPosition, height))
    .map((tile) => ({ tile, position: getBuildingCenter(townHallType, tile) }))
    .filter(({ position }) => isWithinMap(townHallType, position, width, height))
    .slice(0, MAX_START_LOCATIONS)
    .map((start, slot) => ({ slot, ...start }))
}

function isWithinMap(type: UnitType, position: Neutral['position'], width: number, height: number): boolean {
  const { left, top, right, bottom } = getCollisionBox(type, position)
  return left >= 0 && top >= 0 && right < width * TILE_SIZE && bottom < height * TILE_SIZE
}
