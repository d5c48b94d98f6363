import type { Race, UnitType } from '../../model/rules.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { getRaisedBuilding, findRace } from '../piece-types.ts'
import type { Building, PlayerSituation, WallContext } from '../wall.ts'

type Rules = Pick<WallContext, 'rules' | 'wallRules'>

/**
 * Lists the building types that a worker of `race` can start with `completedTypes`, and the race's first combat unit
 * if it can be trained. A gas cost requires a refinery, and a town hall is listed only if the race's usual wall has one.
 */
function listAvailableTypes({ rules, wallRules }: Rules, race: Race, completedTypes: Iterable<number>): number[] {
  const { worker, townHall, refinery, rusher, presets } = wallRules.races[race]
  const ownedTypes = new Set([worker, townHall, ...completedTypes])
  const isUnlocked = ({ requires }: UnitType): boolean =>
    requires.every((prerequisite) => ownedTypes.has(prerequisite) || hasTrait(rules.units[prerequisite], 'egg'))
  const isFreelyBuilt = (type: UnitType): boolean =>
    hasTrait(type, 'building') &&
    type.builtBy === worker &&
    !hasTrait(type, 'refinery') &&
    (!hasTrait(type, 'townHall') || presets[0].set.includes(type.id)) &&
    (!type.gas || ownedTypes.has(refinery))
  return rules.units
    .filter((type) => (isFreelyBuilt(type) || type.id === rusher) && isUnlocked(type))
    .map(({ id }) => id)
}

/** Lists the types that a player of `race` can make in `situation`. */
export function listTypesAvailableIn(
  context: Rules,
  race: Race,
  { frame, readyFrameByType }: Pick<PlayerSituation, 'frame' | 'readyFrameByType'>,
): number[] {
  const completedTypes = Object.keys(readyFrameByType)
    .map(Number)
    .filter((type) => readyFrameByType[type] <= frame)
  return listAvailableTypes(context, race, completedTypes)
}

/** Lists the types that the owner of `buildings` can make, given only that these are complete. */
export function listTypesAvailableWith(context: Rules, buildings: readonly Building[]): number[] {
  const { rules } = context
  const race = findRace(
    rules,
    buildings.map(({ type }) => type),
  )
  const completedTypes = new Set(buildings.map((building) => getRaisedBuilding(rules, building).type))
  for (const type of completedTypes)
    for (const prerequisite of rules.units[type].requires) completedTypes.add(prerequisite)
  return race ? listAvailableTypes(context, race, completedTypes) : []
}
