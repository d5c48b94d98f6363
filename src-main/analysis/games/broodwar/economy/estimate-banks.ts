// Estimates one player's income, and then the banks of minerals and gas that the orders allow.
import { listSampleFrames } from '../../../economy/economy.ts'
import { encodeRace, STARTING_TYPES, UNIT_TYPES } from '../estimate/ids.ts'
import { computeMovingMean, divideColumns, sumEvents, type Columns } from './columns.ts'
import type { EconomyModel, SampleModelName } from './economy-model.ts'
import type { EconomyInput } from './economy-input.ts'
import { listMiningSites, simulateMining, type MiningSite } from './mining.ts'
import { listBankEvents, predictOrderOutcomes, type OrderOutcome } from './order-outcomes.ts'
import { predictColumn } from './predict-column.ts'
import { smoothBank, type SmoothedBank } from './smooth-bank.ts'
import { computeSupplyColumns, computeWorkerColumns, type SupplyColumns } from './unit-columns.ts'

export type Resource = 'minerals' | 'gas'
export const STARTING_BANK = { minerals: 50, gas: 0 }

/** A rate's correction is a fraction of the rate plus this, so that it can raise a rate of 0. */
export const RATE_OFFSET = 3

/** Returns the ratio of spending to income around each sample. The bank is bounded, so it tends to the income's error. */
function compareSpending(prefix: string, spending: Float32Array, rate: Float32Array): Columns {
  const windows = { Before: [-30, 0], After: [0, 30], Around: [-45, 45], Later: [0, 120], Earlier: [-120, 0] }
  return Object.fromEntries(
    Object.entries(windows).map(([name, [start, end]]) => [
      `${prefix}Spent${name}`,
      divideColumns(computeMovingMean(spending, start, end), computeMovingMean(rate, start, end)),
    ]),
  )
}

/** Runs the gas bank and then the mineral bank, which starts from the probabilities that the first one revised. */
function smoothBanks(
  input: EconomyInput,
  rates: Readonly<Record<Resource, Float32Array>>,
  outcomes: readonly OrderOutcome[],
  parameters: EconomyModel['bank'],
): Record<Resource, SmoothedBank> & { paidProbabilities: Float32Array } {
  const paidProbabilities = new Float32Array(outcomes.map(({ paid }) => paid))
  const [gas, minerals] = (['gas', 'minerals'] as const).map((resource) => {
    const events = listBankEvents(input, resource, outcomes, paidProbabilities)
    const bank = smoothBank(STARTING_BANK[resource], rates[resource], events, parameters[resource])
    events.forEach(({ order }, index) => order >= 0 && (paidProbabilities[order] = bank.paidProbabilities[index]))
    return bank
  })
  return { minerals, gas, paidProbabilities }
}

/** The stages before the bank, which the fitting script also runs alone. */
export function estimateIncome(input: EconomyInput, model: EconomyModel): IncomeStage {
  const sampleFrames = listSampleFrames(input.frames)
  const sampleCount = sampleFrames.length
  const sites = listMiningSites(input, sampleFrames, model.mining)
  const { totals: mining, activeWorkers } = simulateMining(sites, sampleCount, input.race, model.mining)
  const supply = computeSupplyColumns(input, sampleFrames)
  const outcomes = predictOrderOutcomes(input, { ...supply, ...mining }, model)
  const sumSpending = (resource: Resource): Float32Array =>
    sumEvents(sampleCount, input.orders, (order, index) => order[resource] * outcomes[index].paid)
  const workers = computeWorkerColumns(input, sampleFrames)
  const columns = {
    frame: new Float32Array(sampleFrames),
    framesLeft: new Float32Array(sampleFrames).map((frame) => input.frames - frame),
    race: new Float32Array(sampleCount).fill(encodeRace(UNIT_TYPES[STARTING_TYPES[input.race].worker])),
    ...mining,
    ...workers,
    saturation: divideColumns(mining.mineralWorkers, mining.fields),
    lowFieldFraction: divideColumns(mining.lowFieldRate, mining.mineralRate),
    mineralsBefore: divideColumns(computeMovingMean(mining.mineralRate, -8, -1), mining.mineralRate),
    mineralsAfter: divideColumns(computeMovingMean(mining.mineralRate, 1, 20), mining.mineralRate),
    gasBefore: divideColumns(computeMovingMean(mining.gasRate, -8, -1), mining.gasRate),
    gasPerWorker: divideColumns(mining.gasRate, mining.gasWorkers),
    ...compareSpending('mineral', sumSpending('minerals'), mining.mineralRate),
    ...compareSpending('gas', sumSpending('gas'), mining.gasRate),
  }
  const rates = {
    minerals: correctRate(model, 'mineralRate', columns, mining.mineralRate),
    gas: correctRate(model, 'gasRate', columns, mining.gasRate),
  }
  return {
    sampleFrames,
    supply,
    outcomes,
    columns,
    rates,
    sites: sites.map((site, index) => ({ site, workers: activeWorkers[index] })),
  }
}

interface IncomeStage {
  readonly sites: readonly { readonly site: MiningSite; readonly workers: Float32Array }[]
  readonly sampleFrames: Int32Array
  readonly supply: SupplyColumns
  readonly outcomes: readonly OrderOutcome[]
  readonly columns: Columns
  readonly rates: Readonly<Record<Resource, Float32Array>>
}

export function correctRate(
  model: EconomyModel,
  modelName: SampleModelName,
  columns: Columns,
  rate: Float32Array,
): Float32Array {
  const firstSample = rate.findIndex((value) => value > 0)
  const hasStarted = (sample: number): boolean => firstSample >= 0 && sample >= firstSample
  const corrections = predictColumn(
    model,
    modelName,
    { ...columns, estimate: computeMovingMean(rate, -2, 2) },
    hasStarted,
  )
  return rate.map((value, sample) =>
    hasStarted(sample) ? Math.max(0, value + corrections[sample] * (value + RATE_OFFSET)) : 0,
  )
}

export interface BankStage extends IncomeStage {
  readonly banks: Readonly<Record<Resource, SmoothedBank>>
  /** By order, the probability that it was paid, given both banks. */
  readonly paidProbabilities: Float32Array
}

export function estimateBanks(input: EconomyInput, model: EconomyModel): BankStage {
  const stage = estimateIncome(input, model)
  const { paidProbabilities, ...banks } = smoothBanks(input, stage.rates, stage.outcomes, model.bank)
  return { ...stage, banks, paidProbabilities }
}
