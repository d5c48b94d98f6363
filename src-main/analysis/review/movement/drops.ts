import type { Match } from '../../model/match.ts'
import { findUnitType, hasTrait, isArmy } from '../../model/unit-types.ts'
import { getDistance, type Frame, type Pixel } from '../../grid/coordinates.ts'
import { isActive } from '../../combat/damage.ts'
import { findKeyIndex, isAliveAtFrame, getUnitPosition } from '../../tracking/snapshot.ts'
import { compareByFrame } from '../../tracking/timeline.ts'
import { COMPLETED, HIDDEN } from '../../tracking/unit-tracks.ts'
import { getNearestBaseDistances, BASE_RADIUS_PIXELS } from '../bases/base-ownership.ts'
import { selectMostImportant, type MomentCandidate } from '../moment.ts'
import { describeLocation } from '../locations.ts'
import { secondsToFrames } from '../samples.ts'
import { describeForce, getPlayerName } from '../describe-units.ts'
import { sumUnitValues } from '../../model/unit-value.ts'
import { createMessage } from '../../model/message.ts'
import { describeUnit } from '../../model/message-params.ts'

/**
 * Maximum distance from a transport to a unit that it has just unloaded, with a margin for the interval between
 * keyframes.
 */
const MAX_UNLOAD_DISTANCE_PIXELS = 256
/** In minerals plus gas. */
const MIN_DROP_VALUE = 150
/** A recall's units are compared this long before and after its order, which covers its delay and a state file's interval. */
const RECALL_MARGIN_SECONDS = { before: 2, after: 4 }
/** The largest speed upgrade. */
const MAX_SPEED_FACTOR = 1.7
/** Larger than the error of an estimated position. */
const MIN_JUMP_PIXELS = 384

interface UnloadEvent {
  readonly frame: Frame
  readonly position: Pixel
  readonly unit: number
  readonly type: number
}

function isInEnemyBase(match: Match, slot: number, position: Pixel, frame: Frame): boolean {
  const { own, enemy } = getNearestBaseDistances(match, slot, position, frame)
  return enemy <= BASE_RADIUS_PIXELS && enemy < own
}

/** Finds ground army units that stop being hidden next to one of the player's transports, inside an enemy base. */
function findUnloadEvents(match: Match, slot: number): UnloadEvent[] {
  const { rules, tracks } = match
  const ownUnits = [...tracks.owner.keys()].filter((unit) => tracks.owner[unit] === slot)
  const transports = ownUnits.filter((unit) =>
    hasTrait(rules.units[tracks.keyType[tracks.firstKey[unit + 1] - 1]], 'transport'),
  )
  const { firstKey, keyFlags } = tracks
  const unloadEvents: UnloadEvent[] = []
  for (const unit of transports.length > 0 ? ownUnits : []) {
    for (let key = firstKey[unit] + 1; key < firstKey[unit + 1]; key++) {
      const wasCarried = (keyFlags[key - 1] & (COMPLETED | HIDDEN)) === (COMPLETED | HIDDEN)
      if (!wasCarried || !isActive(keyFlags[key])) continue
      const type = tracks.keyType[key]
      if (!isArmy(rules.units[type]) || hasTrait(rules.units[type], 'flyer')) continue
      const frame = tracks.keyFrame[key]
      const position: Pixel = [tracks.keyX[key], tracks.keyY[key]]
      const isTransportNearby = (transport: number): boolean =>
        isAliveAtFrame(tracks, transport, frame - secondsToFrames(match, 2)) &&
        getDistance(getUnitPosition(tracks, transport, frame), position) <= MAX_UNLOAD_DISTANCE_PIXELS
      if (isInEnemyBase(match, slot, position, frame) && transports.some(isTransportNearby))
        unloadEvents.push({ frame, position, unit, type })
    }
  }
  return unloadEvents.sort(compareByFrame)
}

