import { existsSync, rmSync, writeFileSync } from 'node:fs'

const getMarkerPath = (databasePath: string): string => `${databasePath}.damage-found`

export const isMarkedCorrupt = (databasePath: string): boolean => existsSync(getMarkerPath(databasePath))
export const clearCorruptionMarker = (databasePath: string): void =>
  rmSync(getMarkerPath(databasePath), { force: true })

/**
 * Flags the database for recovery at the next start. An integrity check at every start would take minutes, so
 * corruption is recorded when a query hits it.
 */
export function writeCorruptionMarker(databasePath: string): void {
  try {
    writeFileSync(getMarkerPath(databasePath), '')
  } catch {
    // If the marker cannot be written, the database file cannot be replaced either.
  }
}
