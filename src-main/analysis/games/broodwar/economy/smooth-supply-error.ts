// A hidden Markov model whose state is the true free supply minus the estimate's. A unit or provider that is wrongly
// counted causes an error that lasts, so an order that reveals it corrects the supply long before and after.
import { ECONOMY_STEP_FRAMES } from '../../../economy/economy.ts'
import { computeDifferences, subtractColumns } from './columns.ts'
import type { SupplyErrorParameters } from './economy-model.ts'
import { MoveTable, runForwardBackward } from './forward-backward.ts'
import type { OrderStage } from './revise-orders.ts'
import type { SupplyObservation } from './supply-shortages.ts'

/** What can change the error, per sample. */
export interface SupplyErrorInput {
  /** The supply of one state: that of the smallest unit. */
  readonly binSupply: number
  readonly freeSupply: Float32Array
  readonly capChange: Float32Array
  /** The changes in the expected supply and cap that the estimate's do not follow. */
  readonly usedDrift: Float32Array
  readonly capDrift: Float32Array
  /** The supply of the estimate's units that start, and the expected supply that dies. */
  readonly startedSupply: Float32Array
  readonly lostSupply: Float32Array
  readonly observations: readonly SupplyObservation[]
}

const MAX_ERROR_SUPPLY = 11
const PROVIDER_SUPPLY = 8
/** A provider may finish this many samples before its estimated time. */
const EARLY_SAMPLE_COUNT = 3
const MIN_LIKELIHOOD_RATIO = 0.005
const MAX_MOVES_PER_STEP = 7
/** A change whose rate is below this is left out, or else made at every `QUIET_STRIDE`-th sample. */
const MIN_RATE = 0.001
const QUIET_STRIDE = 4

export function createSupplyErrorInput(
  { input: { race, units, orders }, supply, probabilities }: OrderStage,
  observations: readonly SupplyObservation[],
): SupplyErrorInput {
  const { freeSupply, supplyCap, expectedCap, likelySupply, expectedSupply } = supply
  const usedDrift = computeDifferences(subtractColumns(expectedSupply, likelySupply))
  const startedSupply = new Float32Array(freeSupply.length)
  const creationProbabilities = new Map(units.map(({ lifecycle, existence }) => [lifecycle, existence[0].probability]))
  orders.forEach(({ supply, lifecycle, startFrame }, index) => {
    const sample = Math.ceil(startFrame / ECONOMY_STEP_FRAMES)
    if (supply <= 0 || sample >= freeSupply.length) return
    usedDrift[sample] += supply * (probabilities[index] - (creationProbabilities.get(lifecycle) ?? 0))
    if (creationProbabilities.has(lifecycle)) startedSupply[sample] += supply
  })
  return {
    binSupply: race === 'Zerg' ? 0.5 : 1,
    freeSupply,
    capChange: computeDifferences(supplyCap),
    usedDrift,
    capDrift: computeDifferences(subtractColumns(expectedCap, supplyCap)),
    startedSupply,
    lostSupply: subtractColumns(startedSupply, computeDifferences(expectedSupply)),
    observations,
  }
}

/** Adds a step that changes the state by `size` either way, at the given odds. The state stays within twice `zeroState`. */
function addChange(
  table: MoveTable,
  zeroState: number,
  size: number,
  upRate: number,
  downRate: number,
  returnFactor: number,
  returnRate: number,
): void {
  // A move up returns toward `zeroState` from `maxLowState` or below, and a move down from `minHighState` or above.
  const maxLowState = zeroState - (size >> 1) - 1
  const minHighState = zeroState + (size >> 1) + 1
  const upReturnRate = upRate * returnFactor + returnRate
  const downReturnRate = downRate * returnFactor + returnRate
  const stayProbability = 1 / (1 + upRate + downRate)
  const [up, down] = [upRate * stayProbability, downRate * stayProbability]
  const upReturn = ((1 - down) * upReturnRate) / (1 + upReturnRate)
  const downReturn = ((1 - up) * downReturnRate) / (1 + downReturnRate)
  table.addMove(0, 1 - upReturn - down, 0, maxLowState)
  table.addMove(0, stayProbability, maxLowState + 1, minHighState - 1)
  table.addMove(0, 1 - downReturn - up, minHighState)
  table.addMove(size, upReturn, 0, maxLowState)
  table.addMove(size, up, maxLowState + 1, 2 * zeroState - size)
  table.addMove(-size, downReturn, minHighState)
  table.addMove(-size, down, size, minHighState - 1)
  table.endStep()
}

