// Derives the training label of each model from the engine's series. Each label inverts how its prediction is applied.
import { ECONOMY_STEP_FRAMES } from '../../src-main/analysis/economy/economy.ts'
import type { ModelName } from '../../src-main/analysis/games/broodwar/economy/economy-model.ts'
import { RATE_OFFSET } from '../../src-main/analysis/games/broodwar/economy/estimate-banks.ts'
import { flagSupplyBlocks } from './compute-metrics.ts'
import type { LabeledInput } from './corpus.ts'
import { labelOrders } from './order-labels.ts'

/** `estimate` is the value that a residual corrects. Returns undefined if the engine's series do not determine the label. */
export type Labeler = (modelName: ModelName, index: number, estimate: number) => number | undefined

/** The trees minimize squared error and the measures are absolute errors, so large residuals are clipped. */
const clip = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value))

export function createLabeler(player: LabeledInput): Labeler {
  const { truth } = player
  const sampleCount = truth.minerals.length
  const orderLabels = labelOrders(player)
  const blockFlags = flagSupplyBlocks(truth, sampleCount)
  const labelRate = (gathered: readonly number[], sample: number, estimate: number): number | undefined =>
    sample < 2 || sample + 3 >= sampleCount
      ? undefined
      : clip(((gathered[sample + 3] - gathered[sample - 2]) / 5 - estimate) / (estimate + RATE_OFFSET), 0.8)

  const labelSupplyShortage = (index: number): number | undefined => {
    const labels = orderLabels[index]
    if (!labels) return undefined
    const { frame, supply } = player.input.orders[index]
    const sample = Math.floor(frame / ECONOMY_STEP_FRAMES)
    const [freeBefore, freeAfter] = [sample, sample + 1].map(
      (other) => truth.supplyCap[other] - truth.supplyUsed[other],
    )
    if (labels.paid) return +(Math.max(freeBefore, freeAfter) < supply)
    return +((truth.supplyCap[sample + 1] > truth.supplyCap[sample] ? freeBefore : freeAfter) < supply)
  }

  return (modelName, index, estimate) => {
    if (modelName === 'supplyShortage') return labelSupplyShortage(index)
    if (modelName === 'revisedPaid') return orderLabels[index] && +orderLabels[index].paid
    if (modelName === 'paid' || modelName === 'mineralShortage' || modelName === 'gasShortage')
      return orderLabels[index] && +orderLabels[index][modelName]
    if (index >= sampleCount) return undefined
    switch (modelName) {
      case 'mineralRate':
      case 'smoothedMineralRate':
        return labelRate(truth.mineralsGathered, index, estimate)
      case 'gasRate':
      case 'smoothedGasRate':
        return labelRate(truth.gasGathered, index, estimate)
      case 'minerals':
      case 'gas':
        return clip(Math.sqrt(truth[modelName][index]) - Math.sqrt(estimate), 15)
      case 'supplyBlock':
        return blockFlags[index]
      default:
        return clip(truth[modelName][index] - estimate, 5)
    }
  }
}
