import type { Handlers } from '../../../src-preload/contract/method.ts'
import type { packMethods } from '../../../src-preload/contract/pack.ts'
import { computeMapFileHash } from '../../operations/files/hashes.ts'
import { toAnnotatedRoutes } from '../annotated-routes.ts'
import type { Session } from '../service-context.ts'
import { getReplayId } from '../games/analysis-key.ts'

export function createPackHandlers({ library, pool, tasks }: Session): Handlers<typeof packMethods> {
  return {
    exportPack: ({ analysisKey, query, task }) =>
      tasks.run(task, (controls) => {
        const id = getReplayId(analysisKey)
        const { info } = library.replays.getEntry(id)
        const fileHash = computeMapFileHash(info, () => library.replays.getBytes(id))
        const annotations = toAnnotatedRoutes(library.notes.listOwnNotes(id))
        return pool.runOnGame(analysisKey, 'buildPackZip', { ...query, fileHash, annotations }, controls)
      }),
  }
}
