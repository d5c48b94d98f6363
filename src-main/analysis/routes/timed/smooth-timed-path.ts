// Turns a path of block centers into a short polyline, comparing costs at the frames of the original path.
import { CELL_SIZE, getDistance, type Frame, type Pixel, interpolatePoint } from '../../grid/coordinates.ts'
import { getPolylineLength } from '../../grid/distances.ts'
import type { GridPosition } from '../ground/grid-position.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import { planGridSegment } from '../planners/route-segment.ts'
import { STEP_X, STEP_Y } from '../search/directions.ts'
import type { SearchGrid } from '../search/search-grid.ts'
import { integrateLegCost, integratePolylineCost, type CostRate } from './trip.ts'

interface TimedPoint {
  readonly point: Pixel
  readonly frame: Frame
}

/** Differences of cost below this, in frames, are noise from sampling. */
const COST_TOLERANCE = 0.5
/** A corner moves by these fractions of a block, in turn. */
const MOVE_FRACTIONS = [0.5, 0.25]

/** Returns the time that the leg takes at `speed`, plus its cost over the frames that it is given. */
const computeLegCost = (getCostRate: CostRate, speed: number, from: TimedPoint, to: TimedPoint): number =>
  getDistance(from.point, to.point) / speed + integrateLegCost(getCostRate, from.point, to.point, from.frame, to.frame)

/** `frames` has the frame at which each of `positions` is reached. The first and last positions stay. */
export function smoothTimedPath(
  context: PlanningContext,
  grid: SearchGrid,
  getCostRate: CostRate,
  positions: readonly GridPosition[],
  frames: readonly Frame[],
  blockPixels: number,
): Pixel[] {
  const line = straightenPath(context, grid, getCostRate, positions, frames)
  for (const fraction of MOVE_FRACTIONS) moveCorners(context, grid, getCostRate, line, fraction * blockPixels)
  return line
    .map(({ point }) => point)
    .filter((point, index, points) => index === 0 || getDistance(points[index - 1], point) > 0)
}

/**
 * Douglas-Peucker in space and time: replaces a subpath with the shortest line between its ends if that
 * costs no more over the same frames, and otherwise splits it at the point farthest from its chord.
 */
function straightenPath(
  context: PlanningContext,
  grid: SearchGrid,
  getCostRate: CostRate,
  positions: readonly GridPosition[],
  frames: readonly Frame[],
): TimedPoint[] {
  const { speed } = context.unit
  const path = positions.map(({ point }, index): TimedPoint => ({ point, frame: frames[index] }))
  let totalCost = 0
  const cumulativeCosts = path.map(
    (to, index) => (totalCost += index && computeLegCost(getCostRate, speed, path[index - 1], to)),
  )
  const straightenSubpath = (first: number, last: number): TimedPoint[] => {
    const line = planGridSegment(context, grid, positions[first], positions[last]) ?? []
    const [length, duration] = [getPolylineLength(line), frames[last] - frames[first]]
    const cost = length / speed + integratePolylineCost(getCostRate, line, frames[first], frames[last])
    if (last === first + 1 || cost <= cumulativeCosts[last] - cumulativeCosts[first] + COST_TOLERANCE) {
      let pixels = 0
      const corners = line.slice(1, -1).map((point, index) => {
        pixels += getDistance(line[index], point)
        return { point, frame: frames[first] + (duration * pixels) / length }
      })
      return [...corners, path[last]]
    }
    let [splitIndex, maxDeviation] = [(first + last) >> 1, 1]
    for (let index = first + 1; index < last; index++) {
      const chordPoint = interpolatePoint(
        path[first].point,
        path[last].point,
        (frames[index] - frames[first]) / duration,
      )
      const deviation = getDistance(path[index].point, chordPoint)
      if (deviation > maxDeviation) [splitIndex, maxDeviation] = [index, deviation]
    }
    return [...straightenSubpath(first, splitIndex), ...straightenSubpath(splitIndex, last)]
  }
  return [path[0], ...straightenSubpath(0, path.length - 1)]
}

/** Removes each corner of `line`, or moves it by `pixels`, if that lowers the cost. The two ends of a wait move as one. */
function moveCorners(
  { clearance, unit }: PlanningContext,
  grid: SearchGrid,
  getCostRate: CostRate,
  line: TimedPoint[],
  pixels: number,
): void {
  const isClear = (from: Pixel, to: Pixel): boolean => clearance.isSegmentClear(grid, from, to)
  const computeCost = (points: readonly TimedPoint[]): number =>
    points.reduce(
      (sum, to, index) => sum + (index && computeLegCost(getCostRate, unit.speed, points[index - 1], to)),
      0,
    )
  for (let first = 1, end: number; first < line.length - 1; first = end) {
    const [previous, { point }] = [line[first - 1], line[first]]
    for (end = first + 1; end < line.length && getDistance(line[end].point, point) === 0;) end++
    if (end === line.length || getDistance(previous.point, point) === 0) continue
    const [corner, next] = [line.slice(first, end), line[end]]
    let [bestCorner, minCost] = [corner, computeCost([previous, ...corner, next]) - COST_TOLERANCE]
    const tryCorner = (candidate: TimedPoint[], bonus = 0): void => {
      const cost = computeCost([previous, ...candidate, next]) - bonus
      if (cost < minCost) [bestCorner, minCost] = [candidate, cost]
    }
    if (corner.length === 1 && isClear(previous.point, next.point)) tryCorner([], 2 * COST_TOLERANCE)
    for (let direction = 0; direction < STEP_X.length; direction++) {
      if (STEP_X[direction] !== 0 && STEP_Y[direction] !== 0) continue
      const moved: Pixel = [point[0] + STEP_X[direction] * pixels, point[1] + STEP_Y[direction] * pixels]
      const isOpen = grid.isOpen(Math.floor(moved[0] / CELL_SIZE), Math.floor(moved[1] / CELL_SIZE))
      if (isOpen && isClear(previous.point, moved) && isClear(moved, next.point))
        tryCorner(corner.map(({ frame }) => ({ point: moved, frame })))
    }
    line.splice(first, corner.length, ...bestCorner)
    end = first + bestCorner.length
  }
}
