import type { GameRules, Race, UnitType, Weapon } from '../model/rules.ts'
import { hasTrait, isArmy } from '../model/unit-types.ts'
import { CLOAKED, COMPLETED, HIDDEN } from '../tracking/unit-tracks.ts'
import { createRangeRegion } from './range-region.ts'

/** Minimum damage per hit, regardless of armor. */
const MIN_DAMAGE_PER_HIT = 0.5

/** The longest range of a melee weapon. */
export const MELEE_RANGE_PIXELS = 32

/** Whether `flags` describe a completed unit that is not hidden. */
export const isActive = (flags: number): boolean => (flags & (COMPLETED | HIDDEN)) === COMPLETED

/**
 * Returns the weapon used against `target` on `layer`. A unit fires one weapon at a time, so if both can hit the
 * target, the one with the longer range is assumed.
 */
export function selectWeapon(
  { groundWeapon, airWeapon }: UnitType,
  target: UnitType,
  layer: 'ground' | 'air',
): Weapon | null {
  if (layer === 'air') return airWeapon
  const isAirRangeLonger = airWeapon && airWeapon.maxRange > (groundWeapon?.maxRange ?? -1)
  return isAirRangeLonger && hasTrait(target, 'tall') ? airWeapon : groundWeapon
}

/** Returns the weapon that a unit with these `flags` can fire at `target` on `layer`, or null. */
export function getUsableWeapon(
  type: UnitType,
  flags: number,
  target: UnitType,
  layer: 'ground' | 'air',
): Weapon | null {
  const weapon = selectWeapon(type, target, layer)
  if (!weapon || !isActive(flags) || hasTrait(type, 'accessory')) return null
  const isBurrowed = (flags & CLOAKED) !== 0
  if (hasTrait(type, 'attacksOnlyBurrowed')) return isBurrowed ? weapon : null
  return isBurrowed && hasTrait(type, 'canBurrow') && !hasTrait(type, 'mine') ? null : weapon
}

/**
 * Returns the damage of one attack, averaged over the target's shields and hit points. Shields use `shieldArmor` and
 * ignore size multipliers.
 */
function computeAttackDamage(weapon: Weapon, { hp, shields, armor, shieldArmor = 0, armorClasses }: UnitType): number {
  const multiplier = armorClasses.reduce((product, name) => product * (weapon.factorAgainst[name] ?? 1), 1)
  const damage = armorClasses.reduce((sum, name) => sum + (weapon.bonusAgainst?.[name] ?? 0), weapon.damage)
  const hitPointDamage = Math.max(MIN_DAMAGE_PER_HIT, (damage - armor) * multiplier)
  if (shields === 0) return weapon.hits * hitPointDamage
  const { shieldBonus = 0 } = weapon
  const shieldDamage = Math.max(MIN_DAMAGE_PER_HIT, damage + shieldBonus - shieldArmor)
  // A hit that removes all shields spends its bonus first.
  if (shieldBonus > 0 && shieldDamage >= shields) return weapon.hits * (hitPointDamage + Math.min(shields, shieldBonus))
  return (weapon.hits * (hp + shields)) / (hp / hitPointDamage + shields / shieldDamage)
}

/**
 * Returns the damage per second of `weapon` against `target`. A suicide unit's single attack is spread over the time
 * that `target` takes to cross its range, so one crossing costs one attack.
 */
export function computeDamagePerSecond(rules: GameRules, attacker: UnitType, weapon: Weapon, target: UnitType): number {
  const damage = computeAttackDamage(weapon, target)
  if (!hasTrait(attacker, 'suicide')) return (damage * rules.framesPerSecond) / weapon.cooldown
  const { left, right, maxRange } = createRangeRegion(attacker, [0, 0], target, weapon)
  const crossingPixels = right - left + 2 * maxRange
  const crossingSeconds = target.speed > 0 ? crossingPixels / (target.speed * rules.framesPerSecond) : 1
  return damage / Math.max(1, crossingSeconds)
}

/**
 * Returns the default target type for threat queries: the race's cheapest ground combat unit, or its transport for the
 * air layer.
 */
export function getDefaultTargetType(rules: GameRules, race: Race, layer: 'ground' | 'air' | 'detection'): UnitType {
  const isCandidate = (type: UnitType): boolean =>
    layer === 'air'
      ? hasTrait(type, 'flyer') && hasTrait(type, 'transport')
      : isArmy(type) && type.groundWeapon !== null && !hasTrait(type, 'flyer') && !hasTrait(type, 'suicide')
  const getResourceCost = (type: UnitType): number => type.minerals + type.gas || Infinity
  return rules.units
    .filter((type) => type.race === race && hasTrait(type, 'playable') && isCandidate(type))
    .reduce((cheapest, type) => (getResourceCost(type) < getResourceCost(cheapest) ? type : cheapest))
}
