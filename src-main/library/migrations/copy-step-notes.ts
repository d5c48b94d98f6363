import type { Database } from 'better-sqlite3'

/** Replaces the note ids of each version 1 step with copies of the notes that it showed, in drawing order. */
export function copyStepNotes(db: Database): void {
  db.exec(`
    UPDATE lesson_steps AS step SET body = json_set(body, '$.marker', NULL, '$.computedRoute', NULL, '$.notes', json((
      SELECT json_group_array(json(notes.body) ORDER BY notes.rowid) FROM notes
      WHERE notes.id IN (SELECT value FROM json_each(step.body, '$.notes'))
        AND (notes.replay_id = step.replay_id OR notes.map_hash NOT NULL))))`)
}
