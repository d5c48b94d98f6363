import { join, resolve } from 'node:path'
import type { Database } from 'better-sqlite3'
import envPaths from 'env-paths'
import { catchInputError } from '../analysis/input-error.ts'
import { createMessage, type Message } from '../analysis/model/message.ts'
import { AnalysisCache } from './analysis-cache.ts'
import { AttachmentStore } from './attachment-store.ts'
import { writeCorruptionMarker } from './recovery/corruption-marker.ts'
import { toLibraryError, isBusyError, isCorruptionError, isUnwritableError, LibraryError } from './library-error.ts'
import { LessonStore } from './lesson-store.ts'
import { LockWaiter } from './lock-waiter.ts'
import { MIGRATIONS } from './migrations.ts'
import { NoteStore } from './note-store.ts'
import { openDatabase, probeWriteError } from './open-database.ts'
import { PlayerStore } from './players/player-store.ts'
import { ReplayStore } from './replay-store.ts'
import { SavedSearchStore } from './saved-search-store.ts'
import { SeenFileStore } from './seen-file-store.ts'
import { SettingsStore } from './settings-store.ts'
import { SummaryStore } from './summaries/summary-store.ts'
import { WallStore } from './wall-store.ts'
import { DrillStore } from './drill-store.ts'

/**
 * Returns the absolute library directory: `directoryOption`, else `HIGHGROUND_LIBRARY`, else the platform's application
 * data directory.
 */
export function resolveLibraryDirectory(directoryOption?: string): string {
  return resolve(directoryOption || process.env.HIGHGROUND_LIBRARY || envPaths('highground', { suffix: '' }).data)
}

export const getDatabasePath = (directory: string): string => join(directory, 'library.sqlite')

/** The stores of one SQLite database, which any number of processes may have open concurrently. */
export class Library {
  readonly replays: ReplayStore
  readonly notes: NoteStore
  readonly lessons: LessonStore
  readonly attachments: AttachmentStore
  readonly drills: DrillStore
  readonly walls: WallStore
  readonly players: PlayerStore
  readonly summaries: SummaryStore
  readonly savedSearches: SavedSearchStore
  readonly seenFiles: SeenFileStore
  readonly cache: AnalysisCache
  readonly settings: SettingsStore
  readonly #db: Database
  /** Corruption notices persist until the next start. */
  readonly #corruptionNotices = new Map<Message['code'], Message>()
  readonly #lockWaiter: LockWaiter | null
  #writeErrorMessage: Message | null
  #finishOpening?: () => void

  /**
   * By default a query blocks while another process holds the lock. With `isBlocking` false it throws at once, and the
   * caller waits with `retryWhileLocked`.
   */
  constructor(directory: string, analysisVersion: string, { isBlocking = true } = {}) {
    const { db, notice, finishOpening } = openDatabase(getDatabasePath(directory), MIGRATIONS, isBlocking)
    this.#db = db
    this.#finishOpening = finishOpening
    if (notice) this.#corruptionNotices.set(notice.code, notice)
    this.#lockWaiter = isBlocking ? null : new LockWaiter(db)
    this.#writeErrorMessage = finishOpening ? null : this.#translateErrors(() => probeWriteError(db))
    this.replays = this.#wrapStore(new ReplayStore(db, analysisVersion))
    this.notes = this.#wrapStore(new NoteStore(db))
    this.lessons = this.#wrapStore(new LessonStore(db))
    this.attachments = this.#wrapStore(new AttachmentStore(db))
    this.drills = this.#wrapStore(new DrillStore(db))
    this.walls = this.#wrapStore(new WallStore(db))
    this.players = this.#wrapStore(new PlayerStore(db))
    this.summaries = this.#wrapStore(new SummaryStore(db, this.replays, analysisVersion))
    this.savedSearches = this.#wrapStore(new SavedSearchStore(db))
    this.seenFiles = this.#wrapStore(new SeenFileStore(db))
    this.cache = this.#wrapStore(new AnalysisCache(db, analysisVersion))
    this.settings = this.#wrapStore(new SettingsStore(db))
    if (!isBlocking) db.pragma('busy_timeout = 0')
  }

  /**
   * User-facing warnings about the database. A write error is probed again on each access, and is dropped once writes
   * succeed.
   */
  get notices(): readonly Message[] {
    if (!this.#lockWaiter?.isRefusingWrites)
      this.#writeErrorMessage &&= this.#translateErrors(() => probeWriteError(this.#db))
    return [...this.#corruptionNotices.values(), ...(this.#writeErrorMessage ? [this.#writeErrorMessage] : [])]
  }

  /** Runs `transaction` under the write lock: either all of its changes are committed or none. */
  runInTransaction<Result>(transaction: () => Result): Result {
    return this.#translateErrors(() => this.#db.transaction(transaction).immediate())
  }

  /**
   * Runs `operation`, and repeats it while another process holds the lock: until `signal` is aborted, or else for 30
   * seconds. `operation` must be safe to repeat after a failed query.
   */
  async retryWhileLocked<Result>(operation: () => Result | Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#lockWaiter ? this.#lockWaiter.retryWhileLocked(operation, signal) : operation()
  }

  /**
   * Runs a best-effort `write`, at once or when the lock is free. Ignores a `LibraryError` such as a full disk or a
   * read-only database.
   */
  tryWrite(write: () => void): void {
    void this.retryWhileLocked(write).catch((error: unknown) => {
      if (!(error instanceof LibraryError)) console.error(error)
    })
  }

  /** Empties SQLite's page cache, which the pages of each stored or opened replay would otherwise fill. */
  releaseMemory(): void {
    this.#translateErrors(() => this.#db.pragma('shrink_memory'))
  }

  /** Returns the result of `read`, or null if it throws an `InputError`, as it does under another process's lock. */
  tryRead<Result>(read: () => Result): Result | null {
    return catchInputError(read)
  }

  /** Returns SQLite's `data_version`, which changes whenever another process commits to the database. */
  getDataVersion(): number {
    return this.#translateErrors(() => this.#db.pragma('data_version', { simple: true }) as number)
  }

  close(): void {
    this.#db.close()
  }

  /**
   * Returns a proxy that runs every method of `store` through `#translateErrors`, since any query can hit a full disk
   * or a corrupt page.
   */
  #wrapStore<Store extends object>(store: Store): Store {
    return new Proxy(store, {
      get: (_target, name) => {
        const member: unknown = Reflect.get(store, name)
        if (typeof member !== 'function') return member
        return (...args: unknown[]): unknown => this.#translateErrors(() => Reflect.apply(member, store, args))
      },
    })
  }

  /**
   * Runs `operation` and rethrows SQLite storage errors as `LibraryError`. Corruption also flags the database for
   * recovery.
   */
  #translateErrors<Result>(operation: () => Result): Result {
    try {
      // A migration must not mistake the refusal for a read-only file.
      if (this.#finishOpening && this.#lockWaiter?.isRefusingWrites)
        throw new LibraryError(createMessage('library.busy'))
      this.#finishOpening?.()
      this.#finishOpening = undefined
      return operation()
    } catch (error) {
      if (isBusyError(error)) this.#lockWaiter?.refuseWritesUntilRetry()
      if (this.#lockWaiter?.isRefusingWrites && isUnwritableError(error))
        throw new LibraryError(createMessage('library.busy'))
      const libraryError = toLibraryError(error)
      if (libraryError && isCorruptionError(error)) {
        writeCorruptionMarker(this.#db.name)
        this.#corruptionNotices.set(libraryError.detail.code, libraryError.detail)
      }
      throw libraryError ?? error
    }
  }
}
