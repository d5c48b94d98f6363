// Cross-validates a game's win-probability model by player, then fits it on every game and writes it to resources/.
// usage: npm run fit:win-probability -- starcraft2 DIRECTORY... [--check]
//        npm run fit:win-probability -- broodwar [--refresh] [--check]
// --check scores the committed model and writes nothing. --refresh empties the cache, as a new estimator requires.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { getGameAdapter } from '../../src-main/analysis/games/registry.ts'
import { FEATURES } from '../../src-main/analysis/review/win-probability/model.ts'
import { listGames, listGamesForFitting } from '../estimator/splits.ts'
import { clearCache } from '../script-cache.ts'
import { loadBroodWarGames } from './broodwar-corpus.ts'
import { fitModel, type FitOptions } from './fit-logistic.ts'
import { computeBrierScore, computeCalibration, crossValidate, predictGames, type Predictions } from './score.ts'
import { loadStarCraft2Games } from './starcraft2-corpus.ts'

const OPTIONS_BY_GAME: Readonly<Record<string, FitOptions>> = {
  starcraft2: { knotFrames: [2688, 8064, 18_816], penalties: { monotonic: 0.3, free: 1, change: 0.3 } },
  // There are too few games for weights that change over time, or that differ by race.
  broodwar: {
    knotFrames: [0],
    featureNames: FEATURES.filter(({ race }) => !race).map(({ name }) => name),
    penalties: { monotonic: 0.2, free: 3, change: 0 },
  },
}
const BASELINE: FitOptions = {
  knotFrames: [0],
  featureNames: ['supplyLead'],
  penalties: { monotonic: 0.01, free: 0, change: 0 },
}

function printScores(title: string, predictions: readonly Predictions[], baseline: readonly Predictions[]): void {
  console.log(title)
  console.table({ model: computeBrierScore(predictions), 'supply lead': computeBrierScore(baseline) })
  console.table(computeCalibration(predictions))
}

const {
  values: { check, refresh },
  positionals: [game, ...directories],
} = parseArgs({ allowPositionals: true, options: { check: { type: 'boolean' }, refresh: { type: 'boolean' } } })
if (!Object.hasOwn(OPTIONS_BY_GAME, game)) throw new Error(`unknown game "${game}": expected starcraft2 or broodwar`)
if (refresh) clearCache(`win-probability/${game}`)
const isBroodWar = game === 'broodwar'
const games = isBroodWar ? loadBroodWarGames(listGamesForFitting('fit')) : loadStarCraft2Games(directories)
if (games.length === 0) throw new Error(`found no decided 1v1 game in the directories [${directories.join(', ')}]`)

const baseline = fitModel(games, BASELINE)
const model = check ? getGameAdapter({ game }).winProbabilityModel : fitModel(games, OPTIONS_BY_GAME[game])
if (check) printScores('The committed model', predictGames(model, games), predictGames(baseline, games))
else {
  printScores('Cross-validated by player', crossValidate(games, OPTIONS_BY_GAME[game]), crossValidate(games, BASELINE))
  writeFileSync(join(import.meta.dirname, `../../resources/${game}/win-probability.json`), `${JSON.stringify(model)}\n`)
}
if (isBroodWar) {
  const testGames = loadBroodWarGames(listGames('test'))
  printScores('Held-out games', predictGames(model, testGames), predictGames(baseline, testGames))
}
