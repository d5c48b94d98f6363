// Loads each player's `EconomyInput` and the engine's series. Both are cached, because the estimator is slow.
import { listSampleFrames } from '../../src-main/analysis/economy/economy.ts'
import { computeTrackValues, type TrackValues } from '../../src-main/analysis/games/broodwar/economy/build-economy.ts'
import { createEconomyInputs, type EconomyInput } from '../../src-main/analysis/games/broodwar/economy/economy-input.ts'
import {
  createEstimationInput,
  inferUnits,
  type Inference,
} from '../../src-main/analysis/games/broodwar/estimate/infer-units.ts'
import {
  createNetworkEvaluator,
  type NetworkEvaluator,
} from '../../src-main/analysis/games/broodwar/estimate/models/network-evaluator.ts'
import { createPredictor, type Predictor } from '../../src-main/analysis/games/broodwar/estimate/models/predictor.ts'
import { partitionPlayers } from '../../src-main/analysis/games/broodwar/estimate/partition-players.ts'
import { buildReconstruction } from '../../src-main/analysis/games/broodwar/estimate/reconstruction/build-reconstruction.ts'
import { loadGames } from '../estimator/corpus.ts'
import { getFoldGroup, loadModels } from '../estimator/model-store.ts'
import type { GameEntry } from '../estimator/splits.ts'
import { clearCache, cacheAcrossRuns } from '../script-cache.ts'
import { readTrueSeries, type TrueSeries } from './true-series.ts'

export interface LabeledInput {
  readonly game: GameEntry
  readonly input: EconomyInput
  readonly trackValues: TrackValues
  readonly truth: TrueSeries
}

const CACHE_KEY = 'economy-inputs'

export const clearInputCache = (): void => clearCache(CACHE_KEY)

const estimatorsByFoldGroup = new Map<number | null, [Predictor, NetworkEvaluator]>()

/** The estimator's out-of-fold models make the errors that it will make on new games. */
const loadEstimator = (foldGroup: number | null): [Predictor, NetworkEvaluator] => [
  createPredictor(loadModels('trees.json', foldGroup)),
  createNetworkEvaluator(loadModels('networks.json', foldGroup)),
]

/** Runs the unit estimator on `game`, and reads the engine's series from `economyPath`. */
export function inferGame(
  game: GameEntry,
  economyPath: string,
): { inference: Inference; truthBySlot: Map<number, TrueSeries> } {
  const [{ replay, players, terrain, truth }] = loadGames([game])
  const { tracked } = partitionPlayers(replay, players)
  const [predictor, evaluateNetwork] = estimatorsByFoldGroup.getOrInsertComputed(getFoldGroup(game), loadEstimator)
  return {
    inference: inferUnits(createEstimationInput(replay, tracked, terrain, predictor), evaluateNetwork),
    truthBySlot: readTrueSeries(economyPath, truth),
  }
}

function computeLabeledInputs(game: GameEntry, economyPath: string): LabeledInput[] {
  const { inference, truthBySlot } = inferGame(game, economyPath)
  const { tracks } = buildReconstruction(inference)
  return createEconomyInputs(inference).flatMap((input) => {
    const truth = truthBySlot.get(input.slot)
    return truth
      ? { game, input, truth, trackValues: computeTrackValues(listSampleFrames(input.frames), tracks, input.slot) }
      : []
  })
}

export const loadLabeledInputs = (games: readonly GameEntry[]): LabeledInput[] =>
  games.flatMap((game) => {
    const { id, economyPath } = game
    return economyPath ? cacheAcrossRuns(`${CACHE_KEY}/${id}`, () => computeLabeledInputs(game, economyPath)) : []
  })
