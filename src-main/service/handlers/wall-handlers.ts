import type { Handlers } from '../../../src-preload/contract/method.ts'
import type { wallMethods } from '../../../src-preload/contract/walls.ts'
import { computeSha1 } from '../../analysis/digests.ts'
import type { OperationHandlers } from './operation-handlers.ts'
import { computeWithLibraryCache } from '../games/library-cache.ts'
import type { Session } from '../service-context.ts'
import { computeLibraryHeatmap } from '../games/library-heatmap.ts'

/** `operations.findWalls` is wrapped with the library's cache. */
export function createWallHandlers(
  session: Session,
  operations: OperationHandlers,
): Handlers<typeof wallMethods> & Pick<OperationHandlers, 'findWalls'> {
  const { library, store, tasks } = session
  return {
    findWalls(request) {
      const runSearch = async () => operations.findWalls(request)
      if (request.query.from) return runSearch()
      // A completed search has the same result for any `timeLimit`, so the cache key omits it.
      const { timeLimit, ...cacheableQuery } = request.query
      const cacheKey = `walls/${store.getTerrainKey(request.analysisKey)}/${computeSha1(JSON.stringify(cacheableQuery))}`
      return computeWithLibraryCache(library, cacheKey, runSearch, (result) => result.complete)
    },

    listSavedWalls: ({ replay }) => library.walls.listWalls(replay),
    saveWall: ({ replay, wall }) => library.walls.add(replay, wall),
    renameWall: ({ id, name }) => library.walls.rename(id, name),
    removeWall: ({ id }) => library.walls.remove(id),

    computeLibraryHeatmap: ({ analysisKey, player, task }) =>
      tasks.run(task, (controls) => computeLibraryHeatmap(session, analysisKey, player, controls)),
  }
}
