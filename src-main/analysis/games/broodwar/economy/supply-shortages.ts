// Judges whether each order lacked supply, from the player's behavior alone. It reads no estimate of the free supply, so
// that `smoothSupplyError` can treat it as an independent observation of one.
import { ECONOMY_STEP_FRAMES, MAX_SUPPLY } from '../../../economy/economy.ts'
import { compareByFrame, findIndexAfter, type TimedEvent } from '../../../tracking/timeline.ts'
import { UNIT, UNIT_TYPES } from '../estimate/ids.ts'
import { getFrameGap } from '../estimate/models/frame-gaps.ts'
import type { EconomyModel } from './economy-model.ts'
import type { BankStage } from './estimate-banks.ts'
import type { OrderStage } from './revise-orders.ts'

/** Evidence about whether the estimated free supply at `sample`, plus its error, was less than `supply`. */
export interface SupplyObservation {
  readonly sample: number
  /** The order's supply, plus that of the estimate's units that started between the sample and the order. */
  readonly supply: number
  readonly shortageProbability: number
  /** The number of nearby orders, itself included. They are not independent evidence. */
  readonly repeatCount: number
}

/** No order is judged where the estimate has more supply free. */
const MAX_JUDGED_FREE_SUPPLY = 16
const REPEAT_WINDOW_FRAMES = 48

/** Returns an observation for each order that needed supply when little was free, sorted by sample. */
export function observeSupply(
  { input: { orders, units }, supply: { supplyCap, freeSupply, untilCapRises, sinceCapRose }, production }: OrderStage,
  { banks }: BankStage,
  { predict }: EconomyModel,
): SupplyObservation[] {
  const queues = Map.groupBy(production, ({ buildingTag }) => buildingTag)
  const supplyOrders = orders.filter(({ supply }) => supply > 0)
  const ordersByProducer = Map.groupBy(supplyOrders, ({ producerTag }) => producerTag)
  const observedOrders = supplyOrders.filter(({ isProductObserved }) => isProductObserved)
  const providerCommands = orders
    .filter(({ kind, id }) => (kind === 'build' || kind === 'unitMorph') && UNIT_TYPES[id].supplyProvided)
    .map(({ commandFrame }) => ({ frame: commandFrame }))
    .sort(compareByFrame)
  const startFrames = new Map<number, number>()
  for (const { lifecycle, forms, deathFrame } of units)
    if (deathFrame > forms[0].frame) startFrames.set(lifecycle, forms[0].frame)
  const observations: SupplyObservation[] = []
  let [lastSample, usedInSample] = [-1, 0]
  orders.forEach((order, index) => {
    const { kind, frame, supply, minerals, gas, producerTag } = order
    const sample = Math.floor(frame / ECONOMY_STEP_FRAMES)
    if (supply <= 0 || sample + 1 >= freeSupply.length) return
    if (sample !== lastSample) [lastSample, usedInSample] = [sample, 0]
    // The estimate's supply at `sample` already includes a unit that starts at that very frame.
    const startFrame = startFrames.get(order.lifecycle) ?? Infinity
    const isCounted = kind === 'train' || UNIT_TYPES[order.id].builtBy === UNIT.larva ? startFrame <= frame : false
    const neededSupply = usedInSample + (isCounted && startFrame <= sample * ECONOMY_STEP_FRAMES ? 0 : supply)
    if (isCounted) usedInSample = neededSupply
    if (supplyCap[sample] >= MAX_SUPPLY || freeSupply[sample] > MAX_JUDGED_FREE_SUPPLY) return
    const countEvents = (events: readonly TimedEvent[], start: number, end: number): number =>
      findIndexAfter(events, frame + end) - findIndexAfter(events, frame + start)
    const siblings = ordersByProducer.get(producerTag) ?? []
    const nextSibling = siblings.at(findIndexAfter(siblings, frame + REPEAT_WINDOW_FRAMES))
    const lastItem =
      kind === 'train' ? queues.get(producerTag)?.findLast(({ queuedFrame }) => queuedFrame < frame) : undefined
    const nextObserved = observedOrders.at(findIndexAfter(observedOrders, frame))
    const riseFrames = untilCapRises[sample] * ECONOMY_STEP_FRAMES
    const providerIndex = findIndexAfter(providerCommands, frame)
    const repeatCount = countEvents(supplyOrders, -REPEAT_WINDOW_FRAMES, REPEAT_WINDOW_FRAMES)
    const features = {
      isMorph: +(kind !== 'train'),
      supply,
      minerals,
      supplyCap: supplyCap[sample],
      prior: order.prior,
      posterior: order.posterior,
      isObserved: +order.isProductObserved,
      busyFrames: lastItem ? lastItem.endFrame - frame : -9999,
      lastWaitFrames: lastItem ? lastItem.frame - lastItem.queuedFrame : -1,
      lastPosterior: lastItem?.order.posterior ?? -1,
      spareMinerals: banks.minerals.median[sample + 1] - minerals,
      spareGas: gas ? banks.gas.median[sample + 1] - gas : 9999,
      untilCapRises: untilCapRises[sample],
      sinceCapRose: sinceCapRose[sample],
      nextGapFraction: getFrameGap(nextSibling, frame) / order.durationFrames,
      nextAfterRise: getFrameGap(nextSibling, frame) - riseFrames,
      nextObservedGap: getFrameGap(nextObserved, frame),
      nextObservedAfterRise: getFrameGap(nextObserved, frame) - riseFrames,
      repeatsBefore: countEvents(siblings, -REPEAT_WINDOW_FRAMES, -1),
      repeatsAfter: countEvents(siblings, 0, REPEAT_WINDOW_FRAMES),
      repeatCount,
      observedJustAfter: countEvents(observedOrders, 0, REPEAT_WINDOW_FRAMES),
      observedBeforeRise: countEvents(observedOrders, 0, riseFrames),
      nextProviderGap: getFrameGap(providerCommands[providerIndex], frame),
      lastProviderGap: getFrameGap(providerCommands[providerIndex - 1], frame),
      providersAfter: countEvents(providerCommands, 0, 360),
    }
    const shortageProbability = predict('supplyShortage', features, index)
    observations.push({ sample, supply: neededSupply, shortageProbability, repeatCount })
  })
  return observations
}
