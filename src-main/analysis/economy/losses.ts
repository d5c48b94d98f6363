import type { Frame, Pixel } from '../grid/coordinates.ts'
import { findKeyIndex, getUnitPosition } from '../tracking/snapshot.ts'
import { compareByFrame } from '../tracking/timeline.ts'
import { NO_UNIT, type UnitTracks } from '../tracking/unit-tracks.ts'

/** The death of a unit or building. */
export interface UnitLoss {
  /** An index into `UnitTracks`. */
  readonly unit: number
  readonly frame: Frame
  readonly owner: number
  readonly type: number
  readonly position: Pixel
  readonly killer: { readonly owner: number; readonly type: number } | null
}

/** Returns every death in `tracks`, sorted by frame. A merge, a morph or a change of owner is not a death. */
export function listLosses(tracks: UnitTracks): UnitLoss[] {
  const nonDeathEndUnits = new Set(tracks.nonDeathEndUnits)
  const losses: UnitLoss[] = []
  tracks.death.forEach((frame, unit) => {
    if (frame > tracks.frames || nonDeathEndUnits.has(unit)) return
    const type = tracks.keyType[tracks.firstKey[unit + 1] - 1]
    const position = getUnitPosition(tracks, unit, frame)
    const killerUnit = tracks.killer[unit]
    const killer =
      killerUnit === NO_UNIT
        ? null
        : { owner: tracks.owner[killerUnit], type: tracks.keyType[findKeyIndex(tracks, killerUnit, frame)] }
    losses.push({ unit, frame, owner: tracks.owner[unit], type, position, killer })
  })
  return losses.sort(compareByFrame)
}
