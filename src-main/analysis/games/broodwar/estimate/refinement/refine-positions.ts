import { hasTrait } from '../../../../model/unit-types.ts'
import { applySoftmax } from '../../../../learning/neural-network.ts'
import { ActivityField } from './activity-field.ts'
import { applyOffsets, type PositionOffset } from './apply-offsets.ts'
import { ANCHOR_COUNT, PositionFeatureExtractor } from './position-features.ts'
import type { RefinementContext } from './refinement-context.ts'
import { sweepTicks, TICK_FRAMES, type UnitTimeline } from './unit-timeline.ts'

/** The ticks between evaluations of a moving army unit. The factors multiply them for a stationary army
 * unit, for any other moving unit, and for a stationary worker, egg or mine. */
const EVALUATION_PERIOD_TICKS = 4
const STATIONARY_PERIOD_FACTOR = 2
const NON_ARMY_PERIOD_FACTOR = 2
const IDLE_PERIOD_FACTOR = 8
/** The network predicts the logarithm of the radius plus this, so that errors of a few pixels do not dominate. */
export const RADIUS_BIAS_PIXELS = 8
const MAX_RADIUS_PIXELS = 8192

interface PositionEstimate extends PositionOffset {
  readonly radius: number
}

/** Whether to evaluate the position network at `tick`. The period is shortest for new units and moving army units. */
function isEvaluationTick(unit: UnitTimeline, tick: number): boolean {
  if (unit.isBuilding) return false
  const isArmyUnit = !unit.isWorker && !unit.isHidden && unit.form.type.supply > 0
  const round = tick / EVALUATION_PERIOD_TICKS
  if (
    unit.index < EVALUATION_PERIOD_TICKS ||
    round % (isArmyUnit ? STATIONARY_PERIOD_FACTOR : IDLE_PERIOD_FACTOR) === 0
  )
    return true
  const periodFactor = isArmyUnit ? 1 : NON_ARMY_PERIOD_FACTOR
  if (round % periodFactor) return false
  const before = unit.getIndex(tick - periodFactor * EVALUATION_PERIOD_TICKS)
  const after = unit.getIndex(tick + periodFactor * EVALUATION_PERIOD_TICKS)
  return unit.x[before] !== unit.x[after] || unit.y[before] !== unit.y[after]
}

/** Evaluates the position network for every unit other than a grounded building, at intervals of a few ticks. */
export function estimatePositions(context: RefinementContext): Map<UnitTimeline, PositionEstimate[]> {
  const field = new ActivityField(context)
  const extractor = new PositionFeatureExtractor(context, field)
  const { anchorOffsets } = extractor
  const estimatesByUnit = new Map(context.timelines.map((unit) => [unit, new Array<PositionEstimate>()]))
  sweepTicks(
    context.timelines,
    (tick, activeUnits) => {
      const frame = tick * TICK_FRAMES
      field.rebuildForTick(tick, activeUnits)
      for (const unit of activeUnits) {
        if (!isEvaluationTick(unit, tick)) continue
        const query = { lifecycle: unit.lifecycle, frame, x: unit.x[unit.index], y: unit.y[unit.index], anchorOffsets }
        const outputs = context.evaluateNetwork('position', extractor.extractFeatures(unit), unit.form.type.id, query)
        applySoftmax(outputs, ANCHOR_COUNT)
        let dx = 0
        let dy = 0
        for (let anchor = 1; anchor < ANCHOR_COUNT; anchor++) {
          dx += outputs[anchor] * anchorOffsets[2 * anchor]
          dy += outputs[anchor] * anchorOffsets[2 * anchor + 1]
        }
        const radius = Math.min(Math.max(1, Math.exp(outputs[ANCHOR_COUNT]) - RADIUS_BIAS_PIXELS), MAX_RADIUS_PIXELS)
        estimatesByUnit.get(unit)?.push({ frame, dx, dy, radius })
      }
    },
    EVALUATION_PERIOD_TICKS,
  )
  return estimatesByUnit
}

/** Interpolates the radius of `estimates` over the ticks of `unit`. */
function fillRadii(unit: UnitTimeline, estimates: readonly PositionEstimate[]): void {
  for (let index = 0, nextIndex = 0; index < unit.radius.length; index++) {
    const frame = (unit.firstTick + index) * TICK_FRAMES
    while (nextIndex < estimates.length - 1 && estimates[nextIndex].frame < frame) nextIndex++
    const next = estimates[nextIndex]
    const previous = nextIndex && frame < next.frame ? estimates[nextIndex - 1] : next
    const fraction = previous === next ? 0 : (frame - previous.frame) / (next.frame - previous.frame)
    unit.radius[index] = Math.round(previous.radius + fraction * (next.radius - previous.radius))
  }
}

/** Corrects the trajectory of each mobile unit by the position network, and sets the radius of every unit. */
export function refinePositions(context: RefinementContext): void {
  for (const [unit, estimates] of estimatePositions(context)) {
    if (!estimates.length) continue
    fillRadii(unit, estimates)
    const { type } = unit.forms[0]
    if (!hasTrait(type, 'building') && !hasTrait(type, 'mine'))
      unit.setTrajectory(applyOffsets(context.router, unit, estimates))
  }
}
