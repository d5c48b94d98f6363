import type { UnitType } from '../../../../model/rules.ts'
import type { Frame, Pixel } from '../../../../grid/coordinates.ts'
import type { ResolvedCommand, TaggedUnit } from '../commands/command-log.ts'

/** A possible creation of a unit, which would have allocated a unit index. */
export interface CreationCandidate {
  readonly kind: 'start' | 'trained' | 'built' | 'twin'
  readonly slot: number
  readonly type: UnitType
  /** The estimated creation frame, and its uncertainty in either direction. */
  frame: Frame
  uncertaintyFrames: number
  /** The time from creation until the unit can be selected. */
  readonly selectableDelayFrames: number
  /** The probability that it was created: `prior` from its command alone, and `posterior` after tag matching. */
  readonly prior: number
  posterior: number
  readonly sourceCommand: ResolvedCommand | null
  /** The building that trained it, the worker that built it, or the other unit from its egg. */
  readonly producer: TaggedUnit | null
  readonly position: Pixel | null
  /** Set for a starting unit whose allocation rank follows from the game's start order. */
  readonly allocationRank?: number
  /** The tagged unit matched to it, if any. */
  taggedUnit: TaggedUnit | null
}

type CandidateOptions = Pick<CreationCandidate, 'kind' | 'slot' | 'type' | 'frame'> & Partial<CreationCandidate>

export function createCandidate(options: CandidateOptions): CreationCandidate {
  const {
    kind,
    slot,
    type,
    frame,
    uncertaintyFrames = 0,
    selectableDelayFrames = 0,
    prior = 1,
    sourceCommand = null,
    producer = null,
    position = null,
  } = options
  return {
    kind,
    slot,
    type,
    frame,
    uncertaintyFrames,
    selectableDelayFrames,
    prior,
    posterior: prior,
    sourceCommand,
    producer,
    position,
    allocationRank: options.allocationRank,
    taggedUnit: null,
  }
}
