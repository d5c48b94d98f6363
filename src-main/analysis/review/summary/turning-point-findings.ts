// The turning point shows the whole fall of the graph, and a finding only the part that one mistake explains. This makes
// the two agree when they are about one battle.
import type { Match } from '../../model/match.ts'
import { createMessage, joinSentences } from '../../model/message.ts'
import { getPlayerName } from '../describe-units.ts'
import { getImpactPercent, type Finding } from '../finding.ts'
import type { TurningPoint } from '../review.ts'
import { toPercent } from '../side-probabilities.ts'

const getFallPercent = ({ probabilityBefore, probabilityAfter }: TurningPoint): number =>
  toPercent(probabilityBefore) - toPercent(probabilityAfter)

export const selectBattleFindings = (
  findings: readonly Finding[],
  { player, frame, position }: TurningPoint,
): Finding[] =>
  findings.filter((finding) => position !== null && finding.player === player && finding.battleFrame === frame)

/** Scales the findings of the turning point's battle down, if together they cost more than the graph fell. */
export function limitToTurningPoint(findings: readonly Finding[], turningPoint: TurningPoint): Finding[] {
  const battleFindings = selectBattleFindings(findings, turningPoint)
  const total = battleFindings.reduce((sum, { impact }) => sum + (impact ?? 0), 0)
  const factor = Math.max(1, getFallPercent(turningPoint)) / 100 / total
  return findings.map((finding) =>
    factor < 1 && battleFindings.includes(finding)
      ? { ...finding, impact: +(factor * (finding.impact ?? 0)).toFixed(4) }
      : finding,
  )
}

/** Adds to the message of `turningPoint` how much of its fall `findings` explain. */
export function attributeTurningPoint(
  match: Match,
  turningPoint: TurningPoint,
  findings: readonly Finding[],
): TurningPoint {
  const battleFindings = selectBattleFindings(findings, turningPoint)
  if (battleFindings.length === 0) return turningPoint
  const fallPercent = getFallPercent(turningPoint)
  const percent = battleFindings.reduce((sum, { impact }) => sum + getImpactPercent(impact ?? 0), 0)
  const attribution = createMessage('review.attribution', {
    player: getPlayerName(match, turningPoint.player),
    fallPercent,
    percent,
    isComplete: percent >= fallPercent,
    titles: battleFindings.map(({ title }) => createMessage('review.quotedTitle', { title })),
  })
  return { ...turningPoint, attribution, message: joinSentences(turningPoint.message, attribution) }
}
