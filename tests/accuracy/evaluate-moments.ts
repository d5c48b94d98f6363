import type { Match } from '../../src-main/analysis/model/match.ts'
import { hasTrait, isArmy } from '../../src-main/analysis/model/unit-types.ts'
import { getDistance, type Frame, type Pixel } from '../../src-main/analysis/grid/coordinates.ts'
import { findMoments } from '../../src-main/analysis/review/find-moments.ts'
import { getLosses, sumLossValues, type Loss } from '../../src-main/analysis/review/fights/losses.ts'
import type { Moment, MomentKind } from '../../src-main/analysis/review/moment.ts'
import { secondsToFrames, getSampleBefore } from '../../src-main/analysis/review/samples.ts'
import type { RoutePlanner } from '../../src-main/analysis/routes/route-planner.ts'
import type { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { formatMessage } from '../../src-main/presentation/messages/format-message.ts'

/** Slightly less than the width of the game's screen. */
const MATCH_RADIUS_PIXELS = 512
/** In minerals plus gas. */
const MIN_CONFIRMED_LOSS_VALUE = 200
const MIN_MAJOR_FIGHT_VALUE = 1000

/**
 * Returns the losses within `MATCH_RADIUS_PIXELS` of `point`, from `secondsBefore` before `frame` to `secondsAfter`
 * after it.
 */
function filterNearbyLosses(
  truth: Match,
  losses: readonly Loss[],
  point: Pixel,
  frame: Frame,
  secondsBefore: number,
  secondsAfter: number,
): Loss[] {
  const [startFrame, endFrame] = [
    frame - secondsToFrames(truth, secondsBefore),
    frame + secondsToFrames(truth, secondsAfter),
  ]
  return losses.filter(
    (loss) =>
      loss.frame >= startFrame && loss.frame <= endFrame && getDistance(loss.position, point) <= MATCH_RADIUS_PIXELS,
  )
}

/**
 * True if the ground truth has at least `MIN_CONFIRMED_LOSS_VALUE` of losses near the fight, from 5 s before its start
 * to 30 s after.
 */
const hasTrueLosses = (truth: Match, { position, frame }: Moment): boolean =>
  sumLossValues(filterNearbyLosses(truth, getLosses(truth), position, frame, 5, 30)) >= MIN_CONFIRMED_LOSS_VALUE

/**
 * Greedily extracts the 30 s window at one position with the highest loss value, until that value is below
 * `MIN_MAJOR_FIGHT_VALUE`.
 */
function findMajorFights(truth: Match): Loss[][] {
  const fights: Loss[][] = []
  for (let remainingLosses = getLosses(truth); remainingLosses.length > 0;) {
    const windows = remainingLosses.map(({ position, frame }) =>
      filterNearbyLosses(truth, remainingLosses, position, frame, 15, 15),
    )
    const values = windows.map(sumLossValues)
    const fight = windows[values.indexOf(Math.max(...values))]
    if (sumLossValues(fight) < MIN_MAJOR_FIGHT_VALUE) break
    fights.push(fight)
    remainingLosses = remainingLosses.filter((loss) => !fight.includes(loss))
  }
  return fights
}

/**
 * True if the `reported` fights cover at least half of the true fight's loss value, within `MATCH_RADIUS_PIXELS` and
 * ±10 s.
 */
function isReported(truth: Match, fight: readonly Loss[], reported: readonly Moment[]): boolean {
  const toleranceFrames = secondsToFrames(truth, 10)
  const isCovered = (loss: Loss): boolean =>
    reported.some(
      ({ frame, endFrame, position }) =>
        loss.frame >= frame - toleranceFrames &&
        loss.frame <= endFrame + toleranceFrames &&
        getDistance(loss.position, position) <= MATCH_RADIUS_PIXELS,
    )
  return sumLossValues(fight.filter(isCovered)) >= sumLossValues(fight) / 2
}

/**
 * If the fight's text names a probable loser, returns whether that player lost more in the ground truth. Otherwise
 * returns an empty array.
 */
function checkPredictedLoser(truth: Match, { message, position, frame, endFrame }: Moment): boolean[] {
  const losses = filterNearbyLosses(
    truth,
    getLosses(truth),
    position,
    frame,
    10,
    10 + (endFrame - frame) / secondsToFrames(truth, 1),
  )
  return truth.players
    .filter(({ name }) => formatMessage(message).endsWith(`. ${name} probably loses more.`))
    .map(({ slot }) => sumLossValues(losses.filter(({ owner }) => owner === slot)) > sumLossValues(losses) / 2)
}

/**
 * True if the suggested path saves at least 25% of the exposure and 20 hit points against the ground-truth enemies. They
 * are `frozen` at the peak threat, or else move as they did while the actual path reaches the peak on time.
 */
function isAlternativeSafer(planner: RoutePlanner, { player, position, costlyMove }: Moment, frozen = true): boolean {
  if (!costlyMove) return false
  const { unit, threatFrame, went, suggested } = costlyMove
  const framesToPeak = frozen
    ? 0
    : planner.measurePolyline(went.waypoints, unit).waypointFrames[went.waypoints.indexOf(position)]
  const viewpoint = { frame: Math.max(0, threatFrame - framesToPeak), player }
  const [actualExposure, suggestedExposure] = [went, suggested].map(
    ({ waypoints }) => planner.measurePolyline(waypoints, unit, viewpoint, { frozen }).exposure,
  )
  return actualExposure - suggestedExposure >= Math.max(20, actualExposure / 4)
}

/**
 * True if the ground truth has one of the player's army units, on the same layer (air or ground), near the position
 * within ±10 s.
 */
function isArmyPresent(truth: Match, { player, position, costlyMove }: Moment): boolean {
  if (!costlyMove) return false
  const { units } = truth.rules
  const isFlyer = hasTrait(units[costlyMove.unit], 'flyer')
  return [-10, -8, -6, -4, -2, 0, 2, 4, 6, 8, 10].some((seconds) => {
    const { owner, type, x, y } = getSampleBefore(truth, costlyMove.threatFrame + secondsToFrames(truth, seconds))
    return owner.some((slot, row) => {
      const stats = units[type[row]]
      return (
        slot === player &&
        isArmy(stats) &&
        hasTrait(stats, 'flyer') === isFlyer &&
        getDistance([x[row], y[row]], position) <= MATCH_RADIUS_PIXELS / 2
      )
    })
  })
}

/** True if `candidates` has a moment of the same kind and player within 20 s and 2 × `MATCH_RADIUS_PIXELS`. */
const hasMatchingMoment = (
  truth: Match,
  candidates: readonly Moment[],
  { kind, player, frame, position }: Moment,
): boolean =>
  candidates.some(
    (candidate) =>
      candidate.kind === kind &&
      candidate.player === player &&
      Math.abs(candidate.frame - frame) <= secondsToFrames(truth, 20) &&
      getDistance(candidate.position, position) <= 2 * MATCH_RADIUS_PIXELS,
  )

/**
 * Evaluates `moments` against the ground truth. Maps each check's name to one pass or fail result per evaluated item.
 */
export function evaluateMoments(
  moments: readonly Moment[],
  { match: truth, threat, planner }: Pick<GameAnalysis, 'match' | 'threat' | 'planner'>,
): Record<string, boolean[]> {
  const filterByKind = (kind: MomentKind): Moment[] => moments.filter((moment) => moment.kind === kind)
  const [fights, costlyMoves] = [filterByKind('fight'), filterByKind('costly-move')]
  const trueMoments = findMoments(truth, threat, planner)
  const otherChecks = (['scout', 'expansion', 'move-out', 'drop', 'run-by'] as const).flatMap((kind) => [
    [
      `${kind}: precision (also found in the ground truth)`,
      filterByKind(kind).map((moment) => hasMatchingMoment(truth, trueMoments, moment)),
    ],
    [
      `${kind}: recall (ground-truth moments that are reported)`,
      trueMoments.filter((moment) => moment.kind === kind).map((moment) => hasMatchingMoment(truth, moments, moment)),
    ],
  ])
  return {
    'fight: precision (has true losses)': fights.map((fight) => hasTrueLosses(truth, fight)),
    'fight: recall (major true fights that are reported)': findMajorFights(truth).map((fight) =>
      isReported(truth, fight, fights),
    ),
    'fight: predicted loser is correct': fights.flatMap((fight) => checkPredictedLoser(truth, fight)),
    'costly-move: alternative is safer in the ground truth': costlyMoves.map((move) =>
      isAlternativeSafer(planner, move),
    ),
    'costly-move: alternative is safer and the army is present': costlyMoves.map(
      (move) => isAlternativeSafer(planner, move) && isArmyPresent(truth, move),
    ),
    'costly-move: the same, with the enemies moving': costlyMoves.map(
      (move) => isAlternativeSafer(planner, move, false) && isArmyPresent(truth, move),
    ),
    ...Object.fromEntries(otherChecks),
  }
}
