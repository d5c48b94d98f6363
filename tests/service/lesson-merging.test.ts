import { expect, test } from 'vitest'
import { createNote, createStep } from '../support/notes.ts'
import { startService } from '../support/service.ts'
import {
  importLessonFile,
  NO_CHANGES,
  exportLessonFile,
  parseLessonFile,
  startCoachService,
} from './lesson-fixtures.ts'

test("a newer file updates unedited items, and preserves the student's edits and deletions", async () => {
  const [coach, student] = [await startCoachService(), await startService()]
  const { replay, notes, lesson } = coach
  const setNoteText = ({ client }, index, text) => client.saveNote({ replay, note: { ...notes[index], text } })
  const getNoteTexts = async () => (await student.client.listNotes({ replay })).map(({ text }) => text)
  const getLessonTitles = async () => (await student.client.listLessons()).map(({ title }) => title).sort()
  const oldFile = await coach.exportLesson()
  await importLessonFile(student, oldFile)
  await setNoteText(student, 0, 'mine')
  await student.client.removeNote({ replay, id: 'route' })
  await student.client.saveLesson({ ...lesson, title: 'My ramps' })
  expect(await importLessonFile(student, oldFile)).toMatchObject({ notes: NO_CHANGES, lessons: NO_CHANGES })

  await setNoteText(coach, 0, 'better')
  await setNoteText(coach, 1, 'better')
  const newerFile = await exportLessonFile(coach, { lesson: 'lesson', notes: ['text', 'arrow'] })
  expect(await importLessonFile(student, newerFile)).toMatchObject({
    notes: { added: 0, updated: 1, conflicting: 1 },
    lessons: NO_CHANGES,
  })
  await importLessonFile(student, oldFile)
  expect(await getNoteTexts()).toEqual(['mine', 'better', 'circle', 'stroke', 'better'])
  expect(await getLessonTitles()).toEqual(['My ramps'])

  // Both sides have now edited the lesson. The coach's version is added as a copy, and restores the note that it
  // references.
  await coach.client.saveLesson({ ...lesson, title: 'Ramps II' })
  const newestFile = await coach.exportLesson()
  for (const file of [newestFile, newestFile, oldFile]) await importLessonFile(student, file)
  expect(await getLessonTitles()).toEqual(['My ramps', 'Ramps II (received)'])
  expect(await getNoteTexts()).toEqual(['mine', 'better', 'circle', 'stroke', 'better', 'route'])
})

test("importing a file restores a removed game with its notes and steps, also in the author's library", async () => {
  const [coach, student] = [await startCoachService(), await startService()]
  const file = await coach.exportLesson()
  await importLessonFile(student, file)
  for (const recipient of [coach, student]) {
    await recipient.client.removeReplay({ id: coach.replay })
    await importLessonFile(recipient, file)
    expect(await recipient.client.listLessons()).toEqual([coach.lesson])
    expect(await recipient.client.listNotes({ replay: coach.replay })).toEqual(coach.notes)
  }
  const revised = { ...coach.lesson, title: 'My ramps' }
  await student.client.saveLesson(revised)
  const studentFile = await exportLessonFile(student, { lesson: 'lesson' })
  await student.client.removeReplay({ id: coach.replay })
  await importLessonFile(student, studentFile)
  expect(await student.client.listLessons()).toEqual([revised])
})

