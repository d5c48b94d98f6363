import type { Match } from '../../analysis/model/match.ts'
import { PIXEL_COORDINATES } from '../../analysis/model/coordinate-system.ts'
import { toCell, toTile, type Pixel } from '../../analysis/grid/coordinates.ts'
import { DEFAULT_CAUTION } from '../../analysis/model/requests/defaults.ts'
import type { Route, RouteMeasures, RouteQuery } from '../../analysis/routes/route.ts'
import type { Viewpoint } from '../../analysis/model/threat-query.ts'
import { createExportHeader, getDataSource } from '../conventions/conventions.ts'
import { roundToDecimals } from '../encoding/round-to-decimals.ts'
import {
  routeReportSchema,
  type MeasuredPathReport,
  type RouteReport,
  type RouteResultReport,
} from '../schemas/route.ts'
import { convertCoordinates } from '../conventions/convert-coordinates.ts'
import { formatMessage } from '../../presentation/messages/format-message.ts'

const roundIfKnown = ({ gaps }: Pick<RouteMeasures, 'gaps'>, value: number): number | null =>
  gaps.length > 0 ? null : roundToDecimals(value, 3)

export function createMeasuredPathReport(
  waypoints: readonly Pixel[],
  { length, frames, exposure, gaps, chokes }: RouteMeasures,
): MeasuredPathReport {
  return {
    waypoints,
    walkWaypoints: waypoints.map(toCell),
    tileWaypoints: waypoints.map(toTile),
    length: roundToDecimals(length),
    frames: roundToDecimals(frames),
    exposure: roundIfKnown({ gaps }, exposure),
    chokes,
  }
}

export function createRouteResultReport({ rules }: Pick<Match, 'rules'>, route: Route): RouteResultReport {
  const { status, movedFrom, movedTo, notes } = route
  const enemies = route.enemies.map(({ type, position, damage, unit, spell }) => ({
    type: rules.units[type].name,
    position,
    damage: roundToDecimals(damage, 3),
    whatIf: unit === null && !spell,
  }))
  return {
    status,
    ...createMeasuredPathReport(route.waypoints, route),
    waypointFrames: route.waypointFrames,
    unseenExposure: roundToDecimals(route.unseenExposure, 3),
    lossProbability: roundIfKnown(route, route.lossProbability),
    movedFrom,
    movedTo,
    notes: notes.map(formatMessage),
    unknown: route.gaps.map(formatMessage),
    enemies,
  }
}

export const createWhatIfReport = (
  { rules }: Pick<Match, 'rules'>,
  whatIf: Viewpoint['whatIf'] = [],
): RouteReport['whatIf'] => whatIf.map(({ type, position }) => ({ type: rules.units[type].name, position }))

const DEFAULT_OPTIONS: Partial<RouteQuery> = {
  alternatives: 0,
  caution: DEFAULT_CAUTION,
  goalToFriendly: false,
  influence: 'ignore',
}

/** The window sends every option and the command line only those that were given. Both must export the same. */
const omitDefaults = (options: Partial<RouteQuery>): object =>
  Object.fromEntries(Object.entries(options).filter(([key, value]) => value !== Reflect.get(DEFAULT_OPTIONS, key)))

/** Creates the JSON that `highground route --json` prints and the window exports. */
export function createRouteReport(
  match: Match,
  { unit, from, to, viewpoint, via = [], doNotEnter = [], planner, group = [], ...routeOptions }: RouteQuery,
  route: Route,
  coordinateSystem = PIXEL_COORDINATES,
): RouteReport {
  const { frame, player = null, view = 'everything', whatIf, ...viewOptions }: Partial<Viewpoint> = viewpoint ?? {}
  const report: RouteReport = {
    ...createExportHeader('route', match),
    source: getDataSource(match, viewpoint),
    map: match.terrain.map.name,
    unit: match.rules.units[unit].name,
    planner: route.planner,
    from,
    to,
    frame: player === null ? null : (frame ?? null),
    player,
    view: player === null ? null : view,
    via,
    keepOut: doNotEnter,
    whatIf: createWhatIfReport(match, whatIf),
    options: {
      ...omitDefaults(routeOptions),
      ...viewOptions,
      ...(group.length > 0 && { group: group.map((type) => match.rules.units[type].name) }),
    },
    ...createRouteResultReport(match, route),
    danger: route.danger.map((value) => (value === 0 && route.gaps.length > 0 ? null : roundToDecimals(value))),
    alternatives: route.alternatives.map((alternative) => createRouteResultReport(match, alternative)),
    ...(route.departureChart && {
      departures: route.departureChart.departures.map((departure) => ({
        ...departure,
        exposure: roundIfKnown(route, departure.exposure),
        lossProbability: roundIfKnown(route, departure.lossProbability),
      })),
      bestWindow: route.gaps.length > 0 ? null : route.departureChart.bestWindow,
    }),
  }
  return convertCoordinates(routeReportSchema, report, coordinateSystem)
}
