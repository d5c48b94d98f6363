import { computeSha1 } from '../../analysis/digests.ts'
import type { ReplayInfo } from '../../analysis/model/replay-info.ts'
import { needsMapFile } from '../../analysis/games/registry.ts'
import { readBattleNetCachedMap } from '../../operations/files/map-files.ts'
import type { Library } from '../../library/library.ts'
import type { WorkerPool } from '../../workers/worker-pool.ts'
import { createAnalysisKey } from './analysis-key.ts'

/** Returns the index of the best match in `maps`, as the `chooseMap` job does. */
type MapSelector = (maps: readonly Uint8Array[]) => number | Promise<number>

/** Reads a map file by its hash (also its library id) from the library, or else from the Battle.net cache. */
export const readMapFile = (library: Library | undefined, id: string): Uint8Array | undefined =>
  library?.replays.hasFile(id) ? library.replays.getBytes(id) : readBattleNetCachedMap(id)

/**
 * Returns the hash of the map file to use for a replay: the exact map, or else the closest copy or revision in the
 * library. A map that the user imports once therefore serves every later game on it.
 */
export async function findMap(
  library: Library | undefined,
  { game, map }: ReplayInfo,
  selectMap: MapSelector,
): Promise<string | undefined> {
  if (readMapFile(library, map.hash)) return map.hash
  const candidateIds = library?.replays.findMapIdsBySize(game, map) ?? []
  if (!library || candidateIds.length === 0) return undefined
  const cacheKey = `map-choice/${computeSha1([map.hash, ...candidateIds].join())}`
  const cachedId = library.cache.get(cacheKey)
  if (cachedId) return Buffer.from(cachedId).toString() || undefined
  const selectedId: string | undefined =
    candidateIds[await selectMap(candidateIds.map((id) => library.replays.getBytes(id)))]
  library.tryWrite(() => library.cache.put(cacheKey, Buffer.from(selectedId ?? '')))
  return selectedId
}

/** Returns the analysis key of replay `id`, including the hash of its map file if it needs one and one is found. */
export async function resolveAnalysisKey(
  { library, pool }: { readonly library: Library; readonly pool: WorkerPool },
  id: string,
): Promise<string> {
  const { info } = library.replays.getEntry(id)
  if (!needsMapFile(info)) return id
  const mapId = await findMap(library, info, (maps) =>
    pool.run('chooseMap', { bytes: library.replays.getBytes(id), maps }, { queue: 'interactive' }),
  )
  return createAnalysisKey(id, mapId)
}
