import type { Frame } from '../../grid/coordinates.ts'
import type { TrackKey } from '../pack-tracks.ts'
import { HIDDEN } from '../unit-tracks.ts'
import type { UnitForm } from './movement-spec.ts'
import type { Trajectory } from './trajectory.ts'

export type KeyEstimate = Pick<TrackKey, 'radius' | 'health' | 'shields' | 'confidence'>

/** The maximum position error, on each axis, that omitting a point may cause. */
const SIMPLIFICATION_TOLERANCE_PIXELS = 6

/**
 * Simplifies `trajectory` with the swinging door algorithm. Returns the frames at which its velocity changes, and its
 * last frame.
 */
export function findTurnFrames(trajectory: Trajectory): Frame[] {
  const turnFrames: Frame[] = []
  // The range of velocities from the anchor point that stay within the tolerance of every point since.
  let minVx = -Infinity
  let minVy = -Infinity
  let maxVx = Infinity
  let maxVy = Infinity
  for (let anchorIndex = 0, index = 1; index < trajectory.length; index++) {
    const elapsedFrames = trajectory.getFrame(index) - trajectory.getFrame(anchorIndex)
    const vx = (trajectory.getX(index) - trajectory.getX(anchorIndex)) / elapsedFrames
    const vy = (trajectory.getY(index) - trajectory.getY(anchorIndex)) / elapsedFrames
    if (vx < minVx || vx > maxVx || vy < minVy || vy > maxVy) {
      turnFrames.push(trajectory.getFrame((anchorIndex = --index)))
      minVx = minVy = -Infinity
      maxVx = maxVy = Infinity
      continue
    }
    const velocityTolerance = SIMPLIFICATION_TOLERANCE_PIXELS / elapsedFrames
    minVx = Math.max(minVx, vx - velocityTolerance)
    maxVx = Math.min(maxVx, vx + velocityTolerance)
    minVy = Math.max(minVy, vy - velocityTolerance)
    maxVy = Math.min(maxVy, vy + velocityTolerance)
  }
  turnFrames.push(trajectory.getFrame(trajectory.length - 1))
  return turnFrames
}

/**
 * Returns a unit's keyframes up to `deathFrame`. `getEstimate` is called for each, and `extraFrames` forces
 * additional ones.
 */
export function createKeyframes(
  forms: readonly UnitForm[],
  trajectory: Trajectory,
  deathFrame: Frame,
  getEstimate: (frame: Frame) => KeyEstimate,
  extraFrames: readonly Frame[] = [],
): TrackKey[] {
  const requiredFrames = findTurnFrames(trajectory)
  for (const frame of trajectory.visibilityChanges) requiredFrames.push(frame)
  for (const { frame } of forms) requiredFrames.push(frame)
  for (const frame of extraFrames) requiredFrames.push(frame)
  const frames = new Int32Array(requiredFrames).sort()
  const keys: TrackKey[] = []
  let formIndex = 0
  for (let index = 0; index < frames.length; index++) {
    if (frames[index] < forms[0].frame || (index > 0 && frames[index] === frames[index - 1])) continue
    const frame = keys.length ? Math.min(frames[index], deathFrame) : frames[index]
    if (keys.length && frame <= keys[keys.length - 1].frame) break
    while (formIndex + 1 < forms.length && forms[formIndex + 1].frame <= Math.min(frame, deathFrame - 1)) formIndex++
    trajectory.seekFrame(frame)
    const flags = forms[formIndex].flags | (trajectory.isHidden(frame) ? HIDDEN : 0)
    const { radius, health, shields, confidence } = getEstimate(frame)
    keys.push({
      frame,
      x: Math.round(trajectory.x),
      y: Math.round(trajectory.y),
      type: forms[formIndex].type.id,
      flags,
      radius,
      health,
      shields,
      confidence,
    })
  }
  return keys
}
