// Conditions one resource's bank on the orders: acceptance implies bank >= cost, and rejection suggests bank < cost.
import { ECONOMY_STEP_FRAMES } from '../../../economy/economy.ts'
import type { Frame } from '../../../grid/coordinates.ts'
import { MoveTable, runForwardBackward } from './forward-backward.ts'

/** Fitted by scripts/economy/fit.ts, once for each resource. */
export type BankParameters = Readonly<
  Record<
    /** The variance of the income per sample is `linearVariance × rate + quadraticVariance × rate²`. */
    | 'linearVariance'
    | 'quadraticVariance'
    /** The probability, per sample and per unit of income, of an unmodeled expense or refund of `JUMP_AMOUNT`. */
    | 'expenseRate'
    | 'refundRate'
    /** Converts the odds that an order lacked the resource to a likelihood ratio. */
    | 'shortageScale'
    /** Tempers a likelihood ratio above 1, because repeated orders are not independent evidence. */
    | 'shortageExponent'
    /** The weight of accepting an order that the modeled bank cannot pay. */
    | 'overdraftWeight',
    number
  >
>

/** A payment that may have been made, or a refund if `amount` is negative. */
export interface BankEvent {
  readonly frame: Frame
  readonly amount: number
  /** Priors, independent of the bank model: that the payment was made, and that the bank was below `amount`. */
  readonly paidProbability: number
  readonly shortageProbability: number
}

export interface SmoothedBank {
  /** Per sample: the posterior's median, and the distance between its 10th and 90th percentiles. */
  readonly median: Float32Array
  readonly spread: Float32Array
  /** Per sample: the posterior mean of the error of the income until the next sample. */
  readonly drift: Float32Array
  /** Per event: the posterior probability that it was paid. */
  readonly paidProbabilities: Float32Array
}

/** Every cost is a multiple of 25, so payments shift the state exactly. */
const BIN_AMOUNT = 12.5
const JUMP_AMOUNT = 100
const MAX_JUMP_PROBABILITY = 0.2
const MIN_PROBABILITY = 1e-4
const MAX_MOVES_PER_STEP = 5

/**
 * Adds the moves for `event`: two that subtract its cost, then two that do not. All add `incomeBins`, the income since
 * the previous step.
 */
function addEventMoves(table: MoveTable, event: BankEvent, incomeBins: number, parameters: BankParameters): void {
  const cost = Math.round(event.amount / BIN_AMOUNT)
  const shortage = Math.min(1 - MIN_PROBABILITY, Math.max(MIN_PROBABILITY, event.shortageProbability))
  const paid = Math.min(1, event.paidProbability / (1 - shortage))
  const ratio = (parameters.shortageScale * shortage) / (1 - shortage)
  const minState = cost - incomeBins
  table.addMove(incomeBins - cost, paid, minState)
  table.addMove(incomeBins - cost, paid * parameters.overdraftWeight, 0, minState - 1)
  table.addMove(incomeBins, 1 - paid, minState)
  table.addMove(incomeBins, ratio > 1 ? ratio ** parameters.shortageExponent : ratio, 0, minState - 1)
}

/** Adds the moves for one sample's income. The first is the income without error. */
function addIncomeMoves(table: MoveTable, incomeBins: number, rate: number, parameters: BankParameters): void {
  const variance = (rate * (parameters.linearVariance + parameters.quadraticVariance * rate)) / BIN_AMOUNT ** 2
  const stride = Math.max(1, Math.ceil(Math.sqrt(1.5 * variance)))
  const sideWeight = variance / (2 * stride * stride)
  const jumpBins = Math.round(JUMP_AMOUNT / BIN_AMOUNT)
  table.addMove(incomeBins, 1 - 2 * sideWeight)
  if (!rate) return
  table.addMove(incomeBins - stride, sideWeight)
  table.addMove(incomeBins + stride, sideWeight)
  table.addMove(incomeBins - jumpBins, Math.min(MAX_JUMP_PROBABILITY, parameters.expenseRate * rate), jumpBins)
  table.addMove(incomeBins + jumpBins, Math.min(MAX_JUMP_PROBABILITY, parameters.refundRate * rate))
}

/** Infers the bank at each sample from `initialAmount`, the income `rates` and `events`, which are sorted by frame. */
export function smoothBank(
  initialAmount: number,
  rates: Float32Array,
  events: readonly BankEvent[],
  parameters: BankParameters,
): SmoothedBank {
  const table = new MoveTable(rates.length + events.length, MAX_MOVES_PER_STEP)
  const sampleSteps = new Int32Array(rates.length)
  const eventSteps: number[] = []
  for (let sample = 0, gathered = 0, addedBins = 0; sample < rates.length; gathered += rates[sample++]) {
    // The bank at the sample is the state before this step, plus the income that the step adds.
    const sampleBins = Math.round(gathered / BIN_AMOUNT)
    addIncomeMoves(table, sampleBins - addedBins, rates[sample], parameters)
    sampleSteps[sample] = table.endStep()
    addedBins = sampleBins
    while (eventSteps.length < events.length && events[eventSteps.length].frame < (sample + 1) * ECONOMY_STEP_FRAMES) {
      const event = events[eventSteps.length]
      const eventBins = Math.round(
        (gathered + (event.frame / ECONOMY_STEP_FRAMES - sample) * rates[sample]) / BIN_AMOUNT,
      )
      addEventMoves(table, event, eventBins - addedBins, parameters)
      eventSteps.push(table.endStep())
      addedBins = eventBins
    }
  }

  const { states, moveProbabilities } = runForwardBackward(Math.round(initialAmount / BIN_AMOUNT), table)
  const { moves, firstMoves } = table
  const [median, spread, drift] = [0, 1, 2].map(() => new Float32Array(rates.length))
  sampleSteps.forEach((step, sample) => {
    const incomeBins = moves[3 * firstMoves[step]]
    median[sample] = (states.findQuantile(step, 0.5) + incomeBins) * BIN_AMOUNT
    spread[sample] = (states.findQuantile(step, 0.9) - states.findQuantile(step, 0.1)) * BIN_AMOUNT
    for (let move = firstMoves[step] + 1; move < firstMoves[step + 1]; move++)
      drift[sample] += moveProbabilities[move] * (moves[3 * move] - incomeBins) * BIN_AMOUNT
  })
  const paidProbabilities = new Float32Array(events.map(({ paidProbability }) => paidProbability))
  eventSteps.forEach((step, index) => {
    paidProbabilities[index] = moveProbabilities[firstMoves[step]] + moveProbabilities[firstMoves[step] + 1]
  })
  return { median, spread, drift, paidProbabilities }
}
