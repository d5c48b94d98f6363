import { interpolateViridis } from 'd3-scale-chromatic'
import { ENEMY_COLOR, FRIENDLY_COLOR } from './overlay-tints.ts'
import { createColorRamp, type LabeledTint } from './tint.ts'
import { formatNumber, computeHeatScale } from './heat-scale.ts'

const OPACITY = 0.8
// Differs from the threat ramp, so that both are distinguishable when shown together.
const SEQUENTIAL_RAMP = createColorRamp((level) => [interpolateViridis(level / 255), level && OPACITY])
const DIVERGING_RAMP = createColorRamp((level) => [
  level < 128 ? ENEMY_COLOR : FRIENDLY_COLOR,
  level && OPACITY * Math.sqrt(Math.abs(level - 128) / 127),
])

export function createHeatTint(
  { width, height, values }: { width: number; height: number; values: Float64Array },
  legend: LabeledTint['legend'],
): LabeledTint {
  const { min, max, isDiverging, levels } = computeHeatScale(values)
  const ramp = isDiverging ? DIVERGING_RAMP : SEQUENTIAL_RAMP
  const ticks = [min, min / 2 + max / 2, max].map((value, index) => [index / 2, formatNumber(value, 3)] as const)
  return { tint: { width, height, levels, ramp, style: 'flat' }, legend: { ...legend, scale: { ramp, ticks } } }
}
