import type { EstimationInput } from '../../src-main/analysis/games/broodwar/estimate/estimation-input.ts'
import { createEstimationInput } from '../../src-main/analysis/games/broodwar/estimate/infer-units.ts'
import {
  FITTED_NETWORKS,
  type NetworkEvaluator,
} from '../../src-main/analysis/games/broodwar/estimate/models/network-evaluator.ts'
import { FITTED_PREDICTOR, type Predictor } from '../../src-main/analysis/games/broodwar/estimate/models/predictor.ts'
import { partitionPlayers } from '../../src-main/analysis/games/broodwar/estimate/partition-players.ts'
import type { LabeledGame } from './corpus.ts'
import { createLabelers } from './create-labelers.ts'
import type { GroundTruth } from './ground-truth.ts'
import { getFoldGroup } from './model-store.ts'
import type { GameEntry } from './splits.ts'

/** One game with ground truth, whose models can be replaced between the stages of the estimator. */
export class GameRun {
  readonly entry: GameEntry
  readonly truth: GroundTruth
  readonly foldGroup: number | null
  readonly game: EstimationInput
  predictor: Predictor = FITTED_PREDICTOR
  evaluateNetwork: NetworkEvaluator = FITTED_NETWORKS
  #labelers: ReturnType<typeof createLabelers> | undefined

  constructor({ replay, players, terrain, truth, ...entry }: LabeledGame) {
    this.entry = entry
    this.truth = truth
    this.foldGroup = getFoldGroup(entry)
    this.game = createEstimationInput(
      replay,
      partitionPlayers(replay, players).tracked,
      terrain,
      (modelName, features, query) => this.predictor(modelName, features, query),
    )
  }

  get labelers(): ReturnType<typeof createLabelers> {
    return (this.#labelers ??= createLabelers(this.truth, this.game))
  }
}
