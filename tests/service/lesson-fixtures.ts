import { gunzipSync } from 'node:zlib'
import { createNote, createStep, NOTE_KINDS } from '../support/notes.ts'
import { createNumberedReplay, startService } from '../support/service.ts'

export const NO_CHANGES = { added: 0, updated: 0, conflicting: 0 }
export const importLessonFile = ({ client }, bytes) =>
  client.addLessonFile({ name: 'sent.highground', bytes: new Uint8Array(bytes) })

export const exportLessonFile = async ({ client }, selection) => (await client.exportLessonFile(selection)).bytes
export const parseLessonFile = (file) => JSON.parse(gunzipSync(file))

/**
 * Starts a service whose library has a lesson on two games, and a third game with a private note that must not be
 * exported.
 */
export async function startCoachService() {
  const coach = await startService()
  const { client } = coach
  const addReplay = async (seed) =>
    (await client.addFile({ name: `game ${seed}.rep`, bytes: new Uint8Array(createNumberedReplay(seed)) })).id
  const [replay, secondReplay, unrelatedReplay] = [await addReplay(1), await addReplay(2), await addReplay(3)]
  const notes = NOTE_KINDS.map((kind) =>
    createNote(kind, { kind, text: kind, belongsTo: kind === 'text' ? 'map' : 'replay' }),
  )
  for (const note of notes) await client.saveNote({ replay, note })
  await client.saveNote({ replay: unrelatedReplay, note: createNote('private') })
  const steps = [createStep('a', replay, { notes, caption: '입구' }), createStep('b', secondReplay)]
  const lesson = { id: 'lesson', title: 'Ramps', steps }
  await client.saveLesson(lesson)
  const exportLesson = () => exportLessonFile(coach, { lesson: 'lesson' })
  return { ...coach, replay, secondReplay, notes, lesson, exportLesson }
}
