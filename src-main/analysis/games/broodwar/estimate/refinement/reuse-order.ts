// The game keeps freed unit indexes on a stack, so the last one freed is reused first. If unit A's index is reused
// before unit B's, then B did not die between A's death and that reuse. For each unit and possible death tick, this
// module counts the expected number of other units that would contradict that.
import { UNIT } from '../ids.ts'
import { TYPICAL_LARVA_AGE_FRAMES } from '../lifecycle/unit-lifecycle.ts'
import type { RefinementContext } from './refinement-context.ts'
import { TICK_FRAMES, type UnitTimeline } from './unit-timeline.ts'
import { NEVER } from '../../../../tracking/unit-tracks.ts'

interface ReusedUnit {
  readonly unit: UnitTimeline
  /** The ticks of its `aliveUntilFrame` and of the reuse of its index. */
  readonly aliveTick: number
  readonly reuseTick: number
  /** Whether no unobserved unit held the index in between, so that `reuseTick` is that of the first reuse. */
  readonly isDirect: boolean
  /** By tick from `aliveTick`, the expected number of dead units whose index is reused earlier, and later. */
  readonly earlierCounts: number[]
  readonly laterCounts: number[]
  /** The last of the counts of `laterCounts`, at `reuseTick`. */
  finalLaterCount: number
}

function createReusedUnit({ getTimeline }: RefinementContext, unit: UnitTimeline): ReusedUnit[] {
  const { taggedUnit, aliveUntilFrame, deadByFrame, isEndKnown } = unit.lifecycle
  if (!taggedUnit?.nextHolder || isEndKnown || deadByFrame === NEVER) return []
  const isLarva = (getTimeline(taggedUnit.nextHolder)?.forms[0].type.id ?? UNIT.egg) === UNIT.egg
  const aliveTick = Math.floor(aliveUntilFrame / TICK_FRAMES)
  const reuseTick = Math.max(
    aliveTick,
    Math.floor((deadByFrame - (isLarva ? TYPICAL_LARVA_AGE_FRAMES : 0)) / TICK_FRAMES),
  )
  const isDirect = taggedUnit.nextHolder.generation === taggedUnit.generation + 1
  return [{ unit, aliveTick, reuseTick, isDirect, earlierCounts: [], laterCounts: [], finalLaterCount: 0 }]
}

const getDeadProbability = ({ unit, isDirect }: ReusedUnit, tick: number): number =>
  !isDirect ? 0 : tick > unit.lastTick ? 1 : 1 - unit.survival[unit.getIndex(tick)]

export class ReuseOrder {
  readonly #reusedUnits: ReadonlyMap<UnitTimeline, ReusedUnit>
  /** By tick, the expected number of dead units whose index is yet to be reused, and of those whose index never is. */
  readonly #pendingCounts: Float32Array
  readonly #unreusedCounts: Float32Array

  constructor(context: RefinementContext) {
    const tickCount = Math.floor(context.game.frames / TICK_FRAMES) + 2
    const reusedUnits = context.timelines.flatMap((unit) => createReusedUnit(context, unit))
    this.#reusedUnits = new Map(reusedUnits.map((reused) => [reused.unit, reused]))
    this.#pendingCounts = new Float32Array(tickCount)
    this.#unreusedCounts = new Float32Array(tickCount)
    this.#countReusedUnits(reusedUnits)
    for (const unit of context.timelines) {
      if (!unit.lifecycle.taggedUnit || unit.lifecycle.taggedUnit.nextHolder) continue
      for (let tick = unit.firstTick + 1; tick <= Math.min(unit.lastTick, tickCount - 1); tick++)
        this.#unreusedCounts[tick] += unit.getDeathProbability(tick - 1, tick)
    }
    for (let tick = 1; tick < tickCount; tick++) this.#unreusedCounts[tick] += this.#unreusedCounts[tick - 1]
  }

  /** Returns the expected number of units that are dead at `tick` and whose index is reused before that of `unit`. */
  countEarlierConflicts(unit: UnitTimeline, tick: number): number {
    const reused = this.#reusedUnits.get(unit)
    return reused ? (reused.earlierCounts[tick - reused.aliveTick] ?? 0) : (this.#pendingCounts[tick] ?? 0)
  }

  /** Returns the expected number of units that die between `tick` and the reuse for `unit`, and are reused later. */
  countLaterConflicts(unit: UnitTimeline, tick: number): number {
    const reused = this.#reusedUnits.get(unit)
    return reused ? reused.finalLaterCount - (reused.laterCounts[tick - reused.aliveTick] ?? reused.finalLaterCount) : 0
  }

  /** Like `countLaterConflicts`, for the units whose index is never seen again. */
  countUnreusedConflicts(unit: UnitTimeline, tick: number): number {
    const reuseTick = this.#reusedUnits.get(unit)?.reuseTick ?? tick
    return reuseTick > tick ? this.#unreusedCounts[reuseTick] - this.#unreusedCounts[tick] : 0
  }

  #countReusedUnits(reusedUnits: readonly ReusedUnit[]): void {
    const unitsByAliveTick = Map.groupBy(reusedUnits, ({ aliveTick }) => aliveTick)
    let activeUnits: ReusedUnit[] = []
    for (let tick = 0; tick < this.#pendingCounts.length; tick++) {
      const addedUnits = unitsByAliveTick.get(tick)
      if (addedUnits) activeUnits = [...activeUnits, ...addedUnits].sort((a, b) => a.reuseTick - b.reuseTick)
      while (activeUnits.length && activeUnits[0].reuseTick < tick) activeUnits.shift()
      let totalCount = 0
      for (const reused of activeUnits) totalCount += getDeadProbability(reused, tick)
      this.#pendingCounts[tick] = totalCount
      let earlierCount = 0
      for (const reused of activeUnits) {
        const deadProbability = getDeadProbability(reused, tick)
        reused.finalLaterCount = totalCount - earlierCount - deadProbability
        if (tick <= reused.unit.lastTick) {
          reused.earlierCounts.push(earlierCount)
          reused.laterCounts.push(reused.finalLaterCount)
        }
        earlierCount += deadProbability
      }
    }
  }
}
