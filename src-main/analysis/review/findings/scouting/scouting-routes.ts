import { getDistance, type Frame, type Pixel } from '../../../grid/coordinates.ts'
import { getGroundLevel } from '../../../model/ground-level.ts'
import type { Match } from '../../../model/match.ts'
import { describeClock } from '../../../model/message-params.ts'
import { createMessage } from '../../../model/message.ts'

import type { UnitType } from '../../../model/rules.ts'
import { hasTrait } from '../../../model/unit-types.ts'
import { getUnitValue } from '../../../model/unit-value.ts'
import type { RoutePlanner } from '../../../routes/route-planner.ts'
import { isActive } from '../../../combat/damage.ts'
import { describeUnitCount } from '../../describe-units.ts'
import type { ScoutingItem, ScoutingRoute } from '../../review.ts'
import { getSampleBefore, secondsToFrames } from '../../samples.ts'

/** In minerals plus gas. A dearer unit is too valuable to scout with, unless it flies. */
const MAX_GROUND_SCOUT_VALUE = 100
const MAX_AIR_SCOUT_VALUE = 300
/** A scout for an attack leaves this long before the army does. */
const ATTACK_LEAD_SECONDS = 45
const SAMPLE_SPACING_PIXELS = 32

interface Scout {
  readonly type: UnitType
  readonly position: Pixel
  /** The time of a straight line to the target. */
  readonly minFrames: Frame
}

/** Returns the flying scout and the ground scout that could reach `target` soonest, leaving at `frame`. */
function listScouts(match: Match, slot: number, frame: Frame, target: Pixel): Scout[] {
  const { count, owner, type: types, flags, x, y } = getSampleBefore(match, frame + 1)
  const scoutByLayer = new Map<boolean, Scout>()
  for (let row = 0; row < count; row++) {
    const type = match.rules.units[types[row]]
    if (owner[row] !== slot || !isActive(flags[row]) || type.speed === 0 || !hasTrait(type, 'playable')) continue
    const isFlyer = hasTrait(type, 'flyer')
    if ((['building', 'egg', 'mine', 'accessory'] as const).some((trait) => hasTrait(type, trait))) continue
    if (getUnitValue(match, type) > (isFlyer ? MAX_AIR_SCOUT_VALUE : MAX_GROUND_SCOUT_VALUE)) continue
    const position: Pixel = [x[row], y[row]]
    const minFrames = Math.max(0, getDistance(position, target) - type.sight) / type.speed
    if (minFrames < (scoutByLayer.get(isFlyer)?.minFrames ?? Infinity))
      scoutByLayer.set(isFlyer, { type, position, minFrames })
  }
  return [...scoutByLayer.values()]
}

/** Cuts `waypoints` at the first point from which `type` sees `target`. Returns null if there is none. */
function cutAtFirstSight(
  { terrain: { map } }: Match,
  type: UnitType,
  waypoints: readonly Pixel[],
  target: Pixel,
): Pixel[] | null {
  const canSee = (point: Pixel): boolean =>
    getDistance(point, target) <= type.sight &&
    (hasTrait(type, 'flyer') || getGroundLevel(map, point[0], point[1]) >= getGroundLevel(map, target[0], target[1]))
  for (let index = 1; index < waypoints.length; index++) {
    const [from, to] = [waypoints[index - 1], waypoints[index]]
    const stepCount = Math.ceil(getDistance(from, to) / SAMPLE_SPACING_PIXELS)
    for (let step = 1; step <= stepCount; step++) {
      const getCoordinate = (axis: 0 | 1): number =>
        Math.round(from[axis] + ((to[axis] - from[axis]) * step) / stepCount)
      const point: Pixel = [getCoordinate(0), getCoordinate(1)]
      if (canSee(point)) return [...waypoints.slice(0, index), point]
    }
  }
  return null
}

/**
 * Returns the trip that loses the smallest fraction of its unit's health and sees `item` between its start and its
 * deadline. Returns null if no unit of the player survives such a trip.
 */
export function planScoutingRoute(
  match: Match,
  planner: RoutePlanner,
  slot: number,
  item: Pick<ScoutingItem, 'kind' | 'frame' | 'deadlineFrame' | 'position'>,
): ScoutingRoute | null {
  if (match.terrain.map.isPlaceholder) return null
  // A scout that leaves as a building starts cannot arrive before it is there.
  const departureFrame = Math.max(
    0,
    item.frame - (item.kind === 'attack' ? secondsToFrames(match, ATTACK_LEAD_SECONDS) : 0),
  )
  const viewpoint = { frame: departureFrame, player: slot }
  const getRisk = ({ unit, exposure }: ScoutingRoute): number =>
    exposure / (match.rules.units[unit].hp + match.rules.units[unit].shields)
  const routes = listScouts(match, slot, departureFrame, item.position).flatMap(
    ({ type, position, minFrames }): ScoutingRoute[] => {
      if (departureFrame + minFrames > item.deadlineFrame) return []
      const route = planner.planRoute({ from: position, to: item.position, unit: type.id, viewpoint })
      const waypoints = cutAtFirstSight(match, type, route.waypoints, item.position)
      if (!waypoints) return []
      const { frames, exposure, gaps } = planner.measurePolyline(waypoints, type.id, viewpoint)
      const arrivalFrame = Math.round(departureFrame + frames)
      if (gaps.length > 0 || arrivalFrame > item.deadlineFrame) return []
      const message = createMessage('scouting.route', {
        unit: describeUnitCount(type, 1),
        departure: describeClock(match.rules, departureFrame),
        arrival: describeClock(match.rules, arrivalFrame),
        isAttack: item.kind === 'attack',
        exposure: Math.round(exposure / 5) * 5,
      })
      return [{ unit: type.id, departureFrame, arrivalFrame, waypoints, exposure, message }]
    },
  )
  return (
    routes
      .filter((route) => getRisk(route) < 1)
      .sort((a, b) => getRisk(a) - getRisk(b))
      .at(0) ?? null
  )
}
