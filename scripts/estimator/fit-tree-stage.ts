// Fits the boosted trees of one stage of the estimator.
import type { TreeEnsembleData } from '../../src-main/analysis/learning/gradient-boosted-trees.ts'
import {
  createPredictor,
  isRegressionModel,
  type ModelName,
} from '../../src-main/analysis/games/broodwar/estimate/models/predictor.ts'
import { fitBoostedTrees, type BoostingOptions } from './fit-boosted-trees.ts'
import type { GameRun } from './game-run.ts'
import { FOLD_GROUP_COUNT, loadModels, saveModel } from './model-store.ts'

const TREES_FILE = 'trees.json'

export interface TreeExample {
  readonly row: Float32Array
  readonly label: number
  readonly foldGroup: number | null
}

/** Gives each of `runs` the trees that were fitted without its fold group. */
export function assignPredictors(runs: readonly GameRun[]): void {
  for (const [foldGroup, groupRuns] of Map.groupBy(runs, (run) => run.foldGroup)) {
    const predictor = createPredictor(loadModels<TreeEnsembleData>(TREES_FILE, foldGroup))
    for (const run of groupRuns) run.predictor = predictor
  }
}

/** Fits one model on all `examples`, and one without each fold group. */
export function fitTreesByFoldGroup(
  features: readonly string[],
  examples: readonly TreeExample[],
  options: BoostingOptions,
  isRegression: boolean,
): { model: TreeEnsembleData; outOfFoldModels: TreeEnsembleData[] } {
  const fitWithout = (excludedGroup: number): TreeEnsembleData => {
    const included = examples.filter(({ foldGroup }) => foldGroup !== excludedGroup)
    return fitBoostedTrees(
      { features, rows: included.map(({ row }) => row), labels: included.map(({ label }) => label) },
      options,
      isRegression,
    )
  }
  return {
    model: fitWithout(-1),
    outOfFoldModels: Array.from({ length: FOLD_GROUP_COUNT }, (_, foldGroup) => fitWithout(foldGroup)),
  }
}

/** Collects the queries that `runStage` makes of the models in `optionsByModel`, then fits and saves those models. */
export function fitTreeStage(
  runs: readonly GameRun[],
  optionsByModel: Partial<Record<ModelName, BoostingOptions>>,
  runStage: (run: GameRun) => unknown,
): void {
  const trainingSets = new Map<ModelName, { features: string[]; examples: TreeExample[] }>()
  for (const run of runs) {
    const { predictor, labelers, foldGroup } = run
    run.predictor = (modelName, features, query) => {
      if (!optionsByModel[modelName]) return predictor(modelName, features, query)
      const label = (labelers[modelName] as (modelQuery: typeof query) => number | null)(query)
      const { examples } = trainingSets.getOrInsertComputed(modelName, () => ({
        features: Object.keys(features),
        examples: [],
      }))
      if (label !== null) examples.push({ row: new Float32Array(Object.values(features)), label, foldGroup })
      return 0.5
    }
    runStage(run)
  }
  for (const [modelName, { features, examples }] of trainingSets) {
    const options = optionsByModel[modelName] as BoostingOptions
    const { model, outOfFoldModels } = fitTreesByFoldGroup(features, examples, options, isRegressionModel(modelName))
    saveModel(TREES_FILE, modelName, model, outOfFoldModels)
    console.log(`${modelName}: ${examples.length} examples`)
  }
  assignPredictors(runs)
}
