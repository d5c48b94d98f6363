import { join } from 'node:path'
import { LRUCache } from 'lru-cache'
import { computeSha1 } from '../../analysis/digests.ts'
import { createInputError } from '../../analysis/input-error.ts'
import { needsMapFile } from '../../analysis/games/registry.ts'
import { openStageCache, type StageCacheLocation, type StoredGame } from '../../operations/loading/restore-analysis.ts'
import type { GameStore } from '../../workers/worker-protocol.ts'
import type { Library } from '../../library/library.ts'
import { addStateFileHash, getMapFileHash, getReplayId, hasStateFile, removeStateFileHash } from './analysis-key.ts'
import { readMapFile } from './find-map.ts'

/** State files are large, and only the one in use is needed. */
const MAX_LOADED_STATE_FILES = 2

const getReconstructionKey = (analysisKey: string): string => `reconstruction/${removeStateFileHash(analysisKey)}`

/** Supplies the workers with the library's game files, and with the keys of their stages in its stage cache. */
export class LibraryGameStore implements GameStore {
  readonly #library: Library
  readonly #cacheLocation: StageCacheLocation
  readonly #stateFiles = new LRUCache<string, Uint8Array>({ max: MAX_LOADED_STATE_FILES })

  constructor(library: Library, libraryDirectory: string, analysisVersion: string) {
    this.#library = library
    this.#cacheLocation = { directory: join(libraryDirectory, 'analysis-cache'), analysisVersion }
  }

  /** Holds `stateFile` in memory, evicting the least recently used, and returns the analysis key for `id` with that state file. */
  registerStateFile(id: string, stateFile: Uint8Array): string {
    const analysisKey = addStateFileHash(id, computeSha1(stateFile))
    this.#stateFiles.set(analysisKey, stateFile)
    return analysisKey
  }

  fetchGame(analysisKey: string): StoredGame {
    const state = this.#stateFiles.get(analysisKey) ?? null
    if (hasStateFile(analysisKey) && !state) throw createInputError('service.stateFileUnloaded')
    // Terrain results are keyed by map, so that they are shared by all of its replays.
    const terrainKey = this.getTerrainKey(analysisKey)
    const cacheKeys = {
      terrain: `terrain/${terrainKey}`,
      textures: `textures/${terrainKey}`,
      mesh: `mesh/${terrainKey}`,
      reconstruction: getReconstructionKey(analysisKey),
    }
    const mapId = getMapFileHash(analysisKey)
    const map = mapId === undefined ? undefined : readMapFile(this.#library, mapId)
    if (mapId && !map) throw createInputError('service.mapUnloaded')
    const bytes = this.#library.replays.getBytes(getReplayId(analysisKey))
    return { bytes, map, state, cacheLocation: this.#cacheLocation, cacheKeys }
  }

  hasReconstruction(analysisKey: string): boolean {
    return openStageCache(this.#cacheLocation).has(getReconstructionKey(analysisKey))
  }

  /**
   * Returns the cache key of the terrain that `analysisKey` uses. A placeholder map is specific to one replay, and a
   * map file may be a different revision from the replay's map.
   */
  getTerrainKey(analysisKey: string): string {
    const { id, info } = this.#library.replays.getEntry(getReplayId(analysisKey))
    if (!needsMapFile(info)) return info.map.hash
    const mapFileHash = getMapFileHash(analysisKey)
    return mapFileHash === undefined
      ? id
      : mapFileHash === info.map.hash
        ? mapFileHash
        : `${info.map.hash}@${mapFileHash}`
  }
}
