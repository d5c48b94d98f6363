import { computeCreepMask } from '../analysis/events/creep.ts'
import { listRecentEvents, type UnitEvent } from '../analysis/events/recent-events.ts'
import { estimateUnitActivity, type UnitActivity } from '../analysis/events/unit-activity.ts'
import type { GameAnalysis } from '../analysis/game-analysis.ts'
import { toTile, type Pixel } from '../analysis/grid/coordinates.ts'
import { hasTrait } from '../analysis/model/unit-types.ts'
import type { Snapshot } from '../analysis/tracking/snapshot.ts'
import type { KnownUnit } from '../analysis/vision/unit-observation.ts'
import { VISIBLE } from '../analysis/vision/vision-model.ts'

export interface FrameEvents {
  /** By row of the frame's snapshot. */
  readonly activity: UnitActivity
  readonly events: readonly UnitEvent[]
  /** One value per tile, 255 on creep. Null if there is none. */
  readonly creep: Uint8Array | null
}

/** What one player knows at a frame. */
export interface KnownView {
  /** From `VisionModel.getObservedSlots`. `units` replaces these slots' rows of the snapshot. */
  readonly observedSlots: readonly number[]
  readonly units: readonly KnownUnit[]
  /** From `VisionModel.getFogOfWar`. */
  readonly fog: Uint8Array
}

/** With `known`, its slots' events are limited to the tiles in sight, and their creep to the known buildings. */
export function getFrameEvents(analysis: GameAnalysis, snapshot: Snapshot, known: KnownView | null): FrameEvents {
  const { match, rules, wallRules } = analysis
  const { map } = match.terrain
  const isObserved = (owner: number): boolean => known?.observedSlots.includes(owner) === true
  function isInSight(position: Pixel): boolean {
    const [x, y] = toTile(position)
    return known?.fog[y * map.width + x] === VISIBLE
  }
  const { count, owner, type, x, y, flags } = snapshot
  const creepSources: Pick<KnownUnit, 'type' | 'position' | 'flags'>[] = []
  for (let row = 0; row < count; row++)
    if (hasTrait(rules.units[type[row]], 'spreadsCreep') && !isObserved(owner[row]))
      creepSources.push({ type: type[row], position: [x[row], y[row]], flags: flags[row] })
  return {
    activity: estimateUnitActivity(match, snapshot),
    events: listRecentEvents(match, snapshot.frame).filter(
      (event) => !isObserved(event.owner) || isInSight(event.position),
    ),
    creep: computeCreepMask({ map, rules, wallRules }, [...creepSources, ...(known?.units ?? [])]),
  }
}
