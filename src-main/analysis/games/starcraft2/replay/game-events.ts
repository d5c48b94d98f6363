import { createInputError, isInputError } from '../../../input-error.ts'
import { LIMITS } from '../limits.ts'
import { BitReader } from './bit-reader.ts'
import { EVENT, EVENT_HEADER_LAYOUT, getCandidateLayouts, type EventLayouts } from './layouts.ts'
import { compileLayout, parseLayout, type Decoder } from './layout-compiler.ts'

/** A user action. The fields present depend on `kind`; see layouts.ts. */
export type GameEvent = {
  readonly loop: number
  readonly user: number
  readonly kind: number
  readonly flags?: number
  /** An index into the build-specific ability list. Undefined for a right click. */
  readonly ability?: number
  readonly commandIndex?: number
  /** In 1/4096 cell from the bottom left, or 1/256 cell for the camera. If `target` is set, the position of that unit. */
  readonly x?: number
  readonly y?: number
  readonly target?: number
  readonly group?: number
  readonly action?: number
  /** Indexes into a selection: `drop` lists the entries to remove, and `keep` the only entries to retain. */
  readonly drop?: number[]
  readonly keep?: number[]
  /** Unit tags. */
  readonly add?: number[]
  readonly state?: number
}

export interface GameEvents {
  /** The events whose kind is in `EVENT`, in order. */
  readonly events: readonly GameEvent[]
  /** The number of events of each kind, including kinds that are not retained. */
  readonly counts: Uint32Array
  /** The start and end byte offsets of each chat text. */
  readonly chatRanges: readonly number[][]
}

const EVENT_KIND_COUNT = 128
const RETAINED_KINDS = new Set(Object.values(EVENT))
const decodeEventHeader = compileLayout(parseLayout(EVENT_HEADER_LAYOUT))

/**
 * Decodes `bytes` with the first candidate layout that consumes all of them within `totalLoops`. Throws an `InputError`
 * if none does.
 */
export function readGameEvents(bytes: Uint8Array, build: number, totalLoops: number): GameEvents {
  let firstError: unknown
  for (const layouts of getCandidateLayouts(build)) {
    try {
      return decodeEvents(bytes, layouts, totalLoops)
    } catch (error) {
      if (!isInputError(error)) throw error
      firstError ??= error
    }
  }
  throw firstError
}

function decodeEvents(bytes: Uint8Array, layouts: EventLayouts, totalLoops: number): GameEvents {
  const decoders = new Array<Decoder | undefined>(EVENT_KIND_COUNT)
  const reader = new BitReader(bytes)
  const events: GameEvent[] = []
  const counts = new Uint32Array(EVENT_KIND_COUNT)
  const chatRanges: number[][] = []
  const header = { loopDelta: 0, user: 0, kind: 0 }
  for (let loop = 0, eventCount = 0; !reader.isAtEnd; reader.alignToByte()) {
    if (++eventCount > LIMITS.events) throw createInputError('starcraft2.tooManyEvents', { limit: LIMITS.events })
    decodeEventHeader(reader, header)
    const { user, kind } = header
    loop += header.loopDelta
    if (loop > totalLoops || (decoders[kind] === undefined && !(kind in layouts)))
      throw createInputError('starcraft2.unexpectedEvent', { kind, loop, totalLoops })
    const event: GameEvent & { chatRange?: number[] } = { loop, user, kind }
    const decodePayload = (decoders[kind] ??= compileLayout(parseLayout(layouts[kind])))
    decodePayload(reader, event)
    counts[kind]++
    if (event.chatRange) chatRanges.push(event.chatRange)
    if (RETAINED_KINDS.has(kind)) events.push(event)
  }
  return { events, counts, chatRanges }
}
