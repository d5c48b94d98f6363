import type { Frame } from '../grid/coordinates.ts'
import type { Match } from '../model/match.ts'
import { createSnapshot, type Snapshot } from '../tracking/snapshot.ts'
import { applyCloaking, listActiveCasts, type ActiveCast } from './active-casts.ts'

/** The units and spells of all players at one frame. */
export interface FrameState {
  /** The flags include the cloak from `casts`. */
  readonly snapshot: Snapshot
  readonly casts: readonly ActiveCast[]
}

export function createFrameState(match: Match, frame: Frame): FrameState {
  const snapshot = createSnapshot(match.tracks, frame)
  const casts = listActiveCasts(match, frame)
  applyCloaking(match, snapshot, casts)
  return { snapshot, casts }
}
