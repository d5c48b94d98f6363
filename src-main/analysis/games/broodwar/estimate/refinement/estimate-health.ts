import { compareByFrame } from '../../../../tracking/timeline.ts'
import { COMPLETED } from '../../../../tracking/unit-tracks.ts'
import { MISSING_VALUE } from '../models/frame-gaps.ts'
import { DamageSums } from './expected-damage.ts'
import { getHazard, HealthFeatureExtractor, type DeathEvent } from './health-features.ts'
import type { RefinementContext } from './refinement-context.ts'
import { TICK_FRAMES, type UnitTimeline } from './unit-timeline.ts'

/** A unit that has taken less expected damage than this, and is not about to die, is at full health. */
const MIN_DAMAGE = 0.02
const MIN_DEATH_PROBABILITY = 0.05
/** The ticks between evaluations of a worker or building in a fight, and of any unit that is not in one. */
const NON_ARMY_PERIOD_TICKS = 2
const IDLE_PERIOD_TICKS = 12
/** A living unit keeps at least this fraction of its hit points. */
const MIN_HP_FRACTION = 0.05
/** A building has this fraction of its health when construction starts, and gains the rest at a constant rate. */
const INITIAL_BUILDING_FRACTION = 0.1

/** Returns the fraction of its full health that an undamaged `unit` has at its current tick. */
function getConstructionFraction({ form, forms, firstTick, index }: UnitTimeline): number {
  if (form.flags & COMPLETED || !form.position) return 1
  const progress = ((firstTick + index) * TICK_FRAMES - form.frame) / form.type.buildFrames
  const isMorph = forms.some(({ frame, position }) => position && frame < form.frame)
  return isMorph ? 1 : Math.min(1, INITIAL_BUILDING_FRACTION + (1 - INITIAL_BUILDING_FRACTION) * progress)
}

/** Whether to evaluate the health network at `tick`: frequently in a fight, and periodically after any damage. */
function isEvaluationTick(unit: UnitTimeline, sums: DamageSums, tick: number): boolean {
  if (tick % NON_ARMY_PERIOD_TICKS && (unit.isWorker || unit.isBuilding)) return false
  const isInFight = sums.sumDamage(tick - 3, tick + 1) > MIN_DAMAGE || getHazard(unit, 6) > MIN_DEATH_PROBABILITY
  return isInFight || (tick % IDLE_PERIOD_TICKS === 0 && sums.sumDamage(-1, tick) > MIN_DAMAGE)
}

function estimateUnitHealth(context: RefinementContext, unit: UnitTimeline, deaths: readonly DeathEvent[]): void {
  const { lifecycle, firstTick } = unit
  const { deathFrame } = lifecycle
  const sums = new DamageSums(unit)
  const isUndamaged =
    sums.sumDamage(-1, unit.lastTick) <= MIN_DAMAGE &&
    unit.getDeathProbability(firstTick, unit.lastTick) <= MIN_DEATH_PROBABILITY
  if (isUndamaged && !unit.forms.some(({ position }) => position)) return
  let extractor: HealthFeatureExtractor | undefined
  let hpLoss = 0
  let shieldLoss = 0
  let lastFightTick = -MISSING_VALUE
  for (let tick = firstTick; tick <= unit.lastTick && (tick - 1) * TICK_FRAMES < deathFrame; tick++) {
    unit.advanceToTick(tick)
    const { index } = unit
    const fullFraction = getConstructionFraction(unit)
    if (unit.damage[index] > MIN_DAMAGE) lastFightTick = tick
    if (!isUndamaged && isEvaluationTick(unit, sums, tick)) {
      extractor ??= new HealthFeatureExtractor(context, unit, sums, deaths)
      const features = extractor.extractFeatures(tick - lastFightTick, fullFraction)
      const outputs = context.evaluateNetwork('health', features, unit.form.type.id, {
        lifecycle,
        frame: tick * TICK_FRAMES,
      })
      hpLoss = Math.max(0, outputs[0])
      shieldLoss = Math.max(0, outputs[1])
    }
    unit.hp[index] = Math.round(255 * Math.max(MIN_HP_FRACTION, fullFraction - hpLoss))
    unit.shields[index] = Math.round(255 * Math.max(0, fullFraction - shieldLoss))
  }
}

/** Fills the `hp` and `shields` of every timeline, from its expected damage and what is known of its death. */
export function estimateHealth(context: RefinementContext): void {
  const deaths = context.timelines
    .filter(({ lifecycle }) => lifecycle.deathFrame < context.game.frames && !lifecycle.isEndKnown)
    .map((unit): DeathEvent => {
      const frame = unit.lifecycle.deathFrame
      const index = unit.getIndex(Math.round(frame / TICK_FRAMES))
      return { frame, unit, x: unit.x[index], y: unit.y[index] }
    })
    .sort(compareByFrame)
  for (const unit of context.timelines) estimateUnitHealth(context, unit, deaths)
}
