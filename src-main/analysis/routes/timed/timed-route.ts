import { TILE_SIZE, type Pixel } from '../../grid/coordinates.ts'
import { getPolylineLength } from '../../grid/distances.ts'
import { buildRoute, type UnmeasuredRoute } from '../planners/route-builder.ts'
import type { SearchParameters } from '../planners/search-parameters.ts'
import { schedulePolyline } from './schedule.ts'
import { getMaxDelayFrames, planTimedSegment, type Objective } from './timed-segment.ts'
import { computeTripCost, type TimedPolyline, type Trip } from './trip.ts'

export type ScheduledRoute = UnmeasuredRoute & TimedPolyline

/** A route may wait this much longer than the coarse search meant it to. */
const WAIT_SLACK_SECONDS = 3
/** On a shorter trip the coarse graph's blocks matter, so the search on walk cells offers a route too. */
const SHORT_TRIP_PIXELS = 32 * TILE_SIZE
/**
 * Flights meet up to about this multiple of the damage that a forecast expects on them, so planning weighs it more. On
 * the ground a higher weight buys only longer detours, since no path avoids the enemy's ramp.
 */
const FORECAST_AIR_DAMAGE_FACTOR = 2

function createObjective({ context, timeline }: Trip, { caution, travelPenalties }: SearchParameters): Objective {
  const getTravelPenalty =
    travelPenalties &&
    ((x: number, y: number): number => {
      const { width, height, cellSize, values } = travelPenalties
      return values[Math.min(height - 1, (y / cellSize) | 0) * width + Math.min(width - 1, (x / cellSize) | 0)]
    })
  const damageWeight =
    caution * (timeline.evidence === 'forecast' && context.clearance.isAirborne ? FORECAST_AIR_DAMAGE_FACTOR : 1)
  return {
    caution,
    damageWeight,
    getTravelPenalty,
    getCostRate: (x, y, frame) => damageWeight * timeline.getDamageRate(x, y, frame) + (getTravelPenalty?.(x, y) ?? 0),
  }
}

/** Adds times to `route`, without waits other than a group's queues. */
export const scheduleRoute = (trip: Trip, route: UnmeasuredRoute): ScheduledRoute => ({
  ...route,
  ...schedulePolyline(trip, route.waypoints),
})

/** Adds times to `route`, with the waits that lower its cost. */
export function scheduleRouteWithWaits(
  trip: Trip,
  parameters: SearchParameters,
  route: UnmeasuredRoute,
  maxFrames = getMaxDelayFrames(trip.context, 0, parameters.caution),
): ScheduledRoute {
  const { getCostRate } = createObjective(trip, parameters)
  return { ...route, ...schedulePolyline(trip, route.waypoints, { getCostRate, maxFrames }) }
}

/** Plans the `safest` route through `stops` against enemies that move. It never costs more than the shortest route. */
export function planTimedRoute(trip: Trip, parameters: SearchParameters, stops: readonly Pixel[]): ScheduledRoute {
  const { context, timeline, startFrame } = trip
  const shortest = scheduleRoute(trip, buildRoute(context, { ...parameters, planner: 'shortest' }, stops))
  if (shortest.status !== 'complete') return shortest
  const shortestLength = getPolylineLength(shortest.waypoints)
  // The search assumes one speed, so it takes the mean speed of the shortest route.
  const speed =
    context.getSpeed && shortestLength > 0
      ? shortestLength / (shortest.waypointFrames[shortest.waypointFrames.length - 1] - startFrame)
      : context.unit.speed
  const searchContext = { ...context, unit: { ...context.unit, speed } }
  const lastFrame =
    startFrame + shortestLength / speed + getMaxDelayFrames(context, shortestLength / speed, parameters.caution)
  const planFrozenRoute = (): ScheduledRoute =>
    scheduleRoute(trip, buildRoute(context, { ...parameters, getCosts: parameters.getCostsWithMargins }, stops))
  if (!context.getQueueFrames && timeline.isConstant(startFrame, lastFrame)) return planFrozenRoute()

  const objective = createObjective(trip, parameters)
  let endFrame = startFrame
  const planSegment: SearchParameters['planSegment'] = (from, to) => {
    const segment = planTimedSegment(
      { ...trip, context: searchContext, startFrame: endFrame },
      parameters.grid,
      objective,
      from,
      to,
    )
    endFrame = segment?.endFrame ?? endFrame
    return segment?.points ?? null
  }
  const route = buildRoute(context, { ...parameters, planSegment }, stops)
  const spareFrames = Math.max(0, endFrame - startFrame - getPolylineLength(route.waypoints) / speed)
  const maxWaitFrames = spareFrames + WAIT_SLACK_SECONDS * context.match.rules.framesPerSecond
  const candidates = [shortest, scheduleRouteWithWaits(trip, parameters, route, maxWaitFrames)]
  if (shortestLength < SHORT_TRIP_PIXELS || timeline.isConstant(startFrame, lastFrame))
    candidates.push(planFrozenRoute())
  const costs = candidates.map((candidate) => computeTripCost(candidate, objective.getCostRate))
  return candidates[costs.indexOf(Math.min(...costs))]
}
