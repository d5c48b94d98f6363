import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { mergeLessonEdit } from '../../src-main/analysis/model/notes/merge-edits.ts'
import { createStep } from '../support/notes.ts'
import { connectClient } from '../support/service.ts'
import { startCoachService } from './lesson-fixtures.ts'

test("two windows that edit the same version keep each other's changes, and are notified", async () => {
  const { client, service, replay, lesson: base, notes } = await startCoachService()
  const other = connectClient(service)
  await other.client.registerWindow()
  const [a, b] = base.steps
  const listCaptions = async () => (await client.listLessons())[0].steps.map(({ caption }) => caption)
  const createNewStep = (caption) => createStep(caption, replay, { caption })
  await client.saveLesson({ ...base, base, title: 'New', steps: [{ ...a, caption: 'x' }, createNewStep('c'), b] })
  await expect.poll(() => other.receivedEvents.refreshLibrary.length).toBeGreaterThan(0)
  await other.client.saveLesson({ ...base, base, steps: [{ ...a, caption: 'y' }, createNewStep('d')] })
  expect((await client.listLessons())[0].title).toBe('New')
  expect(await listCaptions()).toEqual(['y', 'x', 'd', 'c'])
  await other.client.removeLesson({ id: base.id, base })
  expect((await listCaptions()).sort()).toEqual(['c', 'd', 'x', 'y'])

  await client.saveNote({ replay, base: notes[1], note: { ...notes[1], text: 'first' } })
  await other.client.saveNote({ replay, base: notes[1], note: { ...notes[1], text: 'second' } })
  await client.removeNote({ replay, base: notes[1], id: notes[1].id })
  const arrows = (await client.listNotes({ replay })).filter(({ kind }) => kind === 'arrow')
  expect(arrows.map(({ text }) => text)).toEqual(['second', 'first'])
})

test("two windows that edit a game's tags keep each other's changes", async () => {
  const { client, replay: id } = await startCoachService()
  const base = ['a', 'b']
  await client.setTags({ id, tags: base })
  await client.setTags({ id, base, tags: ['b', 'first'] })
  const { tags } = await client.setTags({ id, base, tags: ['a', 'b', 'second'] })
  expect(tags.toSorted()).toEqual(['b', 'first', 'second'])
})

test('consecutive edits of a step that has an undefined property do not conflict', async () => {
  const { client, replay, lesson } = await startCoachService()
  let base = lesson
  for (const caption of ['a', 'ab', 'abc']) {
    const edited = { ...lesson, steps: [{ ...createStep('step', replay, { caption }), stateFile: undefined }] }
    await client.saveLesson({ ...edited, base })
    base = edited
  }
  expect((await client.listLessons())[0].steps.map(({ caption }) => caption)).toEqual(['abc'])
})

test('a merge has exactly the captions that either side wrote and those that both sides left alone', async () => {
  const base = { id: 'lesson', title: '', steps: [...'abcd'].map((id) => ({ id, caption: id })) }
  const createEditArbitrary = (side) =>
    fc.tuple(fc.shuffledSubarray([...'abcd', side]), fc.subarray([...'abcd'])).map(([ids, editedIds]) => ({
      ...base,
      steps: ids.map((id) => ({ id, caption: editedIds.includes(id) ? id + side : id })),
    }))
  const listCaptions = ({ steps }) => steps.map(({ caption }) => caption)
  await fc.assert(
    fc.property(createEditArbitrary('X'), createEditArbitrary('Y'), (edited, current) => {
      const merged = mergeLessonEdit(base, edited, current)
      const expected = new Set(
        [edited, current]
          .flatMap(listCaptions)
          .filter((text) => /[XY]/.test(text) || [edited, current].every((side) => listCaptions(side).includes(text))),
      )
      expect(listCaptions(merged).sort()).toEqual([...expected].sort())
      expect(new Set(merged.steps.map(({ id }) => id)).size).toBe(merged.steps.length)
    }),
    { seed: 1, numRuns: 300 },
  )
})
