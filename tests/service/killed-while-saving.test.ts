import { fork } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { describeFile } from '../../src-main/operations/files/describe-files.ts'
import { Library, getDatabasePath } from '../../src-main/library/library.ts'
import { createDrillAttempt, createNote, createStep } from '../support/notes.ts'
import { createSeededRandom } from '../support/random.ts'
import { createNumberedReplay, createTemporaryDirectory } from '../support/service.ts'

/** For a long run: HIGHGROUND_KILLS=100 npx vitest run killed-while-saving */
const KILL_COUNT = Number(process.env.HIGHGROUND_KILLS ?? 4)

/** Returns a random store `call`, and the expected library state `after` it is applied to `state`. */
function generateRandomEdit(random, replay, state) {
  const getRandomInt = (limit) => Math.floor(random() * limit)
  const [id, text, choice] = [`note-${getRandomInt(20)}`, `${random()} `.repeat(getRandomInt(150)), random()]
  const { [id]: _, ...otherItems } = state
  if (choice < 0.1) return { call: ['notes', 'remove', replay, id], after: otherItems }
  if (choice < 0.2) {
    const search = { name: 'search', filter: { chat: text } }
    return { call: ['savedSearches', 'saveSearch', search], after: { ...state, searches: [search] } }
  }
  if (choice < 0.3) {
    const attempt = createDrillAttempt(`${choice}`)
    return {
      call: ['drills', 'addAttempt', replay, attempt],
      after: { ...state, attempts: [...state.attempts, attempt] },
    }
  }
  if (choice < 0.4) {
    const accounts = [`name:a ${choice}`, `name:b ${choice}`]
    return {
      call: ['players', 'mergePlayers', accounts],
      after: { ...state, mergedAccountCount: state.mergedAccountCount + 2 },
    }
  }
  if (choice < 0.5) {
    const bytes = Buffer.alloc(50_000, 1)
    const after = { ...state, attachmentBytes: state.attachmentBytes + bytes.length }
    return { call: ['attachments', 'addAttachment', replay, `${choice}`, bytes], after }
  }
  if (choice < 0.7) {
    const steps = Array.from({ length: 1 + getRandomInt(9) }, (_, index) =>
      createStep(`${index}`, replay, { caption: text }),
    )
    const lesson = { id: 'lesson', title: `${choice}`, steps }
    return { call: ['lessons', 'save', lesson.id, lesson], after: { ...state, lesson } }
  }
  const points = Array.from({ length: 2 + getRandomInt(900) }, () => [getRandomInt(2000), getRandomInt(2000)])
  const note = createNote(id, { kind: 'stroke', points, text })
  return { call: ['notes', 'save', replay, note], after: { ...otherItems, [id]: note } }
}

function readLibraryState(directory, replay) {
  const library = new Library(directory, 'test')
  const items = [...library.notes.listNotes(replay), ...library.lessons.listLessons()]
  const [searches, attempts] = [library.savedSearches.listSearches(), library.drills.listAttempts(replay, 'drill')]
  expect(library.notices).toEqual([])
  library.close()
  const db = new Database(getDatabasePath(directory))
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok')
  const totals = db
    .prepare(
      `SELECT (SELECT count(*) FROM player_accounts) AS mergedAccountCount,
         (SELECT total(length(bytes)) FROM attachments) AS attachmentBytes`,
    )
    .get()
  db.close()
  return { ...Object.fromEntries(items.map(({ editedAt, ...item }) => [item.id, item])), searches, attempts, ...totals }
}

test(
  'SIGKILL loses no acknowledged edit, and leaves no partial edit',
  { timeout: KILL_COUNT * 60_000 },
  async ({ annotate }) => {
    const [directory, bytes, random] = [createTemporaryDirectory(), createNumberedReplay(1), createSeededRandom(1)]
    const game = { ...describeFile(bytes), bytes, fileName: 'game.rep' }
    const library = new Library(directory, 'test')
    library.replays.add(game)
    library.close()

    let [savedState, editCount, midWriteKillCount] = [readLibraryState(directory, game.id), 0, 0]
    for (let iteration = 0; iteration < KILL_COUNT; iteration++) {
      const child = fork(join(import.meta.dirname, 'library-editor.ts'), [directory], {
        execArgv: [],
        serialization: 'advanced',
      })
      let pendingEdit, timer
      child.on('message', (response) => {
        if (response === 'saved') {
          savedState = pendingEdit.after
          editCount++
          timer ??= setTimeout(() => child.kill('SIGKILL'), random() * 80)
        }
        pendingEdit = generateRandomEdit(random, game.id, savedState)
        // The child may already have been killed, so send errors are ignored.
        child.send(pendingEdit.call, () => {})
      })
      expect(await once(child, 'close')).toEqual([null, 'SIGKILL'])
      if (existsSync(`${getDatabasePath(directory)}-journal`)) midWriteKillCount++
      const actualState = readLibraryState(directory, game.id)
      expect([savedState, pendingEdit.after]).toContainEqual(actualState)
      savedState = actualState
    }
    await annotate(`${editCount} edits; ${midWriteKillCount} of ${KILL_COUNT} kills interrupted a write`)
  },
)
