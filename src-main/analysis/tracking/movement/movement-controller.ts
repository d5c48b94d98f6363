import { CELL_SIZE, getCellCenter, type Frame, type Pixel, type WalkCell } from '../../grid/coordinates.ts'
import { getLength } from '../../grid/distances.ts'
import type { DetourPlanner } from './detour-planner.ts'
import { Trajectory } from './trajectory.ts'
import type { HierarchicalPathfinder } from '../../terrain/ground-distance/hierarchical-pathfinder.ts'

/** The current path is reused while the goal stays within this Manhattan distance of the goal it was computed for. */
const REPATH_THRESHOLD_PIXELS = 24
/** The number of waypoints tested beyond the farthest visible one when searching for a shortcut. */
const SHORTCUT_LOOKAHEAD_COUNT = 2
/** The interval between shortcut searches. Reaching a waypoint also triggers one. */
const SHORTCUT_INTERVAL_FRAMES = 96

/** Moves one unit, in a straight line if it flies and along a ground path otherwise, and records its trajectory. */
export class MovementController {
  x = 0.5
  y = 0.5
  isFlying = false
  /** The unit vector of its last movement, and the frame at which that ended. */
  headingX = 0.5
  headingY = 0.5
  lastMoveFrame: Frame = -1
  /** The time that it loses in reversing direction. */
  turnFrames = 0.5
  /** Without one, it ignores obstacles other than the terrain. */
  detourPlanner: DetourPlanner | null = null
  readonly trajectory: Trajectory
  readonly #pathfinder: HierarchicalPathfinder
  #path: readonly WalkCell[] = []
  #waypointIndex = 0
  /** The waypoints before this index lead around an obstacle, so none is skipped. */
  #detourEndIndex = 0
  #goalX = -Infinity
  #goalY = -Infinity
  #nextShortcutFrame = 0

  constructor(pathfinder: HierarchicalPathfinder, frame: Frame, x: number, y: number) {
    this.#pathfinder = pathfinder
    this.x = x
    this.y = y
    this.trajectory = new Trajectory(frame, x, y)
  }

