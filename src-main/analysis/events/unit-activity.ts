import type { Frame } from '../grid/coordinates.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import type { Match } from '../model/match.ts'
import { hasTrait } from '../model/unit-types.ts'
import { listPassengerRows } from '../threat/bunker-load.ts'
import { UpgradedStatsCache } from '../combat/upgraded-stats-cache.ts'
import { findKeyIndex, type Snapshot } from '../tracking/snapshot.ts'
import { COMPLETED, FLYING, type UnitTracks } from '../tracking/unit-tracks.ts'
import { findAttackTargets, NO_TARGET } from './attack-targets.ts'
import { getTransportIntervals } from './transport-intervals.ts'

/** What the units of a `Snapshot` are doing, by row. All of it is estimated, even from exact tracks. */
export interface UnitActivity {
  /** In radians, clockwise from east. */
  readonly facing: Float32Array
  /** The completed fraction of construction, scaled to 0-255. */
  readonly progress: Uint8Array
  /** The number of passengers in a transport or bunker. */
  readonly load: Uint8Array
  /** The row that the unit attacks, or `NO_TARGET`. */
  readonly target: Int32Array
}

/** A shorter displacement is position noise, and does not turn a unit. */
const MIN_TURN_DISTANCE_PIXELS = 12
const MAX_FACING_LOOKBACK_KEYS = 16
/** A ground unit that moves faster than this fraction of its top speed is not attacking. */
const MAX_ATTACK_SPEED_FRACTION = 0.6
const SOUTH_RADIANS = Math.PI / 2

const getStatsCache = memoizeByObject((match: Match) => new UpgradedStatsCache(match))

/** Returns the direction of the current or else the latest movement of `unit`, whose current key is `key`. */
function computeFacing({ firstKey, keyX, keyY }: UnitTracks, unit: number, key: number): number {
  const toKey = Math.min(key + 1, firstKey[unit + 1] - 1)
  for (let fromKey = toKey - 1; fromKey >= Math.max(firstKey[unit], toKey - MAX_FACING_LOOKBACK_KEYS); fromKey--) {
    const dx = keyX[toKey] - keyX[fromKey]
    const dy = keyY[toKey] - keyY[fromKey]
    if (dx * dx + dy * dy >= MIN_TURN_DISTANCE_PIXELS ** 2) return Math.atan2(dy, dx)
  }
  return SOUTH_RADIANS
}

/** Returns the speed of `unit` from `key` to its next key, in pixels per frame. */
const computeSpeed = ({ firstKey, keyFrame, keyX, keyY }: UnitTracks, unit: number, key: number): number =>
  key + 1 < firstKey[unit + 1]
    ? Math.hypot(keyX[key + 1] - keyX[key], keyY[key + 1] - keyY[key]) / (keyFrame[key + 1] - keyFrame[key])
    : 0

/** Returns the progress of the incomplete `unit`, by its completion in the tracks or else by its build time. */
function computeProgress({ rules, tracks }: Match, unit: number, key: number, frame: Frame): number {
  const { firstKey, keyFlags, keyFrame, keyType } = tracks
  const isSameStage = (otherKey: number): boolean =>
    !(keyFlags[otherKey] & COMPLETED) && keyType[otherKey] === keyType[key]
  let [startKey, endKey] = [key, key]
  while (startKey > firstKey[unit] && isSameStage(startKey - 1)) startKey--
  while (endKey < firstKey[unit + 1] && isSameStage(endKey)) endKey++
  const totalFrames =
    endKey < firstKey[unit + 1] ? keyFrame[endKey] - keyFrame[startKey] : rules.units[keyType[key]].buildFrames
  return Math.min(0.99, (frame - keyFrame[startKey]) / Math.max(1, totalFrames))
}

export function estimateUnitActivity(match: Match, snapshot: Snapshot): UnitActivity {
  const { rules, tracks } = match
  const { count, frame, unit, owner, type, x, y, flags } = snapshot
  const [facing, progress, load] = [new Float32Array(count), new Uint8Array(count), new Uint8Array(count)]
  const canAttack = new Uint8Array(count)
  const getStats = getStatsCache(match).getLookup(frame)
  const transportIntervals = getTransportIntervals(match).filter(
    (interval) => interval.frame <= frame && frame < interval.endFrame,
  )
  for (let row = 0; row < count; row++) {
    const key = findKeyIndex(tracks, unit[row], frame)
    const stats = getStats(owner[row], type[row])
    const isBunker = stats.name === rules.combat.bunker.typeName
    facing[row] = computeFacing(tracks, unit[row], key)
    progress[row] = flags[row] & COMPLETED ? 255 : 255 * computeProgress(match, unit[row], key, frame)
    if (isBunker) load[row] = listPassengerRows(match, snapshot, owner[row], [x[row], y[row]]).length
    else if (hasTrait(stats, 'transport'))
      load[row] = transportIntervals.filter(({ transport }) => transport === unit[row]).length
    const isSlow = stats.speed === 0 || computeSpeed(tracks, unit[row], key) <= MAX_ATTACK_SPEED_FRACTION * stats.speed
    canAttack[row] = Number(isBunker ? load[row] > 0 : isSlow || (flags[row] & FLYING) !== 0)
  }
  const target = findAttackTargets(match, snapshot, getStats, (row) => canAttack[row] === 1)
  target.forEach((targetRow, row) => {
    if (targetRow !== NO_TARGET) facing[row] = Math.atan2(y[targetRow] - y[row], x[targetRow] - x[row])
  })
  return { facing, progress, load, target }
}
