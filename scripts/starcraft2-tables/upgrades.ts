import type { TNode } from 'txml/txml'
import { LOOPS_PER_GAME_SECOND } from '../../src-main/analysis/games/starcraft2/limits.ts'
import type { Research, UnitType, UpgradeEffect } from '../../src-main/analysis/model/rules.ts'
import { getArrayField, getFieldValue, getNumber, type BalanceCatalogs } from './catalog.ts'
import { TYPE_NAMES, UPGRADE_KEYS } from './supplemental-data.ts'
import { toPixels, toPixelsPerFrame } from './unit-types.ts'
import { readUpgradeModifiers, type GetIncrement } from './upgrade-modifiers.ts'
import { findWeapon } from './weapons.ts'

type StatChange = Omit<UpgradeEffect, 'types'>

/** Returns the catalog ids of the levels of upgrade `key`. */
export const listLevelIds = (key: string): string[] =>
  /(Weapons|Armors|Shields)$/.test(key) ? [1, 2, 3].map((level) => `${key}Level${level}`) : [key]

function listStatChanges(
  catalogs: BalanceCatalogs,
  name: string,
  getIncrement: GetIncrement,
  hasLevels: boolean,
): StatChange[] {
  const getUnitIncrement = (field: string): number =>
    getIncrement(`Unit,${name},${field}`, getNumber(catalogs.Unit.get(name) ?? [], field))
  const changes: StatChange[] = [
    { stat: 'hp', add: getUnitIncrement('LifeMax') },
    { stat: 'armor', add: getUnitIncrement('LifeArmor') },
    { stat: 'shieldArmor', add: getUnitIncrement('ShieldArmor') },
    { stat: 'speed', add: toPixelsPerFrame(getUnitIncrement('Speed')) },
    { stat: 'creepSpeedFactor', add: +getUnitIncrement('SpeedMultiplierCreep').toFixed(4) },
    { stat: 'sight', add: toPixels(getUnitIncrement('Sight')) },
  ]
  const [ground, air] = (['ground', 'air'] as const).map((layer) => findWeapon(catalogs, name, layer))
  for (const [stat, weapon] of [['groundRange', ground] as const, ['airRange', air] as const]) {
    if (weapon) changes.push({ stat, add: toPixels(getIncrement(`Weapon,${weapon.weaponId},Range`, weapon.range)) })
  }
  const weapon = ground ?? air
  if (!weapon) return changes
  const period = weapon.period + getIncrement(`Weapon,${weapon.weaponId},Period`, weapon.period)
  const rate = 1 + getIncrement(`Weapon,${weapon.weaponId},RateMultiplier`, 1)
  changes.push({ stat: 'cooldown', add: +((period / rate - weapon.period) * LOOPS_PER_GAME_SECOND).toFixed(2) })
  if (hasLevels && getIncrement(`Effect,${weapon.effectId},Amount`) > 0) changes.push({ stat: 'weaponLevel', add: 1 })
  for (const against of ['Light', 'Armored', 'Structure']) {
    // The increment of a bonus that the weapon already has is its `bonusPerUpgrade`.
    if (!ground || (hasLevels && against in ground.bonus)) continue
    const add = getIncrement(`Effect,${ground.effectId},AttributeBonus[${against}]`, ground.bonus[against])
    changes.push({ stat: 'groundBonus', add, against })
  }
  return changes
}

function deriveEffects(catalogs: BalanceCatalogs, levelIds: readonly string[]): UpgradeEffect[] {
  const getIncrement = readUpgradeModifiers(catalogs, levelIds[0])
  const changes = TYPE_NAMES.flatMap((name, type) =>
    listStatChanges(catalogs, name, getIncrement, levelIds.length > 1)
      .filter(({ add }) => add !== 0 && catalogs.Unit.has(name))
      .map((change) => ({ type, change })),
  )
  return [...Map.groupBy(changes, ({ change }) => JSON.stringify(change)).values()].map((group) => ({
    types: group.map(({ type }) => type),
    ...group[0].change,
  }))
}

/** Derives the upgrades of one patch, by id. An upgrade that cannot be researched in the patch is null. */
export function deriveUpgrades(
  catalogs: BalanceCatalogs,
  units: readonly UnitType[],
  labels: ReadonlyMap<string, string>,
): (Research | null)[] {
  const researchByUpgrade = new Map<string, { ability: string; entries: TNode[] }>()
  for (const [ability, nodes] of catalogs.Abil) {
    if (nodes[0].tagName !== 'CAbilResearch') continue
    for (const entries of getArrayField(nodes, 'InfoArray').values())
      researchByUpgrade.set(getFieldValue(entries, 'Upgrade') ?? '', { ability, entries })
  }
  return UPGRADE_KEYS.map((key, id): Research | null => {
    const levelIds = listLevelIds(key)
    const researches = levelIds.flatMap((levelId) => researchByUpgrade.get(levelId) ?? [])
    if (researches.length < levelIds.length) return null
    const buildingName = researches[0].ability.replace(/s?research.*/i, '')
    return {
      id,
      name: (labels.get(`Upgrade/Name/${levelIds[0]}`) ?? key).replace(/ Level 1$/, ''),
      at: units.find(({ name }) => name.replace(/MP$/, '') === buildingName.toUpperCase())?.id ?? null,
      levels: researches.map(({ entries }) => ({
        minerals: getNumber(entries, 'Resource', 0, 'Minerals'),
        gas: getNumber(entries, 'Resource', 0, 'Vespene'),
        frames: Math.round(getNumber(entries, 'Time') * LOOPS_PER_GAME_SECOND),
      })),
      effects: deriveEffects(catalogs, levelIds),
    }
  })
}