/** Finds the army units that arrive in an enemy base at one of the player's recalls, from farther than they can walk. */
function findRecallEvents(match: Match, slot: number): UnloadEvent[] {
  const { rules, tracks, casts = [] } = match
  return casts.flatMap(({ spell, owner, frame }) => {
    if (spell.id !== 'recall' || owner !== slot) return []
    const startFrame = frame - secondsToFrames(match, RECALL_MARGIN_SECONDS.before)
    const endFrame = frame + secondsToFrames(match, RECALL_MARGIN_SECONDS.after)
    return [...tracks.owner.keys()].flatMap((unit) => {
      if (tracks.owner[unit] !== slot || !isAliveAtFrame(tracks, unit, startFrame)) return []
      const key = findKeyIndex(tracks, unit, startFrame)
      const type = rules.units[tracks.keyType[key]]
      if (!isArmy(type) || !isActive(tracks.keyFlags[key])) return []
      const position = getUnitPosition(tracks, unit, endFrame)
      const maxWalkPixels = MAX_SPEED_FACTOR * type.speed * (endFrame - startFrame)
      const hasJumped =
        getDistance(getUnitPosition(tracks, unit, startFrame), position) > maxWalkPixels + MIN_JUMP_PIXELS
      return hasJumped && isInEnemyBase(match, slot, position, frame) ? { frame, position, unit, type: type.id } : []
    })
  })
}

/** Finds the player's tunnel exits in an enemy base. No replay records which units come through one. */
function findTunnelDrops(match: Match, slot: number): MomentCandidate[] {
  const { rules, tracks } = match
  const type = findUnitType(rules, rules.combat.tunnelExitTypeName)
  return [...tracks.owner.keys()].flatMap((unit) => {
    const key = tracks.firstKey[unit + 1] - 1
    if (tracks.owner[unit] !== slot || tracks.keyType[key] !== type.id) return []
    const frame = tracks.keyFrame[tracks.keyType.indexOf(type.id, tracks.firstKey[unit])]
    const position: Pixel = [tracks.keyX[key], tracks.keyY[key]]
    if (!isInEnemyBase(match, slot, position, frame)) return []
    const message = createMessage('moment.tunnel', {
      player: getPlayerName(match, slot),
      unit: describeUnit(type),
      location: describeLocation(match, position, frame, slot).phrase,
    })
    const endFrame = Math.min(tracks.death[unit], frame + type.buildFrames + secondsToFrames(match, 10))
    return { frame, endFrame, kind: 'drop', player: slot, position, message, importance: 0.55 }
  })
}

/** Groups `unloadEvents`, which are sorted by frame, by time and position. */
function groupIntoDrops(
  match: Match,
  slot: number,
  unloadEvents: readonly UnloadEvent[],
  code: 'moment.drop' | 'moment.recall',
): MomentCandidate[] {
  const drops: UnloadEvent[][] = []
  for (const unloadEvent of unloadEvents) {
    const drop = drops.find(
      (group) =>
        unloadEvent.frame - group[group.length - 1].frame <= secondsToFrames(match, 30) &&
        getDistance(unloadEvent.position, group[0].position) <= 2 * BASE_RADIUS_PIXELS,
    )
    if (drop) drop.push(unloadEvent)
    else drops.push([unloadEvent])
  }
  return drops.flatMap((events): MomentCandidate[] => {
    const [{ frame, position }] = events
    const types = [...new Map(events.map(({ unit, type }) => [unit, type])).values()]
    const { preposition, phrase } = describeLocation(match, position, frame, slot)
    if (preposition === 'outside' || sumUnitValues(match, types) < MIN_DROP_VALUE) return []
    const supply = types.reduce((sum, type) => sum + match.rules.units[type].supply, 0)
    return [
      {
        frame: Math.max(0, frame - secondsToFrames(match, 3)),
        endFrame: events[events.length - 1].frame + secondsToFrames(match, 10),
        kind: 'drop',
        player: slot,
        position,
        message: createMessage(code, {
          player: getPlayerName(match, slot),
          force: describeForce(match, types),
          location: phrase,
        }),
        importance: Math.min(0.75, 0.5 + supply / 80),
      },
    ]
  })
}

export const findTransportDrops = (match: Match, slot: number): MomentCandidate[] =>
  groupIntoDrops(match, slot, findUnloadEvents(match, slot), 'moment.drop')

/** Returns the six most important arrivals of a player's units in an enemy base by transport, recall or tunnel. */
export function findDrops(match: Match, slot: number): MomentCandidate[] {
  const moments = [
    ...findTransportDrops(match, slot),
    ...groupIntoDrops(match, slot, findRecallEvents(match, slot), 'moment.recall'),
    ...findTunnelDrops(match, slot),
  ]
  return selectMostImportant(moments, 6)
}
