// Decides which orders were accepted, and schedules each building's queue.
import { ECONOMY_STEP_FRAMES, type ProductionItem } from '../../../economy/economy.ts'
import type { Frame } from '../../../grid/coordinates.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { compareByFrame } from '../../../tracking/timeline.ts'
import { UNIT_TYPES } from '../estimate/ids.ts'
import type { Cancellation } from './cancellations.ts'
import { BURST_GAP_FRAMES } from './order-outcomes.ts'
import { getProductionKind, type SpendingOrder } from './spending-orders.ts'
import { getProductionRole } from './production-roles.ts'

/** The time from the end of one trained unit until the start of the next in the queue. */
const QUEUE_OVERHEAD_FRAMES = 3
const MAX_QUEUE_LENGTH = 5
/** A product is removed from the estimate only if the probability that it was paid for is below this. */
const MAX_UNPAID_PROBABILITY = 0.2
/** The same for a town hall or producer, since a player selects nearly every one that exists. */
const MAX_UNPAID_PRODUCER_PROBABILITY = 0.75

export interface ScheduledOrder extends Omit<ProductionItem, 'building'> {
  readonly order: SpendingOrder
  readonly isCancelled: boolean
  /** The tag of the building that it occupies, or 0. */
  readonly buildingTag: number
}

/** Returns the indexes of `orders` in groups: the train commands of one burst, or a single other order. */
export function listBursts(orders: readonly SpendingOrder[]): number[][] {
  const bursts: number[][] = []
  const lastBursts = new Map<number, number[]>()
  orders.forEach(({ kind, producerTag, id, frame }, index) => {
    const key = producerTag * UNIT_TYPES.length + id
    const burst = kind === 'train' ? lastBursts.get(key) : undefined
    if (burst && frame - orders[burst[burst.length - 1]].frame <= BURST_GAP_FRAMES) return void burst.push(index)
    bursts.push([index])
    if (kind === 'train') lastBursts.set(key, bursts[bursts.length - 1])
  })
  return bursts
}

export interface OrderDecisions {
  /** Sorted by frame. */
  readonly accepted: readonly SpendingOrder[]
  /** The indexes in `Inference.lifecycles` of the products that no command names and that were never paid for. */
  readonly unpaidLifecycles: ReadonlySet<number>
}

/**
 * Decides which `orders` were accepted. Which command of a burst succeeded is often unclear although the number is not,
 * so each burst keeps its expected number of commands, the most probable first. `probabilities` is per order.
 */
export function decideOrders(orders: readonly SpendingOrder[], probabilities: Float32Array): OrderDecisions {
  const accepted = new Set<SpendingOrder>()
  const unpaidLifecycles = new Set<number>()
  for (const indexes of listBursts(orders)) {
    const burst = indexes.sort((a, b) => probabilities[b] - probabilities[a]).map((index) => orders[index])
    const expectedCount = indexes.reduce((sum, index) => sum + probabilities[index], 0)
    const [{ kind, id, posterior }] = burst
    if (kind !== 'train' && kind !== 'build') {
      if (kind !== 'trainFighter' && posterior > 0.5) accepted.add(burst[0])
      continue
    }
    const observedCount = burst.filter(({ isProductObserved }) => isProductObserved).length
    const unobserved = burst.filter(({ lifecycle, isProductObserved }) => lifecycle >= 0 && !isProductObserved)
    const maxUnpaidProbability = getProductionRole(UNIT_TYPES[id])
      ? MAX_UNPAID_PRODUCER_PROBABILITY
      : MAX_UNPAID_PROBABILITY
    const paidCount = Math.max(0, Math.ceil(expectedCount - maxUnpaidProbability) - observedCount)
    const acceptedCount = Math.max(observedCount, Math.min(Math.round(expectedCount), observedCount + paidCount))
    for (const order of burst.slice(0, acceptedCount)) accepted.add(order)
    for (const { lifecycle } of unobserved.slice(paidCount)) unpaidLifecycles.add(lifecycle)
  }
  return { accepted: orders.filter((order) => accepted.has(order)), unpaidLifecycles }
}

function createItem(order: SpendingOrder, frame: Frame): ScheduledOrder {
  const { kind, id, level, producerTag, durationFrames } = order
  const hasBuilding = kind === 'build' ? hasTrait(UNIT_TYPES[id], 'addon') : kind !== 'unitMorph'
  const endFrame = frame + durationFrames
  return {
    kind: getProductionKind(order),
    id,
    level,
    queuedFrame: order.frame,
    frame,
    endFrame,
    order,
    isCancelled: false,
    buildingTag: hasBuilding ? producerTag : 0,
  }
}

/** Whether a unit that needs `supply` cannot start at `sample`. Must be false after the last sample. */
export type StallPredicate = (sample: number, supply: number) => boolean

/** Runs one building's queue. A unit that is cancelled before it starts is not returned. */
function runQueue(events: readonly (SpendingOrder | Cancellation)[], isStalled: StallPredicate): ScheduledOrder[] {
  const items: ScheduledOrder[] = []
  const waiting: SpendingOrder[] = []
  let busyUntilFrame = 0
  const startWaitingOrders = (frame: Frame): void => {
    while (waiting.length && busyUntilFrame <= frame) {
      const [order] = waiting
      const sample = Math.floor(busyUntilFrame / ECONOMY_STEP_FRAMES)
      // The game checks the supply at once only for an empty queue. Any other unit waits for it at the queue's head.
      if (order.frame < busyUntilFrame && isStalled(sample, order.supply)) {
        busyUntilFrame = (sample + 1) * ECONOMY_STEP_FRAMES
        continue
      }
      waiting.shift()
      items.push(createItem(order, order.frame < busyUntilFrame ? busyUntilFrame + QUEUE_OVERHEAD_FRAMES : order.frame))
      busyUntilFrame = items[items.length - 1].endFrame
    }
  }
  for (const event of events) {
    startWaitingOrders(event.frame)
    const lastItem = items.at(-1)
    const isTraining = lastItem !== undefined && event.frame < lastItem.endFrame
    if ('kind' in event) {
      if (waiting.length + +isTraining < MAX_QUEUE_LENGTH) waiting.push(event)
    } else if (isTraining && !(event.queueIndex > 0 && waiting.length)) {
      busyUntilFrame = Math.max(event.frame, lastItem.frame)
      items[items.length - 1] = { ...lastItem, endFrame: busyUntilFrame, isCancelled: true }
    } else waiting.splice(Math.min(event.queueIndex - +isTraining, waiting.length - 1), 1)
  }
  startWaitingOrders(Infinity)
  return items
}

/** Returns the production of the `accepted` orders, sorted by frame. */
export function scheduleProduction(
  accepted: readonly SpendingOrder[],
  cancellations: readonly Cancellation[],
  isStalled: StallPredicate = () => false,
): ScheduledOrder[] {
  const queueEvents = [
    ...accepted.filter(({ kind }) => kind === 'train'),
    ...cancellations.filter(({ queueIndex }) => queueIndex >= 0),
  ]
  return [
    ...[...Map.groupBy(queueEvents.sort(compareByFrame), ({ producerTag }) => producerTag).values()].flatMap((events) =>
      runQueue(events, isStalled),
    ),
    ...accepted.filter(({ kind }) => kind !== 'train').map((order) => createItem(order, order.frame)),
  ].sort(compareByFrame)
}
