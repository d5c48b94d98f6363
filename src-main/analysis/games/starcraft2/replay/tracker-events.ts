import { createInputError } from '../../../input-error.ts'
import { LIMITS } from '../limits.ts'
import { toList, toNumber, toText, ValueReader, type Value } from './value-reader.ts'

/** Indexed by event id. */
export const TRACKER_KINDS = [
  'stats',
  'born',
  'died',
  'owner',
  'type',
  'upgrade',
  'begun',
  'done',
  'positions',
  'setup',
] as const

/** In whole cells from the bottom left, rounded down. */
export interface CellPosition {
  readonly x: number
  readonly y: number
}

/** One player's score values, which the game records every 160 loops. */
export interface PlayerStatistics {
  readonly minerals: number
  readonly gas: number
  /** Collection rates, as the game's observer interface shows them. */
  readonly mineralIncome: number
  readonly gasIncome: number
  readonly workers: number
  readonly supplyUsed: number
  /** Not limited to 200. */
  readonly supplyProvided: number
  /** In minerals plus gas. */
  readonly armyValue: number
  readonly valueLost: number
}

/** An event that the game recorded about a unit or player. */
export type TrackerEvent = { readonly loop: number } & (
  | ({
      readonly kind: 'born' | 'begun'
      readonly tag: number
      readonly name: string
      readonly player: number
      readonly creator: number
    } & CellPosition)
  | ({ readonly kind: 'died'; readonly tag: number; readonly killer: number } & CellPosition)
  | { readonly kind: 'owner'; readonly tag: number; readonly player: number }
  | { readonly kind: 'type'; readonly tag: number; readonly name: string }
  | { readonly kind: 'upgrade'; readonly player: number; readonly name: string }
  | { readonly kind: 'done'; readonly tag: number }
  /** Lists only units that recently dealt or took damage, each identified by the index part of its tag. */
  | { readonly kind: 'positions'; readonly units: readonly ({ readonly index: number } & CellPosition)[] }
  | { readonly kind: 'setup'; readonly player: number }
  | { readonly kind: 'stats'; readonly player: number; readonly statistics: PlayerStatistics }
)

/** A tag is `(index << RECYCLE_BITS) | recycleCount`. An index is reused after its unit dies. Tag 0 means no unit. */
export const RECYCLE_BITS = 18
const encodeTag = (index: Value, recycleCount: Value): number =>
  ((toNumber(index) << RECYCLE_BITS) | toNumber(recycleCount)) >>> 0

const FIRST_BUILD_WITH_WHOLE_CELLS = 27950

/** Returns the resolution of recorded positions in `build`, in cells. */
export const getPositionStep = (build: number): number => (build < FIRST_BUILD_WITH_WHOLE_CELLS ? 4 : 1)

/** Decodes `replay.tracker.events`, skipping event kinds added by later patches. */
export function readTrackerEvents(bytes: Uint8Array, build: number): TrackerEvent[] {
  const reader = new ValueReader(bytes)
  const step = getPositionStep(build)
  const events: TrackerEvent[] = []
  for (let rawLoop = 0, loop = 0; !reader.isAtEnd;) {
    if (events.length === LIMITS.events) throw createInputError('starcraft2.tooManyEvents', { limit: LIMITS.events })
    // A recovered game has a few events with earlier timestamps, encoded as a delta that wraps around 32 bits.
    rawLoop += toNumber(reader.readValue()) | 0
    loop = Math.max(loop, rawLoop)
    if (loop > LIMITS.loops) throw createInputError('starcraft2.loopTooLarge', { loop, limit: LIMITS.loops })
    const kind: TrackerEvent['kind'] | undefined = TRACKER_KINDS[toNumber(reader.readValue())]
    const fields = toList(reader.readValue())
    if (kind) events.push(parseTrackerEvent(loop, kind, fields, step))
  }
  return events
}

const SUPPLY_FIXED_POINT_SCALE = 4096

/** `fields` is the `m_stats` record of Blizzard's s2protocol, whose field numbers are the same in every build. */
function parseStatistics(fields: readonly Value[]): PlayerStatistics {
  const sumFields = (first: number, last = first): number =>
    fields.slice(first, last + 1).reduce<number>((sum, field) => sum + toNumber(field), 0)
  return {
    minerals: sumFields(0),
    gas: sumFields(1),
    mineralIncome: sumFields(2),
    gasIncome: sumFields(3),
    workers: sumFields(4),
    valueLost: sumFields(17, 22),
    supplyUsed: sumFields(29) / SUPPLY_FIXED_POINT_SCALE,
    supplyProvided: sumFields(30) / SUPPLY_FIXED_POINT_SCALE,
    armyValue: sumFields(31, 32),
  }
}

function parseTrackerEvent(
  loop: number,
  kind: TrackerEvent['kind'],
  fields: readonly Value[],
  step: number,
): TrackerEvent {
  const toCellCoordinate = (value: Value): number => Math.max(0, Math.min(LIMITS.mapCells - 1, toNumber(value) * step))
  const tag = encodeTag(fields[0], fields[1])
  switch (kind) {
    case 'born':
    case 'begun': {
      const [, , name, , player, x, y, index, recycleCount] = fields
      const creator = encodeTag(index, recycleCount)
      return {
        loop,
        kind,
        tag,
        name: toText(name),
        player: toNumber(player),
        x: toCellCoordinate(x),
        y: toCellCoordinate(y),
        creator,
      }
    }
    case 'died':
      return {
        loop,
        kind,
        tag,
        x: toCellCoordinate(fields[3]),
        y: toCellCoordinate(fields[4]),
        killer: encodeTag(fields[5], fields[6]),
      }
    case 'owner':
      return { loop, kind, tag, player: toNumber(fields[2]) }
    case 'type':
      return { loop, kind, tag, name: toText(fields[2]) }
    case 'done':
      return { loop, kind, tag }
    case 'upgrade':
      return { loop, kind, player: toNumber(fields[0]), name: toText(fields[1]) }
    case 'stats':
      return { loop, kind, player: toNumber(fields[0]), statistics: parseStatistics(toList(fields[1])) }
    case 'setup':
      return { loop, kind, player: toNumber(fields[0]) }
    case 'positions': {
      const items = toList(fields[1])
      const units = []
      for (let offset = 0, index = toNumber(fields[0]); offset + 2 < items.length; offset += 3) {
        index += toNumber(items[offset])
        units.push({ index, x: toCellCoordinate(items[offset + 1]), y: toCellCoordinate(items[offset + 2]) })
      }
      return { loop, kind, units }
    }
  }
}