  /**
   * Moves up to `maxDistance` pixels toward (x, y) between `startFrame` and `frame`. Returns true once it can get no
   * closer.
   */
  moveToward(x: number, y: number, maxDistance: number, startFrame: Frame, frame: Frame): boolean {
    if (this.isFlying) {
      const length = getLength(x - this.x, y - this.y)
      if (length <= 1) return true
      const distance = maxDistance * this.#turnToward(x, y, startFrame, frame)
      this.#moveByFraction(x, y, Math.min(distance / length, 1), startFrame, frame)
      return length <= distance
    }
    const pathfinder = this.#pathfinder
    if (Math.abs(x - this.#goalX) + Math.abs(y - this.#goalY) > REPATH_THRESHOLD_PIXELS) {
      this.#path = pathfinder.findPath(pathfinder.findPassableCell(this.x, this.y), pathfinder.findPassableCell(x, y))
      this.#waypointIndex = this.#detourEndIndex = this.#nextShortcutFrame = 0
      this.#goalX = x
      this.#goalY = y
    }
    if (this.#waypointIndex >= this.#path.length) return true
    if (this.#waypointIndex >= this.#detourEndIndex && !this.#updatePath(maxDistance, frame)) return false
    const path = this.#path
    const nextCell = path[this.#waypointIndex]
    const speedFactor = this.#turnToward(
      (nextCell[0] + 0.5) * CELL_SIZE,
      (nextCell[1] + 0.5) * CELL_SIZE,
      startFrame,
      frame,
    )
    for (
      let remainingDistance = speedFactor * maxDistance, segmentStartFrame = startFrame;
      this.#waypointIndex < path.length;
      this.#waypointIndex++
    ) {
      const waypointX = (path[this.#waypointIndex][0] + 0.5) * CELL_SIZE
      const waypointY = (path[this.#waypointIndex][1] + 0.5) * CELL_SIZE
      const length = getLength(waypointX - this.x, waypointY - this.y)
      if (length > remainingDistance) {
        this.headingX = (waypointX - this.x) / length
        this.headingY = (waypointY - this.y) / length
        this.#moveByFraction(waypointX, waypointY, remainingDistance / length, segmentStartFrame, frame)
        return false
      }
      remainingDistance -= length
      const arrivalFrame = frame - Math.floor(((frame - startFrame) * remainingDistance) / maxDistance)
      if (length > 0) this.#moveByFraction(waypointX, waypointY, 1, segmentStartFrame, arrivalFrame)
      segmentStartFrame = arrivalFrame
      this.#nextShortcutFrame = 0
    }
    return true
  }

  /** Takes any shortcut, and any detour within `distance` pixels. Returns false if a wall blocks the path. */
  #updatePath(distance: number, frame: Frame): boolean {
    const path = this.#path
    if (this.#waypointIndex < path.length - 1 && frame >= this.#nextShortcutFrame) {
      const cell = this.#pathfinder.findPassableCell(this.x, this.y)
      this.#nextShortcutFrame = frame + SHORTCUT_INTERVAL_FRAMES
      this.#waypointIndex = this.#findFarthestVisible(cell, path, this.#waypointIndex)
    }
    const detour = this.detourPlanner?.planDetour(this.x, this.y, path, this.#waypointIndex, distance, frame)
    if (!detour || detour === 'blocked') return !detour
    this.#path = detour.cells.concat(path.slice(detour.resumeIndex))
    this.#waypointIndex = 0
    this.#detourEndIndex = detour.cells.length
    return true
  }

  /** Sets the heading toward (x, y), and returns the fraction of the step that remains after turning. */
  #turnToward(x: number, y: number, startFrame: Frame, frame: Frame): number {
    const length = getLength(x - this.x, y - this.y)
    const wasMoving = this.lastMoveFrame >= startFrame
    this.lastMoveFrame = frame
    if (length < 1) return 1
    const headingX = (x - this.x) / length
    const headingY = (y - this.y) / length
    const cosine = wasMoving ? headingX * this.headingX + headingY * this.headingY : 0
    this.headingX = headingX
    this.headingY = headingY
    return Math.max(0, 1 - (this.turnFrames * (1 - cosine)) / 2 / Math.max(1, frame - startFrame))
  }

  /** Moves in a straight line to (x, y), ignoring terrain and speed. Replaces the trajectory after `startFrame`. */
  setPosition(x: number, y: number, startFrame: Frame, frame: Frame): void {
    const { trajectory } = this
    if (trajectory.getFrame(trajectory.length - 1) > startFrame) trajectory.truncateAfter(startFrame)
    else if (x === this.x && y === this.y) return
    this.#moveByFraction(x, y, 1, startFrame, frame)
    this.#goalX = -Infinity
  }

  /** Hides the unit at `startFrame`, which may be in the past, and makes it reappear at (x, y) at `frame`. */
  teleportToPoint(x: number, y: number, startFrame: Frame, frame: Frame): void {
    const { visibilityChanges } = this.trajectory
    startFrame = Math.max(Math.min(startFrame, frame - 1), this.trajectory.getFrame(0), visibilityChanges.at(-1) ?? 0)
    if (startFrame < frame && visibilityChanges.length % 2 === 0) {
      visibilityChanges.push(startFrame)
      // If the interval is too short to hide the unit, move it in one frame, so that it is not interpolated across the
      // terrain between.
      if (!this.trajectory.endHiddenInterval(frame)) startFrame = frame - 1
    }
    this.setPosition(x, y, startFrame, frame)
  }

  /** Returns the nearest position to (x, y) that the unit can occupy. */
  findPassablePosition(x: number, y: number): Pixel {
    return this.isFlying ? [x, y] : getCellCenter(this.#pathfinder.findPassableCell(x, y))
  }

  /** Returns the smoothed waypoints of its path from `from` to `to`, including `from`. */
  findWaypoints(from: Pixel, to: Pixel): Pixel[] {
    if (this.isFlying) return [from, to]
    const waypoints = [from]
    let currentCell = this.#pathfinder.findPassableCell(from[0], from[1])
    const path = this.#pathfinder.findPath(currentCell, this.#pathfinder.findPassableCell(to[0], to[1]))
    for (let index = 0; index < path.length; index++) {
      currentCell = path[(index = this.#findFarthestVisible(currentCell, path, index))]
      waypoints.push(getCellCenter(currentCell))
    }
    return waypoints
  }

  #findFarthestVisible(currentCell: WalkCell, path: readonly WalkCell[], visibleIndex: number): number {
    // A portal's two cells are adjacent, so only every second waypoint is tested.
    for (
      let index = visibleIndex + 2;
      index <= path.length && index <= visibleIndex + 2 * SHORTCUT_LOOKAHEAD_COUNT;
      index += 2
    )
      if (this.#pathfinder.hasLineOfSight(currentCell, path[Math.min(index, path.length - 1)]))
        visibleIndex = Math.min(index, path.length - 1)
    return visibleIndex
  }

  #moveByFraction(x: number, y: number, fraction: number, startFrame: Frame, frame: Frame): void {
    this.x += (x - this.x) * fraction
    this.y += (y - this.y) * fraction
    this.trajectory.appendSegment(startFrame, frame, this.x, this.y)
  }
}
