// Text about a review that the window and the command line share.
import { describeClock } from '../analysis/model/message-params.ts'
import { createMessage, type Message } from '../analysis/model/message.ts'
import type { GameRules } from '../analysis/model/rules.ts'
import { getImpactPercent, type Finding } from '../analysis/review/finding.ts'
import { isSeenInTime, type ScoutingItem, type TurningPoint } from '../analysis/review/review.ts'
import { toPercent } from '../analysis/review/side-probabilities.ts'
import { selectBattleFindings } from '../analysis/review/summary/turning-point-findings.ts'

export { isSeenInTime, toPercent }

/** Describes the win probability that `finding` cost, or its resources in a game without one. */
export const describeImpact = ({ impact, cost }: Finding): Message =>
  impact === null
    ? createMessage('review.resourceCost', { cost: Math.round(cost) })
    : createMessage('review.impact', { percent: getImpactPercent(impact) })

/** Omits the description of the battle if one of `shownFindings` has it. */
export const describeTurningPoint = (turningPoint: TurningPoint, shownFindings: readonly Finding[]): Message =>
  (selectBattleFindings(shownFindings, turningPoint).length > 0 && turningPoint.attribution) || turningPoint.message

export const describeSighting = (rules: GameRules, item: ScoutingItem): Message =>
  item.seenFrame === null
    ? createMessage('scouting.neverSeen')
    : createMessage('scouting.seen', { time: describeClock(rules, item.seenFrame), isInTime: isSeenInTime(item) })
