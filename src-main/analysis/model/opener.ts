import type { GameRules, UnitType } from './rules.ts'
import { getShortName } from './short-names.ts'
import { hasTrait } from './unit-types.ts'

const OPENER_BUILDING_COUNT = 3
/**
 * Static defenses say little about a strategy. These have no weapon (a colony has none until it morphs), so they are
 * excluded by label.
 */
const UNARMED_DEFENSES = ['Creep Colony', 'Creep Tumor', 'Shield Battery']

/** Whether `type` appears in the name of an opening. Supply, gas, add-on and defensive buildings do not. */
export const isOpenerBuilding = (type: UnitType): boolean =>
  hasTrait(type, 'townHall') ||
  (hasTrait(type, 'building') &&
    !hasTrait(type, 'refinery') &&
    !hasTrait(type, 'addon') &&
    type.supplyProvided === 0 &&
    !type.groundWeapon &&
    !type.airWeapon &&
    !UNARMED_DEFENSES.includes(type.label))

/** Returns the words that an opener can consist of. */
export const listOpenerNames = ({ units }: GameRules): string[] => [
  ...new Set(units.filter((type) => hasTrait(type, 'playable') && isOpenerBuilding(type)).map(getShortName)),
]

/** Formats an opener such as `Forge Nexus Gate` from `startedBuildings`, which must be in start order. */
export const formatOpener = (startedBuildings: readonly UnitType[]): string =>
  startedBuildings.filter(isOpenerBuilding).slice(0, OPENER_BUILDING_COUNT).map(getShortName).join(' ')
