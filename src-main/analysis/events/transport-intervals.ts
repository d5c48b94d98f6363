import { getDistance, type Frame, type Pixel } from '../grid/coordinates.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import type { Match } from '../model/match.ts'
import { hasTrait } from '../model/unit-types.ts'
import { findKeyIndex, getUnitPosition, isAliveAtFrame } from '../tracking/snapshot.ts'
import { COMPLETED, HIDDEN } from '../tracking/unit-tracks.ts'

/** The interval in which `unit` is inside `transport`, from `frame` until `endFrame`. Both units are track indexes. */
interface TransportInterval {
  readonly unit: number
  readonly transport: number
  readonly frame: Frame
  readonly endFrame: Frame
  /** Null if the unit dies inside or stays until the end. */
  readonly unloadPosition: Pixel | null
}

/** Allows for the interval between keyframes and for position error. */
const MAX_BOARDING_DISTANCE_PIXELS = 128
/** A worker that is hidden for less than this is inside a refinery. */
const MIN_WORKER_TRANSPORT_SECONDS = 6

/** Tracks record only that a unit is hidden, so it is assigned to its owner's nearest transport when it boards. */
export const getTransportIntervals = memoizeByObject(({ rules, tracks }: Match): readonly TransportInterval[] => {
  const { firstKey, keyFlags, keyFrame, keyType, keyX, keyY, owner } = tracks
  const isTransportKey = (key: number): boolean => hasTrait(rules.units[keyType[key]], 'transport')
  const isInside = (key: number): boolean => (keyFlags[key] & (COMPLETED | HIDDEN)) === (COMPLETED | HIDDEN)
  const transports = [...owner.keys()].filter((unit) => isTransportKey(firstKey[unit + 1] - 1))

  function findTransport(unit: number, frame: Frame, position: Pixel): number | undefined {
    let [nearest, nearestDistance] = [undefined as number | undefined, MAX_BOARDING_DISTANCE_PIXELS]
    for (const transport of transports) {
      if (owner[transport] !== owner[unit] || !isAliveAtFrame(tracks, transport, frame)) continue
      const distance = getDistance(getUnitPosition(tracks, transport, frame), position)
      if (distance < nearestDistance && isTransportKey(findKeyIndex(tracks, transport, frame)))
        [nearest, nearestDistance] = [transport, distance]
    }
    return nearest
  }

  const transportIntervals: TransportInterval[] = []
  for (let unit = 0; unit < tracks.count; unit++) {
    const endKey = firstKey[unit + 1]
    for (let key = firstKey[unit] + 1; key < endKey; key++) {
      if (!isInside(key) || keyFlags[key - 1] & HIDDEN) continue
      const [boardingKey, frame, type] = [key, keyFrame[key], rules.units[keyType[key]]]
      while (key < endKey && isInside(key)) key++
      const endFrame = key < endKey ? keyFrame[key] : tracks.death[unit]
      const minFrames = hasTrait(type, 'worker') ? MIN_WORKER_TRANSPORT_SECONDS * rules.framesPerSecond : 0
      if (endFrame - frame < minFrames || hasTrait(type, 'accessory') || hasTrait(type, 'flyer')) continue
      const transport = findTransport(unit, frame, [keyX[boardingKey], keyY[boardingKey]])
      if (transport !== undefined)
        transportIntervals.push({
          unit,
          transport,
          frame,
          endFrame,
          unloadPosition: key < endKey ? [keyX[key], keyY[key]] : null,
        })
    }
  }
  return transportIntervals
})
