import type { PlayerContext } from '../../review-context.ts'
import { listBattleVariants } from '../battle-variants.ts'
import type { Battle } from '../battles.ts'
import {
  explainKeyUnit,
  explainMines,
  explainNoAntiAir,
  explainNoDetection,
  explainSiege,
  explainSpells,
} from './enemy-causes.ts'
import type { Explanation } from './explanation.ts'
import { explainComposition, explainOutnumbered, explainSplitArmy, explainUpgrades } from './strength-causes.ts'
import { explainChoke, explainUphill } from './terrain-causes.ts'

/** In the order in which they decide a battle. */
const EXPLAINERS = [
  explainNoDetection,
  explainNoAntiAir,
  explainSplitArmy,
  explainOutnumbered,
  explainSpells,
  explainMines,
  explainSiege,
  explainKeyUnit,
  explainUphill,
  explainChoke,
  explainUpgrades,
  explainComposition,
]

/**
 * Returns the causes of a lost `battle`, the main one first. Each needs its own evidence, in every variant of the battle,
 * so there may be none.
 */
export function explainBattle(context: PlayerContext, battle: Battle): Explanation[] {
  const variants = listBattleVariants(context.match, battle)
  return EXPLAINERS.flatMap((explain) => {
    const explanation = explain(context, battle)
    return explanation && variants.every((variant) => explain(context, variant)) ? explanation : []
  })
}
