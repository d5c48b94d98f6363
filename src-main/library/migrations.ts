import type { Migration } from './migrations/migration.ts'
import { VERSION_1 } from './migrations/version-1.ts'
import { VERSION_2 } from './migrations/version-2.ts'
import { VERSION_3 } from './migrations/version-3.ts'
import { VERSION_4 } from './migrations/version-4.ts'

/**
 * `MIGRATIONS[n]` upgrades the schema from version n to n + 1; SQLite's `user_version` holds the current version. Never
 * edit a migration, because libraries of each version exist: append a new one.
 *
 * Recovery reads the schema, so it covers any new table that is `STRICT`. Name a JSON column `body`, and list a table
 * that can be rebuilt in `DERIVED_TABLES`.
 */
export const MIGRATIONS: readonly Migration[] = [VERSION_1, VERSION_2, VERSION_3, VERSION_4]

/** Tables whose rows are recomputed when they are missing. Recovery does not copy them. */
export const DERIVED_TABLES: readonly string[] = [
  'listing',
  'analysis_cache',
  'summaries',
  'summary_terms',
  'summary_chat',
  'player_games',
  'player_totals',
  'account_names',
]
