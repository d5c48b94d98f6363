// Checks that a two-hour game, eight players and a tenfold library cost no more than in proportion to their size.
// usage: npm run stress:scaling
import { mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { Library } from '../../src-main/library/library.ts'
import { loadProfile } from '../../src-main/service/profiles/load-profile.ts'
import { replicateGames, seedLibrary } from '../bench/profile.bench.ts'
import { measureBestCpuMs } from '../bench/timing.ts'
import { createLongReplay } from '../support/long-game.ts'
import { listGroundTruthGameIds } from '../support/matches.ts'
import { createDrillAttempt, createNote, createStep } from '../support/notes.ts'
import { readSharedFile, readSharedJson } from '../support/shared-data.ts'
import { exportPack, GAME_STEPS, measureCpuMs, REPLAY_STEPS } from './game-steps.ts'

/** A step is measured once, and its cost depends on what happens in the game. */
const TOLERANCE_FACTOR = 2
/** A step that is faster than this on the large input passes whatever its ratio. */
const NEGLIGIBLE_MS = 100
const SEED_GAME_COUNT = 4

async function measureGame(bytes) {
  const analysis = new GameAnalysis(bytes)
  const steps = { ...GAME_STEPS, ...REPLAY_STEPS, export: () => exportPack(analysis, { walls: false }) }
  const msByStep = {}
  for (const [step, callback] of Object.entries(steps)) msByStep[step] = await measureCpuMs(() => callback(analysis))
  return msByStep
}

/** The library has an answered drill and a note for every 10th game, and a lesson for every 100th. */
function measureLibrary(gameCount) {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'highground-scaling-'))
  const library = new Library(directory.path, 'scaling')
  seedLibrary(library, SEED_GAME_COUNT)
  replicateGames(directory.path, gameCount, SEED_GAME_COUNT)
  library.runInTransaction(() => {
    for (const [index, { id }] of library.replays.search({}, 0, gameCount / 10).entries.entries()) {
      library.drills.addAttempt(id, createDrillAttempt(`attempt-${index}`))
      library.notes.save(id, createNote(`note-${index}`))
      if (index % 10 === 0)
        library.lessons.save(`${index}`, { id: `${index}`, title: '', steps: [createStep('step', id)] })
    }
  })
  const steps = {
    profile: () => loadProfile(library, 'name:me'),
    players: () => library.players.searchPlayers('', 100),
    search: () => library.replays.search({ finding: 'supplyBlock', chat: 'g', player: 'Me' }, 0, 60),
    terms: () => library.summaries.listTermValues('unit'),
    pending: () => library.summaries.listPendingGames(),
    drills: () => library.drills.listScheduledDrills(),
    lessons: () => library.lessons.listLessons(),
  }
  const entries = Object.entries(steps).map(([step, callback]) => [step, measureBestCpuMs(3, callback)])
  library.close()
  return Object.fromEntries(entries)
}

function reportScaling(title, sizeRatio, smallMsByStep, largeMsByStep) {
  const rows = Object.entries(largeMsByStep).map(([step, largeMs]) => {
    const ratio = largeMs / Math.max(smallMsByStep[step], 0.1)
    const isProportional = largeMs < NEGLIGIBLE_MS || ratio <= TOLERANCE_FACTOR * sizeRatio
    if (!isProportional) process.exitCode = 1
    return [
      step,
      {
        'small, ms': +smallMsByStep[step].toFixed(1),
        'large, ms': +largeMs.toFixed(1),
        ratio: +ratio.toFixed(1),
        isProportional,
      },
    ]
  })
  console.log(`${title}: ${sizeRatio.toFixed(1)} times the size`)
  console.table(Object.fromEntries(rows))
}

const countActivePlayers = ({ players }) => players.filter(({ commandCount }) => commandCount > 100).length
const readReplay = ({ id }) => readSharedFile(`broodwar/replays/${id}.rep`)
const replays = readSharedJson('broodwar/replays.json').toSorted((a, b) => b.frames - a.frames)
const eightPlayerGame = replays.find((replay) => countActivePlayers(replay) === 8)
const duel = replays.find(({ id, frames }) => listGroundTruthGameIds().includes(id) && frames <= eightPlayerGame.frames)

// Compiles the code, so that the small input does not pay for that.
await measureGame(readReplay(duel))
reportScaling(
  'Eight players, against a duel',
  (4 * eightPlayerGame.frames) / duel.frames,
  await measureGame(readReplay(duel)),
  await measureGame(readReplay(eightPlayerGame)),
)
reportScaling(
  'Two hours, against 15 minutes',
  8,
  await measureGame(createLongReplay(15)),
  await measureGame(createLongReplay(120)),
)
reportScaling('50,000 games, against 5,000', 10, measureLibrary(5000), measureLibrary(50_000))
