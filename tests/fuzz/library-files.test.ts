import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { zipSync } from 'fflate'
import { expect, onTestFinished, test } from 'vitest'
import { lessonSchema } from '../../src-main/analysis/model/notes/note-schemas.ts'
import { collectBundle, importBundle } from '../../src-main/library/lesson-exchange.ts'
import { getDatabasePath, Library } from '../../src-main/library/library.ts'
import { writeCorruptionMarker } from '../../src-main/library/recovery/corruption-marker.ts'
import { PAGE_BYTES } from '../../src-main/library/recovery/page-file.ts'
import { readInputFile } from '../../src-main/operations/files/read-input-file.ts'
import { listZipEntries } from '../../src-main/operations/input-paths/zip-archive.ts'
import { unpackLessons } from '../../src-main/operations/lesson-files.ts'
import { createTemporaryDirectory, writeFiles } from '../support/service.ts'
import { createCp949Zip } from '../support/zip.ts'
import { mutateBytes, mutateJson } from './mutations.ts'
import { runFuzzCases } from './run-cases.ts'

const readFixture = (path) => readFileSync(join(import.meta.dirname, '../library', path))

const ZIP_CONTENT = 'content '.repeat(40)

test.each([
  ['deflated', createCp949Zip({ '경기/이영호.rep': ZIP_CONTENT, 'b.rep': ZIP_CONTENT })],
  ['stored', zipSync({ 'a/b.rep': Buffer.from(ZIP_CONTENT), 'c.rep': Buffer.from(ZIP_CONTENT) }, { level: 0 })],
])('a mutated %s zip archive gives the original content or an InputError', (_, original) => {
  const directory = createTemporaryDirectory()
  let archiveCount = 0
  return runFuzzCases(300, (random) => {
    const path = join(directory, `${archiveCount++}.zip`)
    writeFileSync(path, mutateBytes(original, random))
    for (const name of listZipEntries(path).keys())
      expect(['', ZIP_CONTENT]).toContain(Buffer.from(readInputFile(join(path, name))).toString())
  })
})

test.each([1, 2, 3])('a mutated lesson file of library version %i imports or throws an InputError', (version) => {
  const original = JSON.parse(gunzipSync(readFixture(`version-${version}/lesson.highground`)))
  const library = new Library(createTemporaryDirectory(), 'test')
  onTestFinished(() => library.close())
  return runFuzzCases(60, async (random) => {
    const bundle = await unpackLessons(Buffer.from(JSON.stringify(mutateJson(original, random))))
    const rollback = new Error('rollback')
    const importAndRollBack = () => {
      const { replay } = importBundle(library, bundle)
      lessonSchema.array().parse(library.lessons.listLessons())
      collectBundle(library, { replay }, { author: '' })
      throw rollback
    }
    expect(() => library.runInTransaction(importAndRollBack)).toThrow(rollback)
  })
})

test.each([1, 3])(
  'a library of version %i with mutated pages is recovered, and its contents can be listed',
  (version) => {
    const original = gunzipSync(readFixture(`version-${version}/library.sqlite.gz`))
    return runFuzzCases(20, (random) => {
      const bytes = Buffer.from(original)
      for (let count = 0; count < 6; count++) {
        // A page has its header and cell pointers at the start, and its cells at the end.
        const pageOffset = PAGE_BYTES * Math.floor((random() * bytes.length) / PAGE_BYTES)
        const range = bytes
          .subarray(pageOffset + (random() < 0.5 ? 0 : PAGE_BYTES - 400))
          .subarray(0, random() < 0.5 ? 24 : 400)
        mutateBytes(range, random).copy(range)
      }
      const directory = writeFiles({ 'library.sqlite': bytes })
      writeCorruptionMarker(getDatabasePath(directory))
      let library
      try {
        library = new Library(directory, 'test')
        for (const { id } of library.replays.search({}, 0, 10).entries) library.notes.listNotes(id)
        library.lessons.listLessons()
        library.drills.listScheduledDrills()
      } catch (error) {
        // Only a header that claims a newer version may prevent the recovery.
        expect(error.message).toMatch(/newer/)
      } finally {
        library?.close()
      }
    })
  },
)
