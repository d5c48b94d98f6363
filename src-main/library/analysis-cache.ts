import type { Database } from 'better-sqlite3'

const MAX_CACHE_BYTES = 100 * 2 ** 20

/**
 * A size-limited cache of recomputable analysis results. Entries written by another analysis version are cache misses.
 */
export class AnalysisCache {
  readonly #db: Database
  readonly #version: string
  readonly #maxBytes: number

  constructor(db: Database, version: string, maxBytes = MAX_CACHE_BYTES) {
    this.#db = db
    this.#version = version
    this.#maxBytes = maxBytes
  }

  has(key: string): boolean {
    const select = this.#db.prepare('SELECT 1 FROM analysis_cache WHERE key = ? AND version = ?')
    return select.get(key, this.#version) !== undefined
  }

  get(key: string): Uint8Array | null {
    const select = this.#db.prepare('SELECT bytes FROM analysis_cache WHERE key = ? AND version = ?').pluck()
    return (select.get(key, this.#version) as Uint8Array | undefined) ?? null
  }

  /**
   * Stores `bytes` under `key`, then evicts entries of other versions and the oldest entries that exceed `maxBytes`.
   */
  put(key: string, bytes: Uint8Array): void {
    const insertAndEvict = this.#db.transaction(() => {
      this.#db
        .prepare('INSERT OR REPLACE INTO analysis_cache VALUES (?, ?, ?, ?)')
        .run(key, this.#version, Date.now(), bytes)
      this.#db
        .prepare(
          `DELETE FROM analysis_cache WHERE rowid IN (
            SELECT rowid FROM (
              SELECT rowid, version, sum(size) OVER (ORDER BY cached_at DESC, rowid DESC) AS cumulative_size
              FROM (SELECT rowid, version, cached_at, length(bytes) AS size FROM analysis_cache)
            ) WHERE cumulative_size > ? OR version <> ?)`,
        )
        .run(this.#maxBytes, this.#version)
    })
    insertAndEvict.immediate()
  }
}
