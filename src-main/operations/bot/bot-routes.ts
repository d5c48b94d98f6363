// The route queries of the bot interfaces. Each returns the JSON of `highground route --json`, or an extension of it.
import type * as Api from '../../../types/index.d.ts'
import { TILE_SIZE, type Pixel } from '../../analysis/grid/coordinates.ts'
import { getPolylineLength } from '../../analysis/grid/distances.ts'
import { createInputError, resolveParameter } from '../../analysis/input-error.ts'
import type { BotRequest } from '../../analysis/model/requests/bot.ts'
import { DEFAULT_CAUTION } from '../../analysis/model/requests/defaults.ts'
import { findUnitType, getThreatLayer } from '../../analysis/model/unit-types.ts'
import { computeFlowField } from '../../analysis/routes/flow-field.ts'
import type { PlanningContext } from '../../analysis/routes/ground/planning-context.ts'
import type { UnmeasuredRoute } from '../../analysis/routes/planners/route-builder.ts'
import type { Route, RouteQuery } from '../../analysis/routes/route.ts'
import { getRouteCost, measureScheduledRoute, truncateRoute } from '../../analysis/routes/tactics/measure-route.ts'
import {
  planRetreatPath,
  planToAttackPosition,
  planToSafePosition,
  type AttackTarget,
} from '../../analysis/routes/tactics/positions.ts'
import { scheduleRoute } from '../../analysis/routes/timed/timed-route.ts'
import { sumDamageAt } from '../../analysis/threat/threat-source.ts'
import { FLYING } from '../../analysis/tracking/unit-tracks.ts'
import { convertGridRowOrder } from '../../exports/conventions/convert-coordinates.ts'
import { roundToDecimals } from '../../exports/encoding/round-to-decimals.ts'
import { createRouteReport } from '../../exports/reports/route-report.ts'
import type { RouteReport } from '../../exports/schemas/route.ts'
import { resolveRouteQuery, type ViewpointInput } from '../requests/resolve-request.ts'
import { addTileNote } from '../requests/tile-note.ts'
import { planRoute } from '../routes.ts'
import type { BotSession, RequestScope, ParsedRequest } from './bot-session.ts'
import { computeTravelPenalties, type Penalties } from './travel-penalties.ts'

type RouteInput = ViewpointInput & BotRequest<'planRoute'>
type PositionReport = RouteReport & { position: Api.Point | null; threat: number | null }

/** A live route between points up to this far apart is planned among enemies that stay where they were last seen. */
const LOCAL_ROUTE_PIXELS = 24 * TILE_SIZE
const DEFAULT_RETREAT_MARGIN_PIXELS = 2 * TILE_SIZE
const DEFAULT_SAFE_RADIUS_PIXELS = 16 * TILE_SIZE

/** A route query as it is reported, and as it is planned. */
interface ResolvedRoute extends RequestScope<unknown> {
  readonly query: RouteQuery
  readonly plannedQuery: RouteQuery
}

function resolveRoute(session: BotSession, request: ViewpointInput & { penalties?: Penalties }): ResolvedRoute {
  const { analysis, live, input } = session.selectScope(request)
  let query = resolveRouteQuery(analysis, input)
  const length = getPolylineLength([query.from, ...(query.via ?? []), query.to])
  if (live && length <= LOCAL_ROUTE_PIXELS && !query.departures) query = { ...query, frozen: query.frozen ?? true }
  const { penalties } = request
  const plannedQuery = {
    ...query,
    viewpoint: live && query.viewpoint ? live.addRevision(query.viewpoint) : query.viewpoint,
    travelPenalties:
      penalties && resolveParameter('penalties', () => computeTravelPenalties(session, analysis, penalties)),
  }
  return { analysis, live, input, query, plannedQuery }
}

/** A danger zone is no unit, so it is left out of the route's enemies. */
function createReport({ analysis, live, query }: ResolvedRoute, route: Route): RouteReport {
  const dangers = live?.state.dangers ?? []
  const removeDangers = (original: Route): Route => ({
    ...original,
    enemies: original.enemies.filter(({ position }) => !dangers.some(({ center }) => center === position)),
    alternatives: original.alternatives.map(removeDangers),
  })
  return createRouteReport(analysis.match, query, removeDangers(route), analysis.coordinateSystem)
}

function planResolvedRoute(
  session: BotSession,
  resolved: ResolvedRoute,
  { stable = true, stopWithin }: RouteInput,
): Route {
  const { analysis, live, plannedQuery: query } = resolved
  let route = planRoute(analysis, query)
  const isStabilized = live && stable && ['safest', 'shortest'].includes(route.planner) && !query.alternatives
  if (isStabilized) route = session.stabilizer.stabilizeRoute(analysis.planner, query, route, live.state.revision)
  if (stopWithin === undefined) return route
  return truncateRoute(analysis.planner.prepareQuery(query).trip, route, query.to, session.resolveLength(stopWithin, 0))
}

export function planBotRoute(session: BotSession, request: RouteInput): RouteReport {
  const resolved = resolveRoute(session, request)
  const route = planResolvedRoute(session, resolved, request)
  return createReport(resolved, addTileNote(resolved.analysis, resolved.query, route))
}

