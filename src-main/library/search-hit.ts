import type { Database } from 'better-sqlite3'
import type { SearchHit } from './library-entry.ts'
import { splitSearchWords } from './search-index.ts'

/**
 * Returns the note or lesson step of entry `id` that has the most words of `text`, counting only the words that the
 * entry's own names and tags lack. Returns null if there is none.
 */
export function findSearchHit(db: Database, id: string, text: string): SearchHit | null {
  const entryWords = db.prepare<[string], string>('SELECT words FROM listing WHERE replay_id = ?').pluck().get(id) ?? ''
  const searchWords = splitSearchWords(text).filter((word) => !entryWords.includes(word))
  const notes = db.prepare<{ id: string }, SearchHit & { words: string }>(`
    SELECT id AS noteId, words FROM notes
    WHERE replay_id = :id OR map_hash = (SELECT map_hash FROM replays WHERE id = :id) ORDER BY rowid`)
  const steps = db.prepare<{ id: string }, SearchHit & { words: string }>(`
    SELECT lesson_id AS lessonId, position AS stepIndex, words FROM lesson_steps WHERE replay_id = :id ORDER BY rowid`)
  let bestHit: SearchHit | null = null
  let bestCount = 0
  for (const { words, ...hit } of [...notes.all({ id }), ...steps.all({ id })]) {
    const count = searchWords.filter((word) => words.includes(word)).length
    if (count > bestCount) [bestHit, bestCount] = [hit, count]
  }
  return bestHit
}
