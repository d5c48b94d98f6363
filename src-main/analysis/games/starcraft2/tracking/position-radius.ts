// The radius that contains a unit's true position with probability 0.8, by the time to its nearest observation.
import radiiByClass from '../../../../../resources/starcraft2/radii.json' with { type: 'json' }
import type { Frame } from '../../../grid/coordinates.ts'
import type { UnitType } from '../../../model/rules.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { countFramesUpTo } from '../../../tracking/timeline.ts'

/** The times to the nearest observation for which radii.json has a radius in pixels. Others are interpolated. */
export const GAP_FRAMES = [0, 48, 240, 720, 2400]

export type RadiusClass = keyof typeof radiiByClass

export const getRadiusClass = (type: UnitType, hasCommands: boolean): RadiusClass =>
  hasTrait(type, 'worker') ? 'worker' : hasCommands ? 'army' : 'armyWithoutCommands'

/** Returns the frames from `frame` to the nearest of the sorted, non-empty `observedFrames`. */
export function getObservationGap(observedFrames: Int32Array, frame: Frame): Frame {
  const nextIndex = countFramesUpTo(observedFrames, frame)
  return Math.min(
    nextIndex ? frame - observedFrames[nextIndex - 1] : Infinity,
    nextIndex < observedFrames.length ? observedFrames[nextIndex] - frame : Infinity,
  )
}

export function getPositionRadius(
  radiusClass: RadiusClass,
  gapFrames: Frame,
  radii = radiiByClass[radiusClass],
): number {
  const index = GAP_FRAMES.findLastIndex((gap) => gap <= gapFrames)
  if (index === GAP_FRAMES.length - 1) return radii[index]
  const fraction = (gapFrames - GAP_FRAMES[index]) / (GAP_FRAMES[index + 1] - GAP_FRAMES[index])
  return radii[index] + fraction * (radii[index + 1] - radii[index])
}

/** Returns the frames up to `endFrame` between which the radius is linear. */
export function listRadiusKeyFrames(observedFrames: Int32Array, endFrame: Frame): Frame[] {
  const frames: Frame[] = []
  observedFrames.forEach((frame, index) => {
    const nextFrame = observedFrames[index + 1] ?? Infinity
    const middleFrame = Math.round((frame + nextFrame) / 2)
    for (const gap of GAP_FRAMES) if (frame + gap < middleFrame) frames.push(frame + gap, nextFrame - gap)
    frames.push(middleFrame)
  })
  return frames.filter((frame) => frame <= endFrame)
}
