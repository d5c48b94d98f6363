import { type Trait, type UnitType, type Weapon, RACES } from '../../src-main/analysis/model/rules.ts'
import { LOOPS_PER_GAME_SECOND } from '../../src-main/analysis/games/starcraft2/limits.ts'
import { TILE_SIZE } from '../../src-main/analysis/grid/coordinates.ts'
import { getArrayField, getFieldValue, getNumber, getNumberRecord, listLinks, type BalanceCatalogs } from './catalog.ts'
import * as supplemental from './supplemental-data.ts'
import { readUpgradeModifiers, type GetIncrement } from './upgrade-modifiers.ts'
import { findWeapon, type WeaponStats } from './weapons.ts'

/** A row of the engine's unit data dump. */
export interface UnitDumpRow {
  readonly id: number
  readonly name: string
  readonly race: string
  readonly attributes: readonly string[]
  readonly buildLoops: number
  readonly catalog: { footprintId: string | null }
}

const DEFAULT_RADIUS_CELLS = 0.5
/** A zergling's radius. Workers are slightly smaller, which matters only to walls: see starcraft2/outlines.ts. */
const MIN_COLLISION_RADIUS_CELLS = 0.375
const MIN_DETECTION_RANGE_CELLS = 11

export const toPixels = (cells: number): number => Math.round(cells * TILE_SIZE)
export const toPixelsPerFrame = (speed: number): number => +((speed * TILE_SIZE) / LOOPS_PER_GAME_SECOND).toFixed(3)

function createBox(width: number, height: number): UnitType['box'] {
  return [toPixels(width / 2), toPixels(height / 2), toPixels(width / 2) - 1, toPixels(height / 2) - 1]
}

function getFootprintTiles({ name, attributes, catalog }: UnitDumpRow): UnitType['tiles'] | null {
  if (!attributes.includes('Structure') || name.endsWith('Uprooted')) return null
  if (name.endsWith('MineralField')) return [2, 1]
  if (supplemental.TRAIT_PATTERNS.townHall?.test(name)) return [5, 5]
  const defaultSide =
    /Geyser/.test(catalog.footprintId ?? '') || name.endsWith('Flying') ? 3 : name === 'AutoTurret' ? 2 : 1
  const side = Number(catalog.footprintId?.match(/(\d)x\1/)?.[1] ?? defaultSide)
  return [side, side]
}

/**
 * `rangeOffset` is the distance in cells from the collision box to the unit's radius, from which the game measures
 * range. `weaponUpgrades` are the first levels of all weapon upgrades.
 */
function toWeapon(
  stats: WeaponStats | null,
  rangeOffset: number,
  weaponUpgrades: readonly GetIncrement[],
): Weapon | null {
  if (!stats) return null
  const upgrade = weaponUpgrades.find((getIncrement) => getIncrement(`Effect,${stats.effectId},Amount`) > 0)
  const getLevelIncrement = (field: string): number => upgrade?.(`Effect,${stats.effectId},${field}`) ?? 0
  const bonusIncrements = Object.keys(stats.bonus).map(
    (armorClass) => [armorClass, getLevelIncrement(`AttributeBonus[${armorClass}]`)] as const,
  )
  return {
    damage: stats.damage,
    damagePerUpgrade: getLevelIncrement('Amount'),
    hits: stats.attacks,
    cooldown: +(stats.period * LOOPS_PER_GAME_SECOND).toFixed(2),
    minRange: stats.minRange && toPixels(stats.minRange + rangeOffset),
    maxRange: toPixels(stats.range + rangeOffset),
    factorAgainst: {},
    ...(bonusIncrements.length > 0 && {
      bonusAgainst: stats.bonus,
      bonusPerUpgrade: Object.fromEntries(bonusIncrements),
    }),
    ...(stats.shieldBonus > 0 && { shieldBonus: stats.shieldBonus }),
    ...(stats.zoneRadius && { zoneRadius: toPixels(stats.zoneRadius) }),
  }
}

/** Returns the game seconds in which `producer` trains, builds or morphs into type `name`, or 0 if it cannot. */
function findBuildSeconds({ Unit, Abil }: BalanceCatalogs, producer: string, name: string): number {
  const entries = listLinks(Unit.get(producer) ?? [], 'AbilArray')
    .flatMap((ability) => [...getArrayField(Abil.get(ability) ?? [], 'InfoArray').values()])
    .find((candidate) => getFieldValue(candidate, 'Unit') === name)
  const morphSection = getArrayField(entries ?? [], 'SectionArray').get('Stats') ?? []
  return getNumber(entries ?? [], 'Time') || getNumber(morphSection, 'DurationArray', 0, 'Delay')
}

