// When an observation contradicts a unit's simulated position, its past trajectory is rewritten to reach the observed
// one continuously.
import { getDistance, type Frame, type Pixel } from '../../grid/coordinates.ts'
import { getLength } from '../../grid/distances.ts'
import type { MovementController } from './movement-controller.ts'

/** A corrected path is traveled at this fraction of top speed if there is enough time. */
const CORRECTION_SPEED_FACTOR = 0.9
/**
 * A correction that needs more than this multiple of top speed is treated as a transport at
 * `TRANSPORT_PIXELS_PER_FRAME`.
 */
const MAX_SPEED_FACTOR = 2.5
const TRANSPORT_PIXELS_PER_FRAME = 5
/**
 * The distance that a correction may cover without taking time, and the distance by which its path may end short of the
 * goal.
 */
const POSITION_TOLERANCE_PIXELS = 32
const MAX_GOAL_DISTANCE_PIXELS = 128
const CORRECTION_STEP_FRAMES = 12

/** An interval of frames during which a unit could move. */
export interface MobileInterval {
  readonly startFrame: Frame
  endFrame: Frame
}

export interface MovementHistory {
  readonly speed: number
  /** Sorted by frame. */
  readonly mobileIntervals: readonly MobileInterval[]
  /** The frames of the unit's last position observation and of the start of its last order. */
  readonly lastObservedFrame: Frame
  readonly lastOrderFrame: Frame
}

/**
 * Rewrites the trajectory to reach `goal` by `deadlineFrame`, and returns false if that is infeasible. Error
 * accumulates while a unit moves, so the new path departs from the closest approach to `goal` since `lastOrderFrame`,
 * or earlier if it needs more time, but not before `earliestFrame`.
 */
function tryRerouteToGoal(
  controller: MovementController,
  goal: Pixel,
  { speed, lastOrderFrame }: MovementHistory,
  earliestFrame: Frame,
  deadlineFrame: Frame,
): boolean {
  const { trajectory } = controller
  const [x, y] = goal
  let departureFrame =
    trajectory.findClosestFrame(Math.min(Math.max(earliestFrame, lastOrderFrame), deadlineFrame), deadlineFrame, x, y) +
    CORRECTION_STEP_FRAMES
  for (let pathLength = 0; ;) {
    do trajectory.seekFrame((departureFrame = Math.max(earliestFrame, departureFrame - CORRECTION_STEP_FRAMES)))
    while (
      departureFrame > earliestFrame &&
      Math.max(pathLength, getLength(x - trajectory.x, y - trajectory.y)) >
        CORRECTION_SPEED_FACTOR * speed * (deadlineFrame - departureFrame)
    )
    const waypoints = controller.findWaypoints([trajectory.x, trajectory.y], goal)
    const segmentLengths = waypoints.map((waypoint, index) => (index ? getDistance(waypoint, waypoints[index - 1]) : 0))
    pathLength = segmentLengths.reduce((sum, length) => sum + length)
    if (pathLength > speed * (deadlineFrame - departureFrame) && departureFrame > earliestFrame) continue
    if (getDistance(waypoints[waypoints.length - 1], goal) > MAX_GOAL_DISTANCE_PIXELS) return false
    if (pathLength > MAX_SPEED_FACTOR * speed * (deadlineFrame - departureFrame) + POSITION_TOLERANCE_PIXELS)
      return false

    const durationFrames = Math.min(deadlineFrame - departureFrame, pathLength / (CORRECTION_SPEED_FACTOR * speed))
    for (let index = 0, traveledLength = 0, segmentStartFrame = departureFrame; index < waypoints.length; index++) {
      traveledLength += segmentLengths[index]
      const arrivalFrame = departureFrame + Math.ceil(durationFrames * Math.min(1, traveledLength / (pathLength || 1)))
      controller.setPosition(waypoints[index][0], waypoints[index][1], segmentStartFrame, arrivalFrame)
      segmentStartFrame = arrivalFrame
    }
    return true
  }
}

/**
 * Corrects the trajectory to pass through (x, y) at `frame`. If the last mobile interval is too short, uses an earlier
 * one. If none suffices, teleports the unit.
 */
export function correctTrajectory(
  controller: MovementController,
  history: MovementHistory,
  x: number,
  y: number,
  frame: Frame,
): void {
  const { trajectory } = controller
  const { mobileIntervals, lastObservedFrame } = history
  const earliestFrame = Math.min(Math.max(lastObservedFrame, trajectory.visibilityChanges.at(-1) ?? 0), frame)
  for (
    let index = mobileIntervals.length - 1;
    index >= 0 && mobileIntervals[index].endFrame >= earliestFrame;
    index--
  ) {
    const deadlineFrame = Math.min(mobileIntervals[index].endFrame, frame)
    if (
      tryRerouteToGoal(
        controller,
        [x, y],
        history,
        Math.min(Math.max(earliestFrame, mobileIntervals[index].startFrame), deadlineFrame),
        deadlineFrame,
      )
    )
      return
  }
  const spawnFrame = trajectory.getFrame(0)
  if (!mobileIntervals.length && earliestFrame <= spawnFrame)
    return controller.setPosition(x, y, spawnFrame, spawnFrame)
  // An immobile unit that is already near (x, y) keeps its position.
  if (
    (mobileIntervals.at(-1)?.endFrame ?? 0) < frame &&
    getLength(x - controller.x, y - controller.y) < MAX_GOAL_DISTANCE_PIXELS
  )
    return
  const transportFrames = Math.round(getLength(x - controller.x, y - controller.y) / TRANSPORT_PIXELS_PER_FRAME)
  const [toX, toY] = controller.findPassablePosition(x, y)
  controller.teleportToPoint(toX, toY, Math.max(earliestFrame, frame - transportFrames), frame)
}
