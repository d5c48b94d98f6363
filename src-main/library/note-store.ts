import { randomUUID } from 'node:crypto'
import type { Database } from 'better-sqlite3'
import { computeSha256 } from '../analysis/digests.ts'
import { isSameNote } from '../analysis/model/notes/merge-edits.ts'
import { formatText } from '../presentation/messages/format-message.ts'
import { createReplayNotFoundError } from './library-error.ts'
import { SettingsStore } from './settings-store.ts'
import type { Timestamped, Note } from '../analysis/model/notes/note-schemas.ts'
import type { StudentReply } from '../analysis/profile/profile.ts'
import { normalizeSearchText } from './search-text.ts'
import {
  computeRevisionId,
  isUnseenVersion,
  hasLocalEdits,
  createEditedVersion,
  createImportedVersion,
  VERSION_COLUMNS,
  type EditVersion,
} from './edit-version.ts'
import { parseStoredJson } from './stored-json.ts'

/**
 * The result of merging a game, note or lesson from a lesson file. `conflicting` means that the incoming version was
 * stored beside the local one.
 */
export type MergeResult = 'added' | 'updated' | 'unchanged' | 'conflicting'

export interface NoteMergeResult {
  /** The incoming note, with the id under which it is stored. */
  readonly note: Note
  readonly mergeResult: MergeResult
}

interface MergeOptions {
  /** Whether to restore the note if the user has deleted it. */
  readonly isRequired: boolean
  /** False for a version 1 file, in which another person's edit has the id of the original note. */
  readonly hasRevisionIds: boolean
}

/** Stores the notes drawn on replays and maps. */
export class NoteStore {
  readonly #db: Database
  readonly #settings: SettingsStore

  constructor(db: Database) {
    this.#db = db
    this.#settings = new SettingsStore(db)
  }

  /**
   * Returns the notes of a replay and of its map, oldest first. Pass `mapHash` for a replay that is not in the library.
   */
  listNotes(replayId: string, mapHash?: string): Timestamped<Note>[] {
    return this.listVersionedNotes(replayId, mapHash).map(({ note }) => note)
  }

  /** Like `listNotes`, but omits replies, and received notes that the user has not edited. */
  listOwnNotes(replayId: string, mapHash?: string): Timestamped<Note>[] {
    return this.listVersionedNotes(replayId, mapHash)
      .filter(({ note, version }) => hasLocalEdits(version) && !note.reply)
      .map(({ note }) => note)
  }

  listVersionedNotes(
    replayId: string,
    mapHash = this.#getMapHash(replayId),
  ): { readonly note: Timestamped<Note>; readonly version: EditVersion }[] {
    return this.#db
      .prepare<[string, string], EditVersion & { body: string }>(
        `SELECT body, ${VERSION_COLUMNS} FROM notes WHERE replay_id = ? OR map_hash = ? ORDER BY rowid`,
      )
      .all(replayId, mapHash)
      .map(({ body, ...version }) => ({
        note: { ...(parseStoredJson(body) as Note), editedAt: version.editedAt },
        version,
      }))
  }

  /** Returns the ids of the notes of a replay and of its map that came in a lesson file. */
  listReceivedIds(replayId: string): string[] {
    return this.#db
      .prepare<[string, string], string>(
        'SELECT id FROM notes WHERE (replay_id = ? OR map_hash = ?) AND received_at NOT NULL',
      )
      .pluck()
      .all(replayId, this.#getMapHash(replayId))
  }

  /** Lists the replies in all replays, newest first. */
  listReplies(): StudentReply[] {
    const select = this.#db.prepare<[], StudentReply>(
      `SELECT replay_id AS replayId, notes.id AS noteId, body ->> '$.reply.author' AS author, body ->> '$.text' AS text,
         edited_at AS editedAt
       FROM notes CROSS JOIN replays ON replays.id = replay_id
       WHERE received_at NOT NULL AND author NOT NULL ORDER BY edited_at DESC`,
    )
    return select.all()
  }

  /** Returns the number of notes that belong to the replay, excluding those of its map. */
  countNotes(replayId: string): number {
    return this.#db.prepare('SELECT count(*) FROM notes WHERE replay_id = ?').pluck().get(replayId) as number
  }

