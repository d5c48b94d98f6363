// The feature columns of the classifier of supply blocks.
import { ECONOMY_STEP_FRAMES } from '../../../economy/economy.ts'
import { RangeSums } from '../../../economy/range-sums.ts'
import { HIDDEN, NEVER } from '../../../tracking/unit-tracks.ts'
import { UNIT_TYPES } from '../estimate/ids.ts'
import {
  addColumns,
  computeMovingMean,
  computeMovingMinimum,
  measureGaps,
  NO_EVENT_VALUE,
  readAtGaps,
  subtractColumns,
  sumEvents,
  type Columns,
} from './columns.ts'
import type { BankStage } from './estimate-banks.ts'
import type { OrderStage } from './revise-orders.ts'
import type { SupplyErrorPosterior } from './smooth-supply-error.ts'
import { computeStalledSupply } from './stalled-supply.ts'

/** Describes the runs in which `freeSupply`, one of several estimates of it, is below 1. */
function describeRuns(prefix: string, freeSupply: Float32Array): Columns {
  const [sinceFree, untilFree] = measureGaps(freeSupply, 0.75)
  return {
    [`${prefix}Free`]: freeSupply,
    [`${prefix}RunLength`]: untilFree.map((gap, sample) => gap && gap + sinceFree[sample]),
    [`${prefix}BlockedFraction`]: computeMovingMean(
      freeSupply.map((free) => +(free < 1)),
      -5,
      5,
    ),
  }
}

/** A blocked player's orders pause. A blocked player also resumes as soon as the next provider finishes. */
export function describeAcceptedOrders({ input: { orders }, supply, probabilities }: OrderStage): Columns {
  const { freeSupply, untilCapRises, sinceCapRose } = supply
  const accepted = sumEvents(freeSupply.length, orders, ({ supply }, index) => supply * probabilities[index])
  const freeAfterOrder = freeSupply.map((free, sample) =>
    accepted[sample] > 0.5 ? free - accepted[sample] : NO_EVENT_VALUE,
  )
  const [sinceAccepted, untilAccepted] = measureGaps(accepted, 0.5)
  const acceptedBefore = computeMovingMean(accepted, -15, -1)
  const acceptedAfter = computeMovingMean(accepted, 0, 15)
  return {
    sinceAccepted,
    untilAccepted,
    acceptedGap: addColumns(sinceAccepted, untilAccepted),
    acceptedBefore,
    acceptedAfter,
    minFreeBefore: computeMovingMinimum(freeAfterOrder, -40, 0),
    minFreeLater: computeMovingMinimum(freeAfterOrder, 0, 120),
    freeAtLastAccepted: readAtGaps(freeSupply, sinceAccepted, -1),
    freeAtNextAccepted: readAtGaps(freeSupply, untilAccepted, 1),
    acceptedAfterRiseGap: subtractColumns(untilAccepted, untilCapRises),
    acceptedAfterLastRiseGap: subtractColumns(sinceCapRose, sinceAccepted),
    acceptedBeforeRise: readAtGaps(acceptedBefore, untilCapRises, 1),
    acceptedAfterRise: readAtGaps(acceptedAfter, untilCapRises, 1),
  }
}

/** Only a unit that started at once proves that its supply was free, and only if a command names it. */
function describeImmediateStarts({ production, supply }: OrderStage, freeSupply: Float32Array): Columns {
  const started = new Float32Array(freeSupply.length + 1)
  for (const { order, frame, queuedFrame } of production)
    if (order.supply > 0 && order.isProductObserved && frame === queuedFrame)
      started[Math.ceil(frame / ECONOMY_STEP_FRAMES)] = 1
  const [sinceStart, untilStart] = measureGaps(started.subarray(0, -1), 0.5)
  const freeAtStart = freeSupply.map((free, sample) => (started[sample] ? free : NO_EVENT_VALUE))
  const minFreeAtEarlierStart = computeMovingMinimum(freeAtStart, -50, 0)
  return {
    startGap: addColumns(sinceStart, untilStart),
    startAfterRiseGap: subtractColumns(untilStart, supply.untilCapRises),
    freeAtLastStart: readAtGaps(freeSupply, sinceStart, -1),
    freeAtNextStart: readAtGaps(freeSupply, untilStart, 1),
    minFreeAtEarlierStart,
    freeOverEarlierStart: subtractColumns(freeSupply, minFreeAtEarlierStart),
    freeOverLaterStart: subtractColumns(freeSupply, computeMovingMinimum(freeAtStart, 0, 60)),
  }
}

