// The registered games, and the entry points that dispatch to their adapters.
import { stripCopyTrailer } from '../copy-trailer.ts'
import { createInputError } from '../input-error.ts'
import type { ReplayInfo } from '../model/replay-info.ts'
import type { GameRules } from '../model/rules.ts'
import type { Terrain } from '../terrain/terrain.ts'
import type { GameReconstruction } from '../tracking/game-reconstruction.ts'
import { packTracks } from '../tracking/pack-tracks.ts'
import type { WallRules } from '../walls/wall-rules.ts'
import { BROOD_WAR_ADAPTER } from './broodwar/adapter.ts'
import type { GameAdapter, GameFile, GameVersion } from './game-adapter.ts'
import { STARCRAFT_2_ADAPTER } from './starcraft2/adapter.ts'

/** In detection order. Brood War is last: its maps have no signature of their own, so it claims any other file. */
export const GAME_ADAPTERS: readonly GameAdapter[] = [STARCRAFT_2_ADAPTER, BROOD_WAR_ADAPTER]

export function getGameAdapter({ game }: GameVersion): GameAdapter {
  const adapter = GAME_ADAPTERS.find(({ id }) => id === game)
  if (!adapter) throw new RangeError(`no adapter is registered for game "${game}"`)
  return adapter
}

/** Parses a replay or map of any game. `mapBytes` is the map file for a replay that does not embed its map. */
export function readGame(bytes: Uint8Array, mapBytes?: Uint8Array): GameFile {
  for (const adapter of GAME_ADAPTERS) {
    const file = adapter.read(stripCopyTrailer(bytes), mapBytes)
    if (file) return file
  }
  throw createInputError('gameFile.unknownFormat')
}

export const getGameRules = (version: GameVersion): GameRules => getGameAdapter(version).getRules(version)

export const getWallRules = (version: GameVersion): WallRules => getGameAdapter(version).getWallRules(version)

/** Reconstructs the unit tracks and build order of a replay. Returns an empty reconstruction for a map file. */
export function reconstructGame({ info, replay }: GameFile, terrain: Terrain): GameReconstruction {
  if (!replay) return { tracks: packTracks([], { source: 'exact', frames: 0 }), buildOrder: [], untracked: [] }
  return getGameAdapter(info).reconstruct(replay, info.players, terrain)
}

export const needsMapFile = (info: ReplayInfo): boolean =>
  info.kind === 'replay' && getGameAdapter(info).externalMaps !== undefined

/** Lists the lower-case extensions, without the dot, of the files of `kinds` in the games of `adapters`. */
export const listFileExtensions = (
  kinds: readonly ReplayInfo['kind'][] = ['replay', 'map'],
  adapters = GAME_ADAPTERS,
): string[] =>
  adapters.flatMap(({ extensions }) => kinds.flatMap((kind) => extensions[kind])).map((text) => text.toLowerCase())
