import type { Database } from 'better-sqlite3'
import { createInputError } from '../analysis/input-error.ts'
import { mergeLessonEdit } from '../analysis/model/notes/merge-edits.ts'
import type { Timestamped, Lesson, Step } from '../analysis/model/notes/note-schemas.ts'
import { NOTE_LIMITS } from '../analysis/model/notes/note-limits.ts'
import { computeSha256 } from '../analysis/digests.ts'
import { AttachmentStore } from './attachment-store.ts'
import { normalizeSearchText } from './search-text.ts'
import type { MergeResult } from './note-store.ts'
import { SettingsStore } from './settings-store.ts'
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

type StoredVersion = EditVersion & Pick<Lesson, 'title'>

const appendTitleSuffix = (title: string, suffix: string): string =>
  title.endsWith(suffix) ? title : title.slice(0, NOTE_LIMITS.title - suffix.length) + suffix

const isStrictSuperset = (steps: readonly Step[], storedSteps: readonly Step[]): boolean =>
  steps.length > storedSteps.length && storedSteps.every(({ id }) => steps.some((step) => step.id === id))

/** Stores lessons and their steps. A step's row references its replay, so deleting the replay deletes the step. */
export class LessonStore {
  readonly #db: Database
  readonly #settings: SettingsStore

  constructor(db: Database) {
    this.#db = db
    this.#settings = new SettingsStore(db)
  }

  /** Returns all lessons, most recently edited first. */
  listLessons(): Timestamped<Lesson>[] {
    const selectHeaders = this.#db.prepare<[], Omit<Timestamped<Lesson>, 'steps'>>(
      'SELECT id, title, edited_at AS editedAt FROM lessons ORDER BY edited_at DESC, id',
    )
    return this.#db.transaction(() =>
      selectHeaders.all().map((header) => ({ ...header, steps: this.#readSteps(header.id) })),
    )()
  }

  /** Returns the number of lesson steps that reference `replayId`. */
  countSteps(replayId: string): number {
    return this.#db.prepare('SELECT count(*) FROM lesson_steps WHERE replay_id = ?').pluck().get(replayId) as number
  }

  findLesson(id: string): Timestamped<Lesson> | undefined {
    return this.#db.transaction(() => {
      const version = this.#readVersion(id)
      return version && { id, title: version.title, editedAt: version.editedAt, steps: this.#readSteps(id) }
    })()
  }

  /** Returns the time at which the lesson was first imported, or null if it was created in this library. */
  getArrivalTime(id: string): number | null {
    return this.#db.prepare<[string], number>('SELECT arrived_at FROM lessons WHERE id = ?').pluck().get(id) ?? null
  }

  /** Returns the time at which the lesson was first saved or imported. */
  getStartTime(id: string): number {
    const select = this.#db.prepare('SELECT coalesce(arrived_at, created_at, edited_at) FROM lessons WHERE id = ?')
    return select.pluck().get(id) as number
  }

  /** Returns the steps in `replayId` of the lessons that were created in this library. */
  listOwnSteps(replayId: string): Step[] {
    return this.#db
      .prepare<[string], string>(
        'SELECT body FROM lesson_steps JOIN lessons ON id = lesson_id WHERE replay_id = ? AND received_at IS NULL',
      )
      .pluck()
      .all(replayId)
      .map((body) => ({ ...(parseStoredJson(body) as Step), replay: replayId }))
  }