/** Derives the unit types of one patch, by id. A type that the patch lacks is null. */
export function deriveUnitTypes(
  dump: readonly UnitDumpRow[],
  catalogs: BalanceCatalogs,
  labels: ReadonlyMap<string, string>,
): (UnitType | null)[] {
  const getDumpRow = (name: string): UnitDumpRow => {
    const substitute = supplemental.SUBSTITUTE_TYPES[name]
    const row = substitute
      ? { ...getDumpRow(substitute.template), ...substitute, name }
      : dump.find((unit) => unit.name === name)
    if (!row) throw new Error(`Unit type ${name} is missing from the dump`)
    return row
  }

  // An alternate mode without a display name uses that of its base type.
  const getLabel = (name: string): string =>
    supplemental.LABEL_OVERRIDES[name] ??
    labels.get(`Unit/Name/${name}`) ??
    getLabel(name.replace(/(?<=.)[A-Z]+[a-z]*$/, ''))
  const weaponUpgrades = supplemental.UPGRADE_KEYS.filter((key) => key.endsWith('Weapons')).map((key) =>
    readUpgradeModifiers(catalogs, `${key}Level1`),
  )

  return supplemental.TYPE_NAMES.map((name, id): UnitType | null => {
    const row = getDumpRow(name)
    const entries = catalogs.Unit.get(name)
    if (!entries) return null
    const tiles = getFootprintTiles(row)
    const isFlyer = getFieldValue(entries, 'Mover') === 'Fly'
    const radius = getNumber(entries, 'Radius', DEFAULT_RADIUS_CELLS)
    // A ground unit collides with buildings and cliffs at its inner radius.
    const collisionRadius = isFlyer
      ? radius
      : Math.min(radius, Math.max(MIN_COLLISION_RADIUS_CELLS, getNumber(entries, 'InnerRadius', radius)))
    const rangeOffset = radius - (tiles ? tiles[0] / 2 : collisionRadius)
    const traits = (Object.keys(supplemental.TRAIT_PATTERNS) as Trait[]).filter((trait) =>
      supplemental.TRAIT_PATTERNS[trait]?.test(name),
    )
    if (row.attributes.includes('Structure')) traits.push('building')
    if (isFlyer) traits.push('flyer')
    const race = RACES.find((name) => name === row.race) ?? null
    if (race && !supplemental.NON_PLAYABLE_PATTERN.test(name)) traits.push('playable')
    const mode = Object.keys(supplemental.MODE_LABELS).find((substring) => name.includes(substring))
    const prerequisites = supplemental.PREREQUISITES_BY_NAME.get(name) ?? []
    const requires = prerequisites.map((prerequisite) => supplemental.TYPE_NAMES.indexOf(prerequisite))
    const buildSeconds = findBuildSeconds(catalogs, prerequisites[0], name)
    const creepSpeedFactor = getNumber(entries, 'SpeedMultiplierCreep', 1)
    const [food, sight] = [getNumber(entries, 'Food'), getNumber(entries, 'Sight')]
    return {
      id,
      name: name.toUpperCase(),
      label:
        mode && traits.includes('playable') ? `${getLabel(name)} (${supplemental.MODE_LABELS[mode]})` : getLabel(name),
      botId: row.id,
      race,
      traits,
      minerals: getNumber(entries, 'CostResource', 0, 'Minerals'),
      gas: getNumber(entries, 'CostResource', 0, 'Vespene'),
      buildFrames: Math.round(buildSeconds * LOOPS_PER_GAME_SECOND || row.buildLoops),
      supply: Math.max(0, -food),
      supplyProvided: Math.max(0, food),
      hp: getNumber(entries, 'LifeMax'),
      shields: getNumber(entries, 'ShieldsMax'),
      armor: getNumber(entries, 'LifeArmor'),
      armorClasses: Object.keys(getNumberRecord(entries, 'Attributes')).sort(),
      speed: toPixelsPerFrame(getNumber(entries, 'Speed')),
      ...(creepSpeedFactor !== 1 && { creepSpeedFactor }),
      sight: toPixels(sight),
      detection: traits.includes('detector') ? toPixels(Math.max(MIN_DETECTION_RANGE_CELLS, tiles ? 0 : sight)) : 0,
      tiles: tiles ?? [1, 1],
      box: tiles ? createBox(...tiles) : createBox(2 * collisionRadius, 2 * collisionRadius),
      builtBy: requires[0] ?? null,
      requires,
      groundWeapon: toWeapon(findWeapon(catalogs, name, 'ground'), rangeOffset, weaponUpgrades),
      airWeapon: toWeapon(findWeapon(catalogs, name, 'air'), rangeOffset, weaponUpgrades),
    }
  })
}

/** Lists the game's own types that have no row and are no army units: markers, spells, missiles and scenery. */
export function listUntrackedTypeNames(patches: readonly BalanceCatalogs[]): string[] {
  const names = patches.flatMap(({ Unit }) =>
    [...Unit]
      .filter(([, entries]) => getNumber(entries, 'Food') >= 0 || listLinks(entries, 'WeaponArray').length === 0)
      .map(([name]) => name),
  )
  return [...new Set(names).difference(new Set(supplemental.TYPE_NAMES))].sort()
}

/** Creates the type of a rock or tower, or of one of its rectangles. */
export function createNeutralType(id: number, label: string, tiles: UnitType['tiles']): UnitType {
  const isIndestructible = label === 'Watchtower'
  return {
    id,
    name: isIndestructible ? 'XELNAGATOWER' : `${label.toUpperCase()}${tiles.join('X')}`,
    label,
    race: null,
    traits: ['building', ...(isIndestructible ? ['invincible' as const] : [])],
    ...{ minerals: 0, gas: 0, buildFrames: 0, supply: 0, supplyProvided: 0, hp: 2000, shields: 0, armor: 3 },
    ...{ armorClasses: ['Armored', 'Structure'], speed: 0, sight: 0, detection: 0 },
    tiles,
    box: createBox(...tiles),
    ...{ builtBy: null, requires: [], groundWeapon: null, airWeapon: null },
  }
}
