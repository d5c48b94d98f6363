// The fixtures in version-1/ were written by the first release from the sample game. Never regenerate them: every later
// release must open them unchanged.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { getDatabasePath } from '../../src-main/library/library.ts'
import { openDatabase } from '../../src-main/library/open-database.ts'
import { lessonSchema, noteSchema } from '../../src-main/analysis/model/notes/note-schemas.ts'
import { startService, createTemporaryDirectory, writeFiles } from '../support/service.ts'

const readFixture = (name) => readFileSync(join(import.meta.dirname, 'version-1', name))
const lessonFile = { name: 'lesson.highground', bytes: new Uint8Array(readFixture('lesson.highground')) }
const {
  games: [game],
  lessons,
} = JSON.parse(gunzipSync(lessonFile.bytes))
const createVersion1Library = () => writeFiles({ 'library.sqlite': gunzipSync(readFixture('library.sqlite.gz')) })
const omitEditedAt = (items) => items.map(({ editedAt, ...item }) => item)

async function expectFixtureContents(client) {
  const notes = await client.listNotes({ replay: game.id })
  expect(notes.map(({ kind }) => kind)).toEqual(['route', 'arrow', 'circle', 'stroke', 'text'])
  expect(notes).toMatchObject(omitEditedAt(game.notes))
  const storedLessons = await client.listLessons()
  // A step holds a copy of each note that it lists.
  const resolveNotes = (step) => ({ ...step, notes: notes.filter(({ id }) => step.notes.includes(id)) })
  expect(storedLessons).toMatchObject(
    omitEditedAt(lessons).map((lesson) => ({ ...lesson, steps: lesson.steps.map(resolveNotes) })),
  )
  // The library returns stored JSON without parsing it, so a new schema field needs a migration as well as a default.
  expect([notes, storedLessons]).toEqual([noteSchema.array().parse(notes), lessonSchema.array().parse(storedLessons)])
  expect(Buffer.from(await client.getReplayFile({ id: game.id })).toString('base64')).toBe(game.file)
  expect(await client.searchLibrary({ filter: { text: '탱크 middle' }, offset: 0, limit: 1 })).toMatchObject({
    total: 1,
  })
}

test('a version 1 lesson file imports without data loss', async () => {
  const { client } = await startService()
  await client.addLessonFile(lessonFile)
  await expectFixtureContents(client)
})

test('a version 1 library opens without data loss, and its contents can be analyzed and exported', async () => {
  const { client } = await startService({ libraryDirectory: createVersion1Library() })
  const { entry } = await client.openGame({ id: game.id, task: 'open' })
  await expectFixtureContents(client)
  expect(entry).toMatchObject({ tags: ['two-gate', '학생'], winnerTeam: entry.info.players[0].team })
  expect(await client.getLibraryOverview()).toMatchObject({ myNames: ['Scripted Protoss'], notices: [] })
  expect(await client.listSavedWalls({ replay: game.id })).toMatchObject([
    { name: 'Ramp', buildings: [{ type: 'Terran_Barracks' }, { type: 'Terran_Supply_Depot' }] },
  ])
  const { bytes } = await client.exportLessonFile({ lesson: lessons[0].id, notes: game.notes.map(({ id }) => id) })
  for (const importedFile of [lessonFile, { ...lessonFile, bytes }])
    expect(await client.addLessonFile(importedFile)).toMatchObject({
      notes: { unchanged: 5 },
      lessons: { unchanged: 1 },
    })
})

test('a migrated library has the same schema as a new one, so no released migration has been edited', () => {
  const [migrated, fresh] = [createVersion1Library(), createTemporaryDirectory()].map((directory) => {
    const { db } = openDatabase(getDatabasePath(directory))
    const statements = db.prepare('SELECT sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY name').pluck().all()
    db.close()
    return statements.map((sql) => sql.replace(/--.*|\s/g, ''))
  })
  expect(migrated).toEqual(fresh)
})
