import { copyStepNotes } from './copy-step-notes.ts'
import type { MigrationStep } from './migration.ts'
import { createProfileTables } from './profile-tables.ts'

/** Tombstones by content, so that a watched directory does not import a removed replay again under any name. */
const REMOVED_REPLAYS = `
  CREATE TABLE removed_replays (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
  INSERT INTO removed_replays SELECT replay_id FROM seen_files EXCEPT SELECT id FROM replays;`

/** The local time at which a lesson was first imported. For existing lessons, the sender's time is a lower bound. */
const LESSON_ARRIVAL = `
  ALTER TABLE lessons ADD COLUMN arrived_at INTEGER;
  UPDATE lessons SET arrived_at = received_at;`

/** Version 1 created the salt with the first imported lesson. Imported notes need it too. */
const REVISION_SALT = `
  INSERT OR IGNORE INTO settings SELECT 'revisionSalt', json_quote(hex(randomblob(16)))
  FROM notes WHERE received_at NOT NULL LIMIT 1;`

const DRILL_ATTEMPTS = `
  CREATE TABLE drill_attempts (
    id          TEXT PRIMARY KEY,
    replay_id   TEXT NOT NULL REFERENCES replays ON DELETE CASCADE,
    drill_id    TEXT NOT NULL,
    is_own      INTEGER NOT NULL,   -- 0 if received in a lesson file
    answered_at INTEGER NOT NULL,
    score       REAL NOT NULL,
    body        TEXT NOT NULL       -- DrillAttempt as JSON
  ) STRICT;
  CREATE INDEX drill_attempts_by_drill ON drill_attempts (replay_id, drill_id);`

export const VERSION_2: readonly MigrationStep[] = [
  REMOVED_REPLAYS,
  LESSON_ARRIVAL,
  REVISION_SALT,
  copyStepNotes,
  createProfileTables,
  DRILL_ATTEMPTS,
]
