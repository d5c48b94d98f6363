import type { Match } from '../model/match.ts'
import { canPlanRoutes, createMissingMapError } from '../model/placeholder-map.ts'
import type { Pixel } from '../grid/coordinates.ts'
import type { InfluenceModel } from '../threat/influence-model.ts'
import type { ThreatModel } from '../threat/threat-model.ts'
import type { Viewpoint } from '../model/threat-query.ts'
import { validateAndClampPolyline, validatePoint, validateQuery, validateWaypointFrames } from './validate-query.ts'
import { computeFlowField } from './flow-field.ts'
import type { CreepEstimator } from './ground/creep-speed.ts'
import { PlanningContextFactory } from './ground/planning-context.ts'
import { measurePolyline } from './lines/measure-polyline.ts'
import { snapPolyline } from './lines/snap-polyline.ts'
import { findAlternativeRoutes } from './planners/alternatives.ts'
import { createSearchParameters, type SearchParameters } from './planners/search-parameters.ts'
import { buildRoute } from './planners/route-builder.ts'
import { describeCreepEstimate } from './planners/route-notes.ts'
import type { DepartureChart, FlowField, PolylineQuery, Route, RouteMeasures, RouteQuery } from './route.ts'
import { computeDepartureChart } from './timed/departures.ts'
import { schedulePolyline } from './timed/schedule.ts'
import { planTimedRoute, scheduleRoute, scheduleRouteWithWaits, type ScheduledRoute } from './timed/timed-route.ts'
import { TimelineCache } from './timed/timeline-cache.ts'
import type { TimedPolyline, Trip } from './timed/trip.ts'

type TripOptions = Pick<RouteQuery, 'count' | 'group' | 'frozen' | 'margin'>

/** Plans and measures routes for a unit type at any frame of one match. See docs/internals/routes.md. */
export class RoutePlanner {
  readonly #match: Match
  readonly #influenceModel: InfluenceModel
  readonly #contextFactory: PlanningContextFactory
  readonly #timelineCache: TimelineCache

  constructor(match: Match, threatModel: ThreatModel, influenceModel: InfluenceModel, estimateCreep?: CreepEstimator) {
    this.#match = match
    this.#influenceModel = influenceModel
    this.#contextFactory = new PlanningContextFactory(match, threatModel, estimateCreep)
    this.#timelineCache = new TimelineCache(threatModel)
  }

  planRoute(query: RouteQuery): Route {
    const { viewpoint, from, via = [], to, alternatives = 0 } = query
    const { trip, parameters, isTimed } = this.prepareQuery(query)
    const stops = [from, ...via, to]
    const toMeasuredRoute = (route: ScheduledRoute, alternativeRoutes: ScheduledRoute[] = []): Route => ({
      ...route,
      ...measurePolyline(trip, route),
      notes: [...route.notes, ...describeCreepEstimate(trip.context, route.waypoints)],
      planner: parameters.planner,
      source: viewpoint ? this.#match.tracks.source : 'none',
      alternatives: alternativeRoutes.map((alternative) => toMeasuredRoute(alternative)),
    })
    const bestRoute = isTimed
      ? planTimedRoute(trip, parameters, stops)
      : scheduleRoute(trip, buildRoute(trip.context, parameters, stops))
    const alternativeRoutes = findAlternativeRoutes(bestRoute, alternatives, trip.context, parameters, stops).map(
      (route) => (isTimed ? scheduleRouteWithWaits(trip, parameters, route) : scheduleRoute(trip, route)),
    )
    const route = toMeasuredRoute(bestRoute, alternativeRoutes)
    return query.departures ? { ...route, departureChart: this.planDepartures(query) } : route
  }

  /** Computes the loss of the trip for each departure in the minute after the viewpoint's frame. */
  planDepartures(query: RouteQuery): DepartureChart {
    const { trip, parameters, isTimed } = this.prepareQuery(query)
    const stops = [query.from, ...(query.via ?? []), query.to]
    const fixedRoute = isTimed ? null : buildRoute(trip.context, parameters, stops)
    // In the `known` view, the chart must not show when the game ends.
    const { player = null, view } = query.viewpoint ?? {}
    const lastFrame =
      player === null || view === 'known' ? Infinity : Math.max(trip.startFrame, this.#match.tracks.frames)
    return computeDepartureChart(
      trip,
      parameters.caution,
      lastFrame,
      (startFrame) => (fixedRoute ?? planTimedRoute({ ...trip, startFrame }, parameters, stops)).waypoints,
    )
  }

  /** Measures the polyline `waypoints` as given, without rerouting it or adding waits. */
  measurePolyline(
    waypoints: readonly Pixel[],
    unit: number,
    viewpoint?: Viewpoint,
    options: TripOptions & Pick<PolylineQuery, 'waypointFrames'> = {},
  ): RouteMeasures & TimedPolyline {
    const polyline = validateAndClampPolyline(this.#match.terrain.map, waypoints)
    const trip = this.#createTrip(unit, viewpoint, options)
    const { waypointFrames } = options
    if (waypointFrames) validateWaypointFrames(waypointFrames, waypoints.length)
    const line = waypointFrames ? { waypoints: polyline, waypointFrames } : schedulePolyline(trip, polyline)
    return { waypoints: line.waypoints, ...measurePolyline(trip, line) }
  }

  /**
   * Moves the user-drawn `points` onto terrain that `unit` can traverse and routes around the obstacles between them.
   */
  snapPolyline(points: readonly Pixel[], unit: number, viewpoint?: Viewpoint): Pixel[] {
    const polyline = validateAndClampPolyline(this.#match.terrain.map, points)
    return snapPolyline(this.#contextFactory.getContext(unit, viewpoint), polyline)
  }

  /**
   * Precomputes search data from the terrain alone. Later queries run faster and return the same routes; the cost is
   * amortized after several hundred queries.
   */
  precomputeSearchData(unit: number): void {
    const { clearance, pathfinder } = this.#contextFactory.getContext(unit)
    if (!clearance.isAirborne) pathfinder.precomputeSearchData(clearance.grid)
  }

  /** Computes the shortest path to `goal` from every tile. Only the map's neutrals count as blockers. */
  computeFlowField(goal: Pixel, unit: number): FlowField {
    validatePoint(this.#match.terrain.map, goal, 'goal')
    return computeFlowField(this.#contextFactory.getContext(unit), goal)
  }

  #createTrip(unit: number, viewpoint: Viewpoint | undefined, options: TripOptions): Trip {
    const { count = 1, group = [] } = options
    const context = this.#contextFactory.getContext(unit, viewpoint, [...new Array(count - 1).fill(unit), ...group])
    const timeline = this.#timelineCache.getTimeline(context, viewpoint, options)
    return { context, timeline, startFrame: viewpoint?.frame ?? 0 }
  }

  /** Returns the inputs of the searches for `query`. They are valid until the planner's next query. */
  prepareQuery(query: RouteQuery): { trip: Trip; parameters: SearchParameters; isTimed: boolean } {
    const { map } = this.#match.terrain
    validateQuery(map, query)
    const trip = this.#createTrip(query.unit, query.viewpoint, query)
    if (!canPlanRoutes(map, trip.context.unit)) throw createMissingMapError(map, 'ground routes')
    const parameters = createSearchParameters(trip.context, query, this.#influenceModel)
    return { trip, parameters, isTimed: parameters.planner === 'safest' && !query.frozen }
  }
}
