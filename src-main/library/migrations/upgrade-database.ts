import { mkdtempSync, renameSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import Database from 'better-sqlite3'
import { formatTimestamp } from '../database-file.ts'
import { isUnwritableError } from '../library-error.ts'
import { applyMigrations, getSchemaVersion, type Migration } from './migration.ts'

/** Copies the database to a temporary file and renames it, so that a `.backup` file is always complete. */
function createBackup(db: Database.Database): void {
  const backupPath = `${db.name}.version-${getSchemaVersion(db)}-${formatTimestamp()}.backup`
  const temporaryPath = `${backupPath}.${process.pid}.partial`
  try {
    db.prepare('VACUUM INTO ?').run(temporaryPath)
    renameSync(temporaryPath, backupPath)
  } finally {
    rmSync(temporaryPath, { force: true })
  }
}

/** Returns a read-only connection to a migrated copy of `db`, which is deleted when the process exits. */
function openMigratedCopy(db: Database.Database, migrations: readonly Migration[]): Database.Database {
  const directory = mkdtempSync(join(tmpdir(), 'highground-'))
  const copyPath = join(directory, basename(db.name))
  let copy: Database.Database | undefined
  process.once('exit', () => {
    copy?.close()
    rmSync(directory, { recursive: true, force: true })
  })
  db.prepare('VACUUM INTO ?').run(copyPath)
  copy = new Database(copyPath)
  applyMigrations(copy, migrations)
  copy.close()
  return (copy = new Database(copyPath, { readonly: true }))
}

/**
 * Backs up and migrates `db`, and returns it. If it cannot be written, returns a migrated copy instead, so that its
 * contents can still be read.
 */
export function upgradeDatabase(db: Database.Database, migrations: readonly Migration[]): Database.Database {
  try {
    // Fails on a read-only file, before a backup is made that nothing needs.
    db.transaction(() => db.pragma(`user_version = ${getSchemaVersion(db)}`)).immediate()
    createBackup(db)
    if (db.pragma('auto_vacuum', { simple: true }) === 0) {
      // Makes the file shrink when rows are deleted. The setting takes effect only when the file is rewritten.
      db.pragma('auto_vacuum = FULL')
      db.exec('VACUUM')
    }
    applyMigrations(db, migrations)
    return db
  } catch (error) {
    if (!isUnwritableError(error)) throw error
    return openMigratedCopy(db, migrations)
  }
}
