import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { encode } from 'iconv-lite'
import { expect, test } from 'vitest'
import { writeMap } from '../../scripts/starcraft2-writer/write-map.ts'
import { writeReplay } from '../../scripts/starcraft2-writer/write-replay.ts'
import { NOTE_LIMITS } from '../../src-main/analysis/model/notes/note-limits.ts'
import { ALL_EVENTS_REPLAY_SPEC, MAP_SPEC } from '../analysis/games/starcraft2/fixtures.ts'
import { createNote, NOTE_KINDS } from '../support/notes.ts'
import { createNumberedReplay, startService, writeFiles } from '../support/service.ts'
import {
  parseLessonFile,
  importLessonFile,
  NO_CHANGES,
  exportLessonFile,
  startCoachService,
} from './lesson-fixtures.ts'

test('a lesson file imports exactly its games, notes and lesson, and a second import changes nothing', async () => {
  const [coach, student] = [await startCoachService(), await startService()]
  const { replay, secondReplay, notes, lesson } = coach
  const file = await coach.exportLesson()
  expect(await importLessonFile(student, file)).toMatchObject({
    games: { added: 2 },
    notes: { added: 5 },
    lessons: { added: 1 },
  })
  for (const [recipient, bytes] of [
    [student, file],
    [student, gunzipSync(file)],
    [student, encode(gunzipSync(file).toString(), 'utf-16')],
    [coach, file],
  ])
    expect(await importLessonFile(recipient, bytes)).toMatchObject({
      games: NO_CHANGES,
      notes: NO_CHANGES,
      lessons: NO_CHANGES,
    })

  await student.service.openPath(join(writeFiles({ 'Sent.HIGHGROUND': file }), 'Sent.HIGHGROUND'))
  await expect
    .poll(() => student.receivedEvents.openLesson)
    .toMatchObject([[{ replay, lesson: 'lesson', notes: NO_CHANGES }]])
  expect(await student.client.listNotes({ replay })).toEqual(notes)
  expect(await student.client.listNotes({ replay: secondReplay })).toEqual([notes[0]])
  expect(await student.client.listLessons()).toEqual([lesson])
  expect((await student.client.getLibraryOverview()).count).toBe(2)
  expect(createNumberedReplay(2).equals(await student.client.getReplayFile({ id: secondReplay }))).toBe(true)
})

test('a note that no step references is exported only with its own replay, or if chosen', async () => {
  const { client, replay, secondReplay } = await startCoachService()
  await client.saveNote({ replay, note: createNote('aside') })
  await client.saveNote({ replay: secondReplay, note: createNote('second') })
  await client.saveNote({ replay: secondReplay, note: createNote('map', { belongsTo: 'map' }) })
  async function listUnreferencedNoteIds(selection) {
    const { games } = parseLessonFile(await exportLessonFile({ client }, selection))
    return games.flatMap(({ notes }) => notes.map(({ id }) => id)).filter((id) => !NOTE_KINDS.includes(id))
  }
  expect(await listUnreferencedNoteIds({ lesson: 'lesson' })).toEqual([])
  expect(await listUnreferencedNoteIds({ replay })).toEqual(['aside'])
  expect(await listUnreferencedNoteIds({ lesson: 'lesson', notes: ['map', 'private'] })).toEqual(['map'])
})

test('a map note that was reassigned to one replay is not exported for a step in another replay', async () => {
  const { client, secondReplay, notes, exportLesson } = await startCoachService()
  await client.saveNote({ replay: secondReplay, note: { ...notes[0], belongsTo: 'replay', text: 'private now' } })
  expect(parseLessonFile(await exportLesson()).games[1].notes).toEqual([])
})

test("a lesson file contains only the format's fields, and none of the sender's paths or tags", async () => {
  const { client } = await startService()
  await client.importDirectory({
    path: writeFiles({ 'students/a.rep': createNumberedReplay(1) }),
    watch: false,
    task: 'import',
  })
  const [{ id }] = (await client.searchLibrary({ filter: {}, offset: 0, limit: 1 })).entries
  await client.setTags({ id, tags: ['slow learner'] })
  const game = {
    id,
    fileName: 'a.rep',
    file: createNumberedReplay(1).toString('base64'),
    notes: [],
    drillAttempts: [],
    attachments: [],
  }
  const exported = parseLessonFile(await exportLessonFile({ client }, { replay: id }))
  expect(exported).toEqual({ format: 'highground.lesson', version: 3, lessons: [], games: [game] })
})

test('export fails for a file that import would reject', async () => {
  const { client, replay } = await startCoachService()
  await client.saveNote({ replay, note: createNote('text', { kind: 'text', points: [[16_000, 5]] }) })
  await expect(exportLessonFile({ client }, { replay, notes: ['text'] })).rejects.toThrow(
    'cannot be made: game 1.rep: note 1 lies outside the map',
  )
})

test('a lesson that contains U+FFFD is accepted', async () => {
  const coach = await startCoachService()
  await coach.client.saveLesson({ ...coach.lesson, title: 'Ramps \uFFFD' })
  expect(await importLessonFile(coach, await coach.exportLesson())).toMatchObject({ lessons: { unchanged: 1 } })
})

