// Revises each order's probability once the banks are known. The bank's own posterior is overconfident, because an
// error in the income looks like an unpaid order, so a classifier weighs it against the evidence from before the bank.
import { ECONOMY_STEP_FRAMES } from '../../../economy/economy.ts'
import { findIndexAfter } from '../../../tracking/timeline.ts'
import { computePrefixSums } from './columns.ts'
import type { EconomyInput } from './economy-input.ts'
import type { EconomyModel } from './economy-model.ts'
import type { BankStage } from './estimate-banks.ts'
import {
  decideOrders,
  listBursts,
  scheduleProduction,
  type OrderDecisions,
  type ScheduledOrder,
} from './production-items.ts'
import { computeSupplyColumns, type SupplyColumns } from './unit-columns.ts'

/** Returns, for each of `input.orders`, the probability that it was paid. Only train orders have a classifier. */
function reviseOrderProbabilities(
  { orders }: EconomyInput,
  { outcomes, paidProbabilities, banks, rates, supply }: BankStage,
  { predict }: EconomyModel,
): Float32Array {
  const probabilities = paidProbabilities.map((paid, index) => (paid + outcomes[index].paid) / 2)
  const [revisedCosts, supplyCosts] = [
    orders.map(({ minerals }, index) => minerals * (paidProbabilities[index] - outcomes[index].paid)),
    orders.map(({ supply }, index) => supply * probabilities[index]),
  ].map(computePrefixSums)
  const driftSums = computePrefixSums(banks.minerals.drift)
  const lastSample = rates.minerals.length - 1
  const busyUntilFrames = new Map<number, number>()
  for (const burst of listBursts(orders)) {
    const { kind, producerTag, durationFrames, frame: burstFrame } = orders[burst[0]]
    if (kind !== 'train') continue
    const sumBurst = (getValue: (index: number) => number): number =>
      burst.reduce((sum, index) => sum + getValue(index), 0)
    const firstCount = sumBurst((index) => outcomes[index].paid)
    const bankCount = sumBurst((index) => paidProbabilities[index])
    const observedCount = sumBurst((index) => +orders[index].isProductObserved)
    const busyUntilFrame = busyUntilFrames.get(producerTag) ?? 0
    let earlierCount = 0
    burst.forEach((index, burstIndex) => {
      const { frame, minerals, gas, posterior, isProductObserved } = orders[index]
      const sample = Math.min(lastSample, Math.floor(frame / ECONOMY_STEP_FRAMES))
      const sumNearby = (sums: Float64Array, start: number, end: number): number =>
        sums[findIndexAfter(orders, frame + end)] - sums[findIndexAfter(orders, frame + start)]
      const features = {
        firstPaid: outcomes[index].paid,
        bankPaid: paidProbabilities[index],
        meanPaid: probabilities[index],
        bankChange: paidProbabilities[index] - outcomes[index].paid,
        mineralShortage: outcomes[index].mineralShortage,
        gasShortage: outcomes[index].gasShortage,
        posterior,
        isObserved: +isProductObserved,
        minerals,
        frame,
        burstIndex,
        laterCount: burst.length - burstIndex - 1,
        firstCount,
        bankCount,
        observedCount,
        earlierCount,
        queueDepth: (busyUntilFrame - frame) / durationFrames + earlierCount,
        spareMinerals: banks.minerals.median[sample] - minerals,
        laterMinerals: banks.minerals.median[Math.min(lastSample, sample + 2)],
        mineralSpread: banks.minerals.spread[sample],
        spareGas: gas ? banks.gas.median[sample] - gas : 9999,
        mineralRate: rates.minerals[sample],
        drift: driftSums[Math.min(lastSample, sample + 20)] - driftSums[Math.max(0, sample - 20)],
        revisedNearby: sumNearby(revisedCosts, -96, 96),
        revisedAround: sumNearby(revisedCosts, -720, 720),
        spareSupply: supply.freeSupply[sample] - orders[index].supply,
        laterSpareSupply: supply.freeSupply[Math.min(lastSample, sample + 5)],
        supplyJustBefore: sumNearby(supplyCosts, -48, -1),
      }
      earlierCount += probabilities[index]
      probabilities[index] = predict('revisedPaid', features, index)
    })
    busyUntilFrames.set(
      producerTag,
      Math.max(busyUntilFrame, burstFrame) + (durationFrames * (firstCount + bankCount)) / 2,
    )
  }
  return probabilities
}

export interface OrderStage extends OrderDecisions {
  /** The input without the units of `unpaidLifecycles`, and the supply of those that remain. */
  readonly input: EconomyInput
  readonly supply: SupplyColumns
  /** By order, the probability that it was paid. */
  readonly probabilities: Float32Array
  /** The schedule of the `accepted` orders if no queue waits for supply. */
  readonly production: readonly ScheduledOrder[]
}

/** Decides which orders were paid, given the banks of `stage`. */
export function decideProduction(input: EconomyInput, stage: BankStage, model: EconomyModel): OrderStage {
  const probabilities = reviseOrderProbabilities(input, stage, model)
  const { accepted, unpaidLifecycles } = decideOrders(input.orders, probabilities)
  const revisedInput = { ...input, units: input.units.filter(({ lifecycle }) => !unpaidLifecycles.has(lifecycle)) }
  return {
    accepted,
    unpaidLifecycles,
    input: revisedInput,
    supply: unpaidLifecycles.size ? computeSupplyColumns(revisedInput, stage.sampleFrames) : stage.supply,
    probabilities,
    production: scheduleProduction(accepted, input.cancellations),
  }
}
