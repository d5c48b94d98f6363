// Estimates one player's series: each physical model first, then its learned correction. See docs/internals/economy.md.
import {
  computeMovingMean,
  computeMovingMinimum,
  computePrefixSums,
  divideColumns,
  sumEvents,
  type Columns,
} from './columns.ts'
import type { EconomyModel, SampleModelName } from './economy-model.ts'
import { estimateSupply } from './estimate-supply.ts'
import type { EconomyInput } from './economy-input.ts'
import { predictColumn } from './predict-column.ts'
import { scheduleProduction, type OrderDecisions, type ScheduledOrder } from './production-items.ts'
import { decideProduction } from './revise-orders.ts'
import { describeAcceptedOrders } from './supply-block-features.ts'
import type { SmoothedBank } from './smooth-bank.ts'
import { computeProductionColumns } from './unit-columns.ts'
import { correctRate, estimateBanks, type BankStage, type Resource } from './estimate-banks.ts'

export interface EstimatedSeries extends Pick<BankStage, 'sites'> {
  readonly values: Record<
    | Resource
    | 'mineralRate'
    | 'gasRate'
    | 'supplyUsed'
    | 'supplyCap'
    | 'workers'
    | 'townHalls'
    | 'idleTownHalls'
    | 'producers'
    | 'idleProducers'
    | 'idleWorkers'
    | 'larvae',
    Float32Array
  >
  readonly blockProbabilities: Float32Array
  readonly production: readonly ScheduledOrder[]
  readonly unpaidLifecycles: OrderDecisions['unpaidLifecycles']
}

const describeBank = (prefix: string, { median, spread, drift }: SmoothedBank, rate: Float32Array): Columns => ({
  [`${prefix}Bank`]: median,
  [`${prefix}Spread`]: spread,
  [`${prefix}Minimum`]: computeMovingMinimum(median, -30, 30),
  [`${prefix}DriftNearby`]: divideColumns(computeMovingMean(drift, -10, 10), rate),
  [`${prefix}DriftBefore`]: divideColumns(computeMovingMean(drift, -60, 0), rate),
  [`${prefix}DriftAfter`]: divideColumns(computeMovingMean(drift, 0, 60), rate),
})

export function estimateSeries(input: EconomyInput, model: EconomyModel): EstimatedSeries {
  const stage = estimateBanks(input, model)
  const { sampleFrames, outcomes, rates, sites, columns: incomeColumns, banks } = stage
  const sumOrders = (getWeight: (order: EconomyInput['orders'][number], index: number) => number): Float32Array =>
    sumEvents(sampleFrames.length, input.orders, getWeight)
  const bankColumns = {
    ...describeBank('mineral', banks.minerals, rates.minerals),
    ...describeBank('gas', banks.gas, rates.gas),
  }
  const resourceColumns = {
    ...incomeColumns,
    ...bankColumns,
    mineralShortages: computeMovingMean(
      sumOrders((_, index) => outcomes[index].mineralShortage),
      -30,
      30,
    ),
    gasShortages: computeMovingMean(
      sumOrders((_, index) => outcomes[index].gasShortage),
      -30,
      30,
    ),
    expectedSupply: stage.supply.expectedSupply,
  }
  const correctBank = (resource: Resource): Float32Array => {
    const { median } = banks[resource]
    const gathered = computePrefixSums(rates[resource])
    const corrections = predictColumn(
      model,
      resource,
      { ...resourceColumns, estimate: median },
      (sample) => gathered[sample] > 0,
    )
    return median.map((value, sample) => Math.round(Math.max(0, Math.sqrt(value) + corrections[sample]) ** 2))
  }

  const orders = decideProduction(input, stage, model)
  const { input: revisedInput, unpaidLifecycles, accepted, supply } = orders
  const { supplyUsed, blockProbabilities, isStalled } = estimateSupply(orders, stage, model)
  const production = scheduleProduction(accepted, input.cancellations, isStalled)
  const facilities = computeProductionColumns(revisedInput, sampleFrames, production)
  const { frame, framesLeft, workers, race } = incomeColumns
  const larvaColumns = {
    frame,
    framesLeft,
    workers,
    ...supply,
    mineralBank: banks.minerals.median,
    ...describeAcceptedOrders(orders),
  }
  const correctCount = (
    modelName: SampleModelName,
    columns: Columns,
    estimate: Float32Array,
    limits: Float32Array,
  ): Float32Array => {
    const corrections = predictColumn(model, modelName, { ...columns, estimate }, (sample) => limits[sample] > 0)
    return estimate.map((value, sample) =>
      Math.max(0, Math.min(limits[sample], Math.round(value + corrections[sample]))),
    )
  }
  const { townHalls, producers } = facilities
  const values = {
    minerals: correctBank('minerals'),
    gas: correctBank('gas'),
    mineralRate: correctRate(model, 'smoothedMineralRate', resourceColumns, rates.minerals),
    gasRate: correctRate(model, 'smoothedGasRate', resourceColumns, rates.gas),
    supplyUsed,
    supplyCap: supply.supplyCap,
    workers: workers.map(Math.round),
    townHalls,
    producers,
    idleTownHalls: facilities.idleTownHalls,
    idleProducers: facilities.idleProducers,
    idleWorkers: correctCount('idleWorkers', incomeColumns, incomeColumns.idleWorkers, workers.map(Math.round)),
    larvae: correctCount(
      'larvae',
      larvaColumns,
      facilities.larvae,
      race.map(() => (input.race === 'Zerg' ? Infinity : 0)),
    ),
  }
  return { values, blockProbabilities, production, unpaidLifecycles, sites }
}
