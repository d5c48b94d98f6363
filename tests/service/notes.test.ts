import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { createNote, createStep, NOTE_KINDS } from '../support/notes.ts'
import { createNumberedReplay, startService, writeFiles } from '../support/service.ts'

const addGame = async (client, seed) =>
  (await client.addFile({ name: `game ${seed}.rep`, bytes: new Uint8Array(createNumberedReplay(seed)) })).id

test('notes and lessons persist after the source file is moved or deleted and the analysis version changes', async () => {
  const { client, service, libraryDirectory } = await startService()
  const directory = writeFiles({ 'a.rep': createNumberedReplay(1) })
  const importDirectory = () => client.importDirectory({ path: directory, watch: false, task: 'import' })
  await importDirectory()
  const [{ id: replay }] = (await client.searchLibrary({ filter: {}, offset: 0, limit: 1 })).entries
  const notes = NOTE_KINDS.map((kind) => createNote(kind, { kind, text: `${kind} 메모` }))
  const lesson = { id: 'lesson', title: 'Ramps', steps: [createStep('one', replay, { notes: notes.slice(-1) })] }
  for (const note of notes) await client.saveNote({ replay, note })
  await client.saveLesson(lesson)
  await client.openGame({ id: replay, task: 'open' })

  renameSync(join(directory, 'a.rep'), join(directory, 'b.rep'))
  expect(await importDirectory()).toMatchObject({ added: 0, duplicates: 1 })
  rmSync(join(directory, 'b.rep'))
  await service.close()

  const restarted = await startService({
    libraryDirectory,
    installation: { analysisVersion: 'newer', sampleGame: SAMPLE_REPLAY_PATH },
  })
  expect((await restarted.client.openGame({ id: replay, task: 'open' })).info.players[0].name).toBe('Player 1')
  expect(await restarted.client.listNotes({ replay })).toEqual(notes)
  expect(await restarted.client.listLessons()).toEqual([lesson])
})

test('a map note is returned for every game on the map, and persists when its game is removed', async () => {
  const { client } = await startService()
  const [first, second, otherMapReplay] = [
    await addGame(client, 1),
    await addGame(client, 2),
    (await client.addSample()).id,
  ]
  const [replayNote, mapNote] = [createNote('own'), createNote('shared', { belongsTo: 'map', span: null })]
  for (const note of [replayNote, mapNote]) await client.saveNote({ replay: first, note })
  const steps = [createStep('a', first), createStep('b', second), createStep('c', first)]
  await client.saveLesson({ id: 'lesson', title: '', steps })
  expect(await client.listNotes({ replay: second })).toEqual([mapNote])
  expect(await client.listNotes({ replay: otherMapReplay })).toEqual([])

  // The counts in the removal warning must equal what is deleted.
  expect(await client.countNotesAndSteps({ replay: first })).toEqual({ notes: 1, steps: 2 })
  await client.removeReplay({ id: first })
  expect((await client.listLessons())[0].steps).toEqual([steps[1]])
  await expect(client.saveNote({ replay: first, note: replayNote })).rejects.toThrow('no longer in the library')
  expect(await client.listNotes({ replay: await addGame(client, 1) })).toEqual([mapNote])
})

test('search matches text in notes, waypoints, lessons and tags, and no longer matches edited or deleted text', async () => {
  const { client } = await startService()
  const [a, b, c] = [await addGame(client, 1), await addGame(client, 2), (await client.addSample()).id]
  const searchIds = async (text) =>
    (await client.searchLibrary({ filter: { text }, offset: 0, limit: 9 })).entries.map(({ id }) => id).sort()
  const route = createNote('route', { kind: 'route', text: 'ÜBER flank 100%', pointTexts: ['', '언덕 조심', ''] })
  await client.saveNote({ replay: a, note: route })
  await client.saveNote({ replay: a, note: createNote('map', { belongsTo: 'map', text: 'pylon spot' }) })
  await client.saveLesson({ id: 'lesson', title: 'Tuesday', steps: [createStep('a', c, { caption: 'Flank here' })] })
  await client.setTags({ id: b, tags: ['student-one'] })

  expect(await searchIds('über')).toEqual([a])
  expect(await searchIds('언덕'.normalize('NFD'))).toEqual([a])
  expect(await searchIds('%')).toEqual([a])
  expect(await searchIds('flank')).toEqual([a, c].sort())
  expect(await searchIds('flank tuesday')).toEqual([c])
  expect(await searchIds('pylon')).toEqual([a, b].sort())
  expect(await searchIds('pylon student-one')).toEqual([b])

  await client.saveNote({ replay: a, note: { ...route, text: '' } })
  await client.removeLesson({ id: 'lesson' })
  await client.removeNote({ replay: b, id: 'map' })
  expect([await searchIds('flank'), await searchIds('pylon')]).toEqual([[], []])
})

test('an invalid note is rejected, and the stored note is unchanged', async () => {
  const { client } = await startService()
  const replay = await addGame(client, 1)
  const note = createNote('note')
  await client.saveNote({ replay, note })
  for (const invalidFields of [
    { span: [9, 1] },
    { color: 'red' },
    {
      points: [
        [NaN, 1],
        [1, 1],
      ],
    },
    { text: 'x'.repeat(4001) },
  ])
    await expect(client.saveNote({ replay, note: { ...note, ...invalidFields } })).rejects.toMatchObject({
      name: 'InputError',
    })
  expect(await client.listNotes({ replay })).toEqual([note])
})
