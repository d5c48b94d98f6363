import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { createInputError, InputError } from '../../analysis/input-error.ts'
import type { WallSearchReport } from '../../exports/schemas/wall.ts'
import type { WallSearchJob, WallSearchOutcome } from './wall-search-job.ts'

/** Each waiting search holds its state. A map has at most 8 starts, each with 2 places to wall. */
const MAX_PENDING_SEARCHES = 64
/** A small young generation keeps the worker's memory low. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 4 }

/** Runs wall searches one at a time, each on a worker thread that ends with it. */
export class WallSearchQueue {
  readonly #workerScript: string
  #lastSearch: Promise<unknown> = Promise.resolve()
  #pendingCount = 0

  constructor(workerScript: string) {
    this.#workerScript = workerScript
  }

  /** Rejects with the reason of `signal` as soon as that is aborted, also while the search is waiting. */
  async runSearch(job: WallSearchJob, signal?: AbortSignal): Promise<WallSearchReport> {
    if (this.#pendingCount === MAX_PENDING_SEARCHES)
      throw createInputError('bot.tooManySearches', { limit: MAX_PENDING_SEARCHES })
    signal?.throwIfAborted()
    this.#pendingCount++
    const search = this.#lastSearch.then(() => this.#runWorker(job, signal)).finally(() => this.#pendingCount--)
    this.#lastSearch = search.catch(() => undefined)
    const { promise: abortion, reject } = Promise.withResolvers<never>()
    const onAbort = (): void => reject(signal?.reason)
    signal?.addEventListener('abort', onAbort)
    const outcome = await Promise.race([search, abortion]).finally(() => signal?.removeEventListener('abort', onAbort))
    if ('report' in outcome) return outcome.report
    throw Object.assign(new InputError(outcome.detail), { parameter: outcome.parameter })
  }

  async #runWorker(workerData: WallSearchJob, signal?: AbortSignal): Promise<WallSearchOutcome> {
    signal?.throwIfAborted()
    // The host program's Node.js options, such as --input-type, may not be valid for a worker.
    const worker = new Worker(this.#workerScript, { workerData, execArgv: [], resourceLimits: RESOURCE_LIMITS })
    try {
      const [outcome] = await once(worker, 'message', { signal })
      return outcome
    } finally {
      await worker.terminate()
    }
  }
}
