// The state of an attacker that changes what it fires: its passengers, fighters, stim and the spells on top of it.
import { isInCastArea, type ActiveCast } from '../casts/active-casts.ts'
import type { UnitType, Weapon } from '../model/rules.ts'
import { hasTrait } from '../model/unit-types.ts'
import { COMPLETED, FLYING, getUpgradeLevels } from '../tracking/unit-tracks.ts'
import type { ThreatContext, Enemy } from './threat-context.ts'
import { estimateLoadFraction, hasExactLoads, listPassengerRows } from './bunker-load.ts'
import type { Attack, Target } from './damage-modifiers.ts'
import { getUsableWeapon, MELEE_RANGE_PIXELS } from '../combat/damage.ts'

/** Lists the attacks that `enemy` can make on `target`: one, or one for each passenger of a bunker. */
export function listAttacks(context: ThreatContext, enemy: Enemy, target: Target): Attack[] {
  const { unit, owner, stats, position, flags } = enemy
  const weapon = getUsableWeapon(stats, flags, target.type, target.layer)
  if (!weapon || (hasTrait(stats, 'mine') && hasTrait(target.type, 'hovers'))) return []

  const { match, snapshot, isOmniscient, getEnemyStats, casts } = context
  const { bunker, hangar } = match.rules.combat
  if (
    !snapshot ||
    !isOmniscient ||
    owner === null ||
    (stats.name !== bunker.typeName && stats.name !== hangar?.typeName)
  )
    return listShooterAttacks(casts, enemy, stats, unit, weapon)
  if (stats.name === hangar?.typeName) {
    const upgrade = match.rules.upgrades.find(({ name }) => name === hangar.upgradeName)
    const isFull = !upgrade || getUpgradeLevels(match.tracks, owner, snapshot.frame).has(upgrade.id)
    return listShooterAttacks(casts, enemy, stats, unit, {
      ...weapon,
      hits: weapon.hits * (isFull ? 1 : hangar.initialFraction),
    })
  }
  if (!hasExactLoads(match, owner)) {
    const hits = weapon.hits * estimateLoadFraction(match, snapshot, owner, position)
    return listShooterAttacks(casts, enemy, stats, unit, { ...weapon, hits })
  }
  const attacks: Attack[] = []
  for (const row of listPassengerRows(match, snapshot, owner, position)) {
    const passenger = getEnemyStats(owner, snapshot.type[row])
    const passengerWeapon = getUsableWeapon(passenger, COMPLETED, target.type, target.layer)
    if (!passengerWeapon) continue
    const maxRange = passengerWeapon.maxRange + bunker.rangeBonus
    const bunkerWeapon = { ...passengerWeapon, maxRange, shooterBox: weapon.shooterBox && passenger.box }
    attacks.push(...listShooterAttacks(casts, enemy, passenger, snapshot.unit[row], bunkerWeapon))
  }
  return attacks
}

/** Returns the attack of one shooter from the position of `enemy`, or none if a spell disables it. */
function listShooterAttacks(
  casts: readonly ActiveCast[],
  enemy: Enemy,
  shooter: UnitType,
  shooterUnit: number | null,
  baseWeapon: Weapon,
): Attack[] {
  const weapon = applyCasts(casts, enemy, shooterUnit, baseWeapon)
  return weapon ? [{ shooter, weapon, position: enemy.position, isFlying: (enemy.flags & FLYING) !== 0 }] : []
}

/** Returns `baseWeapon` as `shooterUnit` fires it from the position of `enemy`, or null if a spell disables it. */
function applyCasts(
  casts: readonly ActiveCast[],
  { stats, position, flags, remembered }: Enemy,
  shooterUnit: number | null,
  baseWeapon: Weapon,
): Weapon | null {
  let { cooldown, maxRange } = baseWeapon
  for (const activeCast of casts) {
    const { effect } = activeCast.cast.spell
    if (effect.kind === 'stim' && shooterUnit !== null && activeCast.units.includes(shooterUnit))
      cooldown = baseWeapon.cooldown * effect.cooldownFactor
    // A remembered mobile unit may have left the area.
    if (effect.kind !== 'disarm' || flags & FLYING || (remembered && stats.speed > 0)) continue
    if (!isInCastArea(activeCast, stats, position[0], position[1])) continue
    if (!effect.allowsMelee || baseWeapon.minRange > MELEE_RANGE_PIXELS) return null
    maxRange = Math.min(maxRange, MELEE_RANGE_PIXELS)
  }
  const isUnchanged = cooldown === baseWeapon.cooldown && maxRange === baseWeapon.maxRange
  return isUnchanged ? baseWeapon : { ...baseWeapon, cooldown, maxRange }
}
