import { Buffer } from 'node:buffer'
import {
  EVENT_HEADER_LAYOUT,
  getCandidateLayouts,
  getLobbyLayout,
  type EventLayouts,
} from '../../src-main/analysis/games/starcraft2/replay/layouts.ts'
import type { Fields } from '../../src-main/analysis/games/starcraft2/replay/layout-compiler.ts'
import {
  RECYCLE_BITS,
  TRACKER_KINDS,
  type TrackerEvent,
} from '../../src-main/analysis/games/starcraft2/replay/tracker-events.ts'
import { encodeUint32 } from '../replay-writer/encode-fields.ts'
import { writeArchive } from '../replay-writer/write-archive.ts'
import { BitWriter, writeValues, type EncodableValue } from './encodings.ts'

/** Archive members by name. A null member is omitted. */
export type ArchiveMembers = Readonly<Record<string, Uint8Array | null>>

type TimedEvent = { readonly loop: number }

export interface ReplaySpec {
  readonly build?: number
  readonly loops?: number
  readonly width?: number
  readonly height?: number
  readonly mapName?: string
  /** SHA-256 of the map file, in hex. */
  readonly mapHash?: string
  /** The SHA-256 of each data mod, in hex. */
  readonly dependencyHashes?: readonly string[]
  readonly players?: readonly {
    name: string
    accountNumber?: number
    race?: string
    team?: number
    result?: number
    computer?: boolean
  }[]
  readonly tracker?: readonly TrackerEvent[]
  readonly events?: readonly (TimedEvent & Fields & { user: number; kind: number })[]
  /** Overrides the layouts of `build`. */
  readonly layouts?: EventLayouts
}

const DEFAULT_BUILD = 97425
const HEADER_BYTES = 1024
/** 2024-01-01 as a Windows FILETIME. */
const SAVED_AT_FILETIME = 133_485_408_000_000_000

export const createArchive = (members: ArchiveMembers): Buffer =>
  writeArchive(Object.entries(members).flatMap(([name, bytes]) => (bytes ? { name, bytes } : [])))

function sortWithLoopDeltas<T extends TimedEvent>(events: readonly T[]): [event: T, loopDelta: number][] {
  return events
    .toSorted((a, b) => a.loop - b.loop)
    .map((event, index, sortedEvents) => [event, event.loop - (sortedEvents[index - 1]?.loop ?? 0)])
}

function toTrackerFields(event: TrackerEvent): EncodableValue[] {
  const splitTag = (tag = 0): number[] => [tag >>> RECYCLE_BITS, tag % 2 ** RECYCLE_BITS]
  switch (event.kind) {
    case 'born':
    case 'begun':
      return [
        ...splitTag(event.tag),
        event.name,
        event.player,
        event.player,
        event.x,
        event.y,
        ...splitTag(event.creator),
      ]
    case 'died':
      return [...splitTag(event.tag), null, event.x, event.y, ...splitTag(event.killer)]
    case 'owner':
      return [...splitTag(event.tag), event.player, event.player]
    case 'type':
      return [...splitTag(event.tag), event.name]
    case 'done':
      return splitTag(event.tag)
    case 'upgrade':
      return [event.player, event.name, 1]
    case 'positions':
      return [
        0,
        event.units.flatMap(({ index, x, y }, unitIndex) => [index - (event.units[unitIndex - 1]?.index ?? 0), x, y]),
      ]
    default:
      return [event.player]
  }
}

export function createReplayMembers(spec: ReplaySpec): ArchiveMembers {
  const { build = DEFAULT_BUILD, width = 64, height = 64, mapName = 'Test Map', mapHash = '00'.repeat(32) } = spec
  const {
    players = [
      { name: 'One', result: 1 },
      { name: 'Two', result: 2 },
    ],
    layouts = getCandidateLayouts(build)[0],
  } = spec
  const eventWriter = new BitWriter()
  for (const [event, loopDelta] of sortWithLoopDeltas(spec.events ?? [])) {
    eventWriter.writeRecord(`${EVENT_HEADER_LAYOUT} ${layouts[event.kind]}`, { ...event, loopDelta }).alignToByte()
  }
  const participants = players.map(
    ({ name, accountNumber = 0, race = 'Terran', team, result = 0, computer }, index) => ({
      0: name,
      1: { 0: 2, 2: 1, 4: accountNumber },
      2: race,
      3: { 0: 255, 1: 200 - 200 * (index % 2), 2: 40, 3: 220 * (index % 2) },
      4: computer ? 3 : 2,
      5: team ?? index,
      8: result,
    }),
  )
  const handles = [...(spec.dependencyHashes ?? []), mapHash].map((hash) =>
    Buffer.concat([Buffer.from('s2ma\0\0EU'), Buffer.from(hash, 'hex')]),
  )
  return {
    'replay.details': writeValues([{ 0: participants, 1: mapName, 5: SAVED_AT_FILETIME, 10: handles }]),
    'replay.initData': new BitWriter().writeRecord(getLobbyLayout(build), { width, height }).bytes,
    'replay.tracker.events': writeValues(
      sortWithLoopDeltas(spec.tracker ?? []).flatMap(([event, loopDelta]) => [
        loopDelta,
        TRACKER_KINDS.indexOf(event.kind),
        { ...toTrackerFields(event) },
      ]),
    ),
    'replay.game.events': eventWriter.bytes,
  }
}

/** Encodes `spec` as a replay file. `overrides` replaces archive members. */
export function writeReplay(spec: ReplaySpec = {}, overrides: ArchiveMembers = {}): Buffer {
  const { build = DEFAULT_BUILD, loops = 2000 } = spec
  const header = writeValues([
    { 0: 'StarCraft II replay\x1b11', 1: { 1: 5, 2: 0, 3: 16, 4: build, 5: build }, 3: loops },
  ])
  const userData = Buffer.concat(
    [Buffer.from('MPQ\x1b'), encodeUint32(512, HEADER_BYTES, header.length), header],
    HEADER_BYTES,
  )
  return Buffer.concat([userData, createArchive({ ...createReplayMembers(spec), ...overrides })])
}
