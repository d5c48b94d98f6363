import type { Match } from '../../model/match.ts'
import { canPlanRoutes } from '../../model/placeholder-map.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { getDistance, type Frame } from '../../grid/coordinates.ts'
import { findNearestSegment } from '../../grid/nearest-segment.ts'
import type { RoutePlanner } from '../../routes/route-planner.ts'
import type { RouteEnemy, RouteMeasures } from '../../routes/route.ts'
import type { ThreatModel } from '../../threat/threat-model.ts'
import type { Viewpoint } from '../../model/threat-query.ts'
import { getSignificantFights } from '../fights/fight-moments.ts'
import { FIGHT_RADIUS_PIXELS } from '../fights/fights.ts'
import { getLosses, hasRecordedDeaths, sumLossValues } from '../fights/losses.ts'
import { createTimeProximityPredicate, selectMostImportant, type CostlyMove, type MomentCandidate } from '../moment.ts'
import { getArmyMoves, type ArmyMove } from './army-moves.ts'
import { findRunBys } from './run-bys.ts'
import { findThreatCrossings, type ThreatCrossing } from './threat-crossings.ts'
import { describeLocation } from '../locations.ts'
import { secondsToFrames } from '../samples.ts'
import { describeForce, getPlayerName } from '../describe-units.ts'
import { getUnitValue, sumUnitValues } from '../../model/unit-value.ts'
import { createMessage, joinSentences, type Message } from '../../model/message.ts'

/**
 * The number of threat crossings that are replanned per game (the most damaging, divided equally among the players),
 * and the number reported per player.
 */
const MAX_REPLANNED_CROSSINGS = 24
const MAX_REPORTED_PER_PLAYER = 3
/**
 * The alternative route must save this many hit points, this fraction of the exposure, and this value in minerals plus
 * gas.
 */
const MIN_SAVED_HIT_POINTS = 60
const MIN_SAVED_FRACTION = 0.5
const MIN_SAVED_VALUE = 75
/**
 * The alternative may take `MAX_DELAY_SECONDS` longer. If it takes under `MIN_DURATION_RATIO` of the actual time, the
 * army made a detour to engage the enemy.
 */
const MAX_DELAY_SECONDS = 15
const MIN_DURATION_RATIO = 0.8
/**
 * Minimum distance from the alternative to the point of peak threat. A route that only passes narrowly between the
 * enemies is not useful advice.
 */
const MIN_PEAK_DISTANCE_PIXELS = 96
/** In minerals plus gas. */
const INCIDENTAL_KILL_VALUE = 100
const MAX_KILLED_VALUE = 600
/** The time before first contact at which the player can still change the route. */
const REACTION_SECONDS = 4
/** Both routes are evaluated against the enemy positions at one frame, which is what the moment shows. */
const FROZEN = { frozen: true }

/** Finds army moves through enemy fire for which the planner has a much safer route between the same endpoints. */
export function findCostlyMoves(
  match: Match,
  slot: number,
  threat: ThreatModel,
  planner: RoutePlanner,
): MomentCandidate[] {
  const moves = getArmyMoves(match, slot)
  const moments = selectUnintendedCrossings(
    match,
    threat,
    findThreatCrossings(match, slot, threat, moves),
    moves,
  ).flatMap((crossing) => findSaferRoute(match, crossing, planner) ?? [])
  return selectMostImportant(moments, MAX_REPORTED_PER_PLAYER, createTimeProximityPredicate(match))
}

/** Returns the most damaging of one player's `crossings`, among their `moves`, in which the army was only passing through. */
export const selectUnintendedCrossings = (
  match: Match,
  threat: ThreatModel,
  crossings: readonly ThreatCrossing[],
  moves: readonly ArmyMove[],
): ThreatCrossing[] =>
  crossings
    .filter((crossing) => !isIntentionalFight(match, crossing))
    .sort((a, b) => convertDamageToValue(match, b, b.peak.danger) - convertDamageToValue(match, a, a.peak.danger))
    .slice(0, MAX_REPLANNED_CROSSINGS / match.players.filter(({ observer }) => !observer).length)
    .filter((crossing) => !isDuringFight(match, crossing) && !isPartOfRunBy(match, threat, crossing, moves))

/** Returns the last frame at which the player can still change the route. */
export const getDecisionFrame = (match: Match, { frame, contactFrame }: ThreatCrossing): Frame =>
  Math.max(frame, contactFrame - secondsToFrames(match, REACTION_SECONDS))

