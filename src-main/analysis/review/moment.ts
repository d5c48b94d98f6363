import type { Match } from '../model/match.ts'
import type { Frame, Pixel } from '../grid/coordinates.ts'
import type { UnitTracks } from '../tracking/unit-tracks.ts'
import type { Message } from '../model/message.ts'
import { secondsToFrames } from './samples.ts'

export type MomentKind =
  'scout' | 'expansion' | 'move-out' | 'fight' | 'drop' | 'run-by' | 'wall-closed' | 'wall-leak' | 'costly-move'

interface MeasuredPath {
  readonly waypoints: readonly Pixel[]
  /** Travel time without stops. */
  readonly frames: Frame
  /** Expected damage to one unit, in hit points. */
  readonly exposure: number
}

/**
 * An army's actual path (`went`) and a safer alternative (`suggested`), both measured against the enemies at
 * `threatFrame`.
 */
export interface CostlyMove {
  /** The unit type for which both paths are measured. */
  readonly unit: number
  readonly threatFrame: Frame
  readonly went: MeasuredPath
  readonly suggested: MeasuredPath
  /** True if the player had observed most of the threat early enough to change the route. */
  readonly couldHaveKnown: boolean
}

export interface Moment {
  readonly frame: Frame
  readonly endFrame: Frame
  readonly kind: MomentKind
  /** The slot of the acting player; for a fight, the attacker. */
  readonly player: number
  readonly position: Pixel
  readonly message: Message
  /** A ranking score from 0 to 1. */
  readonly importance: number
  readonly source: UnitTracks['source']
  /** Set only if `kind` is `costly-move`. */
  readonly costlyMove?: CostlyMove
}

/** A moment as returned by a detector, before `findMoments` adds `source`. */
export type MomentCandidate = Omit<Moment, 'source'>

/** A player's run-bys or costly moves within this interval of each other are duplicates. */
const DUPLICATE_WINDOW_SECONDS = 45

export const createTimeProximityPredicate =
  (match: Match) =>
  (a: MomentCandidate, b: MomentCandidate): boolean =>
    Math.abs(a.frame - b.frame) < secondsToFrames(match, DUPLICATE_WINDOW_SECONDS)

/**
 * Selects up to `limit` candidates in descending importance, skipping each for which `isDuplicate(candidate, existing)`
 * holds with one already selected.
 */
export function selectMostImportant<T extends Pick<MomentCandidate, 'importance'>>(
  candidates: readonly T[],
  limit: number,
  isDuplicate: (a: T, b: T) => boolean = () => false,
): T[] {
  const selected: T[] = []
  for (const candidate of candidates.toSorted((a, b) => b.importance - a.importance))
    if (selected.length < limit && !selected.some((existing) => isDuplicate(candidate, existing)))
      selected.push(candidate)
  return selected
}
