import { availableParallelism } from 'node:os'
import { setTimeout } from 'node:timers/promises'
import type { QueueName } from '../../workers/worker-pool.ts'
import type { ServiceContext } from '../service-context.ts'
import type { TaskControls } from '../task-registry.ts'

type Stage = 'Map' | 'Textures' | 'Terrain' | 'Appearance' | 'Reconstruction'

/** The secondary worker takes two cores, one of them for V8's compiler and garbage collector. */
const HAS_CORE_FOR_TEXTURES = availableParallelism() > 2
/** Leaves the cores to the window while it loads and restores its last game. */
const WARM_UP_DELAY_MS = 2000

/**
 * Computes a new game's units in the secondary worker, and its appearance in the interactive one, which then reads the
 * units from the stage cache.
 */
export async function prepareGame(
  { store, pool }: ServiceContext,
  analysisKey: string,
  controls: TaskControls,
): Promise<void> {
  if (store.hasReconstruction(analysisKey)) return
  async function runJobs(queue: QueueName, ...jobs: (`prepare${Stage}` | 'releaseMemory')[]): Promise<void> {
    const options = queue === 'secondary' ? { queue, ...controls } : { queue, signal: controls.signal }
    for (const job of jobs) await pool.runOnGame(analysisKey, job, undefined, options)
  }
  // The window shows the textures first, so nothing may slow them.
  if (!HAS_CORE_FOR_TEXTURES) await runJobs('interactive', 'prepareTextures')
  // If the previous game's review is running, its summary is queued behind the first job, and still needs that game.
  await runJobs('secondary', 'prepareMap', 'releaseMemory', 'prepareTerrain')
  await Promise.all([
    runJobs('interactive', 'prepareAppearance', 'releaseMemory'),
    runJobs('secondary', 'prepareReconstruction'),
  ])
  // The window's peak comes with the overview, and the secondary worker is idle until then. A failure loses nothing.
  runJobs('secondary', 'releaseMemory').catch(() => undefined)
}

/** Has both workers analyze the sample game, so that V8 has optimized their code before the user's first new game. */
export async function warmUpWorkers({ pool, host: { installation } }: ServiceContext): Promise<void> {
  pool.startWorker('secondary')
  await pool.run('warmUpTextures', installation.sampleGame, { queue: 'interactive' })
  await setTimeout(WARM_UP_DELAY_MS, undefined, { ref: false })
  await pool.run('warmUpReview', installation.sampleGame, { queue: 'secondary' })
}
