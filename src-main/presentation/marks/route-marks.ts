import { getDistance, type Frame, type Pixel } from '../../analysis/grid/coordinates.ts'
import { formatText } from '../messages/format-message.ts'
import { LABEL_BACKGROUND_COLOR } from '../display-list/colors.ts'
import { interpolatePoints, slicePolyline } from '../../analysis/grid/polylines.ts'
import { createHandle, createLine, createText, type Polyline, type Shape } from '../display-list/shapes.ts'

export const ROUTE_COLORS = { safe: '#4fe0c4', short: '#ffffff', other: '#9db4ff', danger: '#ff3d5a', wait: '#f5c451' }
export const ZONE_COLOR = '#3d071299'
/** In damage per second. An uncertain enemy or a forecast puts a lower threat on nearly every route. */
const MIN_MARKED_DANGER = 2

export const hasMarkedDanger = ({ danger = [] }: Pick<DrawableRoute, 'danger'>): boolean =>
  danger.some((value) => value >= MIN_MARKED_DANGER)

export interface DrawableRoute {
  readonly waypoints: Polyline
  /** The threat in damage per second, sampled at equal distances along the route. */
  readonly danger?: readonly number[]
}

/** Marks a route with an arrowhead. Sections under threat are red, and wider with more `danger`. */
export function createRouteMarks({ waypoints, danger = [] }: DrawableRoute, color: string, isDashed = false): Shape[] {
  if (waypoints.length < 2) return []
  const width = isDashed ? 2 : 3.5
  const shapes = [createLine(waypoints, { color, width, dash: isDashed ? [7, 7] : undefined })]
  const getDangerWeight = (sampleIndex: number): number =>
    danger[sampleIndex] < MIN_MARKED_DANGER ? 0 : Math.min(3, Math.ceil(Math.sqrt(danger[sampleIndex] / 25)))
  for (let sampleIndex = 0, runStartIndex = 0; sampleIndex < danger.length; sampleIndex++) {
    const weight = getDangerWeight(sampleIndex)
    if (getDangerWeight(sampleIndex + 1) === weight) continue
    if (weight > 0) {
      const section = slicePolyline(waypoints, runStartIndex / danger.length, (sampleIndex + 1) / danger.length)
      shapes.push(
        createLine(section, { color: ROUTE_COLORS.danger, width: width + 1.5 * weight }),
        createLine(section, { color, width: 1.2, dash: isDashed ? [4, 6] : undefined, hasCasing: false }),
      )
    }
    runStartIndex = sampleIndex + 1
  }
  const [from, to] = [slicePolyline(waypoints, 0.97, 1)[0], waypoints[waypoints.length - 1]]
  return [...shapes, { kind: 'arrowhead', from, to, color }]
}

/** Marks a safe route above its alternatives and above the dashed `baseline` that it is compared with. */
export function createRouteComparisonMarks(
  safe?: (DrawableRoute & { readonly alternatives?: readonly DrawableRoute[] }) | null,
  baseline?: DrawableRoute | null,
): Shape[] {
  return [
    ...(safe?.alternatives ?? []).flatMap((alternative) => createRouteMarks(alternative, ROUTE_COLORS.other)),
    ...(baseline ? createRouteMarks(baseline, ROUTE_COLORS.short, true) : []),
    ...(safe ? createRouteMarks(safe, ROUTE_COLORS.safe) : []),
  ]
}

interface TimedRoute {
  readonly waypoints: Polyline
  readonly waypointFrames: readonly Frame[]
}

/** Labels each wait of a second or more with its duration or, once it has begun at `frame`, with what remains. */
export const createWaitMarks = (
  { waypoints, waypointFrames }: TimedRoute,
  framesPerSecond: number,
  frame = -Infinity,
): Shape[] =>
  waypoints.flatMap((point, index) => {
    if (index === 0 || getDistance(waypoints[index - 1], point) > 0) return []
    const seconds = Math.round((waypointFrames[index] - Math.max(frame, waypointFrames[index - 1])) / framesPerSecond)
    if (seconds <= 0) return []
    const style = { background: LABEL_BACKGROUND_COLOR, color: ROUTE_COLORS.wait, size: 10, offsetY: -19 }
    return [createHandle(point, 5, ROUTE_COLORS.wait), createText(point, formatText('route.wait', { seconds }), style)]
  })

/** Marks where a unit that follows the route is at `frame`. */
export function createTravelerMarks({ waypoints, waypointFrames }: TimedRoute, frame: Frame, color: string): Shape[] {
  const index = waypointFrames.findIndex((waypointFrame) => waypointFrame > frame)
  if (index <= 0) return []
  const fraction = (frame - waypointFrames[index - 1]) / (waypointFrames[index] - waypointFrames[index - 1])
  const [position] = interpolatePoints(waypoints.slice(index - 1, index + 1), [fraction])
  return [{ kind: 'disc', position, radius: 15, fill: `${color}77` }, createHandle(position, 6.5, color)]
}

/** Marks the zones that a route must not enter. */
export const createZoneMarks = (circles: readonly { center: Pixel; radius: number }[]): Shape[] =>
  circles.length === 0 ? [] : [{ kind: 'circles', circles, fill: ZONE_COLOR }]

interface RouteRequestPoints {
  readonly from: Pixel | null
  readonly to: Pixel | null
  readonly via?: Polyline
}

interface PlannedRoute {
  readonly alternatives: readonly DrawableRoute[]
  readonly movedFrom?: Pixel | null
  readonly movedTo?: Pixel | null
}

/** Marks a request's endpoints and via points, where the planner moved an endpoint to, and the alternatives' names. */
export function createRouteHandleMarks(
  { from, to, via = [] }: RouteRequestPoints,
  route?: PlannedRoute | null,
): Shape[] {
  const endpoints = [
    ['A', from, route?.movedFrom],
    ['B', to, route?.movedTo],
  ] as const
  return [
    ...endpoints.flatMap(([, requested, adjusted]) =>
      requested && adjusted ? createLine([requested, adjusted], { color: '#fff', width: 1, dash: [1, 4] }) : [],
    ),
    ...(route?.alternatives ?? []).map(({ waypoints }, index) =>
      createText(
        interpolatePoints(waypoints, [0.4 + 0.12 * index])[0],
        formatText('label.otherWayNumber', { number: index + 1 }),
        {
          background: LABEL_BACKGROUND_COLOR,
          color: ROUTE_COLORS.other,
          size: 10,
        },
      ),
    ),
    ...via.map((point, index) => createHandle(point, 7, '#fff', String(index + 1))),
    ...endpoints.flatMap(([letter, point]) => (point ? createHandle(point, 9, ROUTE_COLORS.safe, letter) : [])),
  ]
}
