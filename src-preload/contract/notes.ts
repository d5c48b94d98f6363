import { z } from 'zod'
import type { LessonImportSummary } from '../../src-main/library/lesson-exchange.ts'
import type { ExportCandidates } from '../../src-main/library/lesson-selection.ts'
import type { ReplayInfo } from '../../src-main/analysis/model/replay-info.ts'
import { defineMethod } from './method.ts'
import { lessonSchema, noteSchema, type Lesson, type Note } from '../../src-main/analysis/model/notes/note-schemas.ts'
import { NOTE_LIMITS } from '../../src-main/analysis/model/notes/note-limits.ts'
import { replayIdSchema } from '../../src-main/analysis/model/requests/common.ts'
import { userFileSchema } from './common-schemas.ts'
import { itemIdSchema } from '../../src-main/analysis/model/notes/field-schemas.ts'

export type { LessonImportSummary }

/** Everything that a lesson file can contain. */
export interface LessonFilePreview extends ExportCandidates {
  /** `chatCount` is the number of chat messages, or null if they cannot be located, and so cannot be removed. */
  readonly games: readonly (ExportCandidates['games'][number] & {
    readonly fileName: string
    readonly info: ReplayInfo
    readonly chatCount: number | null
  })[]
  readonly mapFileNames: readonly string[]
  readonly author: string
}

const exportSubjectSchema = z.union([z.object({ lesson: itemIdSchema }), z.object({ replay: replayIdSchema })])
const exportChoicesSchema = z.object({
  /** The ids of the notes to export besides those that the steps show. Defaults to the suggested notes. */
  notes: z.array(itemIdSchema).optional(),
  includeChat: z.boolean().optional(),
  author: z.string().max(NOTE_LIMITS.title).optional(),
})

// `base` is the version that the window edited, or null for a new item. Changes by other windows since are preserved.
const noteBaseField = { base: noteSchema.nullish() }
const lessonBaseField = { base: lessonSchema.nullish() }

const attachmentKeySchema = z.object({ replay: replayIdSchema, id: itemIdSchema })

const chartSchema = z.object({
  label: z.string(),
  intervalSeconds: z.number().positive(),
  values: z.array(z.number().min(0).max(1)).min(1).readonly(),
  stepSeconds: z.array(z.number().min(0)).max(NOTE_LIMITS.steps),
})

const pageStepSchema = z.object({
  heading: z.string(),
  caption: z.string(),
  jpeg: z.instanceof(Uint8Array),
  notes: z.array(z.object({ color: z.string().regex(/^#[0-9a-f]{6}$/), text: z.string() })),
})

export const noteMethods = {
  /** Returns the notes of the replay and of its map, oldest first. */
  listNotes: defineMethod(z.object({ replay: replayIdSchema })).returns<Note[]>(),
  /** Returns the ids of those notes that came in a lesson file. */
  listReceivedNoteIds: defineMethod(z.object({ replay: replayIdSchema })).returns<string[]>(),
  /** Each change is written to disk before its call returns. */
  saveNote: defineMethod(z.object({ replay: replayIdSchema, note: noteSchema, ...noteBaseField })).returns(),
  removeNote: defineMethod(z.object({ replay: replayIdSchema, id: itemIdSchema, ...noteBaseField })).returns(),
  /** Counts the notes and lesson steps that would be deleted with the replay. */
  countNotesAndSteps: defineMethod(z.object({ replay: replayIdSchema })).returns<{
    readonly notes: number
    readonly steps: number
  }>(),

  /** Returns all lessons, most recently edited first. */
  listLessons: defineMethod(z.void()).returns<Lesson[]>(),
  saveLesson: defineMethod(lessonSchema.extend(lessonBaseField)).returns(),
  removeLesson: defineMethod(z.object({ id: itemIdSchema, ...lessonBaseField })).returns(),

  /** Stores a step's state file or heatmap, which must precede the `saveLesson` call that references it. */
  saveAttachment: defineMethod(attachmentKeySchema.extend({ bytes: z.instanceof(Uint8Array) })).returns(),
  getAttachment: defineMethod(attachmentKeySchema).returns<Uint8Array<ArrayBuffer>>(),

  previewLessonFile: defineMethod(exportSubjectSchema).returns<LessonFilePreview>(),
  /** Exports one lesson with the games of its steps, or one replay. */
  exportLessonFile: defineMethod(exportSubjectSchema.and(exportChoicesSchema)).returns<{
    readonly bytes: Uint8Array<ArrayBuffer>
  }>(),
  addLessonFile: defineMethod(userFileSchema).returns<LessonImportSummary>(),
  renderLessonPage: defineMethod(
    z.object({
      title: z.string(),
      steps: z.array(pageStepSchema).max(NOTE_LIMITS.steps),
      chart: chartSchema.optional(),
    }),
  ).returns<string>(),
}
