import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { getPlayerStyles } from '../../src-main/operations/player-styles.ts'
import { getWinProbability } from '../../src-main/operations/win-probability.ts'
import { listGames } from '../../scripts/estimator/splits.ts'
import { readSharedFile } from '../support/shared-data.ts'
import { measureMs } from './timing.ts'

const GAME_COUNT = 6

export function runBenchmark() {
  let [reconstructionMs, probabilityMs, styleMs] = [0, 0, 0]
  for (const { replayPath } of listGames('test').slice(0, GAME_COUNT)) {
    const analysis = new GameAnalysis(readSharedFile(replayPath))
    reconstructionMs += measureMs(() => analysis.reconstruction)
    probabilityMs += measureMs(() => getWinProbability(analysis))
    styleMs += measureMs(() => getPlayerStyles(analysis))
  }
  const baselineMs = reconstructionMs / GAME_COUNT
  const note = 'the limit is a tenth of the time of the reconstruction'
  return [
    { key: 'winProbabilityPerGame', ms: probabilityMs / GAME_COUNT, limit: 0.1, baselineMs, note },
    { key: 'strategiesAndMechanicsPerGame', ms: styleMs / GAME_COUNT, limit: 0.1, baselineMs, note },
  ]
}
