// Estimates the economy of the 1v1 games that have ground truth, and caches it.
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { EMPTY_ECONOMY } from '../../src-main/analysis/economy/economy.ts'
import { readSharedFile } from '../../tests/support/shared-data.ts'
import { FOLD_COUNT, type GameEntry } from '../estimator/splits.ts'
import { cacheAcrossRuns } from '../script-cache.ts'
import { labelGame, type LabeledGame } from './labeled-game.ts'

/** No player is in two folds, so both players of a game take its fold as their group. */
export const loadBroodWarGames = (games: readonly GameEntry[]): LabeledGame[] =>
  games.flatMap(({ id, replayPath, fold }) => {
    const { info, economy } = cacheAcrossRuns(`win-probability/broodwar/${id}`, () => {
      const analysis = new GameAnalysis(readSharedFile(replayPath))
      return { info: analysis.info, economy: analysis.reconstruction.economy ?? EMPTY_ECONOMY }
    })
    return labelGame(info, economy, () => fold ?? FOLD_COUNT)
  })
