import type { Frame, Pixel } from '../grid/coordinates.ts'
import type { GameRules, UnitType } from '../model/rules.ts'
import { COMPLETED, FLYING, type UnitTracks } from '../tracking/unit-tracks.ts'
import type { FrameRange } from './economy.ts'

/** A range in which one unit keeps its type and its `COMPLETED` and `FLYING` flags. */
export interface UnitSpan extends FrameRange {
  /** An index into `UnitTracks`. */
  readonly unit: number
  readonly type: UnitType
  readonly isCompleted: boolean
  readonly isFlying: boolean
  /** The position at `frame`. */
  readonly position: Pixel
}

/** Returns the spans of the units of the player in `slot`. Each unit's spans are consecutive and sorted by frame. */
export function listUnitSpans(tracks: UnitTracks, rules: GameRules, slot: number): UnitSpan[] {
  const { firstKey, keyFrame, keyType, keyFlags } = tracks
  const spans: UnitSpan[] = []
  for (let unit = 0; unit < tracks.count; unit++) {
    if (tracks.owner[unit] !== slot) continue
    const endKey = firstKey[unit + 1]
    for (let start = firstKey[unit], key = start + 1; key <= endKey; key++) {
      if (
        key < endKey &&
        keyType[key] === keyType[start] &&
        !((keyFlags[key] ^ keyFlags[start]) & (COMPLETED | FLYING))
      )
        continue
      spans.push({
        unit,
        type: rules.units[keyType[start]],
        isCompleted: (keyFlags[start] & COMPLETED) !== 0,
        isFlying: (keyFlags[start] & FLYING) !== 0,
        position: [tracks.keyX[start], tracks.keyY[start]],
        frame: keyFrame[start],
        endFrame: key < endKey ? keyFrame[key] : Math.min(tracks.death[unit], tracks.frames + 1),
      })
      start = key
    }
  }
  return spans
}

/** Returns the index of the last unit with `tag` that was created by `frame`, or null if there is none. */
export type UnitLookup = (tag: number | undefined, frame: Frame) => number | null

export function createUnitLookup(tracks: UnitTracks): UnitLookup {
  const unitsByTag = Map.groupBy(tracks.tag.keys(), (unit) => tracks.tag[unit])
  return (tag, frame) =>
    (tag ? unitsByTag.get(tag)?.findLast((unit) => tracks.keyFrame[tracks.firstKey[unit]] <= frame) : null) ?? null
}
