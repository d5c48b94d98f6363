// Measures how much the scores depend on each numeric constant of the estimator.
// usage: npm run screen:estimate -- [--set train|check|fit] [--factor 1.5] [--seed N]
import { parseArgs } from 'node:util'
import { createSeededRandom } from '../../tests/support/random.ts'
import { computeEffects, registerConstants, runTrial } from '../constant-screen.ts'
import type { Ratio } from '../ratio.ts'
import type { GameRun } from './game-run.ts'
import type { SplitName } from './splits.ts'

const SCREENED_PATH_PATTERN = /analysis\/(games\/broodwar\/estimate|tracking\/movement)\//
/** Rules of the game, sizes of data structures, and constants that define a model's features or its cost. */
const EXCLUDED_NAME_PATTERN = new RegExp(
  [
    '_ID$|CAPACITY|^MAX_SUPPLY|SELECTION_SIZE|QUEUE_(LENGTH|OVERHEAD)|PER_VULTURE|PER_TRIP|PER_GEYSER|HATCH_FRAMES|INITIAL_BUILDING',
    '_COUNT$|BUCKET|BIN|TICK|SQUARE|NODE_|PERIOD|ROUND|STEP|REFERENCE|_BIAS_|WORKER_RADIUS|DEADLINE|LISTED|MAX_RADIUS',
  ].join('|'),
)
const METRIC_NAMES = ['armyF1', 'groundThreatIoU', 'airThreatIoU']

const constants = registerConstants(SCREENED_PATH_PATTERN, EXCLUDED_NAME_PATTERN)
const { inferUnits } = await import('../../src-main/analysis/games/broodwar/estimate/infer-units.ts')
const { buildReconstruction } =
  await import('../../src-main/analysis/games/broodwar/estimate/reconstruction/build-reconstruction.ts')
const { loadRuns } = await import('./load-runs.ts')
const { ScoreTable } = await import('./score-table.ts')
const { listGamesForFitting } = await import('./splits.ts')

/** Returns the mean of `METRIC_NAMES` for `run`, weighted by its length. */
function scoreRun(run: GameRun): Record<string, Ratio> {
  const scoreTable = new ScoreTable()
  scoreTable.addGame(run, buildReconstruction(inferUnits(run.game, run.evaluateNetwork)).tracks)
  const scores = scoreTable.getScores().all
  const mean = METRIC_NAMES.reduce((sum, name) => sum + (scores[name] || 0), 0) / METRIC_NAMES.length
  return { mean: [mean * run.game.frames, run.game.frames] }
}

const { values: options } = parseArgs({
  options: {
    set: { type: 'string', default: 'train' },
    factor: { type: 'string', default: '1.5' },
    seed: { type: 'string', default: '1' },
  },
})
const random = createSeededRandom(Number(options.seed))
const runs = loadRuns(listGamesForFitting(options.set as SplitName))
const trials = runs.map((run) => runTrial(constants, Number(options.factor), random, () => scoreRun(run)))
console.log(`The gain from multiplying each of ${constants.length} constants by ${options.factor}:`)
console.table(computeEffects(constants, trials, 'mean'))
