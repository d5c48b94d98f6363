import type { SummaryStatus } from '../../../src-preload/contract/profiles.ts'
import { LibraryError } from '../../library/library-error.ts'
import { isCancelledError } from '../../operations/job-context.ts'
import { BACKGROUND_WORKER_COUNT } from '../../workers/worker-pool.ts'
import type { ServiceContext } from '../service-context.ts'
import { INFO_BATCH_SIZE, refreshInfos, updateSummary, type UpdateContext } from './update-entries.ts'

/** Lets the window open a new game before the work on it starts, and coalesces the changes of an import. */
const RELOAD_DELAY_MS = 1000
/** Long enough that a user who opens games in succession does not start workers only to have them killed. */
const POSTPONEMENT_MS = 10_000
/** The user is about to open the newest games, so this many keep their analysis. It takes about 1 MB, and 5 MB a map. */
const CACHED_GAME_COUNT = 20

/**
 * Keeps the library up to date in low-priority workers: first the information that another reader version stored, then
 * the summaries, each newest first. The library is its only persistent state, so it resumes after a restart or a crash.
 */
export class SummaryScheduler {
  readonly #context: UpdateContext & Pick<ServiceContext, 'windows'>
  readonly #onStatusChange: (status: SummaryStatus) => void
  readonly #activeIds = new Set<string>()
  /** The games whose job crashed. They are tried again at the next start. */
  readonly #failedIds = new Set<string>()
  /** Keeps two releases that have one library open from replacing each other's summaries forever. */
  readonly #finishedIds = new Set<string>()
  /** Has an element for each call of `postponeJobsFor` that still applies. */
  readonly #postponements = new Set<symbol>()
  #outdatedInfoIds: string[] | null = null
  #pendingIds: string[] = []
  #priorityIds: readonly string[] = []
  #newestIds: readonly string[] = []
  #doneCount = 0
  #runningJobCount = 0
  #runningInfoJobCount = 0
  #isPaused: boolean | null
  #isClosed = false
  #reloadTimer: NodeJS.Timeout | null = null

  constructor(context: ServiceContext, onStatusChange: (status: SummaryStatus) => void) {
    this.#context = { ...context, queue: 'lowPriority' }
    this.#onStatusChange = onStatusChange
    this.#isPaused = process.env.HIGHGROUND_SUMMARIES === 'paused' || null
    this.scheduleReload()
  }

  get status(): SummaryStatus {
    const pendingCount = this.#pendingIds.length + this.#activeIds.size
    return { isPaused: this.#isPaused ?? false, pendingCount, doneCount: pendingCount > 0 ? this.#doneCount : 0 }
  }

  /** Must be called after each change to the library. */
  scheduleReload(): void {
    if (this.#isClosed) return
    this.#reloadTimer ??= setTimeout(() => {
      this.#reloadTimer = null
      this.#context.library.retryWhileLocked(() => this.#reloadQueue()).catch((error) => this.#handleError(error))
    }, RELOAD_DELAY_MS).unref()
  }

  /** Pausing lets a running job finish. Resuming also ends any postponement. */
  setPaused(isPaused: boolean): void {
    const { library } = this.#context
    library.tryWrite(() => library.settings.set('areSummariesPaused', isPaused))
    this.#isPaused = isPaused
    if (!isPaused) this.#postponements.clear()
    this.#reloadQueue()
  }

