// Brings library entries up to date with this release. Each step commits on its own, so it can be interrupted anywhere.
import { needsMapFile } from '../../analysis/games/registry.ts'
import { isInputError, type InputError } from '../../analysis/input-error.ts'
import { LibraryError } from '../../library/library-error.ts'
import type { QueueName } from '../../workers/worker-pool.ts'
import { createAnalysisKey } from '../games/analysis-key.ts'
import { findMap, readMapFile } from '../games/find-map.ts'
import type { ServiceContext } from '../service-context.ts'

export interface UpdateContext extends Pick<ServiceContext, 'library' | 'pool'> {
  readonly queue: QueueName
}

/** Reading takes a few milliseconds a file, so the commit would dominate without batches. */
export const INFO_BATCH_SIZE = 16

/** Reads the files of `ids` again and stores their information. An unreadable file keeps the stored information. */
export async function refreshInfos({ library, pool, queue }: UpdateContext, ids: readonly string[]): Promise<void> {
  const { replays } = library
  const files = await library.retryWhileLocked(() =>
    ids.map((id) => (replays.hasFile(id) ? replays.getBytes(id) : new Uint8Array())),
  )
  const infos = await pool.run('readReplayInfos', files, { queue })
  await library.retryWhileLocked(() =>
    library.runInTransaction(() => {
      for (const [index, id] of ids.entries()) if (replays.has(id)) replays.refreshInfo(id, infos[index])
    }),
  )
}

/**
 * Computes and stores the summary of replay `id`, if it is pending. If its file cannot be analysed, stores that fact and
 * returns the error. With `shouldCacheAnalysis`, the game afterwards opens from the library's cache.
 */
export async function updateSummary(
  { library, pool, queue }: UpdateContext,
  id: string,
  shouldCacheAnalysis = false,
): Promise<InputError | null> {
  const { replays, summaries } = library
  const readInputs = async () => {
    if (!summaries.isPending(id)) return null
    const { info } = replays.getEntry(id)
    const bytes = replays.getBytes(id)
    if (!needsMapFile(info)) return { request: { bytes, terrainKey: info.map.hash }, isMapMissing: false }
    const mapId = await findMap(library, info, (maps) => pool.run('chooseMap', { bytes, maps }, { queue }))
    const mapRequest = mapId && { mapBytes: readMapFile(library, mapId), terrainKey: `${info.map.hash}@${mapId}` }
    return { request: { bytes, ...mapRequest }, mapId, isMapMissing: mapId !== info.map.hash }
  }
  try {
    const inputs = await library.retryWhileLocked(readInputs)
    if (!inputs) return null
    const summary = await (shouldCacheAnalysis
      ? pool.runOnGame(createAnalysisKey(id, inputs.mapId), 'summarizeGame', undefined, { queue })
      : pool.run('computeGameSummary', inputs.request, { queue }))
    await library.retryWhileLocked(() => summaries.saveSummary(id, summary, inputs.isMapMissing))
    return null
  } catch (error) {
    if (!isInputError(error) || error instanceof LibraryError) throw error
    await library.retryWhileLocked(() => summaries.saveSummary(id, null))
    return error
  }
}
