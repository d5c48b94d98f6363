import { loadGames } from '../../scripts/estimator/corpus.ts'
import { listGames } from '../../scripts/estimator/splits.ts'
import { FITTED_MODEL } from '../../src-main/analysis/games/broodwar/economy/economy-model.ts'
import { estimateSeries } from '../../src-main/analysis/games/broodwar/economy/estimate-series.ts'
import { createEconomyInputs } from '../../src-main/analysis/games/broodwar/economy/economy-input.ts'
import { createEstimationInput, inferUnits } from '../../src-main/analysis/games/broodwar/estimate/infer-units.ts'
import { FITTED_PREDICTOR } from '../../src-main/analysis/games/broodwar/estimate/models/predictor.ts'
import { partitionPlayers } from '../../src-main/analysis/games/broodwar/estimate/partition-players.ts'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { measureMs } from './timing.ts'

const GAME_STRIDE = 3

export function runBenchmark() {
  let [unitMs, economyMs, minutes] = [0, 0, 0]
  for (const { replay, players, terrain } of loadGames(
    listGames('test').filter((_, index) => index % GAME_STRIDE === 0),
  )) {
    const { tracked } = partitionPlayers(replay, players)
    let inference
    unitMs += measureMs(
      () => (inference = inferUnits(createEstimationInput(replay, tracked, terrain, FITTED_PREDICTOR))),
    )
    economyMs += measureMs(() => createEconomyInputs(inference).map((input) => estimateSeries(input, FITTED_MODEL)))
    minutes += replay.header.frames / (60 * BROOD_WAR.framesPerSecond)
  }
  const msPerMinute = economyMs / minutes
  return [
    {
      key: 'economyPerGameMinute',
      ms: msPerMinute,
      limit: 0.5,
      baselineMs: unitMs / minutes,
      note: 'the limit is half the time of inferring the units',
    },
  ]
}
