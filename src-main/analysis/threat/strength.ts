import type { GameRules, UnitType, Weapon } from '../model/rules.ts'
import { hasTrait } from '../model/unit-types.ts'

/** A suicide unit's single attack is averaged over a fight of this duration. */
const FIGHT_SECONDS = 10

/**
 * Returns √(damage per second × (hit points + shields)) at full health. By Lanchester's square law, these values are
 * additive over an army.
 */
export function computeStrength(rules: GameRules, type: UnitType, layer: 'ground' | 'air' | 'general'): number {
  if (hasTrait(type, 'accessory')) return 0
  const getDamagePerSecond = (weapon: Weapon | null): number => {
    if (!weapon) return 0
    const seconds = hasTrait(type, 'suicide') ? FIGHT_SECONDS : weapon.cooldown / rules.framesPerSecond
    return (weapon.damage * weapon.hits) / seconds
  }
  const maxDamagePerSecond = Math.max(
    layer === 'air' ? 0 : getDamagePerSecond(type.groundWeapon),
    layer === 'ground' ? 0 : getDamagePerSecond(type.airWeapon),
  )
  return Math.sqrt(maxDamagePerSecond * (type.hp + type.shields))
}
