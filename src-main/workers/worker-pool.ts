import { availableParallelism } from 'node:os'
import type { FileJobs, AnalysisJobs } from '../operations/jobs.ts'
import { WorkerQueue, type RunOptions } from './worker-queue.ts'
import { toSingleThreaded, type SpawnWorker } from './worker-process.ts'
import type { GameStore } from './worker-protocol.ts'

/** Leaves a core to the window. */
export const BACKGROUND_WORKER_COUNT = Math.max(2, Math.min(4, availableParallelism() - 1))
const IDLE_TIMEOUT_MS = 30_000
const SURPLUS_TIMEOUT_MS = 500
const SPAWN_DELAY_MS = 1000
const LOW_PRIORITY_TIMEOUT_MS = 3000

/**
 * - `interactive` is for short requests that the user waits for, so that long jobs never delay scrubbing.
 * - `secondary` is for the open game's slower requests: its reconstruction, review and routes. Having one worker, it
 *   holds the only other copy of the game.
 * - `background` is for jobs that take seconds, and jobs on other games.
 * - `lowPriority` is for work that nobody requested.
 */
export type QueueName = 'interactive' | 'secondary' | 'background' | 'lowPriority'

interface PoolRunOptions extends RunOptions {
  readonly queue?: QueueName
}

/** Runs jobs in worker processes, through one queue for each `QueueName`. */
export class WorkerPool {
  readonly #queues: Record<QueueName, WorkerQueue>

  constructor(spawn: SpawnWorker, store: GameStore, backgroundWorkerCount = BACKGROUND_WORKER_COUNT) {
    this.#queues = {
      interactive: new WorkerQueue({ spawn, store, maxWorkers: 1 }),
      secondary: new WorkerQueue({ spawn, store, maxWorkers: 1 }),
      background: new WorkerQueue({
        spawn,
        store,
        maxWorkers: backgroundWorkerCount,
        idleTimeoutMs: IDLE_TIMEOUT_MS,
        surplusTimeoutMs: SURPLUS_TIMEOUT_MS,
        spawnDelayMs: SPAWN_DELAY_MS,
      }),
      lowPriority: new WorkerQueue({
        spawn: toSingleThreaded(spawn),
        store,
        maxWorkers: backgroundWorkerCount,
        idleTimeoutMs: LOW_PRIORITY_TIMEOUT_MS,
        isLowPriority: true,
      }),
    }
  }

  run<Name extends keyof FileJobs>(
    job: Name,
    argument: Parameters<FileJobs[Name]>[0],
    { queue = 'background', ...options }: PoolRunOptions = {},
  ): Promise<Awaited<ReturnType<FileJobs[Name]>>> {
    return this.#queues[queue].run({ job, argument, analysisKey: null, ...options }) as Promise<never>
  }

  /** Runs `job` on the game identified by `analysisKey`. The worker loads the game first if it is not in its cache. */
  runOnGame<Name extends keyof AnalysisJobs>(
    analysisKey: string,
    job: Name,
    argument: Parameters<AnalysisJobs[Name]>[1],
    { queue = 'background', ...options }: PoolRunOptions = {},
  ): Promise<Awaited<ReturnType<AnalysisJobs[Name]>>> {
    return this.#queues[queue].run({ job, argument, analysisKey, ...options }) as Promise<never>
  }

  /** Starts a worker for `queue` before its first job, to hide the startup time. */
  startWorker(queue: QueueName): void {
    this.#queues[queue].startFirstWorker()
  }

  /** Cancels the jobs of `queue` and kills its workers, which frees their cores and memory at once. */
  stopWorkers(queue: QueueName): void {
    this.#queues[queue].stopWorkers()
  }

  close(): void {
    for (const queue of Object.values(this.#queues)) queue.close()
  }
}
