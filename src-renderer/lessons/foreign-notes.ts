import type { Note } from '../../src-preload/contract/index.ts'
import { Notes } from '../notes/notes.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { findStudentSlot, lessons } from './lessons.svelte.ts'
import { captureView, type StepView } from './step-view.ts'

/**
 * Returns the visible notes that are by or for someone other than the selected lesson's student: received notes,
 * answers to them, and the game's notes in another player's lesson. A note that the lesson already shows is exempt.
 */
export function listForeignNotes(game: GameSession): Note[] {
  const notes = game.features.get(Notes)
  const receivedIds = new Set(notes.receivedIds)
  const collectNoteIds = (steps: readonly StepView[]): Set<string> =>
    new Set(steps.flatMap((step) => (step.replay === game.entry.id ? step.notes.map(({ id }) => id) : [])))
  const studentSlot = findStudentSlot(lessons.selected, game) ?? game.player
  const otherLessons = lessons.all.filter((lesson) => findStudentSlot(lesson, game) !== studentSlot)
  const [ownIds, otherIds] = [lessons.steps, otherLessons.flatMap(({ steps }) => steps)].map(collectNoteIds)
  const isForeign = ({ id, reply, replyTo, belongsTo }: Note): boolean =>
    receivedIds.has(id) || Boolean(reply ?? replyTo) || (belongsTo === 'replay' && otherIds.has(id))
  return notes.visible.filter((note) => isForeign(note) && !ownIds.has(note.id))
}

/** Captures the view for a step of the selected lesson, whose file always carries the step's notes. */
export function captureStepView(game: GameSession): StepView {
  const [view, foreignNotes] = [captureView(game), new Set(listForeignNotes(game))]
  return { ...view, notes: view.notes.filter((note) => !foreignNotes.has(note)) }
}
