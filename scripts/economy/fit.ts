// Fits resources/broodwar/economy.json. Each stage is trained on the out-of-fold results of the stages before it.
// usage: npm run fit:economy -- [--set fit|train] [--fresh] [--trees-only]
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { listSampleFrames, MAX_SUPPLY, SERIES_NAMES } from '../../src-main/analysis/economy/economy.ts'
import { isSupplyBlocked } from '../../src-main/analysis/economy/supply-blocks.ts'
import { listSeriesValues } from '../../src-main/analysis/games/broodwar/economy/build-economy.ts'
import { computePrefixSums } from '../../src-main/analysis/games/broodwar/economy/columns.ts'
import {
  createEconomyModel,
  FITTED_MODEL_DATA,
  isClassifier,
  type EconomyModel,
  type EconomyModelData,
  type ModelName,
  type RowPredictor,
} from '../../src-main/analysis/games/broodwar/economy/economy-model.ts'
import {
  estimateBanks,
  estimateIncome,
  STARTING_BANK,
} from '../../src-main/analysis/games/broodwar/economy/estimate-banks.ts'
import { estimateSeries } from '../../src-main/analysis/games/broodwar/economy/estimate-series.ts'
import type { EconomyInput } from '../../src-main/analysis/games/broodwar/economy/economy-input.ts'
import { listMiningSites, simulateMining } from '../../src-main/analysis/games/broodwar/economy/mining.ts'
import { listBankEvents } from '../../src-main/analysis/games/broodwar/economy/order-outcomes.ts'
import { decideProduction } from '../../src-main/analysis/games/broodwar/economy/revise-orders.ts'
import { smoothBank } from '../../src-main/analysis/games/broodwar/economy/smooth-bank.ts'
import {
  createSupplyErrorInput,
  smoothSupplyError,
} from '../../src-main/analysis/games/broodwar/economy/smooth-supply-error.ts'
import { observeSupply } from '../../src-main/analysis/games/broodwar/economy/supply-shortages.ts'
import type { BoostingOptions } from '../estimator/fit-boosted-trees.ts'
import { fitTreesByFoldGroup, type TreeExample } from '../estimator/fit-tree-stage.ts'
import { FOLD_GROUP_COUNT, getFoldGroup } from '../estimator/model-store.ts'
import { listGamesForFitting, type SplitName } from '../estimator/splits.ts'
import { sumRatios, type Ratio } from '../ratio.ts'
import { computeErrors, computeTotals, measureWindowError } from './compute-metrics.ts'
import { clearInputCache, loadLabeledInputs, type LabeledInput } from './corpus.ts'
import { createLabeler } from './create-labeler.ts'
import { fitIntervalRows } from './fit-intervals.ts'
import { fitParameters } from '../estimator/fit-parameters.ts'

const MODEL_PATH = join(import.meta.dirname, '../../resources/broodwar/economy.json')
const BOOSTING_OPTIONS = { treeCount: 80, depth: 4, learningRate: 0.1 }
/** There are few orders to evaluate, and the queues depend on each one. */
const BOOSTING_OPTIONS_BY_MODEL: Partial<Record<ModelName, BoostingOptions>> = {
  paid: { treeCount: 160, depth: 5, learningRate: 0.08 },
  revisedPaid: { treeCount: 60, depth: 5, learningRate: 0.1 },
}
/** The parameter searches evaluate their loss many times, so they use every such player. */
const SEARCH_STRIDE = 3
/** Bounds the loss of one sample, since a unit that starts a few frames late changes its label. */
const MIN_BLOCK_PROBABILITY = 0.01

type Stage = (data: EconomyModelData, players: readonly LabeledInput[]) => EconomyModelData

const divideRatio = ([numerator, denominator]: Ratio): number => numerator / denominator
const selectSearchPlayers = (players: readonly LabeledInput[]): LabeledInput[] =>
  players.filter((_, index) => index % SEARCH_STRIDE === 0)

