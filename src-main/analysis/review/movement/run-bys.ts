import type { Match } from '../../model/match.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { getDistance, type Frame, type Pixel } from '../../grid/coordinates.ts'
import type { ThreatModel } from '../../threat/threat-model.ts'
import { canHit } from '../../threat/threat-source.ts'
import { isAliveAtFrame, getUnitPosition } from '../../tracking/snapshot.ts'
import { getArmyMoves, getPathPointFrame, type ArmyMove } from './army-moves.ts'
import { getNearestBaseDistances, BASE_RADIUS_PIXELS } from '../bases/base-ownership.ts'
import { createTimeProximityPredicate, selectMostImportant, type MomentCandidate } from '../moment.ts'
import { describeLocation } from '../locations.ts'
import { secondsToFrames } from '../samples.ts'
import { describeForce, getPlayerName, getUnitTypesAtFrame } from '../describe-units.ts'
import { createMessage } from '../../model/message.ts'

/** Measured from the town hall. */
const WORKER_AREA_RADIUS_PIXELS = 288
const MIN_UNIT_COUNT = 2

/** Finds those of `moves` in which a small ground force passes defenders without stopping and ends among enemy workers. */
export function findRunBys(
  match: Match,
  slot: number,
  threat: ThreatModel,
  moves = getArmyMoves(match, slot),
): MomentCandidate[] {
  const moments = moves.flatMap((move): MomentCandidate[] => {
    const type = match.rules.units[move.type]
    if (move.units.length < MIN_UNIT_COUNT || hasTrait(type, 'flyer') || move.supply > 24) return []
    const isInEnemyWorkerArea = (point: Pixel): boolean =>
      getNearestBaseDistances(match, slot, point, move.endFrame).enemy <= WORKER_AREA_RADIUS_PIXELS
    if (
      !isInEnemyWorkerArea(move.to) ||
      getNearestBaseDistances(match, slot, move.from, move.startFrame).enemy <= BASE_RADIUS_PIXELS
    )
      return []
    const defenders = findBypassedDefenders(match, move, threat)
    if (!defenders) return []
    // Outside a main, require a bypassed building: avoiding an army to reach an expansion is an ordinary attack.
    const endsInMain = match.players.some(({ start }) => start && getDistance(start, move.to) <= BASE_RADIUS_PIXELS)
    if (!endsInMain && !defenders.types.some((id) => hasTrait(match.rules.units[id], 'building'))) return []
    const survivingUnits = move.units.filter((unit) => isAliveAtFrame(match.tracks, unit, defenders.frame))
    if (survivingUnits.length < MIN_UNIT_COUNT) return []
    const force = describeForce(match, getUnitTypesAtFrame(match, survivingUnits, defenders.frame))
    const target = describeLocation(match, move.to, move.endFrame, slot).name
    return [
      {
        frame: Math.max(move.startFrame, defenders.frame - secondsToFrames(match, 4)),
        endFrame: move.endFrame + secondsToFrames(match, 5),
        kind: 'run-by',
        player: slot,
        position: move.to,
        message: createMessage('moment.runBy', {
          player: getPlayerName(match, slot),
          force,
          defenders: describeForce(match, defenders.types),
          target,
        }),
        importance: Math.min(0.7, 0.5 + move.supply / 80),
      },
    ]
  })
  return selectMostImportant(moments, 3, createTimeProximityPredicate(match))
}

/**
 * Returns the frame and types of the defenders at the highest-damage path point inside an enemy base. Counts only
 * defenders that survive the move and end far from its destination.
 */
function findBypassedDefenders(
  match: Match,
  move: ArmyMove,
  threat: ThreatModel,
): { frame: Frame; types: number[] } | null {
  const { rules, tracks } = match
  let peakDefenders: { frame: Frame; types: number[] } | null = null
  let maxDamagePerSecond = 0
  move.path.forEach((point, index) => {
    const frame = getPathPointFrame(move, index)
    if (getNearestBaseDistances(match, move.player, point, frame).enemy > BASE_RADIUS_PIXELS) return
    const bypassedSources = threat
      .getSources({ frame, player: move.player, layer: 'ground', unit: move.type })
      .filter((source) => {
        const { unit, type } = source
        if (unit === null || hasTrait(rules.units[type], 'worker') || !canHit(source, point)) return false
        return (
          isAliveAtFrame(tracks, unit, move.endFrame) &&
          getDistance(getUnitPosition(tracks, unit, move.endFrame), move.to) > 384
        )
      })
    const damagePerSecond = bypassedSources.reduce((sum, source) => sum + source.damagePerSecond, 0)
    if (
      damagePerSecond <= maxDamagePerSecond ||
      !bypassedSources.some((source) => bypassedSources.length > 1 || hasTrait(rules.units[source.type], 'building'))
    )
      return
    maxDamagePerSecond = damagePerSecond
    peakDefenders = { frame, types: bypassedSources.map((source) => source.type) }
  })
  return peakDefenders
}
