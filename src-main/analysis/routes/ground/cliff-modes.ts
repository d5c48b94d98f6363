import type { GameRules, UnitType } from '../../model/rules.ts'
import { canFly } from './group.ts'

/** What a ground unit can do at a cliff of one level: nothing, jump across it, or walk and stand on it. */
export type CliffMode = 'blocked' | 'jump' | 'walk'

/** Returns the most restrictive mode among the `members` that do not fly. */
export function getCliffMode({ combat }: GameRules, members: readonly UnitType[]): CliffMode {
  const delays = members.filter((member) => !canFly(member)).map(({ name }) => combat.cliffDelayFrames[name])
  if (delays.includes(undefined)) return 'blocked'
  return delays.every((frames) => frames === 0) ? 'walk' : 'jump'
}
