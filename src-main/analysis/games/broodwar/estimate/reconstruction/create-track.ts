import type { Frame } from '../../../../grid/coordinates.ts'
import { createKeyframes, type KeyEstimate } from '../../../../tracking/movement/create-keyframes.ts'
import type { Track } from '../../../../tracking/pack-tracks.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import { FLYING, NEVER } from '../../../../tracking/unit-tracks.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { getFormAtFrame, type UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'
import { TICK_FRAMES, type UnitTimeline } from '../refinement/unit-timeline.ts'

/** A keyframe is added whenever one of these has changed by more than this since the last such keyframe. */
const SURVIVAL_TOLERANCE = 0.1
const HEALTH_TOLERANCE = 0.05 * 255
/** The tolerance of the radius is this fraction of it, plus this many pixels. */
const [RADIUS_TOLERANCE_FRACTION, RADIUS_TOLERANCE_PIXELS] = [0.25, 8]

/** The 80% quantile of a worker's final position error over the network's radius, measured on the `check` set. */
const WORKER_RADIUS_FACTOR = 1.2

/** Returns the frames before `endFrame` at which the unit's survival probability, health or radius needs a keyframe. */
function findChangeFrames({ firstTick, survival, hp, shields, radius }: UnitTimeline, endFrame: Frame): Frame[] {
  const frames: Frame[] = []
  for (let index = 1, keyIndex = 0; index < hp.length && (firstTick + index) * TICK_FRAMES < endFrame; index++) {
    const hasRadiusChanged =
      Math.abs(radius[index] - radius[keyIndex]) >
      RADIUS_TOLERANCE_FRACTION * radius[keyIndex] + RADIUS_TOLERANCE_PIXELS
    const hasChanged =
      hasRadiusChanged ||
      survival[keyIndex] - survival[index] > SURVIVAL_TOLERANCE ||
      Math.abs(hp[index] - hp[keyIndex]) > HEALTH_TOLERANCE ||
      Math.abs(shields[index] - shields[keyIndex]) > HEALTH_TOLERANCE ||
      (hp[index] === 255 && hp[keyIndex] < 255) ||
      (shields[index] === 255 && shields[keyIndex] < 255)
    if (!hasChanged) continue
    // The radius is interpolated, so a long constant stretch needs a keyframe at its end.
    if (hasRadiusChanged && index - keyIndex > 4) frames.push((firstTick + index - 1) * TICK_FRAMES)
    frames.push((firstTick + index) * TICK_FRAMES)
    keyIndex = index
  }
  return frames
}

/** Returns the position radius, health and shield fractions, and confidence for the keyframe at `frame`. */
function getKeyEstimate(timeline: UnitTimeline, frame: Frame): KeyEstimate {
  const { lifecycle } = timeline
  const { type, flags, frame: formFrame } = getFormAtFrame(lifecycle, frame)
  // A keyframe at which the form changes takes the values of the new form.
  const index = timeline.getIndex((frame === formFrame ? Math.ceil : Math.round)(frame / TICK_FRAMES))
  const shields = timeline.shields[index] / 255
  const isPlaced = hasTrait(type, 'building') && !(flags & FLYING)
  return {
    radius: isPlaced ? 0 : timeline.radius[index] * (hasTrait(type, 'worker') ? WORKER_RADIUS_FACTOR : 1),
    health: ((type.hp * timeline.hp[index]) / 255 + type.shields * shields) / (type.hp + type.shields),
    shields,
    // A unit of uncertain type still exists, so `typeProbability` lowers the confidence by at most half.
    confidence: (0.5 + lifecycle.typeProbability / 2) * timeline.survival[index],
  }
}

/** Returns the unit's death frame or, if earlier, the frame after its owner leaves, when it becomes neutral. */
export const getTrackEndFrame = ({ leaveFrames }: EstimationInput, { deathFrame, slot }: UnitLifecycle): Frame =>
  Math.min(deathFrame, leaveFrames[slot] + 1)

export function createTrack(game: EstimationInput, timeline: UnitTimeline): Track {
  const { slot, taggedUnit, forms } = timeline.lifecycle
  const endFrame = getTrackEndFrame(game, timeline.lifecycle)
  const keys = createKeyframes(
    forms,
    timeline.trajectory,
    endFrame,
    (frame) => getKeyEstimate(timeline, frame),
    findChangeFrames(timeline, endFrame),
  )
  return { tag: taggedUnit?.tag, owner: slot, death: endFrame > game.frames ? NEVER : endFrame, keys }
}
