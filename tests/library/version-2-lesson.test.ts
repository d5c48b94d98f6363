// version-2/lesson.highground is a student's reply to the version 1 lesson file. Never regenerate it.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { exportLessonFile, importLessonFile, parseLessonFile } from '../service/lesson-fixtures.ts'
import { startService } from '../support/service.ts'

const readFixture = (directory) => readFileSync(join(import.meta.dirname, directory, 'lesson.highground'))

test('a version 2 lesson file imports without data loss, and its replay is the game of the version 1 file', async () => {
  const recipient = await startService()
  const file = readFixture('version-2')
  const { games, lessons } = parseLessonFile(file)
  const { lesson, replies, drillAnswers } = await importLessonFile(recipient, file)
  expect(replies).toHaveLength(2)
  const [{ replay, drillId }] = drillAnswers
  expect(await recipient.client.listDrillAttempts({ replay, drillId })).toEqual(games[0].drillAttempts)
  expect(lessons[0].steps.at(-1).drill.id).toBe(drillId)
  const notes = games[0].notes.map(({ id }) => id)
  // A received answer is not passed on.
  games[0].drillAttempts = []
  expect(parseLessonFile(await exportLessonFile(recipient, { lesson, notes }))).toMatchObject({ games, lessons })
  expect(await importLessonFile(recipient, readFixture('version-1'))).toMatchObject({ games: { unchanged: 1 } })
})
