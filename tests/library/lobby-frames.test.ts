// Release 0.1.0 counted the frames of a GameHeart game from the start of its in-game lobby.
import Database from 'better-sqlite3'
import { describe, expect, test } from 'vitest'
import { getDatabasePath } from '../../src-main/library/library.ts'
import { applyMigrations } from '../../src-main/library/migrations/migration.ts'
import { VERSION_1 } from '../../src-main/library/migrations/version-1.ts'
import { describeFile } from '../../src-main/operations/files/describe-files.ts'
import { exportLessonFile, importLessonFile } from '../service/lesson-fixtures.ts'
import { createNote, createStep } from '../support/notes.ts'
import { createTemporaryDirectory, startService } from '../support/service.ts'
import { hasSharedData, readSharedFile } from '../support/shared-data.ts'

const [RECORDED_FRAMES, LOBBY_FRAMES] = [10_725, 547]

describe.skipIf(!hasSharedData)('notes and steps of version 1 on a GameHeart game', () => {
  function createVersion1Items() {
    const bytes = readSharedFile('faults/gameheart.SC2Replay')
    const { id, info } = describeFile(bytes)
    const notes = [createNote('late', { span: [2000, 2500] }), createNote('early', { span: [100, 600] })]
    const step = createStep('step', id, { frame: 2100, notes: ['late'] })
    step.planning.unit = 'MARINE'
    return { id, bytes, notes, step, info: { ...info, frames: RECORDED_FRAMES, lobbyFrames: undefined } }
  }

  async function expectConvertedItems(client, replay) {
    const span = [2000 - LOBBY_FRAMES, 2500 - LOBBY_FRAMES]
    expect(await client.listNotes({ replay })).toMatchObject([{ span }, { span: [0, 600 - LOBBY_FRAMES] }])
    expect(await client.listLessons()).toMatchObject([{ steps: [{ frame: 2100 - LOBBY_FRAMES, notes: [{ span }] }] }])
  }

  test('are converted when the library is migrated', async () => {
    const { id, bytes, notes, step, info } = createVersion1Items()
    const libraryDirectory = createTemporaryDirectory()
    const db = new Database(getDatabasePath(libraryDirectory))
    applyMigrations(db, [VERSION_1])
    const insertRow = (table, ...values) =>
      db.prepare(`INSERT INTO ${table} VALUES (${values.map(() => '?')})`).run(values)
    insertRow('replays', id, 'game.SC2Replay', 1, JSON.stringify(info), '0.1.0', null, info.map.hash)
    insertRow('replay_files', id, bytes)
    for (const note of notes) insertRow('notes', note.id, id, null, 1, null, '', JSON.stringify(note))
    insertRow('lessons', 'lesson', 'Title', 1, null)
    insertRow('lesson_steps', 'lesson', 0, id, '', JSON.stringify(step))
    db.close()
    await expectConvertedItems((await startService({ libraryDirectory })).client, id)
  })

  test('are converted when a lesson file is imported, and not again when it is passed on', async () => {
    const { id, bytes, notes, step } = createVersion1Items()
    const game = { id, fileName: 'game.SC2Replay', file: bytes.toString('base64') }
    const document = {
      format: 'highground.lesson',
      version: 1,
      games: [{ ...game, notes: notes.map((note) => ({ ...note, editedAt: 1 })) }],
      lessons: [{ id: 'lesson', title: 'Title', steps: [step], editedAt: 1 }],
    }
    const [first, second] = [await startService(), await startService()]
    await importLessonFile(first, Buffer.from(JSON.stringify(document)))
    await importLessonFile(second, await exportLessonFile(first, { lesson: 'lesson', notes: ['early'] }))
    for (const { client } of [first, second]) await expectConvertedItems(client, id)
  })
})
