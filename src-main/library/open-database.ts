import { existsSync, mkdirSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import Database from 'better-sqlite3'
import { createInputError, isInputError } from '../analysis/input-error.ts'
import { createMessage, type Message } from '../analysis/model/message.ts'
import {
  buildFile,
  formatTimestamp,
  hasBuiltFile,
  installBuiltFile,
  openBuiltFile,
  runWithFileLock,
} from './database-file.ts'
import { createNewerVersionError, isBusyError, isCorruptionError, toLibraryError } from './library-error.ts'
import { MIGRATIONS } from './migrations.ts'
import { applyMigrations, getSchemaVersion, isValidSchemaVersion, type Migration } from './migrations/migration.ts'
import { hasSchemaOfVersion } from './migrations/schema-names.ts'
import { upgradeDatabase } from './migrations/upgrade-database.ts'
import { isMarkedCorrupt } from './recovery/corruption-marker.ts'
import { PAGE_BYTES, PageFile } from './recovery/page-file.ts'
import { recoverDatabase } from './recovery/recover-database.ts'
import { SettingsStore } from './settings-store.ts'

export interface OpenedDatabase {
  readonly db: Database.Database
  /** The report of the recovery, if a corrupt database file was replaced. */
  readonly notice?: Message
  /**
   * Present if another process had the file locked, so that `db` is neither checked nor migrated yet. Must return
   * before the first query. Throws without waiting while the lock is held.
   */
  readonly finishOpening?: () => void
}

/** How long to wait for another process, such as the CLI, to release its lock. */
export const BUSY_TIMEOUT_MS = 30_000

/** Large enough for the search index of 100,000 replays, so that a search needs no disk reads. */
const PAGE_CACHE_KB = 32_000

/**
 * Returns the reason why the database cannot be written, or null if it can. File permissions do not reveal a full disk,
 * so this attempts a write and rolls it back.
 */
export function probeWriteError(db: Database.Database): Message | null {
  const busyTimeout = db.pragma('busy_timeout', { simple: true }) as number
  db.pragma('busy_timeout = 0')
  try {
    db.exec('BEGIN IMMEDIATE')
    db.pragma(`user_version = ${getSchemaVersion(db)}`)
    return null
  } catch (error) {
    // Another process holds the write lock, so the database is writable.
    if (isBusyError(error)) return null
    const libraryError = toLibraryError(error)
    if (!libraryError || isCorruptionError(error)) throw error
    return libraryError.detail
  } finally {
    if (db.inTransaction) db.exec('ROLLBACK')
    db.pragma(`busy_timeout = ${busyTimeout}`)
  }
}

/** Must not be called in a transaction: closing any descriptor of a file releases the process's POSIX locks on it. */
function hasKnownWriteVersion(databasePath: string): boolean {
  const file = new PageFile(databasePath)
  try {
    return file.hasKnownWriteVersion()
  } finally {
    file.close()
  }
}

/**
 * Detects what SQLite accepts: an empty file, an unknown write version, a schema version that is invalid or is not that
 * of the schema, and a file cut within its last page. Throws if the file is from a newer release.
 */
function isMalformed(db: Database.Database, migrations: readonly Migration[]): boolean {
  const isWritableFormat = hasKnownWriteVersion(db.name)
  // Reading the schema takes the shared lock, which prevents the file size from changing, and fails here if the schema is corrupt.
  return db.transaction(() => {
    db.prepare('SELECT 1 FROM sqlite_schema').get()
    const version = getSchemaVersion(db)
    if (!isValidSchemaVersion(version)) return true
    if (version > migrations.length) throw createNewerVersionError(db.name)
    return !isWritableFormat || statSync(db.name).size % PAGE_BYTES !== 0 || !hasSchemaOfVersion(db, migrations)
  })()
}

/**
 * Checks, configures and migrates `db`. Returns it, or its migrated copy if it is read-only, or null if it is corrupt.
 *
 * Uses SQLite's default rollback journal. WAL mode must create files before it can read, so it would not open on a full
 * disk or in a read-only directory, and it would write every replay twice.
 */
function prepareDatabase(db: Database.Database, migrations: readonly Migration[]): Database.Database | null {
  db.pragma(`busy_timeout = ${BUSY_TIMEOUT_MS}`)
  try {
    if (isMalformed(db, migrations) || isMarkedCorrupt(db.name)) return null
    // A commit that the window reports as saved must survive a power failure as well as a crash.
    db.pragma('synchronous = EXTRA')
    // Without `fullfsync`, macOS reports a write as complete while it is still in the drive's cache.
    db.pragma('fullfsync = ON')
    db.pragma('foreign_keys = ON')
    db.pragma(`cache_size = -${PAGE_CACHE_KB}`)
    return getSchemaVersion(db) < migrations.length ? upgradeDatabase(db, migrations) : db
  } catch (error) {
    if (!isCorruptionError(error)) throw error
    return null
  }
}

const isInstalled = (databasePath: string): boolean => existsSync(databasePath) && !hasBuiltFile(databasePath)

/** Opens and migrates the database. Returns null if it is missing, is corrupt or is being replaced. */
function openIntactDatabase(databasePath: string, migrations: readonly Migration[]): Database.Database | null {
  if (!isInstalled(databasePath)) return null
  const db = new Database(databasePath, { fileMustExist: true })
  let openedDb: Database.Database | null = null
  try {
    return (openedDb = prepareDatabase(db, migrations))
  } finally {
    if (openedDb !== db) db.close()
  }
}

/** Whether `prepareDatabase` would wait for another process's lock. `db` must have no busy timeout. */
function isLocked(db: Database.Database): boolean {
  try {
    if (getSchemaVersion(db) < MIGRATIONS.length) db.exec('BEGIN IMMEDIATE; ROLLBACK')
    return false
  } catch (error) {
    // `prepareDatabase` handles any other error.
    return isBusyError(error)
  }
}

function finishOpening(db: Database.Database): void {
  if (isLocked(db)) throw new Database.SqliteError('database is locked', 'SQLITE_BUSY')
  try {
    const preparedDb = prepareDatabase(db, MIGRATIONS)
    // The stores already hold `db`, so it cannot be replaced until the next start.
    if (!preparedDb) throw new Database.SqliteError('database disk image is malformed', 'SQLITE_CORRUPT')
    if (preparedDb !== db) throw new Database.SqliteError('a read-only database cannot be migrated', 'SQLITE_READONLY')
  } finally {
    db.pragma('busy_timeout = 0')
  }
}

/** Returns an unprepared connection if another process has the database locked, and otherwise null. */
function openLockedDatabase(databasePath: string): OpenedDatabase | null {
  if (!isInstalled(databasePath)) return null
  const db = new Database(databasePath, { timeout: 0, fileMustExist: true })
  if (isLocked(db)) return { db, finishOpening: () => finishOpening(db) }
  db.close()
  return null
}

/** Creates the database, or replaces it with what can be recovered from it. Returns the report of a recovery. */
function createOrRecover(databasePath: string, migrations: readonly Migration[]): Message | undefined {
  const newQuarantinePath = `${databasePath}.damaged-${formatTimestamp()}`
  if (!hasBuiltFile(databasePath)) {
    buildFile(databasePath, (db) => {
      if (!existsSync(databasePath)) return applyMigrations(db, migrations)
      const report = recoverDatabase(databasePath, db, migrations)
      // Stored in the new file, for the process that installs it if this one is interrupted.
      new SettingsStore(db).set('lastRecovery', { report, quarantinePath: newQuarantinePath })
    })
  }
  const builtDb = openBuiltFile(databasePath)
  const recovery = new SettingsStore(builtDb).get('lastRecovery')
  builtDb.close()
  const quarantinePath = recovery?.quarantinePath ?? newQuarantinePath
  installBuiltFile(databasePath, quarantinePath)
  return recovery ? createMessage('recovery.notice', { report: recovery.report, path: quarantinePath }) : undefined
}

/**
 * Opens the library database, creating, migrating or recovering it as needed. Waits for another process's lock only if
 * `isBlocking`.
 */
export function openDatabase(databasePath: string, migrations = MIGRATIONS, isBlocking = true): OpenedDatabase {
  try {
    mkdirSync(dirname(databasePath), { recursive: true })
    const lockedDatabase = isBlocking ? null : openLockedDatabase(databasePath)
    if (lockedDatabase) return lockedDatabase
    const intactDb = openIntactDatabase(databasePath, migrations)
    if (intactDb) return { db: intactDb }
    return runWithFileLock(databasePath, () => {
      // Another process may have done the work while this one waited for the lock.
      const replacedDb = openIntactDatabase(databasePath, migrations)
      if (replacedDb) return { db: replacedDb }
      const notice = createOrRecover(databasePath, migrations)
      const db = openIntactDatabase(databasePath, migrations)
      if (!db) throw new Error('the new database file is corrupt')
      return { db, notice }
    })
  } catch (error) {
    if (isInputError(error)) throw error
    const cause = toLibraryError(error)?.detail ?? (error as Error).message
    throw createInputError('library.cannotOpen', { path: databasePath, cause })
  }
}
