// Creates and replaces the database file so that an interruption at any point loses nothing. A new file is built as
// `.building`, renamed to `.built` once it is complete, and only then takes the place of the old one.
import { existsSync, renameSync, rmSync } from 'node:fs'
import Database from 'better-sqlite3'
import { clearCorruptionMarker } from './recovery/corruption-marker.ts'

/** A recovery copies the whole library, and the processes that start meanwhile must wait for it. */
const FILE_LOCK_TIMEOUT_MS = 600_000

const getBuiltPath = (databasePath: string): string => `${databasePath}.built`

export const formatTimestamp = (): string => new Date().toISOString().replace(/[:.]/g, '-')

export const hasBuiltFile = (databasePath: string): boolean => existsSync(getBuiltPath(databasePath))

/** Runs `operation` in one process at a time. The lock is SQLite's, which the system releases if its holder dies. */
export function runWithFileLock<Result>(databasePath: string, operation: () => Result): Result {
  const lock = new Database(`${databasePath}.lock`, { timeout: FILE_LOCK_TIMEOUT_MS })
  let result: Result
  try {
    lock.pragma('journal_mode = MEMORY')
    lock.exec('BEGIN EXCLUSIVE')
    result = operation()
  } finally {
    lock.close()
  }
  try {
    rmSync(lock.name, { force: true })
  } catch {
    // Windows does not delete a file that a waiting process has open. That process deletes it.
  }
  return result
}

/** Builds the next database file with `populate`, discarding what an interrupted build has left. */
export function buildFile(databasePath: string, populate: (db: Database.Database) => void): void {
  const buildingPath = `${databasePath}.building`
  const removeBuildingFiles = (): void => {
    for (const suffix of ['-journal', '']) rmSync(buildingPath + suffix, { force: true })
  }
  removeBuildingFiles()
  try {
    const db = new Database(buildingPath)
    try {
      db.pragma('fullfsync = ON')
      db.pragma('auto_vacuum = FULL')
      populate(db)
    } finally {
      db.close()
    }
    renameSync(buildingPath, getBuiltPath(databasePath))
  } finally {
    removeBuildingFiles()
  }
}

/** Makes the built file the database. An existing file is moved to `quarantinePath`, with its rollback journal. */
export function installBuiltFile(databasePath: string, quarantinePath: string): void {
  for (const suffix of ['-journal', ''])
    if (existsSync(databasePath + suffix)) renameSync(databasePath + suffix, quarantinePath + suffix)
  clearCorruptionMarker(databasePath)
  renameSync(getBuiltPath(databasePath), databasePath)
}

/** Opens the built file to read from it. */
export const openBuiltFile = (databasePath: string): Database.Database =>
  new Database(getBuiltPath(databasePath), { readonly: true })
