import type { MigrationStep } from './migration.ts'

/** No table changes. Attempts and lesson steps may hold a `priority` drill, which a reader of version 3 cannot show. */
export const VERSION_4: readonly MigrationStep[] = []
