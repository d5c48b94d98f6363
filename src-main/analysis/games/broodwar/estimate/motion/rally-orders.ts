import { hasTrait } from '../../../../model/unit-types.ts'
import { clampToMap } from '../../../../tracking/movement/map-bounds.ts'
import { findLatestEvent } from '../../../../tracking/timeline.ts'
import { FLYING } from '../../../../tracking/unit-tracks.ts'
import { isRallyCommand } from '../commands/command-predicates.ts'
import type { ResolvedCommand } from '../commands/command-log.ts'
import { addOrder, getFormAtFrame, getCompletionFrame, type UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'
import type { MotionContext } from './orders.ts'

/** Units stop up to this distance short of a rally point. */
const RALLY_SPREAD_PIXELS = 48

function isRallyPointChange(producer: UnitLifecycle | undefined, resolved: ResolvedCommand): boolean {
  if (resolved.command.kind !== 'rightClick') return isRallyCommand(resolved)
  const form = producer && getFormAtFrame(producer, resolved.frame)
  return !form || (hasTrait(form.type, 'building') && !(form.flags & FLYING))
}

/** Gives each new unit a move order to the rally point that its producer had when the unit was completed. */
export function addRallyOrders(context: MotionContext): void {
  const { lifecycles, getLifecycleIndex } = context
  for (const [producer, producedUnits] of Map.groupBy(lifecycles, (lifecycle) => lifecycle.producer)) {
    const building = lifecycles.at(getLifecycleIndex(producer) ?? lifecycles.length)
    const rallyCommands = producer?.commands.filter((resolved) => isRallyPointChange(building, resolved)) ?? []
    for (const lifecycle of rallyCommands.length ? producedUnits : []) {
      if (lifecycle.forms[0].position) continue
      const frame = getCompletionFrame(lifecycle)
      const rallyCommand = findLatestEvent(rallyCommands, frame)
      if (!rallyCommand || !('position' in rallyCommand.command) || rallyCommand.target === producer) continue
      const [x, y] = clampToMap(context.game.terrain, rallyCommand.command.position)
      const index = getLifecycleIndex(rallyCommand.target)
      const target = index !== undefined && lifecycles[index].slot === lifecycle.slot ? index : undefined
      const range = target === undefined ? (frame * 5) % RALLY_SPREAD_PIXELS : undefined
      addOrder(lifecycle, { frame, kind: 'move', x, y, target, range })
    }
  }
}
