import { crc32 } from 'node:zlib'
import type { Database } from 'better-sqlite3'
import type { GameSummary } from '../../analysis/profile/game-summary.ts'
import type { ReplayStore } from '../replay-store.ts'
import { SearchIndex } from '../search-index.ts'
import { normalizeSearchText } from '../search-text.ts'
import { listOccurrences, type TermField } from './event-search.ts'
import { getMapSizeKey, readSummary } from './summary-rows.ts'

export interface PendingGame {
  readonly id: string
  /** 1 if another analysis version has summarized the game, and 0 if it has no valid summary. */
  readonly isOutdated: number
}

/** Stores the summary of each game, and indexes it for searches and profiles. All of its data can be rebuilt. */
export class SummaryStore {
  readonly #db: Database
  readonly #replays: ReplayStore
  readonly #searchIndex: SearchIndex
  readonly #version: number

  constructor(db: Database, replays: ReplayStore, analysisVersion: string) {
    this.#db = db
    this.#replays = replays
    this.#searchIndex = new SearchIndex(db)
    this.#version = crc32(analysisVersion)
  }

  /** Returns the stored summary, even if it is due to be recomputed. */
  findSummary(replayId: string): GameSummary | null {
    return readSummary(this.#db, replayId)
  }

  isPending(replayId: string): boolean {
    const select = this.#db.prepare(
      `SELECT 1 FROM listing WHERE replay_id = ? AND kind = 'replay' AND summary_version IS NOT ?`,
    )
    return select.get(replayId, this.#version) !== undefined
  }

  /** Lists the games that lack a summary of this analysis version, newest first. */
  listPendingGames(): PendingGame[] {
    return this.#db
      .prepare<[number], PendingGame>(
        `SELECT replay_id AS id, summary_version NOT NULL AS isOutdated FROM listing
         WHERE kind = 'replay' AND summary_version IS NOT ? ORDER BY played_at DESC, replay_id`,
      )
      .all(this.#version)
  }

  listNewestGameIds(count: number): string[] {
    return this.#db
      .prepare<[number], string>(`SELECT replay_id FROM listing WHERE kind = 'replay' ORDER BY played_at DESC LIMIT ?`)
      .pluck()
      .all(count)
  }

  /**
   * Stores `summary`, or with null that the game cannot be analysed. With `isMapMissing`, importing a map of the same
   * size makes the game pending again. Does nothing if the replay has been removed.
   */
  saveSummary(replayId: string, summary: GameSummary | null, isMapMissing = false): void {
    const db = this.#db
    const writeRows = db.transaction(() => {
      if (!this.#replays.has(replayId)) return
      const entry = this.#replays.getEntry(replayId)
      db.prepare('DELETE FROM summaries WHERE replay_id = ?').run(replayId)
      const { lastInsertRowid: id } = db
        .prepare('INSERT INTO summaries VALUES (NULL, ?, ?, ?, ?)')
        .run(
          replayId,
          this.#version,
          isMapMissing ? getMapSizeKey(entry.info) : null,
          summary && JSON.stringify(summary),
        )
      if (summary) {
        const insertTerm = db.prepare('INSERT OR IGNORE INTO summary_terms VALUES (?, ?, ?, ?)')
        for (const [index, player] of summary.players.entries())
          for (const { term, seconds } of listOccurrences(entry.info, summary, player))
            insertTerm.run(term, id, index, seconds)
        const words = normalizeSearchText(summary.chat.map(({ text }) => text).join('\n'))
        if (words) db.prepare('INSERT INTO summary_chat VALUES (?, ?)').run(id, words)
      }
      this.#searchIndex.put(entry)
    })
    writeRows.immediate()
  }

  /** Lists the distinct values of `field` in alphabetical order, with one index seek each. */
  listTermValues(field: TermField): string[] {
    return this.#db
      .prepare<{ prefix: string; end: string }, string>(
        `WITH RECURSIVE terms (previous) AS (
           SELECT :prefix UNION ALL
           SELECT (SELECT min(term) FROM summary_terms WHERE term > previous AND term < :end) FROM terms WHERE previous NOT NULL)
         SELECT substr(previous, length(:prefix) + 1) FROM terms WHERE previous <> :prefix`,
      )
      .pluck()
      .all({ prefix: `${field}:`, end: `${field};` })
  }
}
