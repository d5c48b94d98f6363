// version-4/library.sqlite.gz is the version 3 library with one more lesson, whose step has a priority drill that the
// user missed. version-4/lesson.highground is that lesson, in file version 3. Never regenerate them.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { importLessonFile } from '../service/lesson-fixtures.ts'
import { startService, writeFiles } from '../support/service.ts'

const readFixture = (name) => readFileSync(join(import.meta.dirname, 'version-4', name))

test('a version 4 library and its lesson file open without data loss', async () => {
  const drill = { id: 'priority', kind: 'priority', frame: 100, player: 0, rightChoices: ['supply'], seconds: 20 }
  const libraryDirectory = writeFiles({ 'library.sqlite': gunzipSync(readFixture('library.sqlite.gz')) })
  const [author, recipient] = [await startService({ libraryDirectory }), await startService()]
  await importLessonFile(recipient, readFixture('lesson.highground'))
  for (const { client } of [author, recipient])
    expect((await client.listLessons()).find(({ id }) => id === 'priorities').steps[0].drill).toEqual(drill)
  expect(await author.client.listScheduledDrills()).toContainEqual(expect.objectContaining({ drill }))
})
