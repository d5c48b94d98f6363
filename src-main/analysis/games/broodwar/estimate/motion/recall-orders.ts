import { hasTrait } from '../../../../model/unit-types.ts'
import type { MovementResult } from '../../../../tracking/movement/simulate-movement.ts'
import { compareByFrame } from '../../../../tracking/timeline.ts'
import { getOrderId } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { ORDER } from '../ids.ts'
import { addOrder, getFormAtFrame, getCompletionFrame, type UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'

/** A recall affects units within 64 pixels. This is larger to allow for the error in estimated positions. */
const RECALL_RADIUS_PIXELS = 128
const RECALL_FRAMES = 36

/** For each recall, gives the units estimated to be in its area a warp order to the arbiter. */
export function addRecallOrders(
  { resolvedCommands }: EstimationInput,
  lifecycles: readonly UnitLifecycle[],
  movements: readonly MovementResult[],
): void {
  for (const resolved of resolvedCommands) {
    const { command, slot, selection } = resolved
    if (getOrderId(resolved) !== ORDER.recall || !('position' in command)) continue
    const target = lifecycles.findIndex(({ taggedUnit }) => taggedUnit === selection.members[0])
    if (target < 0) continue
    const frame = resolved.frame + RECALL_FRAMES
    const { x, y } = movements[target].trajectory.seekFrame(frame)
    lifecycles.forEach((lifecycle, index) => {
      if (
        lifecycle.slot !== slot ||
        index === target ||
        getCompletionFrame(lifecycle) > frame ||
        lifecycle.deathFrame < frame
      )
        return
      const position = movements[index].trajectory.seekFrame(frame)
      const isInRecallArea =
        Math.hypot(position.x - command.position[0], position.y - command.position[1]) < RECALL_RADIUS_PIXELS
      if (!isInRecallArea || hasTrait(getFormAtFrame(lifecycle, frame).type, 'building')) return
      addOrder(lifecycle, { frame, kind: 'warp', x, y, target })
      lifecycle.orders.sort(compareByFrame)
    })
  }
}
