import type { GameRules, UnitType, UpgradeEffect, Weapon } from './rules.ts'

/** The level of each of a player's completed upgrades, by upgrade id. */
export type UpgradeLevels = ReadonlyMap<number, number>

type Bonus = readonly [armorClass: string, damage: number]

function computeBonusDamage(weapon: Weapon, level: number, extraBonuses: readonly Bonus[]): Weapon['bonusAgainst'] {
  const bonuses = { ...weapon.bonusAgainst }
  for (const [armorClass, damagePerLevel] of Object.entries(weapon.bonusPerUpgrade ?? {}))
    bonuses[armorClass] += damagePerLevel * level
  for (const [armorClass, damage] of extraBonuses) bonuses[armorClass] = (bonuses[armorClass] ?? 0) + damage
  return bonuses
}

/** Returns a copy of `type` with the effects of the upgrades in `levels` applied. */
export function applyUpgrades(rules: GameRules, type: UnitType, levels: UpgradeLevels): UnitType {
  const increments: Record<Exclude<UpgradeEffect['stat'], 'groundBonus'>, number> = {
    weaponLevel: 0,
    hp: 0,
    armor: 0,
    shieldArmor: 0,
    groundRange: 0,
    airRange: 0,
    cooldown: 0,
    speed: 0,
    creepSpeedFactor: 0,
    sight: 0,
  }
  const groundBonuses: Bonus[] = []
  for (const { id, effects } of rules.upgrades) {
    const level = levels.get(id)
    if (!level) continue
    for (const { types, stat, add, against = '' } of effects) {
      if (!types.includes(type.id)) continue
      if (stat === 'groundBonus') groundBonuses.push([against, add * level])
      else increments[stat] += add * level
    }
  }
  const upgradeWeapon = (
    weapon: Weapon | null,
    rangeIncrement: number,
    bonuses: readonly Bonus[] = [],
  ): Weapon | null =>
    weapon && {
      ...weapon,
      bonusAgainst: computeBonusDamage(weapon, increments.weaponLevel, bonuses),
      damage: weapon.damage + weapon.damagePerUpgrade * increments.weaponLevel,
      cooldown: weapon.cooldown + increments.cooldown,
      maxRange: weapon.maxRange + rangeIncrement,
    }
  return {
    ...type,
    hp: type.hp + increments.hp,
    armor: type.armor + increments.armor,
    shieldArmor: increments.shieldArmor,
    speed: type.speed + increments.speed,
    ...(type.creepSpeedFactor && { creepSpeedFactor: type.creepSpeedFactor + increments.creepSpeedFactor }),
    sight: type.sight + increments.sight,
    detection: type.detection && type.detection + increments.sight,
    groundWeapon: upgradeWeapon(type.groundWeapon, increments.groundRange, groundBonuses),
    airWeapon: upgradeWeapon(type.airWeapon, increments.airRange),
  }
}
