import { readFourCC, readUint32 } from '../../../archive/bytes.ts'
import type { Archive } from '../../../archive/mpq.ts'
import { createInputError, InputError, catchInputError } from '../../../input-error.ts'
import { LIMITS } from '../limits.ts'
import { readOptionalMember, readRequiredMember } from '../members.ts'
import { createMessage, type Message } from '../../../model/message.ts'
import { BitReader } from './bit-reader.ts'
import { readApm, readDetails, type Details } from './details.ts'
import { readGameEvents, type GameEvents } from './game-events.ts'
import { removeLobbyPhase } from './game-start.ts'
import { getLobbyLayout, OLDEST_BUILD } from './layouts.ts'
import { compileLayout, parseLayout } from './layout-compiler.ts'
import { toList, toNumber, toText, ValueReader } from './value-reader.ts'
import { readTrackerEvents, type TrackerEvent } from './tracker-events.ts'

/** The recorded contents of a replay. */
export interface Replay extends Details {
  /** Such as `5.0.16.97563`. */
  readonly version: string
  /** The base build, which determines the layouts. */
  readonly build: number
  /** Here and in the events, loops count from the start of play. */
  readonly loops: number
  readonly lobbyLoops?: number
  /** The map size, in cells. */
  readonly width: number
  readonly height: number
  readonly tracker: readonly TrackerEvent[]
  /** Null if the game events cannot be decoded. */
  readonly game: GameEvents | null
  /** Actions per minute by player, as reported by the game. Empty for old replays. */
  readonly apm: ReadonlyMap<number, number>
  readonly warnings: readonly Message[]
}

type Header = Pick<Replay, 'version' | 'build' | 'loops'>
type MapSize = Pick<Replay, 'width' | 'height'>

const HEADER_OFFSET = 16
const MAP_SIZE_STEP_CELLS = 8

/** A replay starts with an MPQ user data header, which precedes the archive. */
export const hasReplayPrefix = (file: Uint8Array): boolean => readFourCC(file, 0) === 'MPQ\x1b'

export function readHeader(file: Uint8Array): Header {
  const fields = toList(new ValueReader(file.subarray(HEADER_OFFSET, HEADER_OFFSET + readUint32(file, 12))).readValue())
  const signature = toText(fields[0])
  if (signature.startsWith('Heroes of the Storm')) throw createInputError('starcraft2.heroesReplay')
  if (!signature.startsWith('StarCraft II replay'))
    throw createInputError('starcraft2.invalidHeader', { signature: JSON.stringify(signature.slice(0, 32)) })
  const versionNumbers = [1, 2, 3, 4, 5].map((field) => toNumber(toList(fields[1])[field]))
  const header = { version: versionNumbers.slice(0, 4).join('.'), build: versionNumbers[4], loops: toNumber(fields[3]) }
  if (header.build < OLDEST_BUILD) throw createUnsupportedVersionError(header)
  if (header.loops < 0 || header.loops > LIMITS.loops) throw createInputError('starcraft2.tooLong')
  return header
}

const createUnsupportedVersionError = ({ version }: Header): InputError =>
  createInputError('starcraft2.unsupportedVersion', { version })

export function readReplay(header: Header, archive: Archive): Replay {
  // Anonymized replays contain only the backup members.
  const details =
    readOptionalMember(archive, 'replay.details', readDetails) ??
    readOptionalMember(archive, 'replay.details.backup', readDetails)
  if (!details) throw createInputError('starcraft2.missingPart', { name: 'replay.details' })
  const { build, loops } = header
  const tracker = readOptionalMember(archive, 'replay.tracker.events', (bytes) => readTrackerEvents(bytes, build))
  if (!tracker && build === OLDEST_BUILD) throw createUnsupportedVersionError(header)
  if (!tracker) throw createInputError('starcraft2.missingTrackerEvents')

  const warnings: Message[] = []
  const game = catchInputError(
    () => readRequiredMember(archive, 'replay.game.events', (bytes) => readGameEvents(bytes, build, loops)),
    (cause) => warnings.push(createMessage('warning.withoutCommands', { cause })),
  )
  const apm = catchInputError(() => readOptionalMember(archive, 'replay.gamemetadata.json', readApm)) ?? new Map()
  const mapSize = determineMapSize(archive, build, tracker)
  return removeLobbyPhase({ ...header, ...details, ...mapSize, tracker, game, apm, warnings })
}

/** Returns the map size from the lobby data if it is plausible, and otherwise a size that centers the initial units. */
function determineMapSize(archive: Archive, build: number, tracker: readonly TrackerEvent[]): MapSize {
  const readSize = (bytes: Uint8Array): MapSize => {
    const size = { width: 0, height: 0 }
    compileLayout(parseLayout(getLobbyLayout(build)))(new BitReader(bytes), size)
    return size
  }
  const lobbySize = catchInputError(
    () =>
      readOptionalMember(archive, 'replay.initData', readSize) ??
      readOptionalMember(archive, 'replay.initData.backup', readSize),
  )
  const determineSideLength = (dimension: keyof MapSize, axis: 'x' | 'y'): number => {
    let minCoordinate = LIMITS.mapCells
    let maxCoordinate = 0
    for (const event of tracker) {
      if (event.kind !== 'born' || event.loop > 0) continue
      minCoordinate = Math.min(minCoordinate, event[axis])
      maxCoordinate = Math.max(maxCoordinate, event[axis])
    }
    // The 8-bit field stores the maximum size, 256, as 0.
    const cells = lobbySize && (lobbySize[dimension] || LIMITS.mapCells)
    if (cells && cells > maxCoordinate && cells % MAP_SIZE_STEP_CELLS === 0) return cells
    return Math.min(
      LIMITS.mapCells,
      Math.ceil((minCoordinate + maxCoordinate + 1) / MAP_SIZE_STEP_CELLS) * MAP_SIZE_STEP_CELLS,
    )
  }
  return { width: determineSideLength('width', 'x'), height: determineSideLength('height', 'y') }
}