/** Plans the cheapest trip that passes through at most one of `request.tunnels`, each a list of connected entrances. */
export function planTunnelRoute(
  session: BotSession,
  request: RouteInput & BotRequest<'planTunnelRoute'>,
): { legs: RouteReport[] } {
  const planLeg = (endpoints: {
    from?: Api.Point
    to?: Api.Point
  }): { resolved: ResolvedRoute; route: Route; cost: number } => {
    const resolved = resolveRoute(session, { ...request, ...endpoints })
    const stopWithin = endpoints.to ? undefined : request.stopWithin
    const route = planResolvedRoute(session, resolved, { stable: false, stopWithin })
    const caution = route.planner === 'shortest' ? 0 : (resolved.query.caution ?? DEFAULT_CAUTION)
    return { resolved, route, cost: getRouteCost(route, caution, resolved.analysis.rules.framesPerSecond) }
  }
  if (Reflect.get(request, 'via')) throw createInputError('bot.unknownParameter', { name: 'via' })
  for (const point of request.tunnels.flat()) session.resolvePoint('tunnels', point)
  let bestLegs = [planLeg({})]
  for (const entrances of request.tunnels) {
    const [entries, exits] = [entrances.map((to) => planLeg({ to })), entrances.map((from) => planLeg({ from }))]
    for (const [entryIndex, entry] of entries.entries())
      for (const exit of exits.toSpliced(entryIndex, 1))
        if (entry.cost + exit.cost < bestLegs.reduce((sum, { cost }) => sum + cost, 0)) bestLegs = [entry, exit]
  }
  return { legs: bestLegs.map(({ resolved, route }) => createReport(resolved, route)) }
}

/** Runs a search that chooses its own goal, and reports the route with its last point and the threat there. */
function planToPosition(
  session: BotSession,
  request: ViewpointInput & { from: Api.Point },
  planPath: (context: PlanningContext, from: Pixel, scope: ResolvedRoute) => UnmeasuredRoute,
): PositionReport {
  const input = { ...request, to: request.from, frozen: true }
  const resolved = resolveRoute(session, input)
  const { analysis, query, plannedQuery } = resolved
  const { trip } = analysis.planner.prepareQuery(plannedQuery)
  const path = scheduleRoute(trip, planPath(trip.context, query.from, resolved))
  const source = query.viewpoint ? analysis.match.tracks.source : 'none'
  const route = measureScheduledRoute(trip, path, { planner: 'safest', source })
  const end = route.waypoints.at(-1)
  const report = createReport({ ...resolved, query: { ...query, to: end ?? query.from } }, route)
  const threat = end && route.gaps.length === 0 ? roundToDecimals(sumDamageAt(trip.context.sources, end), 3) : null
  return { ...report, position: report.waypoints.at(-1) ?? null, threat }
}

export function planRetreat(session: BotSession, request: ParsedRequest<'planRetreat'>): PositionReport {
  const margin = session.resolveLength(request.margin, DEFAULT_RETREAT_MARGIN_PIXELS)
  const toward = request.toward && session.resolvePoint('toward', request.toward)
  return planToPosition(session, request, (context, from, { analysis, live, query }) => {
    const start = analysis.info.players.find(({ slot }) => slot === query.viewpoint?.player)?.start
    return planRetreatPath(context, from, margin, toward ?? live?.state.findNearestTownHall(from) ?? start ?? undefined)
  })
}

export function findSafePosition(session: BotSession, request: ParsedRequest<'findSafePosition'>): PositionReport {
  const radius = session.resolveLength(request.radius, DEFAULT_SAFE_RADIUS_PIXELS)
  return planToPosition(session, request, (context, from) =>
    planToSafePosition(context, from, radius, request.metric === 'straight'),
  )
}

function resolveTarget(session: BotSession, target: BotRequest<'findAttackPosition'>['target']): AttackTarget {
  const { rules } = session.game
  if (typeof target !== 'number') {
    const type = findUnitType(rules, target.type)
    const layer = getThreatLayer(type)
    return { type, position: session.resolvePoint('target', target.position), layer }
  }
  const unit = session.requireLiveAnalysis().state.units.get(target)
  if (!unit) throw createInputError('bot.unknownTag', { tag: `${target}` })
  return { type: rules.units[unit.type], position: [unit.x, unit.y], layer: unit.flags & FLYING ? 'air' : 'ground' }
}

/** A target given by type and position threatens the unit only if it is also in the state or in `request.enemy`. */
export function findAttackPosition(session: BotSession, request: ParsedRequest<'findAttackPosition'>): PositionReport {
  const target = resolveParameter('target', () => resolveTarget(session, request.target))
  return planToPosition(session, request, (context, from) =>
    resolveParameter('target', () => planToAttackPosition(context, from, target)),
  )
}

export function getFlowField(session: BotSession, request: ParsedRequest<'getFlowField'>): Api.FlowField {
  session.resolvePoint('to', request.to)
  const input = { ...request, from: request.to, frozen: true }
  const { analysis, plannedQuery } = resolveRoute(session, input)
  const { coordinateSystem } = analysis
  const { trip, parameters } = analysis.planner.prepareQuery(plannedQuery)
  const { width, height, goal, cost, next } = computeFlowField(
    trip.context,
    plannedQuery.to,
    parameters.getCosts().costField,
  )
  const convertTileIndex = (tile: number): number => {
    const [x, y] = coordinateSystem.convertTile([tile % width, Math.floor(tile / width)])
    return y * width + x
  }
  return {
    width,
    height,
    goal: coordinateSystem.toPoint(goal),
    cost: Array.from(convertGridRowOrder(cost, width, coordinateSystem), (pixels) =>
      pixels < Infinity ? roundToDecimals(coordinateSystem.convertLength(pixels)) : null,
    ),
    next: Array.from(convertGridRowOrder(next, width, coordinateSystem), (tile) =>
      tile < 0 ? -1 : convertTileIndex(tile),
    ),
  }
}
