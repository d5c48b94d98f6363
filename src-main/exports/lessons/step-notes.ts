// Converts between the note copies of a step and the note ids of a step in a lesson file.
import { dequal } from 'dequal'
import { createInputError } from '../../analysis/input-error.ts'
import { memoizeByObject } from '../../analysis/memoize-by-object.ts'
import { NOTE_LIMITS } from '../../analysis/model/notes/note-limits.ts'
import type { FileLesson, Lesson, Note, Timestamped } from '../../analysis/model/notes/note-schemas.ts'

type GameNotes = readonly { readonly id: string; readonly notes: readonly Timestamped<Note>[] }[]

/** Returns a function that finds a note of the game `replayId`, or of a map. */
function createNoteFinder(games: GameNotes): (replayId: string, id: string) => Note | undefined {
  const entries = new Map(
    games.flatMap((game) => game.notes.map(({ editedAt, ...note }) => [note.id, { note, gameId: game.id }] as const)),
  )
  return (replayId, id) => {
    const entry = entries.get(id)
    return entry?.gameId === replayId || entry?.note.belongsTo === 'map' ? entry.note : undefined
  }
}

export function replaceStepNotesWithReferences(
  lessons: readonly Timestamped<Lesson>[],
  games: GameNotes,
): Timestamped<FileLesson>[] {
  const findNote = createNoteFinder(games)
  return lessons.map((lesson) => ({
    ...lesson,
    steps: lesson.steps.map((step) => ({
      ...step,
      notes: step.notes.map(({ id }) => id),
      savedNotes: step.notes.filter((note) => !dequal(note, findNote(step.replay, note.id))),
    })),
  }))
}

/** Ignores an id that the file does not hold: in version 1, a step retained the id of a deleted note. */
export function resolveStepNotes(lessons: readonly Timestamped<FileLesson>[], games: GameNotes): Timestamped<Lesson>[] {
  const findNote = createNoteFinder(games)
  const getJsonLength = memoizeByObject((note: Note) => JSON.stringify(note).length)
  let totalLength = 0
  return lessons.map((lesson) => ({
    ...lesson,
    steps: lesson.steps.map(({ savedNotes, ...step }) => {
      const savedNotesById = new Map(savedNotes.map((note) => [note.id, note]))
      const notes = [...new Set(step.notes)].flatMap((id) => savedNotesById.get(id) ?? findNote(step.replay, id) ?? [])
      for (const note of notes) totalLength += getJsonLength(note)
      if (totalLength > NOTE_LIMITS.stepNoteBytes)
        throw createInputError('lessonFile.stepNotesTooLarge', { megabytes: NOTE_LIMITS.stepNoteBytes / 2 ** 20 })
      return { ...step, notes }
    }),
  }))
}
