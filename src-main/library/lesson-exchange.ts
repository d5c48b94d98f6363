// Exports notes and lessons from a library as a bundle, and merges a bundle into a library.
import { isSameNote } from '../analysis/model/notes/merge-edits.ts'
import type { Note } from '../analysis/model/notes/note-schemas.ts'
import { listAttachmentIds } from '../analysis/model/notes/step-attachments.ts'
import type { LessonBundle, BundledGame, ReceivedBundle } from '../exports/lessons/lesson-file.ts'
import { initializeRevisionSalt } from './edit-version.ts'
import { listExportCandidates, type ExportSubject, type NoteCandidate } from './lesson-selection.ts'
import type { Library } from './library.ts'
import type { MergeResult } from './note-store.ts'
import type { NewReplay } from './replay-store.ts'

/** The result of importing a lesson file. */
export interface LessonImportSummary {
  /**
   * The id of the file's first replay. The window opens it, and `lesson`, the id of the first lesson, if there is one.
   */
  readonly replay: string
  readonly lesson: string | null
  readonly games: MergeCounts
  readonly notes: MergeCounts
  readonly lessons: MergeCounts
  /** The replies that are new to the library. */
  readonly replies: readonly { readonly replay: string; readonly id: string; readonly author: string }[]
  /** The answers to drills that are new to the library. */
  readonly drillAnswers: readonly { readonly replay: string; readonly drillId: string }[]
}

type MergeCounts = Record<MergeResult, number>

function countMergeResults(mergeResults: readonly MergeResult[]): MergeCounts {
  const counts = { added: 0, updated: 0, unchanged: 0, conflicting: 0 }
  for (const mergeResult of mergeResults) counts[mergeResult]++
  return counts
}

interface ExportChoices {
  /** The ids of the notes to export besides those that the steps show. Defaults to the suggested notes. */
  readonly notes?: readonly string[]
  /** The name to put on replies. */
  readonly author: string
}

/** Collects a lesson with its games, or a single game, and the chosen notes. */
export function collectBundle(library: Library, subject: ExportSubject, choices: ExportChoices): LessonBundle {
  const { lesson, isReply, games: candidateGames } = listExportCandidates(library, subject)
  const chosenIds = choices.notes && new Set(choices.notes)
  const isIncluded = ({ note, inclusion }: NoteCandidate): boolean =>
    inclusion === 'required' || (chosenIds?.has(note.id) ?? inclusion === 'suggested')
  const notesById = new Map<string, { readonly stored: Note; readonly exported: Note }>()
  const games = candidateGames.map(({ id, notes: candidates, drillAttempts }) => {
    const notes = candidates.filter(isIncluded).map(({ note }) => {
      const { editedAt, ...exported } = library.notes.toExportedNote(note, choices.author, isReply)
      notesById.set(note.id, { stored: note, exported })
      return { ...exported, editedAt }
    })
    return {
      id,
      fileName: library.replays.getEntry(id).fileName,
      bytes: library.replays.getBytes(id),
      notes,
      drillAttempts: drillAttempts.map((attempt) => ({ ...attempt, author: choices.author })),
      attachments: listAttachmentIds(lesson?.steps ?? [], id).flatMap((attachmentId) => {
        const bytes = library.attachments.findAttachment(id, attachmentId)
        return bytes ? { id: attachmentId, bytes } : []
      }),
    }
  })
  if (!lesson) return { games, lessons: [] }

  // A step's copy of an exported note takes that note's exported id.
  function toExportedCopy(copy: Note): Note {
    const entry = notesById.get(copy.id)
    return entry && isSameNote(entry.stored, copy) ? entry.exported : copy
  }
  const steps = lesson.steps.map((step) => ({ ...step, notes: step.notes.map(toExportedCopy) }))
  return { games, lessons: [library.lessons.toExportedLesson({ ...lesson, steps })] }
}

/** Merges `bundle` into `library` in one transaction. The import is idempotent and preserves the user's edits. */
export function importBundle(library: Library, bundle: ReceivedBundle<BundledGame & NewReplay>): LessonImportSummary {
  return library.runInTransaction(() => {
    initializeRevisionSalt(library.settings)
    const games = bundle.games.flatMap((game, index) => {
      const mergeResult = library.replays.add(game) ? 'added' : 'unchanged'
      // A map file that follows a replay is a part of that game.
      return index > 0 && game.info.kind === 'map' ? [] : mergeResult
    })
    for (const { id: replayId, attachments = [] } of bundle.games)
      for (const { id, bytes } of attachments) library.attachments.addAttachment(replayId, id, bytes)
    const lessons = bundle.lessons.map((lesson) => ({ steps: lesson.steps, ...library.lessons.mergeLesson(lesson) }))
    const addedLessons = lessons.filter(({ mergeResult }) => mergeResult === 'added')
    const requiredNoteIds = new Set(
      addedLessons.flatMap(({ steps }) => steps.flatMap(({ notes }) => notes.map(({ id }) => id))),
    )
    const notes = bundle.games.flatMap(({ id, notes }) =>
      notes.map((note) => ({
        replay: id,
        ...library.notes.mergeNote(id, note, {
          isRequired: requiredNoteIds.has(note.id),
          hasRevisionIds: bundle.version > 1,
        }),
      })),
    )
    const drillAnswers = bundle.games.flatMap(({ id, drillAttempts = [] }) =>
      drillAttempts
        .filter((attempt) => library.drills.addAttempt(id, { ...attempt, author: attempt.author ?? '' }))
        .map(({ drill }) => ({ replay: id, drillId: drill.id })),
    )
    return {
      drillAnswers,
      replay: bundle.games[0].id,
      lesson: lessons.at(0)?.id ?? null,
      games: countMergeResults(games),
      notes: countMergeResults(notes.map(({ mergeResult }) => mergeResult)),
      lessons: countMergeResults(lessons.map(({ mergeResult }) => mergeResult)),
      replies: notes.flatMap(({ replay, note: { id, reply }, mergeResult }) =>
        reply && mergeResult !== 'unchanged' ? { replay, id, author: reply.author } : [],
      ),
    }
  })
}
