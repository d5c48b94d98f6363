import { getDistance } from '../../grid/coordinates.ts'
import { describeClock } from '../../model/message-params.ts'
import { createMessage, joinSentences } from '../../model/message.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { getFootprintCenter } from '../../walls/geometry/boxes.ts'
import { MAX_WALL_EVENT_SECONDS } from '../bases/wall-moments.ts'
import type { FindingMark } from '../finding.ts'
import { secondsToFrames } from '../samples.ts'
import { createBattleOutcome, type Battle } from './battles/battles.ts'
import { createCircleMark } from './marks.ts'
import type { FindingCandidate, PlayerContext } from './review-context.ts'

/** The fraction of a battle inside the base that a closed wall would have prevented. */
const WALL_FRACTION = 0.6
const MAX_BREACH_SECONDS = 60
const MAX_BREACH_DISTANCE_PIXELS = 1280

/** Returns a finding for each of `lostBattles` that enemy ground units fought after passing the player's wall. */
export function findWallFindings(
  context: PlayerContext,
  lostBattles: readonly Battle[],
): Map<Battle, FindingCandidate> {
  const { match, player } = context
  const findings = new Map<Battle, FindingCandidate>()
  const groundDefenses = lostBattles.filter(
    ({ isAtHome, frame, enemyForce }) =>
      isAtHome &&
      frame <= secondsToFrames(match, MAX_WALL_EVENT_SECONDS + MAX_BREACH_SECONDS) &&
      enemyForce.some(({ type }) => !hasTrait(match.rules.units[type], 'flyer')),
  )
  if (groundDefenses.length === 0) return findings
  for (const { frame, position, message } of context.findWallLeaks(player.slot)) {
    const battle = groundDefenses.find(
      (candidate) =>
        candidate.endFrame >= frame &&
        candidate.frame <= frame + secondsToFrames(match, MAX_BREACH_SECONDS) &&
        getDistance(candidate.position, position) <= MAX_BREACH_DISTANCE_PIXELS,
    )
    // Without a fix, the wall was destroyed or could not have been closed, and the battle is the finding.
    const fix = battle && !findings.has(battle) && context.findWallFix(player.slot, frame)
    if (!battle || !fix) continue
    const cost = battle.lostValue - battle.killedValue
    const fixMarks: FindingMark[] = [
      ...fix.changes.map(({ building }) =>
        createCircleMark(
          'advice',
          getFootprintCenter(match.rules, building),
          48,
          createMessage('mark.buildHere', { unit: { unit: match.rules.units[building.type].label } }),
        ),
      ),
      ...(fix.plug?.stand ?? []).map((point) => createCircleMark('advice', point, 16, createMessage('mark.standHere'))),
    ]
    findings.set(battle, {
      kind: 'wall',
      frame,
      endFrame: battle.endFrame,
      position,
      cost,
      impactFraction: WALL_FRACTION,
      probability: match.tracks.source === 'exact' ? 1 : 0.8,
      title: createMessage('finding.wallTitle'),
      message: joinSentences(
        message,
        createMessage('finding.wallResult', {
          time: describeClock(match.rules, battle.frame),
          cost: Math.round(cost),
        }),
      ),
      advice: fix.message,
      metrics: { lostValue: battle.lostValue, killedValue: battle.killedValue },
      marks: [createCircleMark('problem', position, 40, createMessage('mark.gap')), ...fixMarks],
      counterfactuals: [createBattleOutcome(match, battle)],
    })
  }
  return findings
}
