import type { Database } from 'better-sqlite3'
import { catchInputError } from '../../analysis/input-error.ts'
import type { Note, Step } from '../../analysis/model/notes/note-schemas.ts'
import { subtractNoteFrames, subtractStepFrames } from '../../analysis/model/notes/subtract-frames.ts'
import { describeGame } from '../../operations/files/describe-files.ts'
import type { MigrationStep } from './migration.ts'
import { parseStoredJson } from '../stored-json.ts'

const ATTACHMENTS = `
  CREATE TABLE attachments (
    replay_id    TEXT NOT NULL REFERENCES replays ON DELETE CASCADE,
    id           TEXT NOT NULL,
    unused_since INTEGER,           -- null while a lesson step references it
    bytes        BLOB NOT NULL,     -- gzipped
    PRIMARY KEY (replay_id, id)
  ) STRICT;`

function updateBodies<Item>(db: Database, table: string, replayId: string, convert: (item: Item) => Item): void {
  const select = db.prepare<[string], { key: number; body: string }>(
    `SELECT rowid AS key, body FROM ${table} WHERE replay_id = ?`,
  )
  const update = db.prepare(`UPDATE ${table} SET body = ? WHERE rowid = ?`)
  for (const { key, body } of select.all(replayId))
    update.run(JSON.stringify(convert(parseStoredJson(body) as Item)), key)
}

/** Converts the notes and steps of each game whose stored length still includes an in-game lobby. */
function subtractLobbyFrames(db: Database): void {
  const selectGames = db.prepare<[], { id: string; storedFrames: number }>(
    `SELECT id, info ->> '$.frames' AS storedFrames FROM replays JOIN replay_files ON replay_id = id
     WHERE id IN (SELECT replay_id FROM notes UNION SELECT replay_id FROM lesson_steps)
       AND info ->> '$.game' = 'starcraft2' AND info ->> '$.kind' = 'replay'`,
  )
  const selectBytes = db.prepare<[string], Buffer>('SELECT bytes FROM replay_files WHERE replay_id = ?').pluck()
  for (const { id, storedFrames } of selectGames.all()) {
    const info = catchInputError(() => describeGame(selectBytes.get(id) as Buffer).info)
    const lobbyFrames = info?.lobbyFrames
    if (!lobbyFrames || storedFrames === info.frames) continue
    updateBodies<Note>(db, 'notes', id, (note) => subtractNoteFrames(note, lobbyFrames))
    updateBodies<Step>(db, 'lesson_steps', id, (step) => subtractStepFrames(step, lobbyFrames))
  }
}

export const VERSION_3: readonly MigrationStep[] = [ATTACHMENTS, subtractLobbyFrames]
