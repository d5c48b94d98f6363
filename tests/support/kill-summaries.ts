// Kills the built app again and again during its background analysis, and checks the library after each kill.
import { deepStrictEqual, ok } from 'node:assert/strict'
import { once } from 'node:events'
import { cpSync, existsSync, watch } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import Database from 'better-sqlite3'
import { writeReplay } from '../../scripts/replay-writer/write-replay.ts'
import { getDatabasePath, Library } from '../../src-main/library/library.ts'
import { describeFile } from '../../src-main/operations/files/describe-files.ts'
import { runCli, spawnServer } from './command-line.ts'
import { createDrillAttempt, createNote, createStep } from './notes.ts'
import { createSeededRandom } from './random.ts'

const USER_TABLES = [
  'notes',
  'tags',
  'lessons',
  'lesson_steps',
  'player_accounts',
  'saved_searches',
  'drill_attempts',
  'attachments',
]
const DERIVED_QUERIES = [
  'SELECT replay_id, body FROM summaries ORDER BY 1',
  'SELECT replay_id, term, player_index, seconds FROM summary_terms JOIN summaries ON id = summary_id ORDER BY 1, 2, 3',
  'SELECT replay_id, words FROM summary_chat JOIN summaries ON id = summary_id ORDER BY 1',
  'SELECT * FROM player_totals',
  'SELECT * FROM account_names',
]

/** The entries have another reader version, so that the kills also interrupt their refresh. */
function createLibrary(directory, gameCount) {
  const library = new Library(directory, 'older release')
  library.runInTransaction(() => {
    for (let index = 0; index < gameCount; index++) {
      const bytes = writeReplay({
        generation: '1.16 or earlier',
        players: [{ name: `Player ${index % 7}` }, { name: 'Bo' }],
        commands: [{ frame: 10, slot: 0, kind: 'chat', sender: 0, text: `game ${index}` }],
      })
      const game = describeFile(bytes)
      library.replays.add({ ...game, bytes, fileName: `${index}.rep` })
      library.replays.setTags(game.id, [`tag ${index}`])
      library.notes.save(game.id, createNote(`note-${index}`))
      library.drills.addAttempt(game.id, createDrillAttempt(`attempt-${index}`))
      library.attachments.addAttachment(game.id, 'attachment', bytes)
      library.lessons.save('lesson', { id: 'lesson', title: 'Title', steps: [createStep('step', game.id)] })
    }
    library.players.mergePlayers(['name:player 1', 'name:player 2'])
    library.savedSearches.saveSearch({ name: 'Chat', filter: { chat: 'game' } })
  })
  library.close()
}

function readState(directory) {
  const db = new Database(getDatabasePath(directory))
  deepStrictEqual(db.pragma('integrity_check', { simple: true }), 'ok')
  const selectRows = (sql) => db.prepare(sql).raw().all()
  const state = {
    userData: [
      ...USER_TABLES.map((table) => `SELECT * FROM ${table}`),
      'SELECT replay_id, length(bytes) FROM replay_files',
    ].map(selectRows),
    derivedData: DERIVED_QUERIES.map(selectRows),
    summarizedIds: new Set(selectRows('SELECT replay_id FROM summaries').flat()),
  }
  db.close()
  return state
}

/** Kills the app within a few milliseconds of the start of one of its first writes. */
async function runAndKill(directory, random) {
  const { HIGHGROUND_SUMMARIES, ...env } = process.env
  const { server: app, url } = spawnServer(['--library', directory], { env })
  const closed = once(app, 'close')
  await url
  const { promise: isWriting, resolve } = Promise.withResolvers()
  // The journal is created and deleted once for each transaction.
  let remainingEventCount = 1 + 2 * Math.floor(3 * random())
  const watcher = watch(directory, (event) => event === 'rename' && --remainingEventCount === 0 && resolve())
  await Promise.race([isWriting, closed])
  if (random() < 0.5) await setTimeout(20 * random())
  app.kill('SIGKILL')
  watcher.close()
  deepStrictEqual(await closed, [null, 'SIGKILL'])
}

/** Throws if a kill loses anything, or if the finished library differs from one that was never interrupted. */
export async function killDuringSummaries(rootDirectory, killCount, onKill = () => {}) {
  const [directory, referenceDirectory] = ['killed', 'reference'].map((name) => join(rootDirectory, name))
  const [random, gameCount] = [createSeededRandom(1), 6 * killCount]
  createLibrary(directory, gameCount)
  cpSync(directory, referenceDirectory, { recursive: true })
  let state = readState(directory)
  let midWriteCount = 0
  for (let kill = 0; kill < killCount; kill++) {
    ok(state.summarizedIds.size < gameCount - 3, `the work ran out after ${kill} kills`)
    await runAndKill(directory, random)
    if (existsSync(`${getDatabasePath(directory)}-journal`)) midWriteCount++
    const nextState = readState(directory)
    deepStrictEqual(nextState.userData, state.userData)
    ok(nextState.summarizedIds.isSupersetOf(state.summarizedIds), `kill ${kill} lost a summary`)
    state = nextState
    onKill(kill + 1, state.summarizedIds.size)
  }
  const [remaining] = [directory, referenceDirectory].map((path) => runCli('summarize --json --library', [path]).json)
  deepStrictEqual(remaining, { doneCount: gameCount - state.summarizedIds.size, pendingCount: 0 })
  deepStrictEqual(readState(directory), readState(referenceDirectory))
  return { killCount, midWriteCount, gameCount, summarizedBetweenKills: state.summarizedIds.size }
}