  /** Whether an imported lesson has a step in `replayId`. */
  hasReceivedSteps(replayId: string): boolean {
    const select = this.#db.prepare(
      'SELECT 1 FROM lesson_steps JOIN lessons ON id = lesson_id WHERE replay_id = ? AND received_at NOT NULL',
    )
    return select.get(replayId) !== undefined
  }

  /**
   * Stores `lesson` under `id`, or deletes it if `lesson` is null. Changes made since `base`, the version that the
   * caller edited, are preserved. `base` defaults to the stored version.
   */
  save(id: string, lesson: Lesson | null, base?: Lesson | null): void {
    const mergeAndWrite = this.#db.transaction(() => {
      const version = this.#readVersion(id)
      const stored = version ? { id, title: version.title, steps: this.#readSteps(id) } : null
      const merged = base === undefined ? lesson : mergeLessonEdit(base, lesson, stored)
      if (merged && merged.steps.length > NOTE_LIMITS.steps)
        throw createInputError('lessons.tooManySteps', { limit: NOTE_LIMITS.steps })
      if (merged) this.#writeLesson(merged, createEditedVersion(version))
      else this.#db.prepare('DELETE FROM lessons WHERE id = ?').run(id)
      new AttachmentStore(this.#db).deleteUnusedAttachments()
    })
    mergeAndWrite.immediate()
  }

  /** Returns `lesson` as it is written to a lesson file: under its revision id if it was imported and then edited. */
  toExportedLesson(lesson: Timestamped<Lesson>): Timestamped<Lesson> {
    if (!this.#listRevisedIds().includes(lesson.id)) return lesson
    const id = computeRevisionId(this.#settings, lesson.id)
    return { ...lesson, id, title: appendTitleSuffix(lesson.title, ' (revised)') }
  }

  /**
   * Merges a lesson from a lesson file. Must run inside a transaction. If both sides have edited the lesson, the
   * incoming version is stored as a copy beside the local one.
   */
  mergeLesson(incoming: Timestamped<Lesson>): { readonly id: string; readonly mergeResult: MergeResult } {
    const revisedLessonId = this.#listRevisedIds().find((id) => computeRevisionId(this.#settings, id) === incoming.id)
    const lesson = { ...incoming, id: revisedLessonId ?? incoming.id }
    const { id, title, steps, editedAt } = lesson
    const stored = this.#readVersion(id)
    if (stored?.editedAt === editedAt && isStrictSuperset(steps, this.#readSteps(id))) {
      // Same version, but the stored lesson lost steps when a replay was removed. The file restores them.
      this.#writeLesson({ ...lesson, title: stored.title }, stored)
      return { id, mergeResult: 'updated' }
    }
    if (stored && !isUnseenVersion(editedAt, revisedLessonId ? { ...stored, receivedAt: null } : stored))
      return { id, mergeResult: 'unchanged' }
    if (stored && hasLocalEdits(stored))
      return this.mergeLesson({
        ...lesson,
        id: computeSha256(`copy of ${id}`),
        title: appendTitleSuffix(title, ' (received)'),
      })
    this.#writeLesson(lesson, createImportedVersion(editedAt))
    this.#db.prepare('UPDATE lessons SET arrived_at = ? WHERE id = ? AND arrived_at IS NULL').run(Date.now(), id)
    return { id, mergeResult: stored ? 'updated' : 'added' }
  }

  /** Returns the ids of imported lessons that have been edited locally. */
  #listRevisedIds(): string[] {
    return this.#db.prepare<[], string>('SELECT id FROM lessons WHERE received_at <> edited_at').pluck().all()
  }

  #writeLesson({ id, title, steps }: Lesson, { editedAt, receivedAt }: EditVersion): void {
    this.#db
      .prepare(
        `INSERT INTO lessons (id, title, edited_at, received_at, created_at) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
         (title, edited_at, received_at) = (excluded.title, excluded.edited_at, excluded.received_at)`,
      )
      .run(id, title, editedAt, receivedAt, editedAt)
    this.#db.prepare('DELETE FROM lesson_steps WHERE lesson_id = ?').run(id)
    // INSERT ... SELECT skips a step whose replay another process has removed, so that the other steps are still saved.
    const insert = this.#db.prepare('INSERT INTO lesson_steps SELECT ?, ?, id, ?, ? FROM replays WHERE id = ?')
    for (const [position, { replay, ...step }] of steps.entries())
      insert.run(id, position, normalizeSearchText(`${title}\n${step.caption}`), JSON.stringify(step), replay)
  }

  #readSteps(id: string): Step[] {
    return this.#db
      .prepare<[string], [replay: string, body: string]>(
        'SELECT replay_id, body FROM lesson_steps WHERE lesson_id = ? ORDER BY position',
      )
      .raw()
      .all(id)
      .map(([replay, body]) => ({ ...(parseStoredJson(body) as Step), replay }))
  }

  #readVersion(id: string): StoredVersion | undefined {
    return this.#db
      .prepare<[string], StoredVersion>(`SELECT title, ${VERSION_COLUMNS} FROM lessons WHERE id = ?`)
      .get(id)
  }
}