function addUnitChanges(
  table: MoveTable,
  { binSupply, usedDrift, lostSupply }: SupplyErrorInput,
  sample: number,
  { unitRate, deathRate, usedDriftRate, doubleFraction, unitReturnFactor, unitReturnRate }: SupplyErrorParameters,
): void {
  const zeroState = Math.round(MAX_ERROR_SUPPLY / binSupply)
  const quietScale = sample % QUIET_STRIDE ? 0 : QUIET_STRIDE
  const rate = quietScale * unitRate + (deathRate * Math.max(0, lostSupply[sample])) / binSupply
  const driftRate = (usedDriftRate * usedDrift[sample]) / binSupply
  const [upRate, downRate] = [rate + Math.max(0, -driftRate), rate + Math.max(0, driftRate)]
  if (!quietScale && upRate + downRate < MIN_RATE) return
  const returnRate = quietScale * unitReturnRate
  addChange(table, zeroState, 1, upRate, downRate, unitReturnFactor, returnRate)
  addChange(
    table,
    zeroState,
    2,
    doubleFraction * upRate,
    doubleFraction * downRate,
    unitReturnFactor,
    doubleFraction * returnRate,
  )
}

function addProviderChange(
  table: MoveTable,
  { binSupply, capChange, capDrift }: SupplyErrorInput,
  sample: number,
  parameters: SupplyErrorParameters,
): void {
  const { providerRate, capDriftRate, earlyRate, lateRate, survivalRate } = parameters
  const quietScale = sample % QUIET_STRIDE ? 0 : QUIET_STRIDE
  const driftRate = capDriftRate * capDrift[sample]
  let upRate = quietScale * providerRate + Math.max(0, driftRate) + (capChange[sample] < 0 ? survivalRate : 0)
  const downRate = quietScale * providerRate + Math.max(0, -driftRate) + (capChange[sample] > 0 ? lateRate : 0)
  for (let later = sample + 1; later <= sample + EARLY_SAMPLE_COUNT && later < capChange.length; later++)
    if (capChange[later] > 0) upRate += earlyRate
  if (!quietScale && upRate + downRate < MIN_RATE) return
  const [zeroState, size] = [Math.round(MAX_ERROR_SUPPLY / binSupply), Math.round(PROVIDER_SUPPLY / binSupply)]
  const returnRate = quietScale * parameters.providerReturnRate
  addChange(table, zeroState, size, upRate, downRate, parameters.providerReturnFactor, returnRate)
}

function addObservation(
  table: MoveTable,
  { binSupply, freeSupply, startedSupply }: SupplyErrorInput,
  { sample, supply, shortageProbability, repeatCount }: SupplyObservation,
  { shortageScale, shortageExponent, sufficiencyExponent }: SupplyErrorParameters,
): void {
  const ratio =
    MIN_LIKELIHOOD_RATIO + (shortageScale * shortageProbability) / (1 + MIN_LIKELIHOOD_RATIO - shortageProbability)
  // The order may be before or after a death or a new provider in its sample. Take whichever contradicts it less.
  const nextFree = freeSupply[sample + 1] + startedSupply[sample + 1]
  const free = ratio > 1 ? Math.min(freeSupply[sample], nextFree) : Math.max(freeSupply[sample], nextFree)
  const minState = Math.ceil((supply - free + MAX_ERROR_SUPPLY) / binSupply)
  table.addMove(0, 1, minState)
  table.addMove(
    0,
    ratio ** ((ratio > 1 ? shortageExponent : sufficiencyExponent) / Math.sqrt(repeatCount)),
    0,
    minState - 1,
  )
  table.endStep()
}

export interface SupplyErrorPosterior {
  /** Returns, per sample, the probability that the true free supply is less than `limit`. */
  readonly computeProbabilityBelow: (limit: number) => Float32Array
  readonly computeMeanError: () => Float32Array
}

/** Infers the error of `input.freeSupply`. Like that column, it counts units whose queue waits for supply as started. */
export function smoothSupplyError(input: SupplyErrorInput, parameters: SupplyErrorParameters): SupplyErrorPosterior {
  const { binSupply, freeSupply, observations } = input
  const table = new MoveTable(3 * freeSupply.length + observations.length, MAX_MOVES_PER_STEP)
  const sampleSteps = new Int32Array(freeSupply.length)
  for (let sample = 0, index = 0; sample < freeSupply.length; sample++) {
    addUnitChanges(table, input, sample, parameters)
    addProviderChange(table, input, sample, parameters)
    sampleSteps[sample] = table.stepCount
    for (; index < observations.length && observations[index].sample === sample; index++)
      addObservation(table, input, observations[index], parameters)
  }
  const { states } = runForwardBackward(Math.round(MAX_ERROR_SUPPLY / binSupply), table)
  return {
    computeProbabilityBelow: (limit) =>
      freeSupply.map((free, sample) =>
        states.sumBelow(sampleSteps[sample], Math.ceil((limit - free + MAX_ERROR_SUPPLY) / binSupply)),
      ),
    computeMeanError: () =>
      freeSupply.map((_, sample) => states.computeMean(sampleSteps[sample]) * binSupply - MAX_ERROR_SUPPLY),
  }
}
