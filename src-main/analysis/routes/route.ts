import type { z } from 'zod'
import type { Frame, Pixel } from '../grid/coordinates.ts'
import type { Field } from '../grid/field.ts'
import type { polylineQuerySchema, routeQuerySchema, zoneSchema } from '../model/requests/routes.ts'
import type { SpellId } from '../model/spells.ts'
import type { Message } from '../model/message.ts'

export type RouteQuery = Readonly<z.infer<typeof routeQuerySchema>> & {
  /** For the `safest` planner, the extra cost of a second on each tile, in seconds. */
  readonly travelPenalties?: Field
}
export type PolylineQuery = Readonly<z.infer<typeof polylineQuerySchema>>
export type Planner = NonNullable<RouteQuery['planner']>
export type Zone = Readonly<z.infer<typeof zoneSchema>>

/** An enemy whose weapon range intersects a route. */
export interface RouteEnemy {
  readonly type: number
  /** Where it is when it deals the most damage. */
  readonly position: Pixel
  /** Index in the unit tracks, or null for a what-if unit or a spell. */
  readonly unit: number | null
  /** Set for a spell. `type` is then its caster's. */
  readonly spell?: SpellId
  /** This enemy's contribution to the route's `exposure`, in hit points. */
  readonly damage: number
}

/** The costs of traveling along a polyline, whether planned or user-drawn. */
export interface RouteMeasures {
  /** In pixels. */
  readonly length: number
  /** The duration, waits included. */
  readonly frames: Frame
  /** The game frame at which each waypoint is reached. A wait is a waypoint given twice. */
  readonly waypointFrames: readonly Frame[]
  /**
   * Expected damage to the unit or its whole group, in hit points, at the times of passing. Only a lower bound
   * if there are `gaps`.
   */
  readonly exposure: number
  /** The part of `exposure` that a forecast expects from enemies that were never seen, or have moved since. */
  readonly unseenExposure: number
  /** The chance that the trip kills the unit, if it starts at full health. */
  readonly lossProbability: number
  /** Why some enemies are unknown; see `findCoverageGaps`. Unless it is empty, present the exposure as unknown. */
  readonly gaps: readonly Message[]
  /** Damage per second at the time of passing, sampled at equal distances from the start of the route to its end. */
  readonly danger: readonly number[]
  /** Ids of the crossed chokes, in travel order. */
  readonly chokes: readonly number[]
  /** Sorted by descending `damage`. */
  readonly enemies: readonly RouteEnemy[]
}

export interface Route extends RouteMeasures {
  readonly status: 'complete' | 'partial' | 'none'
  readonly planner: Planner
  /** Origin of the unit data used for threats and blockers; `none` for a query without a viewpoint. */
  readonly source: 'estimated' | 'exact' | 'none'
  /** From the start to the goal, inclusive. Empty when `status` is `none`. */
  readonly waypoints: readonly Pixel[]
  /**
   * The relocated start and goal, or null for an endpoint that was not moved. An endpoint is moved when the unit cannot
   * be at the requested point.
   */
  readonly movedFrom: Pixel | null
  readonly movedTo: Pixel | null
  /** User-facing messages: relocated endpoints, what blocks a partial route, or why no route exists. */
  readonly notes: readonly Message[]
  readonly alternatives: readonly Route[]
  /** Set if the query asks for `departures`. */
  readonly departureChart?: DepartureChart
}

/** The outcome of leaving at `frame` and not stopping on the way. */
interface Departure extends Pick<RouteMeasures, 'frames' | 'exposure' | 'lossProbability'> {
  readonly frame: Frame
}

export interface DepartureChart {
  /** At equal steps over one minute, or to the end of the game. Empty if there is no route. */
  readonly departures: readonly Departure[]
  /** The first and last frame of a run of departures that lose about as little as the best one. */
  readonly bestWindow: readonly [first: Frame, last: Frame] | null
}

/** Shortest-path directions from every tile to one goal, in row-major tile order. */
export interface FlowField {
  readonly width: number
  readonly height: number
  /** The requested goal, or the nearest point to it where the unit fits. */
  readonly goal: Pixel
  /** Path length in pixels from the tile's lowest-cost cell to the goal; Infinity for unreachable tiles. */
  readonly cost: Float32Array
  /** Index of the next tile on the path; -1 for the goal's tile and for unreachable tiles. */
  readonly next: Int32Array
}
