import { CELL_SIZE, type Frame, type WalkCell } from '../../grid/coordinates.ts'
import { getLength } from '../../grid/distances.ts'
import type { MovementParameters } from './movement-parameters.ts'
import type { ObstacleRouter } from './movement-spec.ts'

const PROBE_STEP_PIXELS = 16
/** A detour rejoins the path after this many consecutive free probes, so that it does not end between two buildings. */
const FREE_PROBE_COUNT = 2
const MAX_PROBE_COUNT = 48
/** The interval between searches for a gap in a wall. */
const RETRY_INTERVAL_FRAMES = 96

export interface Detour {
  readonly cells: readonly WalkCell[]
  /** The index in the original path of the waypoint that follows `cells`. */
  readonly resumeIndex: number
}

/** Finds the obstacles on the next stretch of one unit's path, and a detour around them. */
export class DetourPlanner {
  readonly #obstacles: ObstacleRouter
  readonly #parameters: MovementParameters
  readonly #team: number
  /** When it gives up waiting at the wall in front of it, or -1 if there is none, and when it next looks for a gap. */
  #timeoutFrame = -1
  #retryFrame = 0

  constructor(obstacles: ObstacleRouter, parameters: MovementParameters, team: number) {
    this.#obstacles = obstacles
    this.#parameters = parameters
    this.#team = team
  }

  /**
   * Examines `distance` pixels of `path`, from (x, y) toward `path[waypointIndex]`. Returns null if the unit can go on:
   * the stretch is free, the path starts or ends in an obstacle, or its wait at a wall has timed out.
   */
  planDetour(
    x: number,
    y: number,
    path: readonly WalkCell[],
    waypointIndex: number,
    distance: number,
    frame: Frame,
  ): Detour | 'blocked' | null {
    const obstacles = this.#obstacles
    if (obstacles.findObstacleTeam(x, y, frame) >= 0) return null
    let probeX = x
    let probeY = y
    let wallTeam = -1
    for (let index = waypointIndex, count = 0, freeCount = 0; index < path.length && count < MAX_PROBE_COUNT;) {
      if (wallTeam < 0 && count * PROBE_STEP_PIXELS > distance) break
      const dx = (path[index][0] + 0.5) * CELL_SIZE - probeX
      const dy = (path[index][1] + 0.5) * CELL_SIZE - probeY
      const fraction = Math.min(1, PROBE_STEP_PIXELS / getLength(dx, dy))
      probeX += fraction * dx
      probeY += fraction * dy
      if (fraction === 1) index++
      else count++
      const team = obstacles.findObstacleTeam(probeX, probeY, frame)
      if (wallTeam < 0) wallTeam = team
      freeCount = team < 0 ? freeCount + 1 : 0
      if (wallTeam < 0 || freeCount < (index < path.length ? FREE_PROBE_COUNT : 1)) continue
      const isRetryDue = this.#timeoutFrame < 0 || frame >= this.#retryFrame
      const waypoints = isRetryDue ? obstacles.findDetour([x, y], [probeX, probeY], frame) : null
      if (!waypoints) return this.#waitAtWall(wallTeam, isRetryDue, frame)
      this.#timeoutFrame = -1
      const cells = waypoints
        .slice(1)
        .map((point): WalkCell => [(point[0] / CELL_SIZE) | 0, (point[1] / CELL_SIZE) | 0])
      return { cells, resumeIndex: index }
    }
    this.#timeoutFrame = -1
    return null
  }

  #waitAtWall(wallTeam: number, hasSearched: boolean, frame: Frame): 'blocked' | null {
    const { ownWallTimeoutFrames, enemyWallTimeoutFrames } = this.#parameters
    if (this.#timeoutFrame < 0)
      this.#timeoutFrame = frame + Math.round(wallTeam === this.#team ? ownWallTimeoutFrames : enemyWallTimeoutFrames)
    if (hasSearched) this.#retryFrame = frame + RETRY_INTERVAL_FRAMES
    return frame < this.#timeoutFrame ? 'blocked' : null
  }
}
