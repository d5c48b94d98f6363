// Finds the supply blocks, and makes the supply of the estimated units agree with them.
import { ECONOMY_STEP_FRAMES, MAX_SUPPLY } from '../../../economy/economy.ts'
import { isSupplyBlocked, MIN_SUPPLY_BLOCK_FRAMES } from '../../../economy/supply-blocks.ts'
import { computeMovingMean } from './columns.ts'
import type { EconomyModel } from './economy-model.ts'
import type { BankStage } from './estimate-banks.ts'
import { predictColumn } from './predict-column.ts'
import type { StallPredicate } from './production-items.ts'
import type { OrderStage } from './revise-orders.ts'
import { createSupplyErrorInput, smoothSupplyError } from './smooth-supply-error.ts'
import { computeStalledSupply, type QueuedStart } from './stalled-supply.ts'
import { computeBlockColumns } from './supply-block-features.ts'
import { observeSupply } from './supply-shortages.ts'

/** No block is considered where the estimate has more supply free. */
const MAX_BLOCKED_FREE_SUPPLY = 10
/** The threshold that maximizes F1 is half of the F1 that it reaches. */
const BLOCK_THRESHOLD = 0.44
/** A queue waits where a block is at least this likely. */
const STALL_THRESHOLD = 0.5

/** Sets `supplyUsed` to agree with the runs of `probabilities` that are long enough to be blocks. */
function applySupplyBlocks(supplyUsed: Float32Array, supplyCap: Float32Array, probabilities: Float32Array): void {
  const minSampleCount = MIN_SUPPLY_BLOCK_FRAMES / ECONOMY_STEP_FRAMES
  const visitLongRuns = (isInRun: (sample: number) => boolean, visitSample: (sample: number) => void): void => {
    for (let start = 0, end = 0; end <= supplyUsed.length; end++) {
      if (end < supplyUsed.length && isInRun(end)) continue
      if (end - start >= minSampleCount) for (let sample = start; sample < end; sample++) visitSample(sample)
      start = end + 1
    }
  }
  const isPredicted = new Uint8Array(supplyUsed.length)
  visitLongRuns(
    (sample) => probabilities[sample] > BLOCK_THRESHOLD,
    (sample) => {
      isPredicted[sample] = 1
      if (!isSupplyBlocked(supplyUsed[sample], supplyCap[sample])) supplyUsed[sample] = supplyCap[sample]
    },
  )
  visitLongRuns(
    (sample) => isSupplyBlocked(supplyUsed[sample], supplyCap[sample]),
    (sample) => {
      if (!isPredicted[sample]) supplyUsed[sample] = Math.max(0, supplyCap[sample] - 1)
    },
  )
}

/** Returns the starts of the estimate's units that waited in a queue. */
function listQueuedStarts({ input: { units, orders } }: OrderStage): QueuedStart[] {
  const unitsByLifecycle = new Map(units.map((unit) => [unit.lifecycle, unit]))
  return orders.flatMap(({ kind, frame, startFrame, lifecycle, supply }) => {
    const unit = kind === 'train' && startFrame > frame && unitsByLifecycle.get(lifecycle)
    return unit && unit.deathFrame > unit.forms[0].frame ? { frame: unit.forms[0].frame, supply } : []
  })
}

export function estimateSupply(
  orders: OrderStage,
  stage: BankStage,
  model: EconomyModel,
): { supplyUsed: Float32Array; blockProbabilities: Float32Array; isStalled: StallPredicate } {
  const { likelySupply, supplyCap, freeSupply } = orders.supply
  const stalledSupply = computeStalledSupply(freeSupply, listQueuedStarts(orders))
  const errorInput = createSupplyErrorInput(orders, observeSupply(orders, stage, model))
  const columns = computeBlockColumns(orders, stage, stalledSupply, smoothSupplyError(errorInput, model.supplyError))
  const canBeBlocked = (sample: number): boolean =>
    supplyCap[sample] < MAX_SUPPLY && freeSupply[sample] < MAX_BLOCKED_FREE_SUPPLY
  const blockProbabilities = computeMovingMean(predictColumn(model, 'supplyBlock', columns, canBeBlocked, 1), -1, 1)
  const supplyUsed = likelySupply.map((used, sample) => Math.min(MAX_SUPPLY, used - stalledSupply[sample]))
  applySupplyBlocks(supplyUsed, supplyCap, blockProbabilities)
  return {
    supplyUsed,
    blockProbabilities,
    isStalled: (sample, supply) =>
      sample < supplyUsed.length &&
      supply > 0 &&
      (blockProbabilities[sample] > STALL_THRESHOLD || likelySupply[sample] + supply > MAX_SUPPLY),
  }
}