function isPartOfRunBy(
  match: Match,
  threat: ThreatModel,
  crossing: ThreatCrossing,
  allMoves: readonly ArmyMove[],
): boolean {
  const { move, endFrame } = crossing
  const frame = getDecisionFrame(match, crossing)
  const moves = allMoves.filter((other) => other.startFrame <= endFrame && frame <= other.endFrame)
  return findRunBys(match, move.player, threat, moves).some((runBy) => runBy.frame <= endFrame)
}

/** Whether the army maneuvers in a fight that is in progress. The start of an estimated fight is too unreliable. */
function isDuringFight(match: Match, crossing: ThreatCrossing): boolean {
  const frame = getDecisionFrame(match, crossing)
  return (
    hasRecordedDeaths(match) &&
    getSignificantFights(match).some(
      (fight) =>
        frame > fight.frame &&
        frame <= fight.endFrame &&
        getDistance(crossing.peak.position, fight.position) <= FIGHT_RADIUS_PIXELS,
    )
  )
}

/**
 * Converts `hitPoints` of damage to minerals plus gas, using the move's main unit type. Capped at the value of the
 * force.
 */
function convertDamageToValue(match: Match, { move, unitTypes }: ThreatCrossing, hitPoints: number): number {
  const type = match.rules.units[move.type]
  return Math.min(sumUnitValues(match, unitTypes), (hitPoints / (type.hp + type.shields)) * getUnitValue(match, type))
}

/**
 * Returns the value that the army lost and the value that it killed near the peak threat, from first contact to the end
 * of the crossing.
 */
function computeTrade(
  match: Match,
  { move, peak, contactFrame, endFrame }: ThreatCrossing,
): { lostValue: number; killedValue: number } {
  const nearbyLosses = getLosses(match).filter(
    ({ frame, position }) => frame >= contactFrame && frame <= endFrame && getDistance(position, peak.position) <= 480,
  )
  const lostValue = sumLossValues(nearbyLosses.filter(({ owner }) => owner === move.player))
  return { lostValue, killedValue: sumLossValues(nearbyLosses) - lostValue }
}

/**
 * An army that kills more value than it loses is harassing; one that kills more than `MAX_KILLED_VALUE` is fighting.
 */
function isIntentionalFight(match: Match, crossing: ThreatCrossing): boolean {
  const { lostValue, killedValue } = computeTrade(match, crossing)
  return killedValue > Math.min(Math.max(lostValue, INCIDENTAL_KILL_VALUE), MAX_KILLED_VALUE)
}

/**
 * Requires a loss, or at least half of the exposure from stationary enemies. Two moving armies that pass without losses
 * are not instructive, and in estimated tracks the encounter is often spurious.
 */
function isInstructive(match: Match, crossing: ThreatCrossing, { enemies, exposure }: RouteMeasures): boolean {
  const isStationary = ({ type }: RouteEnemy): boolean => {
    const stats = match.rules.units[type]
    return (
      stats.speed === 0 ||
      hasTrait(stats, 'building') ||
      hasTrait(stats, 'mine') ||
      hasTrait(stats, 'attacksOnlyBurrowed')
    )
  }
  const stationaryDamage = enemies.filter(isStationary).reduce((sum, { damage }) => sum + damage, 0)
  return stationaryDamage >= exposure / 2 || computeTrade(match, crossing).lostValue > 0
}

