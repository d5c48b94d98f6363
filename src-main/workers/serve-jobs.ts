import { LRUCache } from 'lru-cache'
import { constants, getPriority, setPriority } from 'node:os'
import { setImmediate } from 'node:timers/promises'
import { serialize } from 'node:v8'
import { measureMemory } from 'node:vm'
import { connectRpc, type Port } from '../../src-preload/channel.ts'
import { CancelledError, type JobContext } from '../operations/job-context.ts'
import { ENGLISH_JOBS, fileJobs, analysisJobs } from '../operations/jobs.ts'
import { restoreAnalysis } from '../operations/loading/restore-analysis.ts'
import type { GameAnalysis } from '../analysis/game-analysis.ts'
import { setNamingGame } from '../presentation/messages/format-message.ts'
import { setLanguage } from '../presentation/messages/languages.ts'
import type { ParentCalls, WorkerCalls } from './worker-protocol.ts'

/**
 * The LRU cache holds the open game and one that it is compared with. Others are reloaded from the library's cache, to
 * save memory.
 */
const MAX_CACHED_ANALYSES = 2
/**
 * The delay after loading a game. It allows for the first render, and for outstanding requests about the previous game.
 */
const CLEANUP_DELAY_MS = 1500

/**
 * V8 lets 64 MB of dead array buffers accumulate. A measurement runs an ordinary collection, which keeps the optimized
 * code that `gc()` would discard: see `WORKER_V8_FLAGS`.
 */
const collectGarbage = (): Promise<unknown> => measureMemory({ execution: 'eager' })

/** The worker's entry point: runs the jobs received on `port`. */
export function serveJobs(port: Port): void {
  // The first call changes hidden classes that optimized code depends on, so it must precede the warm-up.
  serialize(0)
  const analysisCache = new LRUCache<string, GameAnalysis>({ max: MAX_CACHED_ANALYSES })
  let isCancelRequested = false

  const context: JobContext = {
    reportProgress: (progress) => void parent.reportProgress.asEvent(progress),
    async throwIfCancelled() {
      await setImmediate()
      if (isCancelRequested) throw new CancelledError()
    },
  }

  function evictOtherAnalyses(): void {
    while (analysisCache.size > 1) analysisCache.pop()
  }
  const cleanupTimer = setTimeout(evictOtherAnalyses, CLEANUP_DELAY_MS).unref()

  async function loadAnalysis(analysisKey: string): Promise<GameAnalysis> {
    let analysis = analysisCache.get(analysisKey)
    if (!analysis) {
      analysis = restoreAnalysis(await parent.fetchGame(analysisKey), context)
      analysisCache.set(analysisKey, analysis)
      cleanupTimer.refresh()
    }
    setNamingGame(analysis.rules.game)
    return analysis
  }

  const parent = connectRpc<ParentCalls, WorkerCalls>(port, {
    async run(job, argument, analysisKey, language): Promise<unknown> {
      setLanguage(ENGLISH_JOBS.includes(job as keyof typeof analysisJobs) ? 'en' : language)
      isCancelRequested = false
      // The signatures of `WorkerPool` have already type-checked each argument against its job.
      if (analysisKey === null)
        return Reflect.apply(fileJobs[job as keyof typeof fileJobs], undefined, [argument, context])
      const analysis = await loadAnalysis(analysisKey)
      if (job === 'releaseMemory') {
        evictOtherAnalyses()
        await collectGarbage()
      }
      return Reflect.apply(analysisJobs[job as keyof typeof analysisJobs], undefined, [analysis, argument, context])
    },
    cancel: () => void (isCancelRequested = true),
    // A larger value is a lower priority. As with `nice`, the change is relative to the parent's.
    lowerPriority: () =>
      setPriority(Math.min(getPriority() + constants.priority.PRIORITY_BELOW_NORMAL, constants.priority.PRIORITY_LOW)),
  })
}
