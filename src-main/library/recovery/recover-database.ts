import type { Database } from 'better-sqlite3'
import { createMessage, joinSentences, type Message, type MessageCode } from '../../analysis/model/message.ts'
import { formatText } from '../../presentation/messages/format-message.ts'
import { createNewerVersionError } from '../library-error.ts'
import { applyMigrations, type Migration } from '../migrations/migration.ts'
import { copyReadableRows } from './copy-rows.ts'
import { countRows, type TableLoss } from './count-losses.ts'
import { PageFile } from './page-file.ts'
import { rebuildEntries } from './rebuild-entries.ts'
import { readStoredSchema } from './stored-schema.ts'

/** How the report names the rows of each table. Those of any other table are reported under the table's name. */
const ROW_COUNT_CODES: Readonly<Record<string, MessageCode>> = {
  notes: 'recovery.notes',
  lessons: 'recovery.lessons',
  lesson_steps: 'recovery.lessonSteps',
  drill_attempts: 'recovery.drillAttempts',
  attachments: 'recovery.attachments',
  walls: 'recovery.walls',
  tags: 'recovery.tags',
  settings: 'recovery.settings',
  replays: 'recovery.entries',
  player_accounts: 'recovery.playerAccounts',
  saved_searches: 'recovery.savedSearches',
}

/** `replay_files` is reported as games to import again. The others only speed up or filter imports. */
const UNREPORTED_TABLES = ['replay_files', 'seen_files', 'removed_notes', 'removed_replays']

function describeLoss(table: string, { lostRowCount: count, bound }: TableLoss): Message {
  const rows = createMessage(ROW_COUNT_CODES[table] ?? 'recovery.rows', { count, table })
  if (bound === 'exact' || count === 0) return rows
  return createMessage(bound === 'lower' ? 'recovery.atLeast' : 'recovery.upTo', { rows })
}

function describeRecovery(
  db: Database,
  losses: Map<string, TableLoss>,
  fileCount: number,
  intactCount: number,
): Message {
  const lostFileCount = Math.max(fileCount, countRows(db, 'replays')) - intactCount
  const lostRows = [...losses]
    .filter(
      ([table, { lostRowCount, bound }]) =>
        !UNREPORTED_TABLES.includes(table) && (lostRowCount > 0 || bound === 'lower'),
    )
    .map(([table, loss]) => describeLoss(table, loss))
  return joinSentences(
    createMessage('recovery.rescued', { gameCount: intactCount, noteCount: countRows(db, 'notes') }),
    lostFileCount > 0 && createMessage('recovery.lostFiles', { count: lostFileCount }),
    lostRows.length > 0 && createMessage('recovery.lostRows', { rows: lostRows }),
    lostFileCount <= 0 && lostRows.length === 0 && createMessage('recovery.nothingLost'),
  )
}

/**
 * Fills the empty `db` from the corrupt file at `corruptPath`, which is only read, and migrates it. Returns a report of
 * what was recovered and lost.
 */
export function recoverDatabase(corruptPath: string, db: Database, migrations: readonly Migration[]): Message {
  const file = new PageFile(corruptPath)
  try {
    const { rootPages, version } = readStoredSchema(file, migrations)
    if (version > migrations.length) throw createNewerVersionError(corruptPath)
    db.pragma('foreign_keys = OFF')
    applyMigrations(db, migrations.slice(0, version))
    const losses = copyReadableRows(file, rootPages, db)
    const countOriginalRows = (table: string): number => countRows(db, table) + (losses.get(table)?.lostRowCount ?? 0)
    const fileCount = Math.max(countOriginalRows('replay_files'), countOriginalRows('replays'))
    applyMigrations(db, migrations)
    const intactCount = rebuildEntries(db, formatText('recovery.lessonTitle'))
    const isEmpty = fileCount === 0 && losses.values().every(({ bound }) => bound === 'lower')
    return isEmpty ? createMessage('recovery.unreadable') : describeRecovery(db, losses, fileCount, intactCount)
  } finally {
    file.close()
  }
}
