import { unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { writeReplay } from '../../scripts/replay-writer/write-replay.ts'
import { readSections } from '../../src-main/analysis/games/broodwar/replay/sections.ts'
import { createNote, createStep } from '../support/notes.ts'
import { startService, writeFiles } from '../support/service.ts'
import {
  exportLessonFile,
  importLessonFile,
  NO_CHANGES,
  parseLessonFile,
  startCoachService,
} from './lesson-fixtures.ts'

const listTexts = (file) => parseLessonFile(file).games.flatMap(({ notes }) => notes.map(({ text }) => text))

const WRAITH_TYPE_ID = 8

test('chat is sent only on request, and a copy without it is the same game in either order of import', async () => {
  const [coach, student] = [await startService(), await startService()]
  const original = writeReplay({ commands: [{ frame: 5, slot: 0, kind: 'chat', sender: 0, text: 'secret' }] })
  const hasChat = (bytes) => Buffer.from(readSections(bytes).commands).includes('secret')
  const addFile = ({ client }, bytes) => client.addFile({ name: 'a.rep', bytes: new Uint8Array(bytes) })
  const getReplay = (file) => Buffer.from(parseLessonFile(file).games[0].file, 'base64')
  const { id: replay } = await addFile(coach, original)
  await coach.client.saveNote({ replay, note: createNote('note') })
  expect(await coach.client.previewLessonFile({ replay })).toMatchObject({
    games: [{ fileName: 'a.rep', chatCount: 1 }],
  })
  const file = await exportLessonFile(coach, { replay })
  expect(hasChat(getReplay(file))).toBe(false)
  expect(original.equals(getReplay(await exportLessonFile(coach, { replay, includeChat: true })))).toBe(true)

  expect(await importLessonFile(coach, file)).toMatchObject({ replay, games: NO_CHANGES })
  expect(await addFile(coach, getReplay(file))).toMatchObject({ id: replay })
  expect(hasChat(await coach.client.getReplayFile({ id: replay }))).toBe(true)

  const path = writeFiles({ 'a.rep': original })
  for (const importOriginal of [
    () => addFile(student, original),
    () => student.client.importDirectory({ path, watch: false, task: 'import' }),
    // The library has now seen this path.
    () => student.client.importDirectory({ path, watch: false, task: 'import' }),
  ]) {
    await student.client.removeReplay({ id: replay })
    await importLessonFile(student, file)
    expect(hasChat(await student.client.getReplayFile({ id: replay }))).toBe(false)
    await importOriginal()
    expect((await student.client.getLibraryOverview()).count).toBe(1)
    expect(await student.client.listNotes({ replay })).toHaveLength(1)
    expect(hasChat(await student.client.getReplayFile({ id: replay }))).toBe(true)
  }
})

test("a student's new notes and edits return as replies, and reach no other student unless chosen", async () => {
  const [coach, ann, bo] = [await startCoachService(), await startService(), await startService()]
  const { replay, notes, lesson } = coach
  const file = await coach.exportLesson()
  await ann.client.addFile({ name: 'a.rep', bytes: await coach.client.getReplayFile({ id: replay }) })
  await ann.client.saveNote({ replay, note: createNote('diary', { text: 'before the lesson' }) })
  for (const [author, student] of Object.entries({ Ann: ann, Bo: bo })) {
    await importLessonFile(student, file)
    await student.client.saveNote({ replay, note: { ...notes[1], text: `edit by ${author}` } })
    await student.client.saveNote({ replay, note: createNote(author, { text: `question by ${author}` }) })
    const reply = await exportLessonFile(student, { lesson: 'lesson', author })
    expect((await importLessonFile(coach, reply)).replies).toHaveLength(2)
    for (const recipient of [coach, student])
      expect(await importLessonFile(recipient, reply)).toMatchObject({ notes: NO_CHANGES, replies: [] })
  }

  const coachNotes = await coach.client.listNotes({ replay })
  expect(coachNotes.slice(0, notes.length)).toEqual(notes)
  expect(coachNotes.slice(notes.length).map(({ text, reply }) => [text, reply])).toEqual(
    ['Ann', 'Bo'].flatMap((author) => [
      [`edit by ${author}`, { author, revisionOf: 'arrow' }],
      [`question by ${author}`, { author, revisionOf: null }],
    ]),
  )
  expect(await coach.client.listLessons()).toEqual([lesson])
  const { entries } = await coach.client.searchLibrary({ filter: { text: 'replies ann' }, offset: 0, limit: 9 })
  expect(entries.map(({ id }) => id)).toEqual([replay])

  for (const subject of [{ replay }, { lesson: 'lesson' }]) {
    expect(listTexts(await exportLessonFile(coach, subject)).join()).not.toMatch(/Ann|Bo/)
    expect(listTexts(await exportLessonFile(coach, { ...subject, notes: ['Ann'] }))).toContain('question by Ann')
  }
  expect(parseLessonFile(await exportLessonFile(coach, { replay })).lessons).toEqual([])
  expect(listTexts(await exportLessonFile(ann, { lesson: 'lesson', notes: [] })).join()).not.toContain('Ann')
  expect(await ann.client.previewLessonFile({ lesson: 'lesson' })).toMatchObject({ isReply: true, author: 'Ann' })
})

test("a student's revised lesson goes back without the coach's later notes for another student", async () => {
  const [coach, ann] = [await startCoachService(), await startService()]
  const { client, replay, lesson } = coach
  await importLessonFile(ann, await coach.exportLesson())
  await ann.client.saveLesson({ ...lesson, title: 'Edited' })
  const revised = await importLessonFile(coach, await exportLessonFile(ann, { lesson: 'lesson', author: 'Ann' }))
  const notes = [
    createNote('step', { text: 'step of Bo' }),
    createNote('answer', { text: 'answer to Bo', replyTo: { id: 'question', author: 'Bo' } }),
    createNote('remark', { text: 'remark' }),
  ]
  for (const note of notes) await client.saveNote({ replay, note })
  await client.saveLesson({ id: 'bo', title: 'Bo', steps: [createStep('a', replay, { notes: [notes[0]] })] })
  const texts = listTexts(await exportLessonFile(coach, { lesson: revised.lesson }))
  expect(texts.filter((text) => /Bo|remark/.test(text))).toEqual(['remark'])
  expect(listTexts(await exportLessonFile(coach, { replay }))).not.toContain('answer to Bo')
})

test("a version 1 file with a student's edit of a note adds it beside the coach's", async () => {
  const coach = await startCoachService()
  const document = { ...parseLessonFile(await coach.exportLesson()), version: 1 }
  const [note] = document.games[0].notes
  for (const text of ['Ann', 'Bo']) {
    Object.assign(note, { text, editedAt: note.editedAt + 1 })
    await importLessonFile(coach, Buffer.from(JSON.stringify(document)))
  }
  const reply = { revisionOf: note.id }
  expect(await coach.client.listNotes({ replay: coach.replay })).toMatchObject([
    ...coach.notes,
    { text: 'Ann', reply },
    { text: 'Bo', reply },
  ])
})

test('a step keeps its notes, route and marker after the notes are deleted, edited or reassigned', async () => {
  const [coach, student] = [await startCoachService(), await startService()]
  const { client, replay, secondReplay, notes } = coach
  const computedRoute = {
    unit: 'Terran_Marine',
    points: notes[4].points,
    waypointFrames: notes[4].points.map((_, index) => 100 * index),
    isPartial: false,
  }
  const lesson = { ...coach.lesson, steps: [{ ...coach.lesson.steps[0], marker: [64, 64], computedRoute }] }
  await client.saveLesson(lesson)
  await client.saveNote({ replay: secondReplay, note: { ...notes[0], belongsTo: 'replay' } })
  await client.saveNote({ replay, note: { ...notes[1], text: 'private now' } })
  await client.removeNote({ replay, id: notes[2].id })
  const file = await coach.exportLesson()
  expect(JSON.stringify(parseLessonFile(file))).not.toContain('private now')
  await importLessonFile(student, file)
  for (const recipient of [coach, student]) expect(await recipient.client.listLessons()).toEqual([lesson])
})

test("a bot pack holds the user's own route notes, and no received ones", async () => {
  const [coach, student] = [await startCoachService(), await startService()]
  const { replay } = coach
  await importLessonFile(student, await coach.exportLesson())
  await student.client.saveNote({ replay, note: createNote('answer', { kind: 'route', text: 'answer' }) })
  await importLessonFile(coach, await exportLessonFile(student, { lesson: 'lesson', author: 'Ann' }))
  async function listPackedRoutes({ client }) {
    const query = { frames: [], units: [WRAITH_TYPE_ID], walls: false }
    const files = unzipSync(await client.exportPack({ analysisKey: replay, query, task: 'pack' }))
    return JSON.parse(Buffer.from(files['annotations.json'])).routes.map(({ text }) => text)
  }
  expect(await coach.client.listNotes({ replay })).toHaveLength(coach.notes.length + 1)
  expect([await listPackedRoutes(coach), await listPackedRoutes(student)]).toEqual([['route'], ['answer']])
})
