// version-2/library.sqlite.gz is the version 1 library after it received version-2/lesson.highground, with two merged
// names and a saved search. Never regenerate it.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { lessonSchema, noteSchema } from '../../src-main/analysis/model/notes/note-schemas.ts'
import { parseLessonFile } from '../service/lesson-fixtures.ts'
import { startService, writeFiles } from '../support/service.ts'

const readFixture = (name) => readFileSync(join(import.meta.dirname, 'version-2', name))

test('a version 2 library opens without data loss', async () => {
  const libraryDirectory = writeFiles({ 'library.sqlite': gunzipSync(readFixture('library.sqlite.gz')) })
  const { client, service } = await startService({ libraryDirectory })
  const [{ id: replay, drillAttempts }] = parseLessonFile(readFixture('lesson.highground')).games

  const [notes, lessons] = [await client.listNotes({ replay }), await client.listLessons()]
  expect([notes.length, lessons.flatMap(({ steps }) => steps).length]).toEqual([7, 9])
  expect([notes, lessons]).toEqual([noteSchema.array().parse(notes), lessonSchema.array().parse(lessons)])
  const { drill } = lessons.flatMap(({ steps }) => steps).find((step) => step.drill)
  expect(await client.listDrillAttempts({ replay, drillId: drill.id })).toEqual(drillAttempts)
  expect(await client.listSavedWalls({ replay })).toMatchObject([{ name: 'Ramp' }])
  expect(await client.getLibraryOverview()).toMatchObject({ myNames: ['Scripted Protoss'], notices: [] })
  const { players, savedSearches } = service.library
  expect(savedSearches.listSearches()).toMatchObject([{ name: 'Said gg', filter: { chat: 'gg' } }])
  // The background analysis indexes the game's players.
  await client.setSummariesPaused({ isPaused: false })
  await expect.poll(() => players.getIdentity('name:연습 계정').names).toEqual(['Scripted Protoss'])
})
