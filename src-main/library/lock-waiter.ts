import { setTimeout } from 'node:timers/promises'
import type { Database } from 'better-sqlite3'
import { hasErrorCode } from './library-error.ts'
import { BUSY_TIMEOUT_MS } from './open-database.ts'

const RETRY_INTERVAL_MS = 25

/**
 * Waits for another process's lock on timers, where SQLite's busy handler would block the thread.
 *
 * From a busy error until the next retry, the connection refuses all writes. Otherwise a new edit could take the lock
 * just after its release, and then be overwritten by an older edit that was still waiting.
 */
export class LockWaiter {
  readonly #db: Database
  #nextRetry: Promise<void> | null = null

  constructor(db: Database) {
    this.#db = db
  }

  get isRefusingWrites(): boolean {
    return this.#nextRetry !== null
  }

  /** Must be called synchronously on each busy error. */
  refuseWritesUntilRetry(): void {
    if (this.#nextRetry) return
    this.#db.pragma('query_only = ON')
    this.#nextRetry = setTimeout(RETRY_INTERVAL_MS).then(() => {
      this.#nextRetry = null
      if (this.#db.open) this.#db.pragma('query_only = OFF')
    })
  }

  /**
   * Runs `operation` at once, and again for as long as it finds the database locked: until `signal` is aborted, or else
   * for `BUSY_TIMEOUT_MS`. Waiting operations resume in their original order.
   */
  async retryWhileLocked<Result>(operation: () => Result | Promise<Result>, signal?: AbortSignal): Promise<Result> {
    let deadline: number | undefined
    for (;;) {
      try {
        return await operation()
      } catch (error) {
        if (!hasErrorCode(error, 'library.busy')) throw error
        deadline ??= performance.now() + BUSY_TIMEOUT_MS
        await this.#nextRetry
        if (!this.#db.open || (signal ? signal.aborted : performance.now() > deadline)) throw error
      }
    }
  }
}
