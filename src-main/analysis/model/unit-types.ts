import { TILE_SIZE, type Box, type Pixel, type Tile } from '../grid/coordinates.ts'
import { createInputError } from '../input-error.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import { findClosestName } from './closest-name.ts'
import type { GameRules, Trait, UnitType } from './rules.ts'

export const hasTrait = (type: UnitType, trait: Trait): boolean => type.traits.includes(trait)

/** Whether `type` uses supply and is neither a worker nor an egg. */
export const isArmy = (type: UnitType): boolean =>
  type.supply > 0 && !hasTrait(type, 'worker') && !hasTrait(type, 'egg')

/** Returns the label without the parenthesized suffix that distinguishes a type's alternate modes. */
export const getBaseLabel = ({ label }: UnitType): string => label.replace(/ \(.*\)$/, '')

const MIN_ABBREVIATION_LENGTH = 4
/** As in BWAPI's `UnitTypes::Terran_Marine` and python-sc2's `UnitTypeId.MARINE`. */
const ENUM_QUALIFIER_PATTERN = /^(BWAPI::)?UnitType(s|Id)?(::|\.)/

const normalizeName = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '')

/** Caches lookups, because a bot sends the type name of every enemy in each query. */
const getTypeCache = memoizeByObject<GameRules, Map<string, UnitType>>(() => new Map())

/** Returns the types by their id in the game's bot API. */
export const getTypesByBotId = memoizeByObject(({ units }: GameRules): ReadonlyMap<number, UnitType> => {
  const hasBotIds = units.some(({ botId }) => botId !== undefined)
  return new Map(
    units.flatMap((type) => (hasBotIds && type.botId === undefined ? [] : [[type.botId ?? type.id, type]])),
  )
})

/**
 * Finds a type by its id in the game's bot API, its full name, its name without the race, its label or a unique word of
 * its label, ignoring case, separators and an enum's qualifier. Throws an `InputError` if there is no unique match.
 */
export function findUnitType(rules: GameRules, qualifiedName: string): UnitType {
  const name = qualifiedName.replace(ENUM_QUALIFIER_PATTERN, '')
  return getTypeCache(rules).getOrInsertComputed(normalizeName(name), () => searchByName(rules, name))
}

/** Returns the type that the unknown `normalizedName` misspells or abbreviates, such as `zerglng` or `muta`. */
function suggestType(types: readonly UnitType[], normalizedName: string): UnitType | undefined {
  const typesBySpelling = new Map<string, UnitType>()
  for (const getSpellings of [({ label, name }: UnitType) => [label, name], ({ label }: UnitType) => label.split(' ')])
    for (const type of types)
      for (const spelling of getSpellings(type)) typesBySpelling.getOrInsert(normalizeName(spelling), type)
  const spellings = [...typesBySpelling.keys()]
  const longerSpelling =
    normalizedName.length >= MIN_ABBREVIATION_LENGTH &&
    spellings.find((spelling) => spelling.startsWith(normalizedName) || spelling.endsWith(normalizedName))
  return typesBySpelling.get(longerSpelling || (findClosestName(normalizedName, spellings) ?? ''))
}

function searchByName(rules: GameRules, name: string): UnitType {
  const normalizedName = normalizeName(name)
  const playableTypes = rules.units.filter((type) => hasTrait(type, 'playable'))
  const exactMatch =
    (/^\d+$/.test(name) ? getTypesByBotId(rules).get(+name) : undefined) ??
    rules.units.find((type) => normalizeName(type.name) === normalizedName) ??
    playableTypes.find(
      (type) =>
        normalizeName(type.label) === normalizedName ||
        normalizeName(`${type.race}${type.label}`) === normalizedName ||
        normalizeName(type.name) === normalizeName(`${type.race}${name}`),
    )
  if (exactMatch) return exactMatch

  // Accepts colloquial names such as "tank" and "depot", each of which is a word of only one label.
  const wordMatches = playableTypes.filter((type) =>
    type.label.split(' ').some((word) => normalizeName(word) === normalizedName),
  )
  // The labels of alternate modes end in a parenthesized suffix.
  const baseMatches = wordMatches.length > 1 ? wordMatches.filter(({ label }) => !label.endsWith(')')) : wordMatches
  if (baseMatches.length === 1) return baseMatches[0]
  if (wordMatches.length === 0) {
    const suggestion = suggestType(playableTypes, normalizedName)?.name
    throw suggestion
      ? createInputError('query.misspelledUnitName', { name, suggestion })
      : createInputError('query.unknownUnitName', { name })
  }
  throw createInputError('query.ambiguousUnitName', { name, choices: wordMatches.map((type) => type.name).join(', ') })
}

/** Returns the layer whose threat applies to `type`. */
export const getThreatLayer = (type: UnitType): 'air' | 'ground' => (hasTrait(type, 'flyer') ? 'air' : 'ground')

export const getExactBox = ({ box, outline }: UnitType): UnitType['box'] => outline?.box ?? box

/** Returns the pixels blocked by a unit centered at (x, y). The bounds are inclusive. */
export function getCollisionBox({ box }: Pick<UnitType, 'box'>, position: Pixel): Box {
  const x = position[0]
  const y = position[1]
  return { left: x - box[0], top: y - box[1], right: x + box[2], bottom: y + box[3] }
}

/** Returns the center, in pixels, of a building whose top-left tile is (x, y). */
export function getBuildingCenter({ tiles: [width, height] }: UnitType, [x, y]: Tile): Pixel {
  return [(x + width / 2) * TILE_SIZE, (y + height / 2) * TILE_SIZE]
}

/** Returns the top-left tile of a building centered at pixel (x, y). */
export function getBuildingTile({ tiles: [width, height] }: UnitType, [x, y]: Pixel): Tile {
  return [Math.floor(x / TILE_SIZE - width / 2), Math.floor(y / TILE_SIZE - height / 2)]
}

/** Throws an `InputError` if `rules` has no type with the id `typeId`. */
export function getUnitTypeById({ units }: GameRules, typeId: number): UnitType {
  const type = units[typeId]
  if (!type) throw createInputError('query.unknownUnitType', { typeId })
  return type
}

/** Returns `type` in the mode in which it is produced, such as a Siege Tank for a sieged one. */
export function getDefaultModeType({ units }: GameRules, type: UnitType): UnitType {
  if (getBaseLabel(type) === type.label) return type
  const getIdentityKey = ({ builtBy, minerals, gas, hp }: UnitType): string => [builtBy, minerals, gas, hp].join()
  const defaultModeTypes = units.filter(
    (candidate) => hasTrait(candidate, 'playable') && getBaseLabel(candidate) === candidate.label,
  )
  return (
    defaultModeTypes.find(({ label }) => label === getBaseLabel(type)) ??
    defaultModeTypes.find((candidate) => getIdentityKey(candidate) === getIdentityKey(type)) ??
    type
  )
}
