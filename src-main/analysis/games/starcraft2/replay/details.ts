import { Buffer } from 'node:buffer'
import { InputError } from '../../../input-error.ts'
import { findExpansion, type Expansion } from '../expansion.ts'
import { decodeUtf8 } from '../members.ts'
import { createMessage } from '../../../model/message.ts'
import { toList, toNumber, toText, ValueReader, type Value } from './value-reader.ts'

interface Participant {
  readonly name: string
  /** Absent for a computer player, and in an offline or anonymized game. */
  readonly accountId?: string
  /** Localized to the language of the player who saved the replay. */
  readonly race: string
  readonly color: string
  readonly computer: boolean
  readonly team: number
  readonly result: 'win' | 'loss' | 'tie' | null
}

export interface Details {
  /** Excludes observers. */
  readonly participants: readonly Participant[]
  readonly expansion: Expansion | undefined
  readonly mapName: string
  /** SHA-256 of the map file, in hex. Empty for a map loaded from disk, as in bot games. */
  readonly mapHash: string
  /** Unix time in milliseconds. */
  readonly savedAt: number | null
}

const CONTROL_COMPUTER = 3
const MAX_PLAYERS = 15
const RESULTS = [null, 'win', 'loss', 'tie'] as const
/** A cache handle is a file extension and a region, followed by the hash. */
const HANDLE_BYTES = 40
const HANDLE_HASH_OFFSET = 8
/** A Windows FILETIME counts 100 ns ticks since 1601. */
const TICKS_PER_MS = 10_000
const FILETIME_EPOCH_OFFSET_MS = 11_644_473_600_000
const MAX_TIMESTAMP_MS = Date.UTC(2200, 0)

const parseHandleHash = (handle: Value): string =>
  handle instanceof Uint8Array && handle.length === HANDLE_BYTES
    ? Buffer.from(handle.subarray(HANDLE_HASH_OFFSET)).toString('hex')
    : ''

export function readDetails(bytes: Uint8Array): Details {
  const fields = toList(new ValueReader(bytes).readValue())
  // The map is the last dependency.
  const dependencyHashes = toList(fields[10]).map(parseHandleHash)
  const savedAt = Math.round(toNumber(fields[5]) / TICKS_PER_MS - FILETIME_EPOCH_OFFSET_MS)
  return {
    participants: toList(fields[0]).slice(0, MAX_PLAYERS).map(parseParticipant),
    expansion: findExpansion(dependencyHashes),
    mapName: toText(fields[1]).trim(),
    mapHash: dependencyHashes.at(-1) ?? '',
    savedAt: savedAt > 0 && savedAt < MAX_TIMESTAMP_MS ? savedAt : null,
  }
}

/** Reads APM by player id from `replay.gamemetadata.json`, which only newer replays have. */
export function readApm(bytes: Uint8Array): Map<number, number> {
  try {
    const { Players } = JSON.parse(decodeUtf8(bytes)) as { Players: { PlayerID: number; APM: number }[] }
    return new Map(
      Players.filter(({ APM }) => Number.isFinite(APM)).map(({ PlayerID, APM }) => [PlayerID, Math.round(APM)]),
    )
  } catch (cause) {
    throw new InputError(createMessage('starcraft2.invalidMetadata', { cause: (cause as Error).message }), { cause })
  }
}

function parseParticipant(value: Value): Participant {
  const [name, account, race, color, control, team, , , result] = toList(value)
  const [region, realm, id] = [0, 2, 4].map((field) => toNumber(toList(account)[field]))
  const channels = [1, 2, 3].map((channel) => toNumber(toList(color)[channel]))
  return {
    // Removes the clan tag, which ends in `<sp/>`.
    name: toText(name).replace(/^.*<sp\/>/, ''),
    ...(id > 0 && { accountId: `${region}-S2-${realm}-${id}` }),
    race: toText(race),
    color: `#${Buffer.from(channels).toString('hex')}`,
    computer: control === CONTROL_COMPUTER,
    team: toNumber(team),
    result: RESULTS[toNumber(result)] ?? null,
  }
}
