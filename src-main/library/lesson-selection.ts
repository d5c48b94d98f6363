// Decides which games and notes go into a lesson file.
import { createInputError } from '../analysis/input-error.ts'
import { isSameNote } from '../analysis/model/notes/merge-edits.ts'
import type { Lesson, Note, Timestamped } from '../analysis/model/notes/note-schemas.ts'
import { hasLocalEdits, type EditVersion } from './edit-version.ts'
import type { Library } from './library.ts'
import type { DrillAttempt } from '../analysis/model/notes/drill-schemas.ts'

export type ExportSubject = { readonly lesson: string } | { readonly replay: string }

export interface NoteCandidate {
  readonly note: Timestamped<Note>
  /** Whether the note was written or edited in this library. */
  readonly isOwn: boolean
  /** A `required` note is shown by a step. A `suggested` one is exported unless the user deselects it. */
  readonly inclusion: 'required' | 'suggested' | 'optional'
}

export interface ExportCandidates {
  readonly lesson: Timestamped<Lesson> | null
  /** Whether the subject came from someone else, so that the user's notes answer them. */
  readonly isReply: boolean
  readonly games: readonly {
    readonly id: string
    readonly notes: readonly NoteCandidate[]
    readonly drillAttempts: readonly DrillAttempt[]
  }[]
}

/** Returns the user's first attempt since `arrivedAt` at each drill of `replayId`: the one made before its solution was shown. */
function listFirstAttempts(
  { drills }: Library,
  { steps }: Lesson,
  replayId: string,
  arrivedAt: number,
): DrillAttempt[] {
  const drillIds = new Set(steps.flatMap(({ replay, drill }) => (replay === replayId && drill ? drill.id : [])))
  return [...drillIds].flatMap(
    (id) =>
      drills.listAttempts(replayId, id).find(({ author, answeredAt }) => author === null && answeredAt >= arrivedAt) ??
      [],
  )
}

const isAnswerToReply = ({ replyTo }: Note): boolean => typeof replyTo?.author === 'string'

/**
 * Returns a predicate for the notes of `replayId` that the user wrote as its coach, for one student: those in the
 * user's own lessons, and the answers to students' replies.
 */
function createCoachNotePredicate({ lessons }: Library, replayId: string): (note: Note) => boolean {
  const steps = lessons.listOwnSteps(replayId)
  const stepNoteIds = new Set(steps.flatMap(({ notes }) => notes.map(({ id }) => id)))
  return (note) => stepNoteIds.has(note.id) || (steps.length > 0 && isAnswerToReply(note))
}

/** Suggests the user's notes on a received lesson since it arrived. Any other note may be meant for someone else. */
function listLessonCandidates(library: Library, lessonId: string): ExportCandidates {
  const lesson = library.lessons.findLesson(lessonId)
  if (!lesson?.steps.length) throw createInputError('lessonFile.noSteps')
  const arrivedAt = library.lessons.getArrivalTime(lessonId)
  const stepNotesById = Map.groupBy(
    lesson.steps.flatMap(({ notes }) => notes),
    ({ id }) => id,
  )
  // Games on the same map share the map's notes, which are listed once.
  const listedIds = new Set<string>()
  const games = [...new Set(lesson.steps.map(({ replay }) => replay))].map((id) => {
    const isCoachNote = createCoachNotePredicate(library, id)
    const unlistedNotes = library.notes.listVersionedNotes(id).filter(({ note }) => !listedIds.has(note.id))
    const notes = unlistedNotes.map(({ note, version }): NoteCandidate => {
      listedIds.add(note.id)
      const isOwn = hasLocalEdits(version)
      const isRequired = stepNotesById.get(note.id)?.some((stepNote) => isSameNote(stepNote, note))
      const isAnswer = isOwn && arrivedAt !== null && note.editedAt >= arrivedAt && !isCoachNote(note)
      return { note, isOwn, inclusion: isRequired ? 'required' : isAnswer ? 'suggested' : 'optional' }
    })
    return { id, notes, drillAttempts: arrivedAt === null ? [] : listFirstAttempts(library, lesson, id, arrivedAt) }
  })
  return { lesson, isReply: arrivedAt !== null, games }
}

/** Suggests the user's notes on the replay itself and their edits of received notes, but no reply or answer to one. */
function listReplayCandidates(library: Library, id: string): ExportCandidates {
  const { kind } = library.replays.getEntry(id).info
  const versionedNotes = library.notes.listVersionedNotes(id)
  const isReceived = ({ receivedAt }: EditVersion): boolean => receivedAt !== null
  const notes = versionedNotes.map(({ note, version }): NoteCandidate => {
    const isOwn = hasLocalEdits(version)
    const isSuggested =
      isOwn && !note.reply && !isAnswerToReply(note) && (note.belongsTo === kind || isReceived(version))
    return { note, isOwn, inclusion: isSuggested ? 'suggested' : 'optional' }
  })
  const isReply =
    library.lessons.hasReceivedSteps(id) ||
    versionedNotes.some(({ note, version }) => note.belongsTo === kind && isReceived(version))
  return { lesson: null, isReply, games: [{ id, notes, drillAttempts: [] }] }
}

export const listExportCandidates = (library: Library, subject: ExportSubject): ExportCandidates =>
  'lesson' in subject ? listLessonCandidates(library, subject.lesson) : listReplayCandidates(library, subject.replay)
