import type { Migration } from '../migrations/migration.ts'
import { listVersionNames } from '../migrations/schema-names.ts'
import type { PageFile, StoredRecord } from './page-file.ts'

export interface StoredSchema {
  /** The root page of each table and index whose row of `sqlite_schema` is readable. */
  readonly rootPages: ReadonlyMap<string, number>
  /** Greater than the number of migrations if the file is from a newer release. */
  readonly version: number
}

function parseSchemaRecord({ values: [type, name, , rootPage] }: StoredRecord): [string, number] | null {
  const isSchemaRecord = ['table', 'index', 'trigger'].includes(type as string)
  return isSchemaRecord && typeof name === 'string' && typeof rootPage === 'number' ? [name, rootPage] : null
}

/** Returns `headerVersion` if `names` are consistent with it, and otherwise the first version that has `names`. */
function resolveVersion(
  migrations: readonly Migration[],
  headerVersion: number,
  names: ReadonlySet<string>,
  hasAllNames: boolean,
): number {
  if (headerVersion > migrations.length) return headerVersion
  const namesByVersion = migrations.map((_, index) => listVersionNames(migrations, index + 1))
  const latestNames = namesByVersion[migrations.length - 1]
  const knownNames = names.intersection(latestNames)
  if (knownNames.size === 0) return headerVersion || migrations.length
  const firstIndex = namesByVersion.findIndex((versionNames) => versionNames.isSupersetOf(knownNames))
  const isHeaderConsistent =
    headerVersion > firstIndex &&
    (!hasAllNames || namesByVersion[headerVersion - 1].isSubsetOf(namesByVersion[firstIndex]))
  if (isHeaderConsistent) return headerVersion
  const isNewer = names.isSupersetOf(latestNames) && names.size > latestNames.size
  return isNewer ? migrations.length + 1 : firstIndex + 1
}

/** Reads `sqlite_schema` from its b-tree or, if that is damaged, from any page in use. */
export function readStoredSchema(file: PageFile, migrations: readonly Migration[]): StoredSchema {
  const readEntries = (page: number): [string, number][] =>
    [...file.iterateRecords(page).map(parseSchemaRecord)].filter((entry) => entry !== null)
  const { pages, isComplete } = file.walkTree(1)
  const isIntact = isComplete && pages.every((page) => page === 1 || readEntries(page).length > 0)
  const entries = (isIntact ? pages : file.listUsedPages()).flatMap(readEntries)
  // A trigger has no root page, and `sqlite_stat1` comes from ANALYZE and not from a migration.
  const rootPages = new Map(entries.filter(([name, rootPage]) => rootPage > 0 && !name.startsWith('sqlite_stat')))
  return {
    rootPages,
    version: resolveVersion(migrations, file.readSchemaVersion(), new Set(rootPages.keys()), isIntact),
  }
}
