import type { Database } from 'better-sqlite3'
import type { LibraryFilter, SavedSearch } from './library-entry.ts'
import { parseStoredJson } from './stored-json.ts'

export class SavedSearchStore {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  listSearches(): SavedSearch[] {
    return this.#db
      .prepare<[], { name: string; body: string }>('SELECT name, body FROM saved_searches ORDER BY name COLLATE NOCASE')
      .all()
      .map(({ name, body }) => ({ name, filter: parseStoredJson(body) as LibraryFilter }))
  }

  /** Replaces the search that has the same name, if any. */
  saveSearch({ name, filter }: SavedSearch): void {
    this.#db
      .prepare('INSERT OR REPLACE INTO saved_searches VALUES (?, ?, ?)')
      .run(name, Date.now(), JSON.stringify(filter))
  }

  removeSearch(name: string): void {
    this.#db.prepare('DELETE FROM saved_searches WHERE name = ?').run(name)
  }
}
