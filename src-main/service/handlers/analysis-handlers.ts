import type { Handlers } from '../../../src-preload/contract/method.ts'
import type { analysisMethods, OpenedGame } from '../../../src-preload/contract/analysis.ts'
import { prefixWithFileName } from '../../analysis/input-error.ts'
import type { TaskControls } from '../task-registry.ts'
import type { Session } from '../service-context.ts'
import type { SummaryScheduler } from '../profiles/summary-scheduler.ts'
import { stageReplay } from '../stage-replay.ts'
import { resolveAnalysisKey } from '../games/find-map.ts'
import { prepareGame } from '../games/prepare-game.ts'

type OpenRequest = Parameters<Handlers<typeof analysisMethods>['openGame']>[0]

export function createAnalysisHandlers(
  session: Session,
  scheduler: SummaryScheduler,
): Handlers<typeof analysisMethods> {
  const { name, library, store, pool, tasks, openingPriority } = session

  async function openGame({ id, stateFile }: OpenRequest, controls: TaskControls): Promise<OpenedGame> {
    const { fileName } = library.replays.getEntry(id)
    const baseKey = await resolveAnalysisKey({ library, pool }, id)
    const analysisKey = stateFile ? store.registerStateFile(baseKey, stateFile.bytes) : baseKey
    const overview = await prepareGame(session, baseKey, controls)
      .then(() => pool.runOnGame(analysisKey, 'getGameOverview', undefined, { queue: 'interactive', ...controls }))
      .catch((error) => {
        throw prefixWithFileName(stateFile?.name ?? fileName, error)
      })
    library.tryWrite(() => library.replays.refreshInfo(id, overview.info))
    library.tryRead(() => library.releaseMemory())
    const displaySettings = library.settings.get('look')
    return { ...overview, analysisKey, entry: library.replays.getEntry(id), displaySettings }
  }

  return {
    openGame: (request) =>
      scheduler.postponeJobsFor(() =>
        tasks.run(request.task, (controls) =>
          openingPriority.runOpening(request.id, (signal) =>
            openGame(request, { ...controls, signal: AbortSignal.any([signal, controls.signal]) }),
          ),
        ),
      ),
    async getMapPreview({ id }) {
      const analysisKey = await resolveAnalysisKey({ library, pool }, id)
      if (store.hasReconstruction(analysisKey)) return null
      const options = { queue: 'interactive', replaces: `${name} getMapPreview` } as const
      return pool.runOnGame(analysisKey, 'getTerrainTextures', undefined, options)
    },
    saveLastOpened: (lastOpened) => library.tryWrite(() => library.settings.set('lastOpened', lastOpened)),
    setBenchmark: (benchmark) => library.settings.set('benchmark', benchmark),
    async getBenchmark() {
      const benchmark = library.settings.get('benchmark')
      if (!benchmark || !library.replays.has(benchmark.id)) return null
      const { id, slot } = benchmark
      return { entry: library.replays.getEntry(id), slot, buildOrder: await pool.runOnGame(id, 'getBuildOrder', slot) }
    },
    stageReplay: ({ id }) => stageReplay(session, id),
    getReplayFile: ({ id }) => new Uint8Array(library.replays.getBytes(id)),
  }
}
