import { getDistance, type Pixel, interpolatePoint } from '../../grid/coordinates.ts'
import { measurePolyline } from '../lines/measure-polyline.ts'
import type { Route } from '../route.ts'
import type { ScheduledRoute } from '../timed/timed-route.ts'
import type { Trip } from '../timed/trip.ts'

/** Returns `route` with the measures of its waypoints and their times. `base` supplies the remaining fields. */
export const measureScheduledRoute = (
  trip: Trip,
  route: ScheduledRoute,
  base: Pick<Route, 'planner' | 'source'>,
): Route => ({ alternatives: [], ...base, ...route, ...measurePolyline(trip, route) })

/** Returns the fraction of the segment at which it first comes within `radius` of `center`, or null if it never does. */
function findDiscEntry(from: Pixel, to: Pixel, center: Pixel, radius: number): number | null {
  if (getDistance(from, center) <= radius) return 0
  const [dx, dy, offsetX, offsetY] = [to[0] - from[0], to[1] - from[1], from[0] - center[0], from[1] - center[1]]
  const [a, b, c] = [dx * dx + dy * dy, dx * offsetX + dy * offsetY, offsetX ** 2 + offsetY ** 2 - radius ** 2]
  const fraction = (-b - Math.sqrt(b * b - a * c)) / a
  return fraction >= 0 && fraction <= 1 ? fraction : null
}

/** Ends `route` at its first point within `radius` pixels of `goal`. */
export function truncateRoute(trip: Trip, route: Route, goal: Pixel, radius: number): Route {
  const { waypoints, waypointFrames: frames } = route
  for (let index = 1; index < waypoints.length; index++) {
    const fraction = findDiscEntry(waypoints[index - 1], waypoints[index], goal, radius)
    if (fraction === null) continue
    const line = {
      waypoints: [...waypoints.slice(0, index), interpolatePoint(waypoints[index - 1], waypoints[index], fraction)],
      waypointFrames: [...frames.slice(0, index), frames[index - 1] + fraction * (frames[index] - frames[index - 1])],
    }
    return measureScheduledRoute(trip, { ...route, ...line, status: 'complete' }, route)
  }
  return route
}

/** Returns the seconds of travel, plus `caution` seconds for each hit point lost. Infinity for an incomplete route. */
export const getRouteCost = ({ status, frames, exposure }: Route, caution: number, framesPerSecond: number): number =>
  status === 'complete' ? frames / framesPerSecond + caution * exposure : Infinity