  /** Stores `note`. If the stored note has changed since `base`, the version that the caller edited, a copy is kept. */
  save(replayId: string, note: Note, base?: Note | null): void {
    const copyAndWrite = this.#db.transaction(() => {
      if (this.#hasChangedSince(note.id, base) && this.#hasChangedSince(note.id, note)) this.#duplicateNote(note.id)
      this.#writeNote(replayId, note, createEditedVersion(this.#readVersion(note.id)))
    })
    copyAndWrite.immediate()
  }

  /** Deletes a note, unless it has changed since `base`, the version that the caller saw. */
  remove(replayId: string, id: string, base?: Note | null): void {
    const deleteAndTombstone = this.#db.transaction(() => {
      if (this.#hasChangedSince(id, base)) return
      this.#db.prepare('DELETE FROM notes WHERE id = ?').run(id)
      this.#db.prepare('INSERT OR REPLACE INTO removed_notes SELECT ?, id FROM replays WHERE id = ?').run(id, replayId)
    })
    deleteAndTombstone.immediate()
  }

  /**
   * Returns `note` as it is written to a lesson file. An edit of an imported note takes a revision id and is marked as
   * a reply by `author`. So is a note written in this library, if `isReply` or if it answers a note.
   */
  toExportedNote(note: Timestamped<Note>, author: string, isReply: boolean): Timestamped<Note> {
    const version = this.#readVersion(note.id)
    if (!version || !hasLocalEdits(version)) return note
    if (version.receivedAt === null)
      return isReply || note.replyTo ? { ...note, reply: { author, revisionOf: null } } : note
    return { ...note, id: computeRevisionId(this.#settings, note.id), reply: { author, revisionOf: note.id } }
  }

  /**
   * Merges a note from a lesson file. Must run inside a transaction. If both sides have edited the note, the incoming
   * version is stored as a copy.
   */
  mergeNote(replayId: string, incoming: Timestamped<Note>, options: MergeOptions): NoteMergeResult {
    const { editedAt, ...note } = incoming
    const stored = this.#readVersion(note.id)
    const unchanged = { note, mergeResult: 'unchanged' } as const
    const mergeCopy = (reply: Note['reply']): NoteMergeResult => {
      const id = computeSha256(`copy of ${note.id} at ${editedAt}`)
      const result = this.mergeNote(replayId, { ...incoming, id, ...(reply && { reply }) }, options)
      return result.mergeResult === 'added' ? { ...result, mergeResult: 'conflicting' } : result
    }
    // A note never changes its map, so this is an id collision with a different note, as a script can generate.
    if (stored && !this.#isOnMap(note.id, this.#getMapHash(replayId))) return mergeCopy(note.reply)
    // Without revision ids, an earlier edit by someone else cannot be told from an earlier version of a local note.
    const canBeEarlierEdit = !options.hasRevisionIds && stored?.receivedAt === null && editedAt < stored.editedAt
    if (stored ? !isUnseenVersion(editedAt, stored) && !canBeEarlierEdit : this.#isOwnRevision(incoming))
      return unchanged
    if (stored && hasLocalEdits(stored))
      return this.#hasChangedSince(note.id, note)
        ? mergeCopy({ author: note.reply?.author ?? '', revisionOf: note.id })
        : unchanged
    if (!options.isRequired && this.#db.prepare('SELECT 1 FROM removed_notes WHERE id = ?').get(note.id))
      return unchanged
    this.#writeNote(replayId, note, createImportedVersion(editedAt))
    return { note, mergeResult: stored ? 'updated' : 'added' }
  }

  /** Whether `note` is this library's own edit of a stored note, returning under its revision id. */
  #isOwnRevision({ id, reply, editedAt }: Timestamped<Note>): boolean {
    if (!reply?.revisionOf || id !== computeRevisionId(this.#settings, reply.revisionOf)) return false
    const original = this.#readVersion(reply.revisionOf)
    return original !== undefined && original.editedAt >= editedAt
  }

  #hasChangedSince(id: string, base: Note | null | undefined): boolean {
    if (base === undefined) return false
    const body = this.#db.prepare<[string], string>('SELECT body FROM notes WHERE id = ?').pluck().get(id)
    return body !== undefined && !isSameNote(parseStoredJson(body) as Note, base)
  }

  #duplicateNote(id: string): void {
    this.#db
      .prepare(
        `INSERT INTO notes SELECT :copyId, replay_id, map_hash, edited_at, received_at, words, json_set(body, '$.id', :copyId)
         FROM notes WHERE id = :id`,
      )
      .run({ id, copyId: randomUUID() })
  }

  #writeNote(replayId: string, note: Note, { editedAt, receivedAt }: EditVersion): void {
    const mapHash = this.#getMapHash(replayId)
    const ownerColumns = note.belongsTo === 'map' ? [null, mapHash] : [replayId, null]
    const replyText = note.reply && formatText('lessons.replySearchText', { author: note.reply.author })
    const searchText = normalizeSearchText(
      [note.text, ...(note.kind === 'route' ? note.pointTexts : []), replyText].filter(Boolean).join('\n'),
    )
    this.#db
      .prepare(
        `INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
         (replay_id, map_hash, edited_at, received_at, words, body) =
         (excluded.replay_id, excluded.map_hash, excluded.edited_at, excluded.received_at, excluded.words, excluded.body)`,
      )
      .run(note.id, ...ownerColumns, editedAt, receivedAt, searchText, JSON.stringify(note))
    this.#db.prepare('DELETE FROM removed_notes WHERE id = ?').run(note.id)
  }

  #readVersion(id: string): EditVersion | undefined {
    return this.#db.prepare<[string], EditVersion>(`SELECT ${VERSION_COLUMNS} FROM notes WHERE id = ?`).get(id)
  }

  #isOnMap(id: string, mapHash: string): boolean {
    const select = this.#db.prepare(
      `SELECT coalesce(notes.map_hash, replays.map_hash) FROM notes LEFT JOIN replays ON replays.id = replay_id
       WHERE notes.id = ?`,
    )
    return select.pluck().get(id) === mapHash
  }

  #getMapHash(replayId: string): string {
    const hash = this.#db.prepare<[string], string>('SELECT map_hash FROM replays WHERE id = ?').pluck().get(replayId)
    if (hash === undefined) throw createReplayNotFoundError()
    return hash
  }
}
