// The schema version is one unchecked integer in the file header. The names in `sqlite_schema` verify it.
import Database from 'better-sqlite3'
import { applyMigrations, getSchemaVersion, type Migration } from './migration.ts'

const listSchemaNames = (db: Database.Database): Set<string> =>
  new Set(db.prepare<[], string>('SELECT name FROM sqlite_schema WHERE rootpage > 0').pluck().all())

/** Returns the names of the tables and indexes that the first `version` of `migrations` create. */
export function listVersionNames(migrations: readonly Migration[], version: number): Set<string> {
  const db = new Database(':memory:')
  try {
    applyMigrations(db, migrations.slice(0, version))
    return listSchemaNames(db)
  } finally {
    db.close()
  }
}

/** Whether `db` has every table and index of its stated version, and none that a later one of `migrations` adds. */
export function hasSchemaOfVersion(db: Database.Database, migrations: readonly Migration[]): boolean {
  const [version, names] = [getSchemaVersion(db), listSchemaNames(db)]
  const expectedNames = listVersionNames(migrations, version)
  const latestNames = version < migrations.length ? listVersionNames(migrations, migrations.length) : expectedNames
  return names.isSupersetOf(expectedNames) && names.isDisjointFrom(latestNames.difference(expectedNames))
}