test("each student's revision is imported as a separate lesson, regardless of edit order", async () => {
  const [coach, ann, bo] = [await startCoachService(), await startService(), await startService()]
  const { lesson } = coach
  const setCaption = ({ client }, caption) => client.saveLesson({ ...lesson, steps: [{ ...lesson.steps[0], caption }] })
  const getLessonSummaries = async ({ client }) =>
    (await client.listLessons()).map(({ title, steps }) => `${title}: ${steps[0].caption}`).sort()
  const submitToCoach = async (student) =>
    importLessonFile(coach, await exportLessonFile(student, { lesson: 'lesson' }))
  for (const student of [ann, bo]) await importLessonFile(student, await coach.exportLesson())
  const uneditedFile = await exportLessonFile(ann, { lesson: 'lesson' })

  await setCaption(ann, 'Ann')
  await setCaption(bo, 'Bo')
  for (const student of [ann, bo]) await submitToCoach(student)
  expect(await getLessonSummaries(coach)).toEqual(['Ramps (revised): Ann', 'Ramps (revised): Bo', 'Ramps: 입구'])

  const earlierFile = await exportLessonFile(ann, { lesson: 'lesson' })
  await setCaption(ann, 'Ann again')
  await setCaption(coach, 'Coach')
  expect(await submitToCoach(ann)).toMatchObject({ lessons: { updated: 1 } })
  expect(await importLessonFile(coach, uneditedFile)).toMatchObject({ lessons: NO_CHANGES })
  expect(await getLessonSummaries(coach)).toEqual(['Ramps (revised): Ann again', 'Ramps (revised): Bo', 'Ramps: Coach'])
  const annRevision = (await coach.client.listLessons()).find(({ steps }) => steps[0].caption === 'Ann again')
  for (const id of [annRevision.id, 'lesson'])
    await importLessonFile(ann, await exportLessonFile(coach, { lesson: id }))
  expect(await getLessonSummaries(ann)).toEqual(['Ramps (received): Coach', 'Ramps: Ann again'])
  expect(await importLessonFile(ann, earlierFile)).toMatchObject({ lesson: 'lesson', lessons: NO_CHANGES })
})

test('restoring the steps of one game never deletes the steps of another', async () => {
  const [coach, student] = [await startCoachService(), await startService()]
  const { lesson, replay, secondReplay } = coach
  await coach.client.saveLesson({ ...lesson, steps: [...lesson.steps, createStep('c', secondReplay)] })
  await importLessonFile(student, await coach.exportLesson())
  await student.client.removeReplay({ id: secondReplay })
  await coach.client.removeReplay({ id: replay })
  await importLessonFile(student, await coach.exportLesson())
  expect((await student.client.listLessons())[0].steps).toContainEqual(lesson.steps[0])
})

test('an imported note is stored under a new id, and never overwrites a note with the same id on another map', async () => {
  const [coach, student] = [await startCoachService(), await startService()]
  const { id: replay } = await student.client.addSample()
  const studentNote = createNote('arrow', { text: 'on the sample' })
  await student.client.saveNote({ replay, note: studentNote })
  const savedFile = await exportLessonFile(student, { replay })
  await student.client.removeReplay({ id: replay })
  await importLessonFile(student, savedFile)
  expect(await importLessonFile(student, await coach.exportLesson())).toMatchObject({
    notes: { updated: 0, conflicting: 1 },
  })
  expect(await student.client.listNotes({ replay })).toEqual([studentNote])
  expect(await student.client.listNotes({ replay: coach.replay })).toHaveLength(coach.notes.length)
})

test("a student's edit in a version 1 file is stored beside the coach's later edit", async () => {
  const coach = await startCoachService()
  const { client, replay, notes } = coach
  const document = { ...parseLessonFile(await coach.exportLesson()), version: 1, lessons: [] }
  const studentNote = document.games[0].notes[1]
  Object.assign(studentNote, { text: 'student', editedAt: studentNote.editedAt + 1 })
  for (const text of ['draft', 'coach']) await client.saveNote({ replay, note: { ...notes[1], text } })
  const file = Buffer.from(JSON.stringify(document))
  expect(await importLessonFile(coach, file)).toMatchObject({ notes: { conflicting: 1 }, replies: { length: 1 } })
  expect(await importLessonFile(coach, file)).toMatchObject({ notes: NO_CHANGES })
  expect((await client.listNotes({ replay })).filter(({ kind }) => kind === 'arrow')).toMatchObject([
    { id: 'arrow', text: 'coach' },
    { text: 'student', reply: { revisionOf: 'arrow' } },
  ])
})
