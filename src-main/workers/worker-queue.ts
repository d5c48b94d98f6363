import type { BirpcReturn } from 'birpc'
import { connectRpc } from '../../src-preload/channel.ts'
import { CancelledError, type Progress } from '../operations/job-context.ts'
import { getLanguage } from '../presentation/messages/format-message.ts'
import type { SpawnWorker, WorkerProcess } from './worker-process.ts'
import type { GameStore, ParentCalls, WorkerCalls } from './worker-protocol.ts'

export interface RunOptions {
  /** A deduplication key: queued jobs with the same key are cancelled in favor of this one. */
  readonly replaces?: string
  readonly signal?: AbortSignal
  readonly onProgress?: (progress: Progress) => void
}

export interface JobRequest extends RunOptions {
  readonly job: string
  readonly argument: unknown
  readonly analysisKey: string | null
}

interface PendingJob extends JobRequest {
  /** False until `spawnDelayMs` has elapsed. */
  canAddWorker: boolean
  resolve(result: unknown): void
  reject(error: unknown): void
}

interface Worker {
  readonly process: WorkerProcess
  readonly rpc: BirpcReturn<WorkerCalls, ParentCalls>
  currentJob: PendingJob | null
  lastAnalysisKey: string | null
  idleTimer?: NodeJS.Timeout
}

export interface WorkerQueueOptions {
  readonly spawn: SpawnWorker
  readonly store: GameStore
  readonly maxWorkers: number
  /** An idle worker is stopped after this time, to release its memory. If omitted, it is never stopped. */
  readonly idleTimeoutMs?: number
  /** Overrides `idleTimeoutMs` for a worker that becomes idle while another is already idle. */
  readonly surplusTimeoutMs?: number
  /**
   * How long a job on a game waits for a busy worker before another is started. A new process takes about this long to
   * start and load the game, and about 100 MB.
   */
  readonly spawnDelayMs?: number
  /** Lowers the operating system's scheduling priority of each worker. */
  readonly isLowPriority?: boolean
}

/** A FIFO job queue and the worker processes that consume it. Workers are started on demand. */
export class WorkerQueue {
  readonly #options: WorkerQueueOptions
  readonly #workers = new Set<Worker>()
  #pendingJobs: PendingJob[] = []
  #isClosed = false

  constructor(options: WorkerQueueOptions) {
    this.#options = options
  }

  run(request: JobRequest): Promise<unknown> {
    const { signal, replaces } = request
    if (this.#isClosed || signal?.aborted) return Promise.reject(new CancelledError())
    const { promise, resolve, reject } = Promise.withResolvers()
    const spawnDelayMs = request.analysisKey === null ? undefined : this.#options.spawnDelayMs
    const pendingJob: PendingJob = { ...request, canAddWorker: !spawnDelayMs, resolve, reject }
    const allowNewWorker = (): void => {
      pendingJob.canAddWorker = true
      this.#dispatchJobs()
    }
    if (spawnDelayMs) setTimeout(allowNewWorker, spawnDelayMs).unref()
    if (replaces) this.#cancelPendingJobs((queuedJob) => queuedJob.replaces === replaces)
    this.#pendingJobs.push(pendingJob)

    const cancelJob = (): void => {
      this.#cancelPendingJobs((queuedJob) => queuedJob === pendingJob)
      for (const worker of this.#workers) if (worker.currentJob === pendingJob) void worker.rpc.cancel.asEvent()
    }
    signal?.addEventListener('abort', cancelJob)
    this.#dispatchJobs()
    return promise.finally(() => signal?.removeEventListener('abort', cancelJob))
  }

  startFirstWorker(): void {
    if (this.#workers.size === 0) this.#startWorker()
  }

  close(): void {
    this.#isClosed = true
    this.stopWorkers()
  }

  /** Cancels every job and kills every worker. A later job starts a new one. */
  stopWorkers(): void {
    this.#cancelPendingJobs(() => true)
    for (const worker of this.#workers) this.#stopWorker(worker, new CancelledError())
  }

  #cancelPendingJobs(predicate: (pendingJob: PendingJob) => boolean): void {
    for (const pendingJob of this.#pendingJobs.filter(predicate)) pendingJob.reject(new CancelledError())
    this.#pendingJobs = this.#pendingJobs.filter((pendingJob) => !predicate(pendingJob))
  }

  /** Assigns queued jobs to idle or new workers, preferring a worker that already has the job's game loaded. */
  #dispatchJobs(): void {
    while (this.#pendingJobs.length > 0) {
      const pendingJob = this.#pendingJobs[0]
      const idleWorkers = [...this.#workers].filter((worker) => !worker.currentJob)
      const worker =
        idleWorkers.find(({ lastAnalysisKey }) => lastAnalysisKey === pendingJob.analysisKey) ?? idleWorkers.at(0)
      if (!worker && this.#workers.size >= (pendingJob.canAddWorker ? this.#options.maxWorkers : 1)) return
      this.#pendingJobs.shift()
      try {
        void this.#assignJob(worker ?? this.#startWorker(), pendingJob)
      } catch (error) {
        pendingJob.reject(new Error(`The analysis process could not be started: ${(error as Error).message}`))
      }
    }
  }

  async #assignJob(worker: Worker, pendingJob: PendingJob): Promise<void> {
    clearTimeout(worker.idleTimer)
    worker.currentJob = pendingJob
    worker.lastAnalysisKey = pendingJob.analysisKey ?? worker.lastAnalysisKey
    await worker.rpc
      .run(pendingJob.job, pendingJob.argument, pendingJob.analysisKey, getLanguage())
      .then(pendingJob.resolve, pendingJob.reject)
    const isSurplus = [...this.#workers].some((otherWorker) => !otherWorker.currentJob)
    worker.currentJob = null
    const idleTimeoutMs = (isSurplus ? this.#options.surplusTimeoutMs : undefined) ?? this.#options.idleTimeoutMs
    if (idleTimeoutMs !== undefined)
      worker.idleTimer = setTimeout(() => this.#stopWorker(worker, new CancelledError()), idleTimeoutMs).unref()
    this.#dispatchJobs()
  }

  #startWorker(): Worker {
    const { spawn, store } = this.#options
    const process = spawn()
    const rpc = connectRpc<WorkerCalls, ParentCalls>(process, {
      fetchGame: (analysisKey) => store.fetchGame(analysisKey),
      reportProgress: (progress) => worker.currentJob?.onProgress?.(progress),
    })
    const worker: Worker = { process, rpc, currentJob: null, lastAnalysisKey: null }
    process.onExit(() => this.#stopWorker(worker, new Error('The analysis process stopped unexpectedly. Try again.')))
    if (this.#options.isLowPriority) void rpc.lowerPriority.asEvent()
    this.#workers.add(worker)
    return worker
  }

  /** Kills `worker` and rejects its current job, if any, with `reason`. A replacement is started on demand. */
  #stopWorker(worker: Worker, reason: Error): void {
    if (!this.#workers.delete(worker)) return
    clearTimeout(worker.idleTimer)
    worker.currentJob?.reject(reason)
    worker.rpc.$close()
    worker.process.kill()
  }
}
