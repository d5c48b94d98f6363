import type { Frame } from '../../grid/coordinates.ts'
import { memoizeByObject } from '../../memoize-by-object.ts'
import type { Match } from '../../model/match.ts'
import type { GameRules, Research } from '../../model/rules.ts'
import { getUnitValue, sumUnitValues } from '../../model/unit-value.ts'
import { getUpgradeLevels } from '../../tracking/unit-tracks.ts'

/** Returns the attack and armor upgrades, which are the ones with several levels. */
export const getCombatUpgrades = memoizeByObject((rules: GameRules): Research[] =>
  rules.upgrades.filter(
    ({ levels, effects }) =>
      levels.length > 1 && effects.some(({ stat }) => stat === 'weaponLevel' || stat === 'armor'),
  ),
)

/** Returns the value of the units in `types` (one type id per unit) that `upgrade` improves. */
export const sumUpgradedValue = (match: Match, upgrade: Research, types: readonly number[]): number =>
  types.reduce(
    (sum, type) =>
      upgrade.effects.some((effect) => effect.types.includes(type))
        ? sum + getUnitValue(match, match.rules.units[type])
        : sum,
    0,
  )

/** Returns the attack level plus the armor level of the units in `types`, averaged by their value. */
export function computeUpgradeLevel(match: Match, slot: number, types: readonly number[], frame: Frame): number {
  const levels = getUpgradeLevels(match.tracks, slot, frame)
  const weightedSum = getCombatUpgrades(match.rules).reduce((sum, upgrade) => {
    const level = levels.get(upgrade.id)
    return level ? sum + level * sumUpgradedValue(match, upgrade, types) : sum
  }, 0)
  return weightedSum / (sumUnitValues(match, types) || 1)
}