const fitMining: Stage = (data, players) => {
  const cases = selectSearchPlayers(players)
  const computeLoss = (parameters: EconomyModelData['mining']): number =>
    divideRatio(
      sumRatios(
        cases.flatMap(({ input, truth }) => {
          const sampleFrames = listSampleFrames(input.frames)
          const sites = listMiningSites(input, sampleFrames, parameters)
          const { totals } = simulateMining(sites, sampleFrames.length, input.race, parameters)
          return [
            measureWindowError([truth.mineralsGathered], [computePrefixSums(totals.mineralRate)], true),
            measureWindowError([truth.gasGathered], [computePrefixSums(totals.gasRate)], true),
          ]
        }),
      ),
    )
  return { ...data, mining: fitParameters(data.mining, computeLoss, 1.15, 3) }
}

const fitBanks: Stage = (data, players) => {
  const getModel = createOutOfFoldLookup(data)
  const cases = selectSearchPlayers(players).map((player) => ({
    ...player,
    ...estimateIncome(player.input, getModel(player)),
  }))
  const [minerals, gas] = (['minerals', 'gas'] as const).map((resource) => {
    const events = cases.map(({ input, outcomes }) =>
      listBankEvents(
        input,
        resource,
        outcomes,
        outcomes.map(({ paid }) => paid),
      ),
    )
    const computeLoss = (parameters: EconomyModelData['bank']['gas']): number =>
      divideRatio(
        sumRatios(
          cases.map(({ truth, rates }, index) =>
            measureWindowError(
              [truth[resource]],
              [smoothBank(STARTING_BANK[resource], rates[resource], events[index], parameters).median],
            ),
          ),
        ),
      )
    return fitParameters(data.bank[resource], computeLoss, 2.5, 1)
  })
  return { ...data, bank: { minerals, gas } }
}

function createSupplyErrorCase(input: EconomyInput, model: EconomyModel): ReturnType<typeof createSupplyErrorInput> {
  const stage = estimateBanks(input, model)
  const orders = decideProduction(input, stage, model)
  return createSupplyErrorInput(orders, observeSupply(orders, stage, model))
}

/** Minimizes the log loss of the probability that less than 1 supply is free. */
const fitSupplyError: Stage = (data, players) => {
  const getModel = createOutOfFoldLookup(data)
  const cases = selectSearchPlayers(players).map((player) => ({
    truth: player.truth,
    input: createSupplyErrorCase(player.input, getModel(player)),
  }))
  const computeLoss = (parameters: EconomyModelData['supplyError']): number => {
    let [loss, sampleCount] = [0, 0]
    for (const { truth, input } of cases) {
      const probabilities = smoothSupplyError(input, parameters).computeProbabilityBelow(1)
      truth.supplyCap.forEach((cap, sample) => {
        if (!cap || cap >= MAX_SUPPLY) return
        const probability = MIN_BLOCK_PROBABILITY + (1 - 2 * MIN_BLOCK_PROBABILITY) * probabilities[sample]
        loss -= Math.log(isSupplyBlocked(truth.supplyUsed[sample], cap) ? probability : 1 - probability)
        sampleCount++
      })
    }
    return loss / sampleCount
  }
  return { ...data, supplyError: fitParameters(data.supplyError, computeLoss, 2, 1) }
}

/** By fold group, the trees so far that were fitted without it. They err as the committed ones will on new games. */
const outOfFoldTrees: EconomyModelData['trees'][] = Array.from({ length: FOLD_GROUP_COUNT }, () => ({}))

/** Returns a function that gives a player's out-of-fold model. Trees that are not fitted yet predict 0. */
function createOutOfFoldLookup(data: EconomyModelData): (player: LabeledInput) => EconomyModel {
  const models = outOfFoldTrees.map((trees): EconomyModel => {
    const model = createEconomyModel({ ...data, trees })
    return {
      ...model,
      predict: (name, features, index) => (trees[name] ? model.predict(name, features, index) : 0),
      getRowPredictor: (name, featureNames) => (trees[name] ? model.getRowPredictor(name, featureNames) : () => 0),
    }
  })
  return ({ game }) => models[getFoldGroup(game) as number]
}

