import type { UnitType } from '../../model/rules.ts'
import type { Frame, Pixel } from '../../grid/coordinates.ts'

/** A unit's type and state from `frame` until its next form. */
export interface UnitForm {
  readonly frame: Frame
  /** With the owner's upgrades applied. */
  readonly type: UnitType
  /** The flags of `UnitTracks`. A unit without `COMPLETED` does not move, and its orders are deferred. */
  readonly flags: number
  /** Set if the unit cannot move although its type can, as when burrowed. */
  readonly isImmobile?: boolean
  /** Set if the unit takes this form at an exact position, as a building does. */
  readonly position?: Pixel
}

export type OrderKind =
  /** Moves to the point or the target, ignoring enemies. */
  | 'move'
  /** Both move like `move`, but attack and are slowed by enemies in range. */
  | 'attackMove'
  | 'patrol'
  /** Approaches the target, or the point if there is no target, until it is in weapon range. */
  | 'attack'
  /** Both keep the unit stationary, attacking enemies in range. */
  | 'stop'
  | 'hold'
  /** Boards the target transport. */
  | 'board'
  /** Moves to the target and loads it. */
  | 'load'
  /** Moves to the point and unloads all cargo. */
  | 'unload'
  /** Leaves its transport immediately, without affecting its other orders. */
  | 'disembark'
  /** Teleports to the target or the point. */
  | 'warp'

export interface Order {
  readonly frame: Frame
  readonly kind: OrderKind
  readonly x: number
  readonly y: number
  /** An index into the list of movement specs. */
  readonly target?: number
  /** Whether it starts only after the preceding orders finish. */
  readonly queued?: boolean
  /** The order completes at this distance in pixels from its destination, as a spell does. */
  readonly range?: number
}

/** A position at which the unit is known to have been at `frame`. */
export interface PositionObservation {
  readonly frame: Frame
  readonly x: number
  readonly y: number
  /** The maximum distance between (x, y) and the unit's true position. */
  readonly tolerancePixels: number
}

/** The movement simulation's input for one unit or building. All lists are sorted by frame. */
export interface MovementSpec {
  readonly team: number
  /** Its position at `forms[0].frame`. */
  readonly x: number
  readonly y: number
  readonly forms: readonly UnitForm[]
  readonly orders: readonly Order[]
  readonly observations: readonly PositionObservation[]
  /** The last frame simulated for it. It is assumed to die then, unless no other unit has a later `endFrame`. */
  readonly endFrame: Frame
  /** If set, it keeps moving until this frame without affecting other units, in case it outlives `endFrame`. */
  readonly horizonFrame?: Frame
  /**
   * Set if its death is unknown. From this frame it accumulates damage; lethal damage removes it from combat, but it
   * keeps moving.
   */
  readonly damageStartFrame?: Frame
  /** The cargo space that it occupies in a transport (default 1), and the cargo space that it provides (default 8). */
  readonly cargoSize?: number
  readonly cargoCapacity?: number
}

/** Units that were on the same screen at `frame`, as indexes into the list of movement specs. */
export interface ProximityConstraint {
  readonly frame: Frame
  readonly unitIndexes: readonly number[]
}

/** The obstacles that appear and disappear during a game, such as buildings. */
export interface ObstacleRouter {
  /** Returns the team that owns an obstacle containing (x, y) at `frame`, or -1 if there is none. */
  findObstacleTeam(x: number, y: number, frame: Frame): number
  /** Returns the waypoints around the obstacles, including `from` and `to`, or null if there is no path nearby. */
  findDetour(from: Pixel, to: Pixel, frame: Frame): Pixel[] | null
}
