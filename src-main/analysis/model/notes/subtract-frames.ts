// Release 0.1.0 counted the frames of an in-game lobby. These functions convert its notes and steps.
import type { Note, Step } from './note-schemas.ts'

/** A map's note is returned unchanged, because its span applies to every game on the map. */
export function subtractNoteFrames<Item extends Note>(note: Item, frameCount: number): Item {
  if (note.belongsTo === 'map' || !note.span) return note
  return { ...note, span: [Math.max(0, note.span[0] - frameCount), Math.max(0, note.span[1] - frameCount)] }
}

export const subtractStepFrames = (step: Step, frameCount: number): Step => ({
  ...step,
  frame: Math.max(0, step.frame - frameCount),
  notes: step.notes.map((note) => subtractNoteFrames(note, frameCount)),
})