test('a StarCraft II replay is exported with its map file', async () => {
  const [coach, student] = [await startService(), await startService()]
  await coach.client.addFile({ name: 'map.SC2Map', bytes: new Uint8Array(writeMap(MAP_SPEC)) })
  const { id } = await coach.client.addFile({
    name: 'game.SC2Replay',
    bytes: new Uint8Array(writeReplay(ALL_EVENTS_REPLAY_SPEC)),
  })
  const { replay, games } = await importLessonFile(student, await exportLessonFile(coach, { replay: id }))
  expect(games.added).toBe(1)
  const { terrain } = await student.client.openGame({ id: replay, task: 'open' })
  expect([replay, terrain.map.warnings, Boolean(terrain.map.isPlaceholder)]).toEqual([id, [], false])
})

test('an invalid lesson file raises an error with its name and cause, and leaves the library unchanged', async () => {
  const [coach, student] = [await startCoachService(), await startService()]
  const file = await coach.exportLesson()
  const readDatabaseFile = () => readFileSync(join(student.libraryDirectory, 'library.sqlite'), 'base64')
  function createModifiedFile(mutate) {
    const document = parseLessonFile(file)
    mutate(document, document.games[0].notes, document.lessons[0].steps[1])
    return gzipSync(JSON.stringify(document))
  }
  const plan = { start: [1, 1], buildings: [{ unit: 'Terran_Barracks', tile: [500, 1] }] }
  const initialDatabase = readDatabaseFile()
  for (const [bytes, cause] of [
    [[], 'it is empty'],
    [file.subarray(0, file.length >> 1), 'damaged or cut short'],
    [createNumberedReplay(1), 'not a lesson file'],
    [Buffer.from('{"format":"other","version":1}'), 'not a lesson file'],
    [encode(gunzipSync(file).toString(), 'cp949'), 'save the file as UTF-8'],
    [gzipSync(Buffer.alloc(NOTE_LIMITS.fileBytes + 1, ' '), { level: 1 }), 'limit of 64 MB'],
    [Buffer.alloc(NOTE_LIMITS.fileBytes + 1), 'limit of 64 MB'],
    [
      createModifiedFile((document) => Object.assign(document, { version: 4, games: 'new' })),
      'version 4, from a newer Highground',
    ],
    [
      createModifiedFile((document) => (document.games = Array(51).fill(document.games[1]))),
      'games: More than the limit of 50',
    ],
    [createModifiedFile((document, notes) => document.games[1].notes.push(notes[1])), 'two notes have the id "arrow"'],
    [createModifiedFile((document) => document.lessons.push(document.lessons[0])), 'two lessons have the id "lesson"'],
    [
      createModifiedFile((document) => document.games.pop()),
      'lesson 1, step 2 is of a game that the file does not hold',
    ],
    [
      createModifiedFile((document) => (document.games[1].file = document.games[0].file)),
      'game 2.rep: it is not the file',
    ],
    [
      createModifiedFile((document) => (document.games[1].file = document.games[1].file.slice(0, 400))),
      'game 2.rep: .*cut short',
    ],
    [createModifiedFile((_, notes) => (notes[1].color = 'red; top: 0')), 'game 1, note 2 is not valid at color'],
    [createModifiedFile((_, notes) => (notes[1].points[0] = [16_000, 5])), 'note 2 lies outside the map'],
    [createModifiedFile((_, notes) => (notes[4].unit = 'Stalker')), 'note 5 names "Stalker"'],
    [createModifiedFile((_, notes) => notes[4].pointTexts.pop()), 'one text for each point'],
    [createModifiedFile((_, __, step) => (step.marker = [16_000, 5])), 'step 2 lies outside the map'],
    [
      createModifiedFile((_, notes, step) =>
        Object.assign(step, { notes: ['route'], savedNotes: [{ ...notes[4], unit: 'Stalker' }] }),
      ),
      'step 2 names "Stalker"',
    ],
    [
      createModifiedFile((document, notes) => {
        for (let index = 0; index < 100; index++) notes.push({ ...notes[0], id: `${index}`, text: 'x'.repeat(4000) })
        const step = { ...document.lessons[0].steps[0], notes: notes.map(({ id }) => id) }
        const steps = Array.from({ length: 200 }, (_, index) => ({ ...step, id: `${index}` }))
        document.lessons = [...'abcd'].map((id) => ({ ...document.lessons[0], id, steps }))
      }),
      'limit of 256 MB',
    ],
    [createModifiedFile((_, __, step) => (step.id = 'a')), 'Two steps have the same id'],
    [
      createModifiedFile((_, __, step) => (step.player = 99)),
      'step 2 takes the view of a player who is not in the game',
    ],
    [
      createModifiedFile((_, __, step) => (step.wall = { against: 'Zerg_Zergling', plan })),
      'step 2 lies outside the map',
    ],
  ])
    await expect(importLessonFile(student, bytes), cause).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(`^sent\\.highground: .*${cause}`),
    })
  expect(readDatabaseFile()).toBe(initialDatabase)
})
