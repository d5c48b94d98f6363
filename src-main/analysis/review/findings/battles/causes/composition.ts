// Compares two forces by what their weapons do to each other, apart from what they cost.
import type { Match } from '../../../../model/match.ts'
import { getThreatLayer } from '../../../../model/unit-types.ts'
import { computeDamagePerSecond, selectWeapon } from '../../../../combat/damage.ts'
import { sumValues, type Combatant } from '../forces.ts'

/**
 * Returns the strength of `force` against `enemyForce` by Lanchester's square law, in the unit of army size: the square
 * root of its damage per second times its hit points. Range, splash and spells are ignored.
 */
function computeStrength({ rules }: Match, force: readonly Combatant[], enemyForce: readonly Combatant[]): number {
  const enemyValue = sumValues(enemyForce)
  const targets = [...Map.groupBy(enemyForce, ({ type }) => rules.units[type])]
  let [damagePerSecond, hitPoints] = [0, 0]
  for (const [attacker, { length }] of Map.groupBy(force, ({ type }) => rules.units[type])) {
    hitPoints += length * (attacker.hp + attacker.shields)
    for (const [target, members] of targets) {
      const weapon = selectWeapon(attacker, target, getThreatLayer(target))
      if (weapon)
        damagePerSecond +=
          (length * computeDamagePerSecond(rules, attacker, weapon, target) * sumValues(members)) / enemyValue
    }
  }
  return Math.sqrt(damagePerSecond * hitPoints)
}

/** Returns how many times more strength `enemyForce` gets from each resource than `force` does. Both must have units. */
export const computeCounterRatio = (
  match: Match,
  force: readonly Combatant[],
  enemyForce: readonly Combatant[],
): number =>
  computeStrength(match, enemyForce, force) /
  sumValues(enemyForce) /
  (computeStrength(match, force, enemyForce) / sumValues(force))
