// Finds the weapon with which a unit type attacks each layer, in the catalogs of one patch.
import type { TNode } from 'txml/txml'
import {
  getArrayField,
  getFieldValue,
  getNumber,
  getNumberRecord,
  listChildren,
  listLinks,
  type BalanceCatalogs,
} from './catalog.ts'

export type Layer = 'ground' | 'air'

/** In the catalogs' units: cells, and game seconds of 16 loops. */
export interface WeaponStats {
  /** The catalog ids by which upgrades refer to the weapon and to its damage. */
  readonly weaponId: string
  readonly effectId: string
  readonly range: number
  readonly minRange: number
  readonly attacks: number
  readonly period: number
  readonly damage: number
  readonly bonus: Readonly<Record<string, number>>
  readonly shieldBonus: number
  readonly zoneRadius?: number
}

const DEFAULT_RANGE_CELLS = 5
const DEFAULT_PERIOD_SECONDS = 0.8332
/** The nova travels for 3 seconds at 4.25 cells per second. */
const NOVA_RANGE_CELLS = 12.75
const INTERCEPTOR_COUNT = 8
const BUNKER_MARINE_COUNT = 4
/** Two locusts live for 25 of every 60 seconds, with a 6-cell swoop and a 3-cell range. */
const LOCUSTS = { count: 2, activeFraction: 25 / 60, range: 9 }

/** Whether `nodes` can target units on `layer`. Filters are the required flags, a semicolon and the excluded flags. */
function canTarget(nodes: readonly TNode[], layer: Layer): boolean {
  const [required, excluded = ''] = (getFieldValue(nodes, 'TargetFilters') ?? '').split(';')
  const [own, other] = layer === 'air' ? ['Air', 'Ground'] : ['Ground', 'Air']
  return (
    !required.split(',').some((flag) => flag === other || flag === 'Structure') && !excluded.split(',').includes(own)
  )
}

function readDamage({ Effect }: BalanceCatalogs, effectId: string) {
  const effect = Effect.get(effectId) ?? []
  return {
    effectId,
    damage: getNumber(effect, 'Amount'),
    bonus: getNumberRecord(effect, 'AttributeBonus'),
    shieldBonus: getNumber(effect, 'ShieldBonus'),
  }
}

/** Returns null if weapon `weaponId` cannot attack `layer` or deals no damage. */
function readWeapon(catalogs: BalanceCatalogs, weaponId: string, layer: Layer, effectId?: string): WeaponStats | null {
  const weapon = catalogs.Weapon.get(weaponId)
  if (!weapon || !canTarget(weapon, layer)) return null
  const damage = readDamage(catalogs, effectId ?? getFieldValue(weapon, 'DisplayEffect') ?? weaponId)
  if (damage.damage === 0) return null
  return {
    weaponId,
    range: getNumber(weapon, 'Range', DEFAULT_RANGE_CELLS),
    minRange: getNumber(weapon, 'MinimumRange'),
    attacks: getNumber(weapon, 'DisplayAttackCount', 1),
    period: getNumber(weapon, 'Period', DEFAULT_PERIOD_SECONDS),
    ...damage,
  }
}

/** Returns the longest-ranged of the weapons that the unit's own entry lists. */
function findListedWeapon(catalogs: BalanceCatalogs, name: string, layer: Layer): WeaponStats | null {
  const weapons = listLinks(catalogs.Unit.get(name) ?? [], 'WeaponArray')
    .filter((id) => getFieldValue(catalogs.Weapon.get(id) ?? [], 'Options', 'Disabled') !== '1')
    .flatMap((id) => readWeapon(catalogs, id, layer) ?? [])
  // A melee weapon covers the minimum range of a Queen's or a Roach's missile.
  const minRange = Math.min(...weapons.map((weapon) => weapon.minRange))
  return modifyWeapon(weapons.toSorted((a, b) => b.range - a.range).at(0) ?? null, () => ({ minRange }))
}

