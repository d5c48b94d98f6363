import type { Frame } from '../grid/coordinates.ts'
import type { Message } from '../model/message.ts'
import type { Evidence, EvidenceTable, GameReconstruction } from './game-reconstruction.ts'
import { compareByFrame } from './timeline.ts'

const NO_POSITION = 0xffff

/** Returns the evidence for the unit with index `unit`, sorted by frame. */
export function getUnitEvidence({ evidence }: Pick<GameReconstruction, 'evidence'>, unit: number): Evidence[] {
  if (!evidence) return []
  const { first, frame, x, y, messageIndex, messages } = evidence
  const items: Evidence[] = []
  for (let row = first[unit]; row < first[unit + 1]; row++)
    items.push({
      frame: frame[row],
      message: messages[messageIndex[row]],
      position: x[row] === NO_POSITION ? null : [x[row], y[row]],
    })
  return items
}

export interface EvidenceNote {
  readonly frame: Frame
  readonly message: Message
  readonly x?: number
  readonly y?: number
}

/** Packs `notes`, one list per unit in track order, into columns. Each distinct message is stored once. */
export function packEvidence(notes: readonly (readonly EvidenceNote[])[]): EvidenceTable {
  const first = new Uint32Array(notes.length + 1)
  notes.forEach((unitNotes, unit) => (first[unit + 1] = first[unit] + unitNotes.length))
  const rowCount = first[notes.length]
  const [frame, x, y, messageIndex] = [
    new Int32Array(rowCount),
    new Uint16Array(rowCount),
    new Uint16Array(rowCount),
    new Uint16Array(rowCount),
  ]
  const messages: Message[] = []
  const indexesByKey = new Map<string, number>()
  let row = 0
  for (const unitNotes of notes) {
    for (const note of unitNotes.toSorted(compareByFrame)) {
      const key = note.message.params ? JSON.stringify(note.message) : note.message.code
      const index = indexesByKey.get(key) ?? messages.length
      if (index === messages.length) {
        indexesByKey.set(key, index)
        messages.push(note.message)
      }
      frame[row] = note.frame
      x[row] = note.x ?? NO_POSITION
      y[row] = note.y ?? NO_POSITION
      messageIndex[row++] = index
    }
  }
  return { first, frame, x, y, messageIndex, messages }
}