  /**
   * Leaves the cores and the memory to `operation`, a step of opening a game: kills the workers, and starts no job until
   * `POSTPONEMENT_MS` after it has ended. The interrupted jobs are then repeated.
   */
  async postponeJobsFor<Result>(operation: () => Promise<Result>): Promise<Result> {
    const postponement = Symbol()
    this.#postponements.add(postponement)
    this.#context.pool.stopWorkers('lowPriority')
    try {
      return await operation()
    } finally {
      setTimeout(() => this.#postponements.delete(postponement) && this.#startJobs(), POSTPONEMENT_MS).unref()
    }
  }

  /** Summarizes game `id` in the secondary worker, which has just reviewed it, instead of analysing it again in another. */
  summarizeReviewedGame(id: string): void {
    if (this.#isPaused !== false || this.#activeIds.has(id) || this.#finishedIds.has(id)) return
    this.#pendingIds = this.#pendingIds.filter((pendingId) => pendingId !== id)
    void this.#summarizeGame(id, 'secondary')
      .catch((error) => this.#handleError(error))
      .finally(() => this.#startJobs())
  }

  /** Moves `ids`, the games that the user is looking at, to the front of the queue. */
  prioritizeGames(ids: readonly string[]): void {
    this.#priorityIds = ids
    const priorityIds = new Set(ids)
    const { first = [], rest = [] } = Object.groupBy(this.#pendingIds, (id) => (priorityIds.has(id) ? 'first' : 'rest'))
    this.#pendingIds = first.concat(rest)
  }

  close(): void {
    this.#isClosed = true
    clearTimeout(this.#reloadTimer ?? undefined)
  }

  #reloadQueue(): void {
    if (this.#isClosed) return
    const { settings, replays, summaries } = this.#context.library
    this.#isPaused ??= settings.get('areSummariesPaused')
    this.#outdatedInfoIds ??= replays.listOutdatedIds()
    if (this.status.pendingCount === 0) this.#doneCount = 0
    this.#newestIds = summaries.listNewestGameIds(CACHED_GAME_COUNT)
    this.#pendingIds = summaries
      .listPendingGames()
      .filter(({ id, isOutdated }) => !(isOutdated && this.#finishedIds.has(id)))
      .map(({ id }) => id)
      .filter((id) => !this.#activeIds.has(id) && !this.#failedIds.has(id))
    this.prioritizeGames(this.#priorityIds)
    this.#startJobs()
  }

  #startJobs(): void {
    const isEnabled = !this.#isClosed && !this.#isPaused && this.#postponements.size === 0
    while (isEnabled && this.#runningJobCount < BACKGROUND_WORKER_COUNT) {
      const job = this.#startNextJob()
      if (!job) break
      this.#runningJobCount++
      void job
        .catch((error) => this.#handleError(error))
        .finally(() => {
          this.#runningJobCount--
          this.#startJobs()
        })
    }
    this.#onStatusChange(this.status)
  }

  #startNextJob(): Promise<void> | null {
    if (this.#outdatedInfoIds?.length) return this.#refreshInfos(this.#outdatedInfoIds.splice(0, INFO_BATCH_SIZE))
    // A summary is indexed with its entry's teams and names, so it waits for them.
    const id = this.#runningInfoJobCount === 0 ? this.#pendingIds.shift() : undefined
    return id === undefined ? null : this.#summarizeGame(id)
  }

  async #refreshInfos(ids: readonly string[]): Promise<void> {
    this.#runningInfoJobCount++
    try {
      await refreshInfos(this.#context, ids)
    } catch (error) {
      if (isCancelledError(error)) this.#outdatedInfoIds?.unshift(...ids)
      throw error
    } finally {
      this.#runningInfoJobCount--
    }
    this.#context.windows.refreshLibrary()
  }

  async #summarizeGame(id: string, queue = this.#context.queue): Promise<void> {
    this.#activeIds.add(id)
    try {
      await updateSummary({ ...this.#context, queue }, id, queue === 'secondary' || this.#newestIds.includes(id))
      this.#finishedIds.add(id)
      this.#doneCount++
    } catch (error) {
      if (isCancelledError(error)) this.#pendingIds.unshift(id)
      else if (!(error instanceof LibraryError)) this.#failedIds.add(id)
      throw error
    } finally {
      this.#activeIds.delete(id)
    }
  }

  /** A storage error stops the work until the library next changes. The library's notices report it to the user. */
  #handleError(error: unknown): void {
    if (error instanceof LibraryError) [this.#pendingIds, this.#outdatedInfoIds] = [[], null]
    else if (!this.#isClosed && !isCancelledError(error)) console.error(error)
  }
}