function readSpell(catalogs: BalanceCatalogs, abilityId: string, effectId: string): WeaponStats {
  const ability = catalogs.Abil.get(abilityId) ?? []
  const cooldowns = listChildren(listChildren(ability, 'Cost'), 'Cooldown')
  return {
    weaponId: abilityId,
    range: Math.max(getNumber(ability, 'Range'), getNumber(ability, 'AutoCastRange')),
    minRange: 0,
    attacks: 1,
    period: getNumber(cooldowns, 'TimeUse'),
    ...readDamage(catalogs, effectId),
  }
}

const getAreaRadius = ({ Effect }: BalanceCatalogs, effectId: string): number =>
  getNumber(getArrayField(Effect.get(effectId) ?? [], 'AreaArray').get('0') ?? [], 'Radius')

const modifyWeapon = (
  weapon: WeaponStats | null,
  getChanges: (weapon: WeaponStats) => Partial<WeaponStats>,
): WeaponStats | null => weapon && { ...weapon, ...getChanges(weapon) }

/** Returns the effective weapon of unit type `name`, which may be a spell or the weapon of the units that it carries. */
export function findWeapon(catalogs: BalanceCatalogs, name: string, layer: Layer): WeaponStats | null {
  const findWeaponOf = (unitName: string): WeaponStats | null => findListedWeapon(catalogs, unitName, layer)
  // Changelings list the weapons of the units that they imitate.
  if (name.startsWith('Changeling')) return null
  switch (name) {
    case 'Baneling':
      return modifyWeapon(readWeapon(catalogs, 'VolatileBurst', layer, 'VolatileBurstU'), ({ effectId }) => ({
        range: getAreaRadius(catalogs, effectId),
      }))
    case 'Battlecruiser':
      return readWeapon(catalogs, layer === 'air' ? 'ATALaserBattery' : 'ATSLaserBattery', layer)
    case 'Bunker':
      return modifyWeapon(findWeaponOf('Marine'), ({ range }) => ({ range: range + 1, attacks: BUNKER_MARINE_COUNT }))
    case 'Carrier':
      return modifyWeapon(findWeaponOf('Interceptor'), ({ attacks }) => ({
        range: getNumber(catalogs.Weapon.get('InterceptorLaunch') ?? [], 'Range'),
        attacks: attacks * INTERCEPTOR_COUNT,
      }))
    case 'Cyclone': {
      // Lock On starts the attack from beyond the weapon's range.
      const lockOn = readSpell(catalogs, 'LockOn', 'CycloneWeaponDamage')
      if (!canTarget(catalogs.Abil.get('LockOn') ?? [], layer)) return findWeaponOf(name)
      return { ...(findWeaponOf(name) ?? { ...lockOn, period: 1 }), range: lockOn.range }
    }
    case 'Disruptor':
      return layer === 'air'
        ? null
        : { ...readSpell(catalogs, 'PurificationNovaTargeted', 'PurificationNovaDamage'), range: NOVA_RANGE_CELLS }
    case 'LiberatorAG':
      return modifyWeapon(findWeaponOf(name), () => ({
        zoneRadius: getAreaRadius(catalogs, 'LiberatorTargetMorphSearchArea'),
      }))
    case 'LurkerMP':
      return findWeaponOf('LurkerMPBurrowed')
    case 'Oracle':
      return readWeapon(catalogs, 'Oracle', layer)
    case 'SwarmHostMP':
    case 'SwarmHostBurrowedMP':
      return modifyWeapon(findWeaponOf('LocustMP'), ({ period }) => ({
        range: LOCUSTS.range,
        attacks: LOCUSTS.count,
        period: period / LOCUSTS.activeFraction,
      }))
    case 'WidowMine':
    case 'WidowMineBurrowed':
      return readSpell(catalogs, 'WidowMineAttack', 'WidowMineExplodeDirect')
    default:
      return findWeaponOf(name)
  }
}
