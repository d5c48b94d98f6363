import type { Database } from 'better-sqlite3'
import { createInputError } from '../analysis/input-error.ts'

/** An unused attachment is retained for this long, so that undoing a step's deletion restores the step whole. */
const RETENTION_MS = 7 * 24 * 3600 * 1000

/** Stores the gzipped state files, heatmaps and bot recordings of lesson steps. An attachment never changes. */
export class AttachmentStore {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  /** Does nothing if `id` is stored already, or if another process has removed the replay. */
  addAttachment(replayId: string, id: string, bytes: Uint8Array): void {
    this.#db
      .prepare('INSERT OR IGNORE INTO attachments SELECT id, ?, NULL, ? FROM replays WHERE id = ?')
      .run(id, bytes, replayId)
  }

  findAttachment(replayId: string, id: string): Uint8Array | undefined {
    return this.#db
      .prepare<[string, string], Uint8Array>('SELECT bytes FROM attachments WHERE replay_id = ? AND id = ?')
      .pluck()
      .get(replayId, id)
  }

  getAttachment(replayId: string, id: string): Uint8Array {
    const bytes = this.findAttachment(replayId, id)
    if (!bytes) throw createInputError('lessons.attachmentLost')
    return bytes
  }

  /** Records which attachments no step uses, and deletes those that have been unused for `RETENTION_MS`. */
  deleteUnusedAttachments(): void {
    const now = Date.now()
    this.#db
      .prepare(
        `UPDATE attachments SET unused_since = iif(unused_since IS NULL, ?, NULL)
         WHERE (unused_since NOT NULL) = EXISTS (
           SELECT 1 FROM lesson_steps WHERE replay_id = attachments.replay_id
             AND attachments.id IN (
               body ->> '$.heatmap.attachment', body ->> '$.stateFile.attachment', body ->> '$.recording.attachment'))`,
      )
      .run(now)
    this.#db.prepare('DELETE FROM attachments WHERE unused_since < ?').run(now - RETENTION_MS)
  }
}
