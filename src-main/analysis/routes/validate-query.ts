import type { MapData } from '../model/map-data.ts'
import { TILE_SIZE, type Pixel } from '../grid/coordinates.ts'
import { InputError } from '../input-error.ts'
import { PLANNERS, INFLUENCE_MODES, MAX_VIA_POINTS, MAX_ALTERNATIVES } from '../model/requests/defaults.ts'
import { createMessage, type Message } from '../model/message.ts'
import type { RouteQuery } from './route.ts'

const MAX_ZONES = 10_000
const MAX_DRAWN_POINTS = 10_000
const MAX_CAUTION = 1000

function assertValidInput(isValid: boolean, message: Message): void {
  if (!isValid) throw new InputError(message)
}

const isFinitePoint = (point: Pixel): boolean => Number.isFinite(point[0]) && Number.isFinite(point[1])

/** Throws an `InputError` if `point` is outside `map`. `role` identifies the point in the message. */
export function validatePoint(map: MapData, point: Pixel, role: 'start' | 'goal' | 'via'): void {
  const [[x, y], width, height] = [point, map.width * TILE_SIZE, map.height * TILE_SIZE]
  assertValidInput(
    isFinitePoint(point) && x >= 0 && y >= 0 && x < width && y < height,
    createMessage('route.pointOutsideMap', { role, x, y, width, height }),
  )
}

/** Throws an `InputError` if a point or an option of `query` is out of range. */
export function validateQuery(map: MapData, query: RouteQuery): void {
  const { via = [], doNotEnter = [], planner = 'safest', influence = 'ignore', caution = 0, alternatives = 0 } = query
  assertValidInput(via.length <= MAX_VIA_POINTS, createMessage('route.tooManyViaPoints', { limit: MAX_VIA_POINTS }))
  assertValidInput(doNotEnter.length <= MAX_ZONES, createMessage('route.tooManyZones', { limit: MAX_ZONES }))
  validatePoint(map, query.from, 'start')
  validatePoint(map, query.to, 'goal')
  for (const point of via) validatePoint(map, point, 'via')
  assertValidInput(
    PLANNERS.includes(planner),
    createMessage('route.unknownPlanner', { planner, choices: PLANNERS.join(', ') }),
  )
  assertValidInput(
    INFLUENCE_MODES.includes(influence),
    createMessage('route.unknownInfluence', { choices: INFLUENCE_MODES.join(', ') }),
  )
  assertValidInput(
    caution >= 0 && caution <= MAX_CAUTION,
    createMessage('route.invalidCaution', { limit: MAX_CAUTION, caution }),
  )
  assertValidInput(
    Number.isInteger(alternatives) && alternatives >= 0 && alternatives <= MAX_ALTERNATIVES,
    createMessage('route.invalidAlternatives', { limit: MAX_ALTERNATIVES, alternatives }),
  )
  assertValidInput(
    doNotEnter.every(({ center, radius }) => isFinitePoint(center) && radius >= 0),
    createMessage('route.invalidZone'),
  )
}

/** Validates the user-drawn `points` and returns them clamped to the bounds of `map`. */
export function validateAndClampPolyline(map: MapData, points: readonly Pixel[]): Pixel[] {
  assertValidInput(
    points.length <= MAX_DRAWN_POINTS,
    createMessage('route.tooManyLinePoints', { limit: MAX_DRAWN_POINTS }),
  )
  assertValidInput(points.every(isFinitePoint), createMessage('route.invalidLinePoint'))
  const clampCoordinate = (value: number, tileCount: number): number =>
    Math.min(Math.max(value, 0), tileCount * TILE_SIZE - 1)
  return points.map(([x, y]) => [clampCoordinate(x, map.width), clampCoordinate(y, map.height)])
}

/** Throws an `InputError` unless `frames` has `waypointCount` items, in order. */
export function validateWaypointFrames(frames: readonly number[], waypointCount: number): void {
  assertValidInput(
    frames.length === waypointCount && frames.every((frame, index) => frame >= (frames[index - 1] ?? 0)),
    createMessage('route.invalidWaypointFrames', { count: waypointCount }),
  )
}
