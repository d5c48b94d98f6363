// Map files for the replays that reference their map by hash and do not embed it.
import { join } from 'node:path'
import { GAME_ADAPTERS, getGameAdapter, readGame } from '../../analysis/games/registry.ts'
import { catchInputError } from '../../analysis/input-error.ts'
import { readInputFile } from './read-input-file.ts'

/** Returns the map at `path` if it has `hash`. A truncated download must not prevent the replay from opening. */
function readVerifiedMap(path: string, hash: string): Uint8Array | undefined {
  const bytes = catchInputError(() => readInputFile(path))
  return bytes && catchInputError(() => readGame(bytes).info.map.hash) === hash ? bytes : undefined
}

/** Reads a map from the Battle.net cache, where a game stores every map that it has loaded. */
export function readBattleNetCachedMap(hash: string): Uint8Array | undefined {
  const { ProgramData: programData } = process.env
  const cacheRoot = programData ? join(programData, 'Blizzard Entertainment') : '/Users/Shared/Blizzard'
  for (const { externalMaps } of GAME_ADAPTERS) {
    const bytes = externalMaps && readVerifiedMap(join(cacheRoot, externalMaps.getCachePath(hash)), hash)
    if (bytes) return bytes
  }
  return undefined
}

/** Returns the index in `maps` of the best match for the replay in `bytes`, or -1. */
export function chooseMap({ bytes, maps }: { bytes: Uint8Array; maps: readonly Uint8Array[] }): number {
  const { info, replay } = readGame(bytes)
  const { externalMaps } = getGameAdapter(info)
  return replay && externalMaps ? externalMaps.findBestMapIndex(replay, maps) : -1
}