/** Returns the costly move of `crossing`, or null unless it took `minExposure` hit points and another route was much safer. */
export function findSaferRoute(
  match: Match,
  crossing: ThreatCrossing,
  planner: RoutePlanner,
  minExposure = 0,
): MomentCandidate | null {
  const { move, path, peak } = crossing
  const { type: unit, player } = move
  if (!canPlanRoutes(match.terrain.map, match.rules.units[unit])) return null
  const viewpoint: Viewpoint = { frame: peak.frame, player }
  const actual = planner.measurePolyline(path, unit, viewpoint, FROZEN)
  // No alternative is known to be safer while some enemies are unknown.
  if (
    actual.gaps.length > 0 ||
    actual.exposure < minExposure ||
    convertDamageToValue(match, crossing, actual.exposure) < MIN_SAVED_VALUE ||
    !isInstructive(match, crossing, actual)
  )
    return null
  const alternative = planner.planRoute({ from: path[0], to: path[path.length - 1], unit, viewpoint, ...FROZEN })
  const savedHitPoints = actual.exposure - alternative.exposure
  const savedValue = convertDamageToValue(match, crossing, savedHitPoints)
  if (
    alternative.status !== 'complete' ||
    savedHitPoints < Math.max(MIN_SAVED_HIT_POINTS, MIN_SAVED_FRACTION * actual.exposure) ||
    savedValue < MIN_SAVED_VALUE
  )
    return null
  if (
    alternative.frames < MIN_DURATION_RATIO * actual.frames ||
    alternative.frames > actual.frames + secondsToFrames(match, MAX_DELAY_SECONDS)
  )
    return null
  if (findNearestSegment(alternative.waypoints, peak.position).distance < MIN_PEAK_DISTANCE_PIXELS) return null

  // Discard threats that moved in to intercept the army: they would have intercepted the alternative too.
  const reactionViewpoint = {
    frame: Math.max(0, crossing.contactFrame - secondsToFrames(match, REACTION_SECONDS)),
    player,
  }
  const computeSavedHitPoints = (view: Viewpoint, options = FROZEN): number =>
    planner.measurePolyline(path, unit, view, options).exposure -
    planner.measurePolyline(alternative.waypoints, unit, view, options).exposure
  const savedHitPointsAtReaction = computeSavedHitPoints(reactionViewpoint)
  if (savedHitPointsAtReaction < savedHitPoints / 4) return null

  // Frozen enemies overstate the fire of those that only pass by, or that are probably elsewhere.
  const framesToPeak = actual.waypointFrames[path.indexOf(peak.position)] - peak.frame
  const departure = { frame: Math.max(0, peak.frame - framesToPeak), player }
  if (computeSavedHitPoints(departure, { frozen: false }) < MIN_SAVED_HIT_POINTS) return null

  // The text must agree with the known view at the listed frame, which is where the window goes.
  const listedViewpoint = { frame: getDecisionFrame(match, crossing), player }
  const knownSavedHitPoints = computeSavedHitPoints({ ...listedViewpoint, view: 'known', memoryHalfLife: 60 })
  const costlyMove: CostlyMove = {
    unit,
    threatFrame: peak.frame,
    went: { waypoints: path, frames: actual.frames, exposure: actual.exposure },
    suggested: { waypoints: alternative.waypoints, frames: alternative.frames, exposure: alternative.exposure },
    couldHaveKnown: knownSavedHitPoints > 0 && knownSavedHitPoints >= computeSavedHitPoints(listedViewpoint) / 2,
  }
  return {
    frame: listedViewpoint.frame,
    endFrame: crossing.endFrame,
    kind: 'costly-move',
    player,
    position: peak.position,
    message: describeCostlyMove(match, crossing, actual.enemies, costlyMove),
    importance: 0.4 + (0.6 * savedValue) / (savedValue + (costlyMove.couldHaveKnown ? 300 : 600)),
    costlyMove,
  }
}

/** Says who passes which `enemies`, and where. */
export function describeCrossing(
  match: Match,
  { move, peak, unitTypes }: ThreatCrossing,
  enemies: readonly RouteEnemy[],
): Message {
  const enemyTypes = enemies.map(({ type }) => type)
  const isFlyer = (type: number): boolean => hasTrait(match.rules.units[type], 'flyer')
  const isOverflight =
    isFlyer(move.type) && 2 * sumUnitValues(match, enemyTypes.filter(isFlyer)) < sumUnitValues(match, enemyTypes)
  return createMessage('moment.costlyMove', {
    player: getPlayerName(match, move.player),
    manner: isOverflight ? 'flyOver' : isFlyer(move.type) ? 'flyPast' : 'movePast',
    force: describeForce(match, unitTypes),
    enemies: describeForce(match, enemyTypes),
    location: describeLocation(match, peak.position, peak.frame, move.player).phrase,
  })
}

function describeCostlyMove(
  match: Match,
  crossing: ThreatCrossing,
  enemies: readonly RouteEnemy[],
  { went, suggested, couldHaveKnown }: CostlyMove,
): Message {
  const player = getPlayerName(match, crossing.move.player)
  const delaySeconds = Math.round((suggested.frames - went.frames) / match.rules.framesPerSecond)
  const savedHitPoints = Math.round((went.exposure - suggested.exposure) / 10) * 10
  return joinSentences(
    describeCrossing(match, crossing, enemies),
    createMessage('moment.detourCost', { delaySeconds: Math.max(0, delaySeconds), savedHitPoints }),
    createMessage(couldHaveKnown ? 'moment.dangerSeen' : 'moment.dangerUnseen', { player }),
  )
}
