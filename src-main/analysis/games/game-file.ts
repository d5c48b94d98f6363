// The parts of reading a file that every game shares.
import { MEGABYTE } from '../archive/bytes.ts'
import { createInputError, type InputError } from '../input-error.ts'
import type { MapData } from '../model/map-data.ts'
import { createMessage, type Message } from '../model/message.ts'
import type { ReplayInfo } from '../model/replay-info.ts'
import type { GameId } from '../model/rules.ts'
import type { GameFile } from './game-adapter.ts'

export const DEFAULT_MAP_NAME = 'Untitled map'

/**
 * Throws an `InputError` if `bytes` is longer than `maxBytes`. Returns a plain `Uint8Array` view of it: subarrays of a
 * `Buffer` are slower to create, and a second array type would make every loop polymorphic.
 */
export function validateFileBytes(bytes: Uint8Array, maxBytes: number): Uint8Array {
  if (bytes.length > maxBytes) throw createFileSizeError(maxBytes)
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length)
}

/** `buildMap` is called on the first read of `map`. */
export function createGameFile<Replay>(
  info: ReplayInfo,
  replay: Replay | null,
  buildMap: () => MapData,
): GameFile<Replay> {
  let map: MapData | undefined
  return {
    info,
    replay,
    get map() {
      return (map ??= buildMap())
    },
  }
}

export const describeMapFile = (
  game: GameId,
  map: ReplayInfo['map'],
  warnings: readonly Message[] = [],
): ReplayInfo => ({
  kind: 'map',
  game,
  version: '',
  gameType: '',
  playedAt: null,
  frames: 0,
  commandCount: 0,
  map,
  players: [],
  winner: { source: 'estimated', team: null, reason: createMessage('winner.mapOnly') },
  warnings,
})

export const createFileSizeError = (maxBytes: number): InputError =>
  createInputError('gameFile.tooLarge', { megabytes: maxBytes / MEGABYTE })
