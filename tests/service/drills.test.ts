import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { createStep } from '../support/notes.ts'
import { createNumberedReplay, startService } from '../support/service.ts'
import { exportLessonFile, importLessonFile, parseLessonFile } from './lesson-fixtures.ts'

const drill = {
  ...{ id: 'fight-0-100', kind: 'fight', frame: 100, player: 0, unit: 'Terran_Marine', armyValue: 1000 },
  ...{ from: [900, 900], position: [1000, 1000], home: [400, 400], lostValue: 900, killedValue: 100 },
}

test("a student's first answer returns to the coach once, and only the student's misses are scheduled", async () => {
  const [coach, student] = [await startService(), await startService()]
  const { id: replay } = await coach.client.addFile({ name: 'a.rep', bytes: new Uint8Array(createNumberedReplay(1)) })
  const answerDrill = ({ client }, choice) =>
    client.answerDrill({ analysisKey: replay, drill, answer: { kind: 'fight', choice } })
  await coach.client.saveLesson({ id: 'lesson', title: 'Fights', steps: [createStep('a', replay, { drill })] })
  expect(await answerDrill(coach, 'retreat')).toMatchObject({ score: 1, dueAt: null })
  const lessonFile = await exportLessonFile(coach, { lesson: 'lesson' })
  expect(parseLessonFile(lessonFile).games[0].drillAttempts).toEqual([])

  await importLessonFile(student, lessonFile)
  expect((await student.client.listLessons())[0].steps[0].drill).toEqual(drill)
  const { score, dueAt } = await answerDrill(student, 'fight')
  expect([score, dueAt > Date.now()]).toEqual([0, true])
  expect(await answerDrill(student, 'retreat')).toMatchObject({ score: 1, dueAt })
  expect(await student.client.listScheduledDrills()).toMatchObject([
    { replayId: replay, drill, dueAt, seconds: expect.closeTo(4.2) },
  ])

  const replyFile = await exportLessonFile(student, { lesson: 'lesson', author: '<b>Ann</b>' })
  expect((await importLessonFile(coach, replyFile)).drillAnswers).toEqual([{ replay, drillId: drill.id }])
  for (const recipient of [coach, student])
    expect((await importLessonFile(recipient, replyFile)).drillAnswers).toEqual([])
  const drillKey = { replay, drillId: drill.id }
  await coach.client.removeDrillAttempts(drillKey)
  expect(await coach.client.listDrillAttempts(drillKey)).toMatchObject([
    { author: '<b>Ann</b>', score: 0, answer: { choice: 'fight' } },
  ])
  expect(await coach.client.listScheduledDrills()).toEqual([])
  expect(parseLessonFile(await exportLessonFile(coach, { lesson: 'lesson' })).games[0].drillAttempts).toEqual([])

  const document = parseLessonFile(replyFile)
  document.games[0].drillAttempts[0].drill.unit = 'Nonsense'
  await expect(importLessonFile(coach, gzipSync(JSON.stringify(document)))).rejects.toThrow(/drill answer 1.*Nonsense/)

  await student.client.removeReplay({ id: replay })
  expect(await student.client.listScheduledDrills()).toEqual([])
})
