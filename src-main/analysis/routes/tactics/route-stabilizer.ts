import { CELL_SIZE, getDistance, TILE_SIZE, type Frame, type Pixel } from '../../grid/coordinates.ts'
import { findNearestSegment } from '../../grid/nearest-segment.ts'
import type { SearchParameters } from '../planners/search-parameters.ts'
import type { RoutePlanner } from '../route-planner.ts'
import type { Route, RouteQuery } from '../route.ts'
import { schedulePolyline } from '../timed/schedule.ts'
import type { TimedPolyline, Trip } from '../timed/trip.ts'
import { getRouteCost, measureScheduledRoute } from './measure-route.ts'
import { planToSafePosition } from './positions.ts'

interface PlannedRoute extends TimedPolyline {
  /** The query without its endpoints and viewpoint. */
  readonly key: string
  readonly goal: Pixel
  readonly revision: number
  isSuperseded: boolean
}

/** A new route replaces the previous one only if it saves this fraction of its cost, plus this many seconds. */
const [MIN_SAVING_FRACTION, MIN_SAVING_SECONDS] = [0.1, 0.25]
/** A query continues a route if it starts this close to the route and its goal has moved no farther than this. */
const MAX_OFFSET_PIXELS = 2 * TILE_SIZE
/** A unit this close to a segment counts as on it. */
const ON_ROUTE_PIXELS = CELL_SIZE
/** Steps between adjacent cells, as through a narrow gap, are at most this long. */
const MAX_STEP_PIXELS = 3 * CELL_SIZE
const MAX_ROUTE_COUNT = 512

/**
 * Applies hysteresis to the routes of successive states, so that a unit does not oscillate between two paths of about
 * the same cost. A route is recognized by its goal, its options and the unit's nearness to it.
 */
export class RouteStabilizer {
  #routes: PlannedRoute[] = []
  #revision = 0

  /** Returns a route like that of an earlier revision if there is one about as cheap as `route`, and otherwise `route`. */
  stabilizeRoute(planner: RoutePlanner, query: RouteQuery, route: Route, revision: number): Route {
    if (revision !== this.#revision) this.#routes = this.#routes.filter(({ isSuperseded }) => !isSuperseded)
    this.#revision = revision
    if (route.status !== 'complete') return route
    const key = JSON.stringify({ ...query, from: 0, to: 0, viewpoint: 0, frozen: 0, travelPenalties: 0 })
    const previous = this.#findPreviousRoute(key, query)
    const result = (previous && findSimilarRoute(planner, query, previous, route)) ?? route
    if (previous) previous.isSuperseded = true
    const { waypoints, waypointFrames } = result
    this.#routes.push({ key, goal: query.to, revision, waypoints, waypointFrames, isSuperseded: false })
    if (this.#routes.length > MAX_ROUTE_COUNT) this.#routes.shift()
    return result
  }

  #findPreviousRoute(key: string, { from, to }: RouteQuery): PlannedRoute | undefined {
    let [nearestRoute, minDistance]: [PlannedRoute | undefined, number] = [undefined, MAX_OFFSET_PIXELS]
    for (const route of this.#routes) {
      if (route.revision === this.#revision || Math.abs(route.goal[0] - to[0]) > MAX_OFFSET_PIXELS) continue
      if (route.key !== key || getDistance(route.goal, to) > MAX_OFFSET_PIXELS) continue
      const { distance } = findNearestSegment(route.waypoints, from)
      if (distance <= minDistance) [nearestRoute, minDistance] = [route, distance]
    }
    return nearestRoute
  }
}

/**
 * Returns the rest of `previous` or, if enemies have moved onto it, a new route that passes them on the same side.
 * Returns null if `route` is clearly cheaper than both.
 */
function findSimilarRoute(
  planner: RoutePlanner,
  query: RouteQuery,
  previous: TimedPolyline,
  route: Route,
): Route | null {
  const { trip, parameters } = planner.prepareQuery(query)
  const caution = route.planner === 'shortest' ? 0 : parameters.caution
  const getCost = (candidate: Route): number =>
    getRouteCost(candidate, caution, trip.context.match.rules.framesPerSecond)
  const isNearlyAsCheap = (candidate: Route): boolean =>
    (1 - MIN_SAVING_FRACTION) * getCost(candidate) - MIN_SAVING_SECONDS < getCost(route)
  const line = continueRoute(trip, parameters, previous, route)
  if (!line) return null
  const continued = measureScheduledRoute(trip, { ...route, ...line }, route)
  if (isNearlyAsCheap(continued)) return continued

  const offsets = line.waypoints.map((point) => findNearestSegment(route.waypoints, point).distance)
  const maxOffset = Math.max(...offsets)
  if (query.via?.length || maxOffset <= 2 * MAX_OFFSET_PIXELS) return null
  const farthestPoint = line.waypoints[offsets.indexOf(maxOffset)]
  const anchor = planToSafePosition(trip.context, farthestPoint, MAX_OFFSET_PIXELS).waypoints.at(-1) ?? farthestPoint
  const repaired = planner.planRoute({ ...query, via: [anchor] })
  return isNearlyAsCheap(repaired) ? { ...repaired, notes: route.notes } : null
}

/** Returns what remains of `previous`, between the endpoints of `route`. Returns null if it is now obstructed. */
function continueRoute(
  trip: Trip,
  { grid }: SearchParameters,
  previous: TimedPolyline,
  route: Route,
): TimedPolyline | null {
  const {
    context: { clearance },
    startFrame,
  } = trip
  const [start, goal] = [route.waypoints[0], route.waypoints[route.waypoints.length - 1]]
  const points = previous.waypoints.with(-1, goal)
  const { segmentIndex, distance } = findNearestSegment(points, start)
  // A unit at a waypoint has not passed it until its wait there is over.
  let firstIndex = Math.max(1, segmentIndex)
  while (
    firstIndex > 1 &&
    previous.waypointFrames[firstIndex - 1] > startFrame &&
    getDistance(points[firstIndex - 2], points[firstIndex - 1]) === 0 &&
    getDistance(points[firstIndex - 1], start) <= TILE_SIZE
  )
    firstIndex--
  const isClear = (from: Pixel, to: Pixel): boolean =>
    clearance.isSegmentClear(grid, from, to) ||
    (getDistance(from, to) <= MAX_STEP_PIXELS && clearance.findAdjacentCell(to) >= 0)

  const [waypoints, waypointFrames]: [Pixel[], Frame[]] = [[start], [startFrame]]
  for (let index = firstIndex; index < points.length; index++) {
    const [from, frame] = [waypoints[waypoints.length - 1], waypointFrames[waypointFrames.length - 1]]
    const isWait = getDistance(points[index - 1], points[index]) === 0
    const isOnSegment = index === firstIndex && distance <= ON_ROUTE_PIXELS
    if (!isWait && !isClear(from, points[index]) && !(isOnSegment && isClear(points[index - 1], points[index])))
      return null
    const endFrame = previous.waypointFrames[index]
    const frames = isWait
      ? Math.max(0, Math.min(endFrame - startFrame, endFrame - previous.waypointFrames[index - 1]))
      : (schedulePolyline(trip, [from, points[index]]).waypointFrames.at(-1) ?? startFrame) - startFrame
    if (isWait && frames === 0) continue
    waypoints.push(isWait ? from : points[index])
    waypointFrames.push(frame + frames)
  }
  return waypoints.length > 1 ? { waypoints, waypointFrames } : null
}
