import type { Database } from 'better-sqlite3'

/** SQL statements, or a function for a change that SQL cannot express. Foreign keys are not enforced while it runs. */
export type MigrationStep = string | ((db: Database) => void)

export type Migration = MigrationStep | readonly MigrationStep[]

const MAX_SCHEMA_VERSION = 255

/** Any other `user_version` comes from an empty file or a damaged header, and not from a newer release. */
export const isValidSchemaVersion = (version: number): boolean => version >= 1 && version <= MAX_SCHEMA_VERSION

export const getSchemaVersion = (db: Database): number => db.pragma('user_version', { simple: true }) as number

/** Applies, in one transaction, those of `migrations` that `db` lacks. */
export function applyMigrations(db: Database, migrations: readonly Migration[]): void {
  const wasEnforcingForeignKeys = db.pragma('foreign_keys', { simple: true }) as number
  // With enforcement, a step that rebuilds a table would delete the rows that reference it.
  db.pragma('foreign_keys = OFF')
  try {
    db.transaction(() => {
      // Reads the version under the write lock: another process may have just migrated the database.
      const schemaVersion = getSchemaVersion(db)
      for (const step of migrations.slice(schemaVersion).flat()) {
        if (typeof step === 'string') db.exec(step)
        else step(db)
      }
      db.pragma(`user_version = ${Math.max(schemaVersion, migrations.length)}`)
    }).immediate()
  } finally {
    db.pragma(`foreign_keys = ${wasEnforcingForeignKeys}`)
  }
}
