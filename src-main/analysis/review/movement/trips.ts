import type { Match } from '../../model/match.ts'
import { hasTrait, isArmy } from '../../model/unit-types.ts'
import { getDistance, type Frame, type Pixel } from '../../grid/coordinates.ts'
import { isActive } from '../../combat/damage.ts'
import { interpolateCoordinate } from '../../tracking/snapshot.ts'
import { FLYING } from '../../tracking/unit-tracks.ts'
import { secondsToFrames, SAMPLE_INTERVAL_SECONDS } from '../samples.ts'

/** One unit's movement between two long stops or reversals. */
export interface Trip {
  readonly unit: number
  readonly type: number
  readonly isFlying: boolean
  /** The index of the first sample, and the unit's position at that sample and each later one. */
  readonly startSample: number
  readonly path: readonly Pixel[]
  /** Straight-line distance from the first to the last point of `path`, in pixels. */
  readonly displacement: number
}

/**
 * A unit that moves less than `MIN_STEP_PIXELS` between samples is paused. A pause longer than `MAX_PAUSE_SAMPLES` ends
 * the trip.
 */
const MIN_STEP_PIXELS = 48
const MAX_PAUSE_SAMPLES = 2
const MIN_TRIP_PIXELS = 384
/** A unit has reversed when its displacement falls below this fraction of its maximum. */
const REVERSAL_FRACTION = 0.7

/** Returns the trips of a player's army units and transports until `endFrame`, sorted by `startSample`. */
export function findTrips(match: Match, slot: number, endFrame: Frame): Trip[] {
  const { rules, tracks } = match
  const stepFrames = secondsToFrames(match, SAMPLE_INTERVAL_SECONDS)
  const isTrackedByType = rules.units.map(
    (type) => !hasTrait(type, 'accessory') && (isArmy(type) || hasTrait(type, 'transport')),
  )
  const trips: Trip[] = []
  for (let unit = 0; unit < tracks.count; unit++) {
    const lastKey = tracks.firstKey[unit + 1] - 1
    let key = tracks.firstKey[unit]
    if (tracks.owner[unit] !== slot || tracks.keyFrame[key] > endFrame) continue
    if (!tracks.keyType.subarray(key, lastKey + 1).some((type) => isTrackedByType[type])) continue

    let path: Pixel[] = []
    let keys: number[] = []
    let sample = Math.ceil(tracks.keyFrame[key] / stepFrames)
    const flushPath = (): void => {
      for (const [startIndex, endIndex] of splitIntoSegments(path)) {
        // Take the type from keyframes with speed > 0: a tank may siege during a trip, and no route exists for a sieged
        // tank.
        const mobileKeys = keys
          .slice(startIndex, endIndex + 1)
          .filter((key) => rules.units[tracks.keyType[key]].speed > 0)
        if (mobileKeys.length === 0) continue
        const medianKey = mobileKeys[(mobileKeys.length - 1) >> 1]
        trips.push({
          unit,
          type: tracks.keyType[medianKey],
          isFlying: (tracks.keyFlags[medianKey] & FLYING) !== 0,
          startSample: sample - path.length + startIndex,
          path: path.slice(startIndex, endIndex + 1),
          displacement: getDistance(path[startIndex], path[endIndex]),
        })
      }
      path = []
      keys = []
    }
    for (; sample * stepFrames < tracks.death[unit] && sample * stepFrames <= endFrame; sample++) {
      const frame = sample * stepFrames
      while (key < lastKey && tracks.keyFrame[key + 1] <= frame) key++
      if (isTrackedByType[tracks.keyType[key]] && isActive(tracks.keyFlags[key])) {
        path.push([
          interpolateCoordinate(tracks, tracks.keyX, unit, key, frame),
          interpolateCoordinate(tracks, tracks.keyY, unit, key, frame),
        ])
        keys.push(key)
      } else if (path.length > 0) flushPath()
    }
    flushPath()
  }
  return trips.sort((a, b) => a.startSample - b.startSample)
}

/**
 * Splits `path` at long pauses and reversals. Returns the inclusive index ranges with a displacement of at least
 * `MIN_TRIP_PIXELS`.
 */
function splitIntoSegments(path: readonly Pixel[]): [startIndex: number, endIndex: number][] {
  const segments: [number, number][] = []
  for (let startIndex = 0; startIndex + 1 < path.length;) {
    let endIndex = startIndex
    let farthestIndex = startIndex
    let maxDisplacement = 0
    for (
      let index = startIndex + 1;
      index < path.length && index - endIndex <= (endIndex === startIndex ? 1 : MAX_PAUSE_SAMPLES + 1);
      index++
    ) {
      if (getDistance(path[index - 1], path[index]) < MIN_STEP_PIXELS) continue
      const displacement = getDistance(path[startIndex], path[index])
      if (displacement < REVERSAL_FRACTION * maxDisplacement) {
        endIndex = farthestIndex
        break
      }
      endIndex = index
      if (displacement > maxDisplacement) [farthestIndex, maxDisplacement] = [index, displacement]
    }
    if (getDistance(path[startIndex], path[endIndex]) >= MIN_TRIP_PIXELS) segments.push([startIndex, endIndex])
    startIndex = Math.max(endIndex, startIndex + 1)
  }
  return segments
}
