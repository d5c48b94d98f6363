import type { Frame, Pixel } from '../grid/coordinates.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import type { UnitType } from '../model/rules.ts'
import type { UnitTracks } from './unit-tracks.ts'

/** The units that exist at one frame, with one column per field. */
export interface Snapshot {
  readonly source: UnitTracks['source']
  readonly frame: Frame
  readonly count: number
  /** Each row's unit index in `UnitTracks`, which identifies the unit for the whole game. */
  readonly unit: Uint32Array
  readonly owner: Uint8Array
  readonly type: Uint16Array
  readonly x: Uint16Array
  readonly y: Uint16Array
  /** The radius in pixels that contains the true position with probability 0.8. 0 if the position is exact. */
  readonly radius: Uint16Array
  readonly flags: Uint8Array
  /** `health`, `shields` and `confidence` range from 0 to 255. */
  readonly health: Uint8Array
  readonly shields: Uint8Array
  readonly confidence: Uint8Array
}

export const isAliveAtFrame = (tracks: UnitTracks, unit: number, frame: Frame): boolean =>
  frame < tracks.death[unit] && frame >= tracks.keyFrame[tracks.firstKey[unit]]

/** Returns the index of the last key of `unit` at or before `frame`, or of its first key if there is none. */
export function findKeyIndex({ firstKey, keyFrame }: UnitTracks, unit: number, frame: Frame): number {
  let low = firstKey[unit]
  let high = firstKey[unit + 1] - 1
  while (low < high) {
    const middle = (low + high + 1) >>> 1
    if (keyFrame[middle] <= frame) low = middle
    else high = middle - 1
  }
  return low
}

/**
 * Interpolates one coordinate of `unit` at `frame`. `axis` is `tracks.keyX`, `tracks.keyY` or `tracks.keyRadius`, and
 * `key` is from `findKeyIndex`.
 */
export function interpolateCoordinate(
  tracks: UnitTracks,
  axis: Uint16Array,
  unit: number,
  key: number,
  frame: Frame,
): number {
  const { firstKey, keyFrame } = tracks
  if (key + 1 === firstKey[unit + 1] || frame <= keyFrame[key]) return axis[key]
  const fraction = (frame - keyFrame[key]) / (keyFrame[key + 1] - keyFrame[key])
  return Math.round(axis[key] + (axis[key + 1] - axis[key]) * fraction)
}

export function getUnitPosition(tracks: UnitTracks, unit: number, frame: Frame): Pixel {
  const key = findKeyIndex(tracks, unit, frame)
  return [
    interpolateCoordinate(tracks, tracks.keyX, unit, key, frame),
    interpolateCoordinate(tracks, tracks.keyY, unit, key, frame),
  ]
}

/** For each unit, the key that the last snapshot used. Snapshots are mostly taken in order, a few keys apart. */
const getKeyHints = memoizeByObject(({ firstKey }: UnitTracks) => firstKey.slice())
const MAX_HINT_DISTANCE_KEYS = 8

/** As `findKeyIndex`, but scans forward from the key `hint` if the result is just after it. */
function findKeyIndexNear(tracks: UnitTracks, unit: number, frame: Frame, hint: number): number {
  const { firstKey, keyFrame } = tracks
  const lastKey = firstKey[unit + 1] - 1
  if (keyFrame[hint] <= frame)
    for (let key = hint; key < hint + MAX_HINT_DISTANCE_KEYS; key++)
      if (key === lastKey || keyFrame[key + 1] > frame) return key
  return findKeyIndex(tracks, unit, frame)
}

export function createSnapshot(tracks: UnitTracks, frame: Frame): Snapshot {
  const { firstKey, keyFrame, keyX, keyY, keyRadius } = tracks
  const aliveUnits: number[] = []
  for (let unit = 0; unit < tracks.count; unit++) if (isAliveAtFrame(tracks, unit, frame)) aliveUnits.push(unit)
  const count = aliveUnits.length
  // One buffer is much cheaper to allocate and to collect than ten.
  const buffer = new ArrayBuffer(17 * count)
  const [type, x, y, radius] = [4, 6, 8, 10].map((offset) => new Uint16Array(buffer, offset * count, count))
  const [owner, flags, health, shields, confidence] = [12, 13, 14, 15, 16].map(
    (offset) => new Uint8Array(buffer, offset * count, count),
  )
  const units = new Uint32Array(buffer, 0, count)
  const keyHints = getKeyHints(tracks)
  for (let row = 0; row < count; row++) {
    const unit = (units[row] = aliveUnits[row])
    const key = (keyHints[unit] = findKeyIndexNear(tracks, unit, frame, keyHints[unit]))
    owner[row] = tracks.owner[unit]
    type[row] = tracks.keyType[key]
    const nextKey = key + 1 === firstKey[unit + 1] ? key : key + 1
    const fraction = nextKey === key ? 0 : (frame - keyFrame[key]) / (keyFrame[nextKey] - keyFrame[key])
    // Storing truncates, so adding 0.5 rounds.
    x[row] = keyX[key] + (keyX[nextKey] - keyX[key]) * fraction + 0.5
    y[row] = keyY[key] + (keyY[nextKey] - keyY[key]) * fraction + 0.5
    radius[row] = keyRadius[key] + (keyRadius[nextKey] - keyRadius[key]) * fraction + 0.5
    flags[row] = tracks.keyFlags[key]
    health[row] = tracks.keyHealth[key]
    shields[row] = tracks.keyShields[key]
    confidence[row] = tracks.keyConfidence[key]
  }
  return {
    source: tracks.source,
    frame,
    count,
    unit: units,
    owner,
    type,
    x,
    y,
    radius,
    flags,
    health,
    shields,
    confidence,
  }
}

/** Returns the hit points and shields of `row`, whose type is `type`. A unit that exists has at least 1 hit point. */
export function getHitPointsAndShields(
  { health, shields }: Snapshot,
  row: number,
  type: Pick<UnitType, 'hp' | 'shields'>,
): [hp: number, shields: number] {
  const total = Math.max(1, Math.round(((type.hp + type.shields) * health[row]) / 255))
  const shieldPoints = Math.min(Math.round((type.shields * shields[row]) / 255), total - 1)
  return [Math.min(type.hp, total - shieldPoints), shieldPoints]
}
