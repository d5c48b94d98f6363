import fittedModel from '../../../../../resources/broodwar/economy.json' with { type: 'json' }
import type { SeriesName } from '../../../economy/economy.ts'
import {
  computeSigmoid,
  GradientBoostedTrees,
  type Features,
  type TreeEnsembleData,
} from '../../../learning/gradient-boosted-trees.ts'
import type { IntervalRow } from './calibrated-interval.ts'
import type { MiningParameters } from './mining.ts'
import type { BankParameters } from './smooth-bank.ts'

/** Classifiers over orders: whether it was paid, and whether the bank was below its cost. */
export type OrderModelName = 'paid' | 'mineralShortage' | 'gasShortage'
/** Models over samples. `supplyBlock` is a classifier; the others predict the residual of a physical estimate. */
export type SampleModelName =
  | 'mineralRate'
  | 'gasRate'
  | 'smoothedMineralRate'
  | 'smoothedGasRate'
  | 'minerals'
  | 'gas'
  | 'supplyBlock'
  | 'idleWorkers'
  | 'larvae'
/** Once the bank is known, `revisedPaid` is `paid` for a train order, and `supplyShortage` judges the free supply. */
export type ModelName = OrderModelName | 'revisedPaid' | 'supplyShortage' | SampleModelName

const CLASSIFIER_NAMES = new Set<ModelName>([
  'paid',
  'revisedPaid',
  'mineralShortage',
  'gasShortage',
  'supplyShortage',
  'supplyBlock',
])
export const isClassifier = (modelName: ModelName): boolean => CLASSIFIER_NAMES.has(modelName)

/** For `smoothSupplyError`. A rate is the odds per sample of a change in the error. */
export type SupplyErrorParameters = Readonly<
  Record<
    /** For a change by one unit: its rate by itself, per supply that dies, and per supply of `usedDrift`. */
    | 'unitRate'
    | 'deathRate'
    | 'usedDriftRate'
    /** The fraction of those rates at which it changes by two units. */
    | 'doubleFraction'
    /** For a change by one provider: its rate by itself, and per supply of `capDrift`. */
    | 'providerRate'
    | 'capDriftRate'
    /** The rates at which a provider finishes before or after its estimated time, or survives its estimated death. */
    | 'earlyRate'
    | 'lateRate'
    | 'survivalRate'
    /** A change that makes the error smaller has its rate multiplied by a factor, plus a further rate. */
    | `${'unit' | 'provider'}Return${'Factor' | 'Rate'}`
    /** Converts the odds that an order lacked supply to a likelihood ratio. */
    | 'shortageScale'
    /** Temper a likelihood ratio above 1, and one below 1. */
    | 'shortageExponent'
    | 'sufficiencyExponent',
    number
  >
>

/** The contents of resources/broodwar/economy.json, which scripts/economy/fit.ts writes. */
export interface EconomyModelData {
  readonly mining: MiningParameters
  readonly bank: Readonly<Record<'minerals' | 'gas', BankParameters>>
  readonly supplyError: SupplyErrorParameters
  readonly trees: Readonly<Partial<Record<ModelName, TreeEnsembleData>>>
  readonly intervals: Readonly<Partial<Record<SeriesName, readonly IntervalRow[]>>>
}

/** Returns a probability or a residual. `index`, of the order or the sample, lets the fitting script find the label. */
export type RowPredictor = (row: Float32Array, index: number) => number

export interface EconomyModel extends Omit<EconomyModelData, 'trees'> {
  /** Like a `RowPredictor`, for features by name. */
  readonly predict: (modelName: ModelName, features: Features, index: number) => number
  /** Returns the predictor of rows that hold the values of `featureNames`, which must be the same in every call. */
  readonly getRowPredictor: (modelName: SampleModelName, featureNames: readonly string[]) => RowPredictor
}

export function createEconomyModel({ trees, ...parameters }: EconomyModelData): EconomyModel {
  const ensembles = new Map<ModelName, GradientBoostedTrees>()
  const createEnsemble = (modelName: ModelName, featureNames: readonly string[]): GradientBoostedTrees => {
    const ensemble = new GradientBoostedTrees(trees[modelName] as TreeEnsembleData, featureNames)
    ensembles.set(modelName, ensemble)
    return ensemble
  }
  return {
    ...parameters,
    predict(modelName, features) {
      const score = (ensembles.get(modelName) ?? createEnsemble(modelName, Object.keys(features))).computeScore(
        features,
      )
      return isClassifier(modelName) ? computeSigmoid(score) : score
    },
    getRowPredictor(modelName, featureNames) {
      const ensemble = ensembles.get(modelName) ?? createEnsemble(modelName, featureNames)
      return isClassifier(modelName)
        ? (row) => computeSigmoid(ensemble.computeVectorScore(row))
        : (row) => ensemble.computeVectorScore(row)
    },
  }
}

export const FITTED_MODEL_DATA = fittedModel as unknown as EconomyModelData
export const FITTED_MODEL = createEconomyModel(FITTED_MODEL_DATA)
