// version-3/library.sqlite.gz is the version 2 library with one more lesson, whose step has a heatmap, a state file and
// a route note with a wait. version-3/lesson.highground is that lesson, in file version 2. Never regenerate them.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { lessonSchema } from '../../src-main/analysis/model/notes/note-schemas.ts'
import { importLessonFile } from '../service/lesson-fixtures.ts'
import { startService, writeFiles } from '../support/service.ts'

const readFixture = (name) => readFileSync(join(import.meta.dirname, 'version-3', name))

test('a version 3 library and its lesson file open without data loss', async () => {
  const libraryDirectory = writeFiles({ 'library.sqlite': gunzipSync(readFixture('library.sqlite.gz')) })
  const [author, recipient] = [await startService({ libraryDirectory }), await startService()]
  await importLessonFile(recipient, readFixture('lesson.highground'))
  for (const { client } of [author, recipient]) {
    const lessons = await client.listLessons()
    expect(lessons).toEqual(lessonSchema.array().parse(lessons))
    const [{ replay, heatmap, stateFile, notes }] = lessons.find(({ id }) => id === 'attachments').steps
    expect(notes).toMatchObject([{ elapsedFrames: [0, 100, 220, 400] }])
    const grid = JSON.parse(Buffer.from(await client.getAttachment({ replay, id: heatmap.attachment })))
    expect([grid.width, grid.height, grid.values.length]).toEqual([128, 112, 128 * 112])
    const bytes = await client.getAttachment({ replay, id: stateFile.attachment })
    await client.openGame({ id: replay, stateFile: { name: stateFile.fileName, bytes }, task: 'open' })
  }
})
