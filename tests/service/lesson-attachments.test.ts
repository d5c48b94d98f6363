import { expect, onTestFinished, test, vi } from 'vitest'
import { createStep } from '../support/notes.ts'
import { startService } from '../support/service.ts'
import { importLessonFile, parseLessonFile, startCoachService } from './lesson-fixtures.ts'

const DAY_MS = 24 * 3600 * 1000
const encodeText = (text) => new TextEncoder().encode(text)

/** Starts a coach's service whose lesson uses three of four stored attachments. */
async function startServiceWithAttachments() {
  const coach = await startCoachService()
  const { client, replay } = coach
  for (const id of ['units', 'grid', 'bot', 'unused'])
    await client.saveAttachment({ replay, id, bytes: encodeText(id) })
  const step = createStep('a', replay, {
    stateFile: { attachment: 'units', fileName: 'units.jsonl' },
    recording: { attachment: 'bot', fileName: 'game.jsonl.gz' },
    heatmap: { kind: 'army', attachment: 'grid', gameCount: 3, start: null },
  })
  const lesson = { ...coach.lesson, steps: [step] }
  await client.saveLesson(lesson)
  return { ...coach, lesson }
}

test('a lesson file holds the attachments of its steps, and no others', async () => {
  const [{ replay, lesson, exportLesson }, student] = [await startServiceWithAttachments(), await startService()]
  const file = await exportLesson()
  expect(parseLessonFile(file).games[0].attachments.map(({ id }) => id)).toEqual(['grid', 'units', 'bot'])
  await importLessonFile(student, file)
  expect(await student.client.listLessons()).toEqual([lesson])
  for (const id of ['grid', 'units', 'bot'])
    expect(await student.client.getAttachment({ replay, id })).toEqual(encodeText(id))
})

test('an attachment survives the deletion and restoration of its step, and is deleted after a week without one', async () => {
  const { client, service, replay, lesson } = await startServiceWithAttachments()
  const listStoredIds = () =>
    ['units', 'grid', 'bot', 'unused'].filter((id) => service.library.attachments.findAttachment(replay, id))
  await client.removeLesson({ id: lesson.id })
  await client.saveLesson(lesson)
  expect(listStoredIds()).toEqual(['units', 'grid', 'bot', 'unused'])
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 8 * DAY_MS)
  onTestFinished(() => clock.mockRestore())
  await client.saveLesson(lesson)
  expect(listStoredIds()).toEqual(['units', 'grid', 'bot'])
  await expect(client.getAttachment({ replay, id: 'unused' })).rejects.toThrow('missing or damaged')
})
