import type { Box, Pixel } from '../../grid/coordinates.ts'
import type { Outline } from '../../grid/outlines.ts'
import type { GameRules, UnitType } from '../../model/rules.ts'
import { getCollisionBox, getExactBox } from '../../model/unit-types.ts'
import type { Building } from '../wall.ts'
import { getFootprintCenter } from './boxes.ts'

/** A collision box. `type` is the unit type id of its building, neutral or unit; null for terrain. */
export interface Obstacle extends Outline {
  readonly type: number | null
}

export const createObstacle = ({ left, top, right, bottom }: Box, type: number | null, cornerCut = 0): Obstacle => ({
  left,
  top,
  right,
  bottom,
  cornerCut,
  type,
})

export const createUnitObstacle = (type: UnitType, position: Pixel): Obstacle =>
  createObstacle(getCollisionBox({ box: getExactBox(type) }, position), type.id, type.outline?.cornerCut)

export const createBuildingObstacle = (rules: GameRules, building: Building): Obstacle =>
  createUnitObstacle(rules.units[building.type], getFootprintCenter(rules, building))

function findNearestOnAxis(lowA: number, highA: number, lowB: number, highB: number): [number, number] {
  if (highA <= lowB) return [highA, lowB]
  if (highB <= lowA) return [lowA, highB]
  const overlapCenter = (Math.max(lowA, lowB) + Math.min(highA, highB)) / 2
  return [overlapCenter, overlapCenter]
}

/** Moves `point`, which is on the edge of `box`, diagonally inward if it lies in a cut corner. */
function projectOntoOutline({ left, top, right, bottom, cornerCut = 0 }: Outline, point: Pixel): Pixel {
  if (cornerCut === 0) return point
  const [x, y] = point
  const [toLeft, toRight, toTop, toBottom] = [x - left, right + 1 - x, y - top, bottom + 1 - y]
  const offset = Math.ceil(cornerCut - Math.min(toLeft, toRight) - Math.min(toTop, toBottom)) / 2
  return offset > 0 ? [x + (toLeft < toRight ? offset : -offset), y + (toTop < toBottom ? offset : -offset)] : point
}

/** Returns the point on the outline of `a` that is nearest to `b`, and the point on `b` that is nearest to `a`. */
export function findNearestPoints(a: Outline, b: Outline): [Pixel, Pixel] {
  const x = findNearestOnAxis(a.left, a.right + 1, b.left, b.right + 1)
  const y = findNearestOnAxis(a.top, a.bottom + 1, b.top, b.bottom + 1)
  return [projectOntoOutline(a, [x[0], y[0]]), projectOntoOutline(b, [x[1], y[1]])]
}
