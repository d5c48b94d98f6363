import type { Frame, Pixel } from '../grid/coordinates.ts'
import type { Match } from '../model/match.ts'
import { compareByFrame } from '../tracking/timeline.ts'
import { NEVER } from '../tracking/unit-tracks.ts'

/** One of the map's neutrals, or one that spawns during the game. Identified by the object. */
export interface NeutralObstacle {
  readonly type: number
  readonly position: Pixel
}

export interface NeutralChange {
  readonly frame: Frame
  readonly neutral: NeutralObstacle
  /** Whether `neutral` spawns, as opposed to being mined out or destroyed. */
  readonly isSpawn: boolean
}

/** How the neutrals at one frame differ from the map's. */
export interface NeutralState {
  /** Indexes into the map's neutrals. */
  readonly removedIndexes: readonly number[]
  readonly spawned: readonly NeutralObstacle[]
}

export const toNeutralState = ({ terrain: { map } }: Match, neutrals: ReadonlySet<NeutralObstacle>): NeutralState => ({
  removedIndexes: map.neutrals.flatMap((neutral, index) => (neutrals.has(neutral) ? [] : index)),
  spawned: [...neutrals.difference(new Set(map.neutrals))],
})

/** Returns the changes of the whole game, sorted by frame. */
export function listNeutralChanges({ terrain, tracks }: Match): NeutralChange[] {
  const changes: NeutralChange[] = []
  tracks.neutralRemovalFrames.forEach((frame, index) => {
    if (frame < NEVER) changes.push({ frame, neutral: terrain.map.neutrals[index], isSpawn: false })
  })
  for (const neutral of tracks.spawnedNeutrals ?? [])
    changes.push({ frame: neutral.frame, neutral, isSpawn: true }, { frame: neutral.endFrame, neutral, isSpawn: false })
  return changes.sort(compareByFrame)
}

/** Returns the neutrals that exist after those of `changes` that happen up to `frame`. */
export function applyNeutralChanges(
  { terrain }: Match,
  changes: readonly NeutralChange[],
  frame: Frame,
): Set<NeutralObstacle> {
  const neutrals = new Set<NeutralObstacle>(terrain.map.neutrals)
  for (const change of changes) {
    if (change.frame > frame) continue
    if (change.isSpawn) neutrals.add(change.neutral)
    else neutrals.delete(change.neutral)
  }
  return neutrals
}