/** An order that was rejected although the bank covered its cost suggests that no supply was free. */
function describeRejections({ input, supply, probabilities }: OrderStage, { outcomes }: BankStage): Columns {
  const { freeSupply, untilCapRises } = supply
  const rejections = sumEvents(freeSupply.length, input.orders, ({ kind, supply }, index) =>
    supply && kind === 'train'
      ? Math.max(0, 1 - probabilities[index] - outcomes[index].mineralShortage - outcomes[index].gasShortage)
      : 0,
  )
  const [sinceRejected, untilRejected] = measureGaps(rejections, 0.5)
  return {
    sinceRejected,
    untilRejected,
    freeAtLastRejection: readAtGaps(freeSupply, sinceRejected, -1),
    freeAtNextRejection: readAtGaps(freeSupply, untilRejected, 1),
    rejectedAround: computeMovingMean(rejections, -25, 25),
    rejectedBeforeRiseGap: subtractColumns(untilCapRises, untilRejected),
  }
}

/** Describes the free supply if the trained units are those of `production` instead of the unit estimate's. */
function describeSchedule({ input, supply, production }: OrderStage, sampleFrames: Int32Array): Columns {
  const sums = new RangeSums(sampleFrames)
  const trained = production.filter(({ order }) => order.kind === 'train')
  for (const { order, frame, endFrame, isCancelled } of trained)
    sums.addRange(frame, isCancelled ? endFrame : NEVER, order.supply)
  for (const { forms, deathFrame } of input.units) {
    const [{ type, flags, frame }] = forms
    if (flags & HIDDEN && deathFrame > frame) sums.addRange(frame, NEVER, -UNIT_TYPES[type].supply)
  }
  const scheduleDifference = sums.toValues()
  const freeSupply = subtractColumns(supply.freeSupply, scheduleDifference)
  const queuedStarts = trained
    .filter(({ frame, queuedFrame }) => frame > queuedFrame)
    .map(({ frame, order }) => ({ frame, supply: order.supply }))
  return {
    scheduleDifference,
    scheduleChange: subtractColumns(scheduleDifference, computeMovingMean(scheduleDifference, -40, 40)),
    ...describeRuns('scheduled', addColumns(freeSupply, computeStalledSupply(freeSupply, queuedStarts))),
  }
}

function describePosterior({ computeProbabilityBelow, computeMeanError }: SupplyErrorPosterior): Columns {
  const blocked = computeProbabilityBelow(1)
  return {
    blocked,
    blockedBefore: computeMovingMean(blocked, -6, 0),
    blockedAfter: computeMovingMean(blocked, 0, 6),
    blockedNearby: computeMovingMean(blocked, -5, 5),
    blockedAround: computeMovingMean(blocked, -12, 12),
    nearlyBlocked: computeProbabilityBelow(2),
    overCap: computeProbabilityBelow(0),
    farOverCap: computeProbabilityBelow(-2),
    meanError: computeMeanError(),
  }
}

/** `stalledSupply` is the part of `orders.supply.likelySupply` that waits in queues. */
export function computeBlockColumns(
  orders: OrderStage,
  stage: BankStage,
  stalledSupply: Float32Array,
  posterior: SupplyErrorPosterior,
): Columns {
  const { likelySupply, expectedSupply, supplyCap, expectedCap, freeSupply, untilCapRises, sinceCapRose } =
    orders.supply
  const { framesLeft, race, workerDoubt } = stage.columns
  const unstalledFree = addColumns(freeSupply, stalledSupply)
  const revisedSupply = sumEvents(
    freeSupply.length,
    orders.input.orders,
    ({ supply, posterior }, index) => supply * (orders.probabilities[index] - posterior),
  )
  const readAtRise = (values: Float32Array, offset: number): Float32Array =>
    untilCapRises.map((gap, sample) => values[Math.max(0, Math.min(values.length - 1, sample + gap + offset))])
  return {
    framesLeft,
    race,
    workerDoubt,
    supplyCap,
    freeSupply,
    untilCapRises,
    sinceCapRose,
    freeBefore: computeMovingMean(freeSupply, -6, 0),
    freeAfter: computeMovingMean(freeSupply, 0, 6),
    freeBeforeRise: readAtRise(freeSupply, -1),
    capIncrease: subtractColumns(readAtRise(supplyCap, 20), supplyCap),
    supplyDoubt: subtractColumns(likelySupply, expectedSupply),
    expectedFree: subtractColumns(supplyCap, expectedSupply),
    capDoubt: subtractColumns(supplyCap, expectedCap),
    supplyBefore: subtractColumns(computeMovingMean(expectedSupply, -20, 0), likelySupply),
    supplyAfter: subtractColumns(computeMovingMean(expectedSupply, 0, 20), likelySupply),
    revisedEarlier: computeMovingMean(revisedSupply, -120, -1),
    atCapFraction: computeMovingMean(
      unstalledFree.map((free) => +(free >= 0 && free < 1)),
      -5,
      5,
    ),
    ...describeRuns('unstalled', unstalledFree),
    ...describeSchedule(orders, stage.sampleFrames),
    ...describeAcceptedOrders(orders),
    ...describeImmediateStarts(orders, unstalledFree),
    ...describeRejections(orders, stage),
    ...describePosterior(posterior),
  }
}
