import treeModels from '../../../../../../resources/broodwar/trees.json' with { type: 'json' }
import type { Frame } from '../../../../grid/coordinates.ts'
import type { ResolvedCommand, TaggedUnit } from '../commands/command-log.ts'
import type { UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'
import {
  GradientBoostedTrees,
  computeSigmoid,
  type Features,
  type TreeEnsembleData,
} from '../../../../learning/gradient-boosted-trees.ts'

interface MorphAttempt {
  readonly taggedUnit: TaggedUnit
  readonly resolved: ResolvedCommand
}
interface SurvivalQuery {
  readonly lifecycle: UnitLifecycle
  readonly frame: Frame
}

/** The query type of each fitted model. The keys are the model names in trees.json. */
export interface ModelQueries {
  /** Whether this command started a building. */
  buildSuccess: ResolvedCommand
  /** The natural logarithm of the frames from this command to the start of its building. */
  buildDelay: ResolvedCommand
  /** Whether this command added a unit to the production queue. */
  trainSuccess: ResolvedCommand
  /** Whether this unit executed this morph command. */
  morphSuccess: MorphAttempt
  /** Whether this command laid more than `rank` mines. */
  mineSuccess: { readonly resolved: ResolvedCommand; readonly rank: number }
  /** Whether the unit is alive at a frame after its last observation. */
  armySurvival: SurvivalQuery
  workerSurvival: SurvivalQuery
  buildingSurvival: SurvivalQuery
  mineSurvival: SurvivalQuery
}
export type ModelName = keyof ModelQueries

/**
 * Returns a probability, or the predicted value for a regression model. `query` is used only by the fitting scripts, to
 * look up the label.
 */
export type Predictor = <Name extends ModelName>(
  modelName: Name,
  features: Features,
  query: ModelQueries[Name],
) => number

export const isRegressionModel = (modelName: ModelName): boolean => modelName === 'buildDelay'

export function createPredictor(modelData: Readonly<Record<string, TreeEnsembleData>>): Predictor {
  const modelCache = new Map<ModelName, GradientBoostedTrees>()
  return (modelName, features) => {
    let model = modelCache.get(modelName)
    if (!model)
      modelCache.set(modelName, (model = new GradientBoostedTrees(modelData[modelName], Object.keys(features))))
    const score = model.computeScore(features)
    return isRegressionModel(modelName) ? score : computeSigmoid(score)
  }
}

/** Uses the models in trees.json, which scripts/estimator/fit.ts writes. */
export const FITTED_PREDICTOR = createPredictor(treeModels)
