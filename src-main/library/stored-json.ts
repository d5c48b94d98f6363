import Database from 'better-sqlite3'

/** Parses a JSON column. SQLite has no checksums, so invalid JSON is the only sign of damage inside a row. */
export function parseStoredJson(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch (error) {
    throw new Database.SqliteError(`a row has invalid JSON: ${(error as Error).message}`, 'SQLITE_CORRUPT')
  }
}