/** Returns the stage that fits `modelNames` on the queries of `runModels`. */
const createTreeStage =
  (modelNames: readonly ModelName[], runModels: (input: EconomyInput, model: EconomyModel) => unknown): Stage =>
  (data, players) => {
    const getModel = createOutOfFoldLookup(data)
    const sets = new Map(
      modelNames.map((name) => [name, { features: [] as readonly string[], examples: [] as TreeExample[] }]),
    )
    for (const player of players) {
      const [model, getLabel, foldGroup] = [getModel(player), createLabeler(player), getFoldGroup(player.game)]
      /** Returns a function that records each query of `modelName`, or undefined if that model is not being fitted. */
      const createRecorder = (modelName: ModelName, featureNames: readonly string[]): RowPredictor | undefined => {
        const set = sets.get(modelName)
        if (!set) return undefined
        set.features = featureNames
        const estimateIndex = featureNames.indexOf('estimate')
        return (row, index) => {
          const label = getLabel(modelName, index, row[estimateIndex])
          if (label !== undefined) set.examples.push({ row: row.slice(), label, foldGroup })
          return 0
        }
      }
      runModels(player.input, {
        ...model,
        predict: (name, features, index) =>
          (sets.has(name) ? createRecorder(name, Object.keys(features)) : undefined)?.(
            new Float32Array(Object.values(features)),
            index,
          ) ?? model.predict(name, features, index),
        getRowPredictor: (name, featureNames) =>
          createRecorder(name, featureNames) ?? model.getRowPredictor(name, featureNames),
      })
    }
    const trees = { ...data.trees }
    for (const [name, { features, examples }] of sets) {
      const options = BOOSTING_OPTIONS_BY_MODEL[name] ?? BOOSTING_OPTIONS
      const { model, outOfFoldModels } = fitTreesByFoldGroup(features, examples, options, !isClassifier(name))
      trees[name] = model
      outOfFoldModels.forEach(
        (ensemble, group) => (outOfFoldTrees[group] = { ...outOfFoldTrees[group], [name]: ensemble }),
      )
    }
    return { ...data, trees }
  }

/** Fits the intervals to the out-of-fold errors, and prints their scores. */
const fitIntervals: Stage = (data, players) => {
  const getModel = createOutOfFoldLookup(data)
  const estimates = players.map((player) => ({
    truth: player.truth,
    values: { ...listSeriesValues(estimateSeries(player.input, getModel(player))), ...player.trackValues },
  }))
  console.table({ 'out of fold': computeTotals(estimates.map(({ truth, values }) => computeErrors(truth, values))) })
  const intervals = SERIES_NAMES.map((name) => {
    const residuals = estimates.flatMap(({ truth, values }) =>
      truth[name].map((value, sample) => ({ estimate: values[name][sample], error: value - values[name][sample] })),
    )
    return [name, fitIntervalRows(residuals)]
  })
  return { ...data, intervals: Object.fromEntries(intervals) }
}

const STAGES: Record<string, Stage> = {
  mining: fitMining,
  orders: createTreeStage(['paid', 'mineralShortage', 'gasShortage'], estimateIncome),
  income: createTreeStage(['mineralRate', 'gasRate'], estimateIncome),
  bank: fitBanks,
  series: createTreeStage(
    ['revisedPaid', 'smoothedMineralRate', 'smoothedGasRate', 'minerals', 'gas', 'idleWorkers'],
    estimateSeries,
  ),
  shortages: createTreeStage(['supplyShortage'], createSupplyErrorCase),
  supplyError: fitSupplyError,
  counts: createTreeStage(['larvae', 'supplyBlock'], estimateSeries),
  intervals: fitIntervals,
}
/** The coordinate searches, which take most of the time and depend little on the estimate. */
const SEARCH_STAGE_NAMES = ['mining', 'bank', 'supplyError']

const { values: options } = parseArgs({
  options: { set: { type: 'string', default: 'fit' }, fresh: { type: 'boolean' }, 'trees-only': { type: 'boolean' } },
})
if (options.fresh) clearInputCache()
const players = loadLabeledInputs(listGamesForFitting(options.set as SplitName))
let data: EconomyModelData = { ...FITTED_MODEL_DATA, trees: {} }
for (const [name, runStage] of Object.entries(STAGES)) {
  if (options['trees-only'] && SEARCH_STAGE_NAMES.includes(name)) continue
  data = runStage(data, players)
  console.error(`${name}: done after ${Math.round(process.cpuUsage().user / 1e6)} s of CPU time`)
}
writeFileSync(MODEL_PATH, `${JSON.stringify(data)}\n`)
