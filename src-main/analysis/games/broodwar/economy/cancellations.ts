import type { Frame } from '../../../grid/coordinates.ts'
import { compareByFrame } from '../../../tracking/timeline.ts'
import type { Inference } from '../estimate/infer-units.ts'
import type { SpendingOrder } from './spending-orders.ts'

/** A command that cancels an order, with the resources that it returns if that order was paid. */
export interface Cancellation {
  readonly frame: Frame
  readonly producerTag: number
  /** The index in the building's queue; a larger one than the queue has means the last. -1 unless a unit is trained. */
  readonly queueIndex: number
  readonly minerals: number
  readonly gas: number
}

/** The fraction of its cost that a cancelled building returns. */
const BUILDING_REFUND_FRACTION = 0.75
const ORDER_KINDS_BY_COMMAND: Readonly<Record<string, readonly SpendingOrder['kind'][] | undefined>> = {
  cancelTrain: ['train'],
  cancelMorph: ['unitMorph', 'buildingMorph', 'build'],
  cancelBuild: ['build'],
  cancelAddon: ['build'],
  cancelTech: ['tech'],
  cancelUpgrade: ['upgrade'],
}
/** Allows for the error in the estimated start of a building or of a queued unit. */
const TIMING_TOLERANCE_FRAMES = 120

/** Pairs each cancel command of the player in `slot` with the last of `orders` that it can have cancelled. */
export function listCancellations(
  { game, lifecycles }: Inference,
  slot: number,
  orders: readonly SpendingOrder[],
): Cancellation[] {
  const ordersByTag = Map.groupBy(
    orders.flatMap((order) => {
      const productTag = order.kind === 'build' ? lifecycles[order.lifecycle]?.taggedUnit?.tag : undefined
      return [order.producerTag, ...(productTag ? [productTag] : [])].map((tag) => ({ tag, order }))
    }),
    ({ tag }) => tag,
  )
  const cancelledOrders = new Set<SpendingOrder>()
  const cancellations: Cancellation[] = []
  for (const { slot: commandSlot, frame, command, selection } of game.nonClickCommands) {
    const kinds = commandSlot === slot && ORDER_KINDS_BY_COMMAND[command.kind]
    if (!kinds) continue
    for (const { tag } of selection.members) {
      const order = ordersByTag
        .get(tag)
        ?.findLast(({ order }) => order.commandFrame <= frame && kinds.includes(order.kind))?.order
      if (!order || frame > order.startFrame + order.durationFrames + TIMING_TOLERANCE_FRAMES) continue
      // Only a queue has more than one item to cancel.
      if (order.kind !== 'train' && cancelledOrders.has(order)) continue
      cancelledOrders.add(order)
      const fraction = order.kind === 'build' || order.kind === 'buildingMorph' ? BUILDING_REFUND_FRACTION : 1
      cancellations.push({
        frame: Math.max(frame, order.frame + 1),
        producerTag: tag,
        queueIndex: command.kind === 'cancelTrain' ? command.queueIndex : -1,
        minerals: order.minerals * fraction,
        gas: order.gas * fraction,
      })
    }
  }
  return cancellations.sort(compareByFrame)
}
