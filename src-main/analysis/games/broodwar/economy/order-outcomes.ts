// Predicts each order's outcome without the bank: from the estimator's posterior, nearby commands and the free supply.
import { ECONOMY_STEP_FRAMES } from '../../../economy/economy.ts'
import { compareByFrame, findIndexAfter } from '../../../tracking/timeline.ts'
import { getFrameGap } from '../estimate/models/frame-gaps.ts'
import { computePrefixSums } from './columns.ts'
import type { EconomyModel } from './economy-model.ts'
import type { EconomyInput } from './economy-input.ts'
import type { BankEvent } from './smooth-bank.ts'
import { ORDER_KINDS, type SpendingOrder } from './spending-orders.ts'

export interface OrderOutcome {
  readonly paid: number
  readonly mineralShortage: number
  readonly gasShortage: number
}

/** The columns that the order models read. */
export type OrderContext = Readonly<
  Record<'freeSupply' | 'supplyCap' | 'untilCapRises' | 'mineralRate' | 'gasRate', Float32Array>
>

/** The game's interface sends a build command only if the player can pay for it. This is the rate of exceptions. */
const BUILD_SHORTAGE_PROBABILITY = 0.002
/** A cancel command finds nothing to cancel if it is repeated, or if the order was rejected. */
const REFUND_PROBABILITY = 0.85
/** Of the orders in one sample that are less likely than this, only the first is an event. Bots send thousands. */
const MAX_REJECTED_PROBABILITY = 0.02
/** Commands for one item at one building form a burst while they are at most this far apart. */
export const BURST_GAP_FRAMES = 48

/** Returns, for each of `input.orders`, the probabilities that it was paid and that it lacked each resource. */
export function predictOrderOutcomes(
  input: EconomyInput,
  context: OrderContext,
  { predict }: EconomyModel,
): OrderOutcome[] {
  const { orders } = input
  const sumOrders = (
    getWeight: (order: SpendingOrder) => number,
  ): ((frame: number, start: number, end: number) => number) => {
    const sums = computePrefixSums(orders.map(getWeight))
    return (frame, start, end) =>
      sums[findIndexAfter(orders, frame + end)] - sums[findIndexAfter(orders, frame + start)]
  }
  const sumMinerals = sumOrders(({ minerals, posterior }) => minerals * posterior)
  const sumGas = sumOrders(({ gas, posterior }) => gas * posterior)
  const sumSupply = sumOrders(({ supply, posterior }) => supply * posterior)
  const sumRejections = sumOrders(({ kind, posterior }) => (kind === 'train' ? 1 - posterior : 0))
  const [previousOrders, nextOrders] = [
    new Map<SpendingOrder, SpendingOrder>(),
    new Map<SpendingOrder, SpendingOrder>(),
  ]
  for (const group of Map.groupBy(orders, ({ producerTag }) => producerTag).values())
    group.slice(1).forEach((order, index) => {
      previousOrders.set(order, group[index])
      nextOrders.set(group[index], order)
    })
  const cancels = Map.groupBy(input.cancellations, ({ producerTag }) => producerTag)

  return orders.map((order, index) => {
    const { kind, frame, minerals, gas, posterior } = order
    if (kind === 'build') return { paid: posterior, mineralShortage: 0, gasShortage: 0 }
    const sample = Math.min(context.freeSupply.length - 1, Math.floor(frame / ECONOMY_STEP_FRAMES))
    const [previous, next] = [previousOrders.get(order), nextOrders.get(order)]
    const [mineralRate, gasRate] = [context.mineralRate[sample] + 1, context.gasRate[sample] + 1]
    const producerCancels = cancels.get(order.producerTag) ?? []
    const features = {
      kind: ORDER_KINDS.indexOf(kind),
      durationFrames: order.durationFrames,
      frame,
      minerals,
      gas,
      prior: order.prior,
      posterior,
      isObserved: +order.isProductObserved,
      queueDepth: (order.startFrame - frame) / order.durationFrames,
      previousGap: getFrameGap(previous, frame),
      previousPosterior: previous?.posterior ?? -1,
      busyFrames: previous ? previous.startFrame + previous.durationFrames * previous.posterior - frame : -9999,
      nextGap: getFrameGap(next, frame),
      nextGapFraction: getFrameGap(next, frame) / order.durationFrames,
      nextPosterior: next?.posterior ?? -1,
      nextMineralChange: (next?.minerals ?? minerals) - minerals,
      nextGasChange: (next?.gas ?? gas) - gas,
      cancelGap: getFrameGap(producerCancels[findIndexAfter(producerCancels, frame)], frame),
      spareSupply: order.supply ? context.freeSupply[sample] - order.supply : 99,
      supplyCap: context.supplyCap[sample],
      untilCapRises: context.untilCapRises[sample],
      supplyAfter: sumSupply(frame, 0, 120),
      mineralRate,
      gasRate,
      mineralsJustBefore: sumMinerals(frame, -48, -1) / mineralRate,
      mineralsBefore: sumMinerals(frame, -240, -1) / mineralRate,
      mineralsAtOnce: sumMinerals(frame, -1, 0) - minerals * posterior,
      mineralsJustAfter: sumMinerals(frame, 0, 24) - mineralRate,
      mineralsSoonAfter: sumMinerals(frame, 0, 96) - 4 * mineralRate,
      mineralsAfter: sumMinerals(frame, 0, 360) - 15 * mineralRate,
      gasBefore: sumGas(frame, -240, -1) / gasRate,
      gasSoonAfter: sumGas(frame, 0, 96) - 4 * gasRate,
      gasAfter: sumGas(frame, 0, 480) - 20 * gasRate,
      rejectionsBefore: sumRejections(frame, -72, -1),
      rejectionsAfter: sumRejections(frame, 0, 72),
    }
    return {
      paid: predict('paid', features, index),
      mineralShortage: predict('mineralShortage', features, index),
      gasShortage: gas ? predict('gasShortage', features, index) : 0,
    }
  })
}

/** `order` is the index of the order that the event pays for, or -1. */
export type OrderEvent = BankEvent & { readonly order: number }

/** Returns the events of `resource`'s bank, sorted by frame. `paidProbabilities` has one entry per order. */
export function listBankEvents(
  { orders, cancellations }: EconomyInput,
  resource: 'minerals' | 'gas',
  outcomes: readonly OrderOutcome[],
  paidProbabilities: ArrayLike<number>,
): OrderEvent[] {
  const events: OrderEvent[] = []
  let lastRejectedSample = -1
  orders.forEach(({ kind, frame, commandFrame, [resource]: amount }, order) => {
    const sample = Math.floor(frame / ECONOMY_STEP_FRAMES)
    const isRejected = paidProbabilities[order] < MAX_REJECTED_PROBABILITY
    if (!amount || (isRejected && sample === lastRejectedSample)) return
    if (isRejected) lastRejectedSample = sample
    const shortageProbability = outcomes[order][resource === 'gas' ? 'gasShortage' : 'mineralShortage']
    if (kind === 'build')
      events.push({
        frame: commandFrame,
        amount,
        paidProbability: 0,
        shortageProbability: BUILD_SHORTAGE_PROBABILITY,
        order: -1,
      })
    events.push({ frame, amount, paidProbability: paidProbabilities[order], shortageProbability, order })
  })
  for (const { frame, [resource]: amount } of cancellations)
    if (amount)
      events.push({ frame, amount: -amount, paidProbability: REFUND_PROBABILITY, shortageProbability: 0, order: -1 })
  return events.sort(compareByFrame)
}
