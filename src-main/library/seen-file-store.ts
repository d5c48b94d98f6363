import type { Statement, Database } from 'better-sqlite3'

export interface FileStamp {
  readonly path: string
  readonly size: number
  readonly modifiedAt: number
}

/** Records which files have been imported, so that importing a directory again reads only new or modified files. */
export class SeenFileStore {
  readonly #db: Database
  readonly #statements = new Map<string, Statement>()

  constructor(db: Database) {
    this.#db = db
  }

  /** Returns the id of the replay imported from `path`, if the file's size and modification time are unchanged. */
  findReplayId({ path, size, modifiedAt }: FileStamp): string | undefined {
    return this.#getStatement('SELECT replay_id FROM seen_files WHERE path = ? AND size = ? AND modified_at = ?')
      .pluck()
      .get(path, size, modifiedAt) as string | undefined
  }

  /** Returns the id of the replay last imported from `path`, even if the file has changed since. */
  findLastReplayId(path: string): string | undefined {
    return this.#getStatement('SELECT replay_id FROM seen_files WHERE path = ?').pluck().get(path) as string | undefined
  }

  /** Whether a file with the content hash `id` has been imported from any path. Scans the table. */
  hasContent(id: string): boolean {
    return this.#getStatement('SELECT 1 FROM seen_files WHERE replay_id = ?').get(id) !== undefined
  }

  recordFile({ path, size, modifiedAt }: FileStamp, replayId: string): void {
    this.#getStatement('INSERT OR REPLACE INTO seen_files VALUES (?, ?, ?, ?)').run(path, size, modifiedAt, replayId)
  }

  /** Prepares `sql` on first use, because preparing fails while another process has the library locked. */
  #getStatement(sql: string): Statement {
    return this.#statements.getOrInsertComputed(sql, () => this.#db.prepare(sql))
  }
}
