import { canPlanRoutes } from '../analysis/model/placeholder-map.ts'
import { getUnitTypeById } from '../analysis/model/unit-types.ts'
import { findKeyIndex, isAliveAtFrame } from '../analysis/tracking/snapshot.ts'
import { canFly } from '../analysis/routes/ground/group.ts'
import type { Pixel } from '../analysis/grid/coordinates.ts'
import { findActiveArmyMove, getPathPointFrame, type ArmyMove } from '../analysis/review/movement/army-moves.ts'
import type { DepartureChart, Route, RouteMeasures, RouteQuery } from '../analysis/routes/route.ts'
import type { OperationRequest } from '../analysis/model/requests/operations.ts'
import { getMatchCoordinateSystem } from '../exports/conventions/conventions.ts'
import { createRouteReport } from '../exports/reports/route-report.ts'
import type { GameAnalysis } from '../analysis/game-analysis.ts'

export interface MeasuredPolyline extends RouteMeasures {
  readonly waypoints: readonly Pixel[]
}

/** The remainder of the army's current move (`went`), and the safest route to the same destination (`safe`). */
export interface RouteSuggestion {
  readonly move: Pick<ArmyMove, 'type' | 'supply' | 'source'> & { readonly count: number }
  readonly went: MeasuredPolyline
  readonly safe: Route
}

/** Over less time, the estimate's error exceeds any difference between two routes. */
const MIN_REMAINING_MOVE_SECONDS = 2

export const planRoute = ({ planner }: GameAnalysis, query: RouteQuery): Route => planner.planRoute(query)

export const planRoutes = (analysis: GameAnalysis, { queries }: OperationRequest<'planRoutes'>): Route[] =>
  queries.map((query) => planRoute(analysis, query))

export const planDepartures = ({ planner }: GameAnalysis, query: RouteQuery): DepartureChart =>
  planner.planDepartures(query)

/** Plans a trial route across the map, so that the user's first one finds the grids built and the code compiled. */
export function prepareRoutes(
  { planner, terrain, rules }: GameAnalysis,
  { unit, viewpoint }: OperationRequest<'prepareRoutes'>,
): void {
  const [from, to] = terrain.map.starts.map(({ position }) => position) as (Pixel | undefined)[]
  if (from && to && canPlanRoutes(terrain.map, getUnitTypeById(rules, unit)))
    planner.planRoute({ from, to, unit, viewpoint })
}

export function measureRoute(
  { planner }: GameAnalysis,
  { unit, viewpoint, snap, waypoints, waypointFrames, ...options }: OperationRequest<'measureRoute'>,
): MeasuredPolyline {
  return snap
    ? planner.measurePolyline(planner.snapPolyline(waypoints, unit, viewpoint), unit, viewpoint, options)
    : planner.measurePolyline(waypoints, unit, viewpoint, { ...options, waypointFrames })
}

/**
 * Returns null if the viewpoint has no player, their army is not moving or has nearly arrived, or the map has no routes
 * for its unit type.
 */
export function suggestRoute(
  analysis: GameAnalysis,
  { viewpoint, caution }: OperationRequest<'suggestRoute'>,
): RouteSuggestion | null {
  const { player, frame } = viewpoint
  const move = player === null ? null : findActiveArmyMove(analysis.match, player, frame)
  if (!move || !canPlanRoutes(analysis.terrain.map, analysis.rules.units[move.type])) return null
  const { type: unit, supply, source, path, startFrame, endFrame } = move
  if (endFrame - frame < MIN_REMAINING_MOVE_SECONDS * analysis.rules.framesPerSecond) return null
  const currentWaypointIndex = Math.floor(((frame - startFrame) / (endFrame - startFrame)) * (path.length - 1))
  const firstIndex = Math.min(currentWaypointIndex, path.length - 2)
  const waypoints = path.slice(firstIndex)
  const waypointFrames = waypoints.map((_, index) => Math.max(frame, getPathPointFrame(move, firstIndex + index)))
  const { tracks, rules } = analysis.match
  const types = move.units
    .filter((member) => isAliveAtFrame(tracks, member, frame))
    .map((member) => rules.units[tracks.keyType[findKeyIndex(tracks, member, frame)]])
    .filter((type) => type.speed > 0 && canFly(type) === canFly(rules.units[unit]))
    .map(({ id }) => id)
  const group = types.filter((_, index) => index !== types.indexOf(unit))
  return {
    move: { type: unit, supply, source, count: move.units.length },
    went: measureRoute(analysis, { waypoints, waypointFrames, unit, group, viewpoint }),
    safe: analysis.planner.planRoute({ from: waypoints[0], to: move.to, unit, group, viewpoint, caution }),
  }
}

/** Returns the text that `highground route --json` prints for the same query. */
export const exportRoute = ({ match, planner }: GameAnalysis, { query }: OperationRequest<'exportRoute'>): string =>
  `${JSON.stringify(createRouteReport(match, query, planner.planRoute(query), getMatchCoordinateSystem(match)))}\n`
