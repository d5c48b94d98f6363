import { compareByFrame } from '../tracking/timeline.ts'
import type { FrameRange, IdleInterval, PlayerEconomy, ProductionItem, Series } from './economy.ts'
import { countRanges } from './range-sums.ts'
import type { UnitSpan } from './unit-spans.ts'

/** A shorter gap between two items is an error in their estimated times. */
const MIN_IDLE_FRAMES = 8

/** Returns the parts of `range` that none of `busyRanges`, which are sorted by frame, covers. */
function listGaps(range: FrameRange, busyRanges: readonly FrameRange[]): FrameRange[] {
  const gaps: FrameRange[] = []
  let frame = range.frame
  for (const busyRange of [...busyRanges, { frame: range.endFrame, endFrame: range.endFrame }]) {
    const endFrame = Math.min(busyRange.frame, range.endFrame)
    if (endFrame - frame >= MIN_IDLE_FRAMES) gaps.push({ frame, endFrame })
    frame = Math.max(frame, busyRange.endFrame)
  }
  return gaps
}

interface IdleProduction extends Pick<PlayerEconomy, 'idleIntervals'> {
  readonly series: Record<'townHalls' | 'idleTownHalls' | 'producers' | 'idleProducers', Series>
}

/** Finds when the buildings among `spans` to which `getRole` gives a role had no item of `production` queued. */
export function findIdleProduction(
  sampleFrames: Int32Array,
  spans: readonly UnitSpan[],
  production: readonly Pick<ProductionItem, 'building' | 'queuedFrame' | 'endFrame'>[],
  getRole: (span: UnitSpan) => IdleInterval['role'] | undefined,
): IdleProduction {
  const queues = Map.groupBy(production, ({ building }) => building)
  const facilities = spans.flatMap((span) => {
    const role = span.isCompleted && !span.isFlying && getRole(span)
    return role ? [{ ...span, role }] : []
  })
  const idleIntervals = facilities.flatMap(({ unit, role, type, position, ...range }) => {
    const busyRanges = (queues.get(unit) ?? []).map(({ queuedFrame, endFrame }) => ({ frame: queuedFrame, endFrame }))
    return listGaps(range, busyRanges.sort(compareByFrame)).map((gap): IdleInterval => ({
      ...gap,
      role,
      building: unit,
      type: type.id,
      position,
    }))
  })
  const countRole = (
    ranges: readonly (FrameRange & Pick<IdleInterval, 'role'>)[],
    role: IdleInterval['role'],
  ): Series => ({
    source: 'estimated',
    values: countRanges(
      sampleFrames,
      ranges.filter((range) => range.role === role),
    ),
  })
  return {
    idleIntervals: idleIntervals.sort(compareByFrame),
    series: {
      townHalls: countRole(facilities, 'townHall'),
      idleTownHalls: countRole(idleIntervals, 'townHall'),
      producers: countRole(facilities, 'producer'),
      idleProducers: countRole(idleIntervals, 'producer'),
    },
  }
}
