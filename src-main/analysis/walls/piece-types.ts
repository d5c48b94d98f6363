import type { GameRules, UnitType, Race } from '../model/rules.ts'
import { getDefaultModeType, hasTrait } from '../model/unit-types.ts'
import type { Building } from './wall.ts'

/** Whether `type` reserves tiles. False for a unit, and for a flying or uprooted building. */
export const isPlacedType = (type: UnitType): boolean =>
  hasTrait(type, 'building') && !hasTrait(type, 'flyer') && (type.speed === 0 || hasTrait(type, 'canLift'))

/** Whether `type` is a static obstacle. Units walk over a lowered depot and a creep tumor. */
export const isObstacleType = (type: UnitType): boolean => isPlacedType(type) && !hasTrait(type, 'underfoot')

/** Returns the raised form of a lowered depot, and any other building itself. */
export function getRaisedBuilding(rules: GameRules, building: Building): Building {
  const type = rules.units[building.type]
  const raisedType = hasTrait(type, 'underfoot') ? getDefaultModeType(rules, type) : type
  return raisedType === type ? building : { ...building, type: raisedType.id }
}

export const isLowered = (rules: GameRules, building: Building): boolean =>
  getRaisedBuilding(rules, building) !== building

/** Returns the race of the first of `typeIds` that has one. */
export const findRace = ({ units }: GameRules, typeIds: readonly number[]): Race | undefined =>
  typeIds.map((typeId) => units[typeId].race).find((race) => race !== null)
