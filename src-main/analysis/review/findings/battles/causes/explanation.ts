import type { Message } from '../../../../model/message.ts'
import type { FightCause, FindingMark } from '../../../finding.ts'
import type { PlayerContext } from '../../review-context.ts'
import type { Battle } from '../battles.ts'

/** One cause of a lost battle, with the parts of the finding that describe it. */
export interface Explanation {
  readonly cause: FightCause
  readonly title: Message
  readonly message: Message
  readonly advice: Message
  readonly marks: readonly FindingMark[]
  /** Draws `advice`. It searches for a path, so it is called only for the main cause. */
  readonly markAdvice?: () => FindingMark[]
}

/** Returns null if `battle` has no evidence for the cause. */
export type Explainer = (context: PlayerContext, battle: Battle) => Explanation | null
