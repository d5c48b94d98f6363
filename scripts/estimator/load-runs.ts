import { loadGames } from './corpus.ts'
import { assignNetworks } from './fit-network-stage.ts'
import { assignPredictors } from './fit-tree-stage.ts'
import { GameRun } from './game-run.ts'
import type { GameEntry } from './splits.ts'

/** Loads `games`, each with the models that were fitted without its fold group. */
export function loadRuns(games: readonly GameEntry[]): GameRun[] {
  const runs = Array.from(loadGames(games), (game) => new GameRun(game))
  assignPredictors(runs)
  assignNetworks(runs)
  return runs
}
