import type { Frame } from '../../../../grid/coordinates.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import { compareByFrame } from '../../../../tracking/timeline.ts'
import { FLYING } from '../../../../tracking/unit-tracks.ts'
import type { TaggedUnit } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { UNIT } from '../ids.ts'
import type { TagAssignment } from '../tag-assignment/assign-tags.ts'
import { getFootprintTileIndexes } from '../tag-assignment/build-sites.ts'
import { createMessage } from '../../../../model/message.ts'
import { assignSpawnPositions } from './spawn-positions.ts'
import { createInitialLifecycles } from './initial-lifecycles.ts'
import { addBuildingChanges } from './building-changes.ts'
import type { UnitLifecycle } from './unit-lifecycle.ts'
import { addInheritedTagBuildings } from './inherited-tag-buildings.ts'
import { addArchonMerges, addSecondMorph, addModeChanges } from './unit-changes.ts'

export const mapLifecyclesByUnit = (lifecycles: readonly UnitLifecycle[]): Map<TaggedUnit, UnitLifecycle> =>
  new Map(lifecycles.flatMap((lifecycle) => (lifecycle.taggedUnit ? [[lifecycle.taggedUnit, lifecycle] as const] : [])))

/** The most by which a building can start after its estimated frame. */
const START_TOLERANCE_FRAMES = 360

/** Whether commands name the unit both before `frame` and well after it. */
const isObservedAcross = ({ taggedUnit, aliveUntilFrame }: UnitLifecycle, frame: Frame): boolean =>
  taggedUnit !== null && taggedUnit.observedFrames[0] < frame && aliveUntilFrame > frame + START_TOLERANCE_FRAMES

/**
 * Lowers a building's `deadByFrame` to the frame at which another building occupies one of its tiles. If commands prove
 * that it outlived that frame, one of the two sites is wrong, and it is kept.
 */
function boundDeathsBySiteReuse({ terrain }: EstimationInput, lifecycles: readonly UnitLifecycle[]): void {
  const placements = lifecycles.flatMap((lifecycle) =>
    lifecycle.forms.flatMap(({ position, frame, type }, index) => {
      const isVacatedLater = lifecycle.forms
        .slice(index + 1)
        .some(({ flags, type: laterType }) => flags & FLYING || !hasTrait(laterType, 'building'))
      return position ? [{ lifecycle, position, frame, type, isVacatedLater }] : []
    }),
  )
  const occupantByTile = new Map<number, UnitLifecycle>()
  for (const { lifecycle, position, frame, type, isVacatedLater } of placements.sort(compareByFrame)) {
    if (lifecycle.creationProbability < 0.5) continue
    for (const tileIndex of getFootprintTileIndexes(type, position, terrain.map.width)) {
      const occupant = occupantByTile.get(tileIndex)
      if (occupant && occupant !== lifecycle && frame < occupant.deadByFrame && !isObservedAcross(occupant, frame)) {
        occupant.deadByFrame = frame
        occupant.aliveUntilFrame = Math.min(occupant.aliveUntilFrame, frame)
        occupant.notes.push({ frame, message: createMessage('evidence.replacedByBuilding') })
      }
      if (isVacatedLater) occupantByTile.delete(tileIndex)
      else occupantByTile.set(tileIndex, lifecycle)
    }
  }
}

/** Lowers a unit's `deadByFrame` to the frame at which its unit index is reused. */
function boundDeathsByIndexReuse(
  lifecycles: readonly UnitLifecycle[],
  lifecycleByUnit: ReadonlyMap<TaggedUnit, UnitLifecycle>,
): void {
  for (const lifecycle of lifecycles) {
    const nextHolder = lifecycle.taggedUnit?.nextHolder
    if (!nextHolder || lifecycle.isEndKnown) continue
    const nextHolderForm = lifecycleByUnit.get(nextHolder)?.forms[0]
    const reuseFrame =
      nextHolderForm && nextHolderForm.type.id !== UNIT.egg
        ? Math.min(nextHolderForm.frame, nextHolder.observedFrames[0])
        : nextHolder.observedFrames[0]
    lifecycle.deadByFrame = Math.min(lifecycle.deadByFrame, Math.max(reuseFrame, lifecycle.aliveUntilFrame + 1))
    lifecycle.notes.push({ frame: lifecycle.deadByFrame, message: createMessage('evidence.indexReused') })
  }
}

/** Returns the lifecycle of every unit and building: its forms over time and the bounds on its death frame. */
export function inferLifecycles(game: EstimationInput, assignment: TagAssignment): UnitLifecycle[] {
  const lifecycles = createInitialLifecycles(game, assignment)
  const lifecycleByUnit = mapLifecyclesByUnit(lifecycles)
  addInheritedTagBuildings(game, assignment.inheritedTagCandidates, lifecycles, lifecycleByUnit)
  for (const lifecycle of lifecycles) {
    addBuildingChanges(lifecycle, assignment.buildSites)
    addSecondMorph(lifecycle, (lifecycle.taggedUnit && assignment.morphs.get(lifecycle.taggedUnit)) ?? [])
    addModeChanges(lifecycle)
  }
  addArchonMerges(game.nonClickCommands, lifecycleByUnit)
  assignSpawnPositions(game, lifecycles, lifecycleByUnit)
  boundDeathsByIndexReuse(lifecycles, lifecycleByUnit)
  boundDeathsBySiteReuse(game, lifecycles)
  return lifecycles
}
