// Sums the units of an `EconomyInput` at each sample, weighted by the probability that they exist.
import type { FrameRange } from '../../../economy/economy.ts'
import { RangeSums } from '../../../economy/range-sums.ts'
import type { UnitType } from '../../../model/rules.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { COMPLETED } from '../../../tracking/unit-tracks.ts'
import { UNIT_TYPES } from '../estimate/ids.ts'
import type { EconomyInput, EconomyUnitForm, EconomyUnit } from './economy-input.ts'
import type { WorkerTask } from './worker-tasks.ts'

/** Adds `range` to `sums`, with `weight` times the probability that `unit` exists. */
export function addExpectedRange(sums: RangeSums, unit: EconomyUnit, range: FrameRange, weight = 1): void {
  for (const { frame, endFrame, probability } of unit.existence) {
    if (frame >= range.endFrame) break
    sums.addRange(Math.max(frame, range.frame), Math.min(endFrame, range.endFrame), weight * probability)
  }
}

/** A building that morphs from another, such as a lair, keeps working while it is incomplete. */
export function isOperational({ type, flags }: EconomyUnitForm): boolean {
  const { builtBy } = UNIT_TYPES[type]
  const isBuildingMorph =
    UNIT_TYPES[type].race === 'Zerg' && builtBy !== null && hasTrait(UNIT_TYPES[builtBy], 'building')
  return (flags & COMPLETED) !== 0 || isBuildingMorph
}

/**
 * Sums `getWeight` over the units at each sample. `likely` counts each unit until its estimated death, and `expected`
 * weights it by its probability of existing.
 */
export function sumUnits(
  { units }: EconomyInput,
  sampleFrames: Int32Array,
  getWeight: (type: UnitType, form: EconomyUnitForm) => number,
): { likely: Float32Array; expected: Float32Array } {
  const [likely, expected] = [new RangeSums(sampleFrames), new RangeSums(sampleFrames)]
  for (const unit of units) {
    for (const form of unit.forms) {
      const weight = getWeight(UNIT_TYPES[form.type], form)
      if (!weight) continue
      likely.addRange(form.frame, Math.min(form.endFrame, unit.deathFrame), weight)
      addExpectedRange(expected, unit, form, weight)
    }
  }
  return { likely: likely.toValues(), expected: expected.toValues() }
}

/** Returns the parts of the unit's tasks during which it is a completed worker. */
export function listActiveTasks({ forms, tasks }: EconomyUnit): WorkerTask[] {
  const activeTasks: WorkerTask[] = []
  for (const form of tasks.length ? forms : []) {
    if (!(form.flags & COMPLETED) || !hasTrait(UNIT_TYPES[form.type], 'worker')) continue
    for (const task of tasks) {
      if (task.frame >= form.endFrame || task.endFrame <= form.frame) continue
      const frame = Math.max(task.frame, form.frame)
      const endFrame = Math.min(task.endFrame, form.endFrame)
      activeTasks.push(frame === task.frame && endFrame === task.endFrame ? task : { ...task, frame, endFrame })
    }
  }
  return activeTasks
}
