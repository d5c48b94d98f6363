// A move through fire is a finding if units died on it. Damage alone is too uncertain in estimated tracks, and heals.
import { getDistance, type Frame } from '../../grid/coordinates.ts'
import { memoizeByObject } from '../../memoize-by-object.ts'
import type { Match } from '../../model/match.ts'
import { describeClock } from '../../model/message-params.ts'
import { createMessage, joinSentences } from '../../model/message.ts'
import { FIGHT_RADIUS_PIXELS } from '../fights/fights.ts'
import { getLosses, hasRecordedDeaths, type Loss } from '../fights/losses.ts'
import { getArmyMoves, type ArmyMove } from '../movement/army-moves.ts'
import {
  describeCrossing,
  findSaferRoute,
  getDecisionFrame,
  selectUnintendedCrossings,
} from '../movement/costly-moves.ts'
import { findLaterDeparture } from '../movement/later-departure.ts'
import { findThreatCrossings, type ThreatCrossing } from '../movement/threat-crossings.ts'
import { secondsToFrames } from '../samples.ts'
import { createBattleOutcome } from './battles/battles.ts'
import { sumValues } from './battles/forces.ts'
import { getOverlapFrames, roundToStep } from './economy/sample-ranges.ts'
import { createCircleMark, createPathMark } from './marks.ts'
import type { Counterfactual, FindingCandidate, PlayerContext } from './review-context.ts'

/** The fraction of the damage that is a mistake, if the player had not seen the enemies on the way. */
const UNSEEN_DANGER_FRACTION = 0.4
/** In hit points. Less is within the error of the enemies' estimated positions. */
const MIN_ROUTE_EXPOSURE = 100
/** Later, estimated armies are too often elsewhere for a route to be blamed. */
const MAX_ESTIMATED_ROUTE_SECONDS = 10 * 60
/** A move that starts by then has ended this much later. */
const MAX_MOVE_SECONDS = 60
/** A unit that dies this soon after a crossing died of it. */
const LOSS_DELAY_SECONDS = 4

/** The fields of a finding that depend on what the player should have done. */
type Alternative = Pick<
  FindingCandidate,
  'frame' | 'impactFraction' | 'message' | 'advice' | 'metrics' | 'marks' | 'costlyMove'
>

const getLossesByUnit = memoizeByObject((match: Match) => new Map(getLosses(match).map((loss) => [loss.unit, loss])))

/** Returns the units of `move` that die from `frame` until just after `endFrame`. */
const listMoveLosses = (match: Match, { units }: ArmyMove, frame: Frame, endFrame: Frame): Loss[] =>
  units
    .flatMap((unit) => getLossesByUnit(match).get(unit) ?? [])
    .filter((loss) => loss.frame >= frame && loss.frame <= endFrame + secondsToFrames(match, LOSS_DELAY_SECONDS))

const listCrossingLosses = (match: Match, { move, contactFrame, endFrame, peak }: ThreatCrossing): Loss[] =>
  listMoveLosses(match, move, contactFrame, endFrame).filter(
    ({ position }) => getDistance(position, peak.position) <= FIGHT_RADIUS_PIXELS,
  )

function suggestSaferRoute({ match, planner }: PlayerContext, crossing: ThreatCrossing): Alternative | null {
  const moment = findSaferRoute(match, crossing, planner, MIN_ROUTE_EXPOSURE)
  if (!moment?.costlyMove) return null
  const { frame, message, costlyMove } = moment
  const { went, suggested, couldHaveKnown } = costlyMove
  return {
    frame,
    impactFraction: (1 - suggested.exposure / went.exposure) * (couldHaveKnown ? 1 : UNSEEN_DANGER_FRACTION),
    message,
    advice: createMessage(couldHaveKnown ? 'advice.takeSafeRoute' : 'advice.scoutAhead'),
    metrics: { exposure: Math.round(went.exposure), safeExposure: Math.round(suggested.exposure) },
    marks: [
      createPathMark('problem', went.waypoints, costlyMove.unit, createMessage('mark.routeTaken')),
      createPathMark('advice', suggested.waypoints, costlyMove.unit, createMessage('mark.safeRoute')),
    ],
    costlyMove,
  }
}

function suggestLaterDeparture({ match, planner }: PlayerContext, crossing: ThreatCrossing): Alternative | null {
  const departure = findLaterDeparture(match, crossing, planner, MIN_ROUTE_EXPOSURE)
  if (!departure) return null
  const { frame, move, path } = crossing
  const { exposure, actualExposure, enemies } = departure
  const time = describeClock(match.rules, departure.frame)
  return {
    frame,
    // That the enemies would leave is hindsight.
    impactFraction: (1 - exposure / actualExposure) * UNSEEN_DANGER_FRACTION,
    message: joinSentences(
      describeCrossing(match, crossing, enemies),
      createMessage('finding.laterDeparture', {
        delaySeconds: Math.round((departure.frame - frame) / match.rules.framesPerSecond),
        savedHitPoints: roundToStep(actualExposure - exposure, 10),
      }),
    ),
    advice: createMessage('advice.departLater', { time }),
    metrics: {
      exposure: Math.round(actualExposure),
      safeExposure: Math.round(exposure),
      departureFrame: departure.frame,
      unitType: move.type,
    },
    marks: [
      createPathMark('problem', path, move.type, createMessage('mark.routeTaken')),
      createCircleMark('advice', path[0], 96, createMessage('mark.waitHere', { time })),
    ],
  }
}

/** Finds the crossings that cost units, and that another route or else a later departure would have avoided. */
export function findRouteFindings(
  context: PlayerContext,
  canBeReported: (outcome: Counterfactual) => boolean,
): FindingCandidate[] {
  const { match, threat, player } = context
  const lastFrame = hasRecordedDeaths(match) ? Infinity : secondsToFrames(match, MAX_ESTIMATED_ROUTE_SECONDS)
  // Threat and routes are slow to compute, so only the moves with a loss that matters are examined.
  const isCostly = (frame: Frame, losses: readonly Loss[]): boolean =>
    frame <= lastFrame && losses.length > 0 && canBeReported(createBattleOutcome(match, { frame, losses, kills: [] }))
  const allMoves = getArmyMoves(match, player.slot, lastFrame + secondsToFrames(match, MAX_MOVE_SECONDS))
  const moves = allMoves.filter((move) =>
    isCostly(move.startFrame, listMoveLosses(match, move, move.startFrame, move.endFrame)),
  )
  const crossings = findThreatCrossings(match, player.slot, threat, moves).filter((crossing) =>
    isCostly(getDecisionFrame(match, crossing), listCrossingLosses(match, crossing)),
  )
  const findings: FindingCandidate[] = []
  for (const crossing of selectUnintendedCrossings(match, threat, crossings, allMoves)) {
    if (findings.some((finding) => getOverlapFrames(finding, crossing) > 0)) continue
    const alternative = suggestSaferRoute(context, crossing) ?? suggestLaterDeparture(context, crossing)
    if (!alternative) continue
    const losses = listCrossingLosses(match, crossing)
    findings.push({
      ...alternative,
      kind: 'route',
      endFrame: crossing.endFrame,
      position: crossing.peak.position,
      cost: sumValues(losses),
      probability: match.tracks.source === 'exact' ? 1 : hasRecordedDeaths(match) ? 0.8 : 0.7,
      title: createMessage('finding.routeTitle'),
      counterfactuals: [createBattleOutcome(match, { frame: alternative.frame, losses, kills: [] })],
    })
  }
  return findings
}
