import { CELL_SIZE, getDistance, type Pixel } from '../../grid/coordinates.ts'
import { getPolylineLength } from '../../grid/distances.ts'
import type { ClearanceGrid } from '../ground/clearance-grid.ts'
import type { SearchGrid } from '../search/search-grid.ts'
import { integratePathCost, integrateSegmentCost } from './line-cells.ts'
import { applyStringPulling } from './string-pulling.ts'

/** The constraints that a smoothed polyline must satisfy. */
export interface SmoothingConstraints {
  readonly clearance: ClearanceGrid
  /** The cells that the polyline may cross. */
  readonly grid: SearchGrid
  /** Per-cell costs, threat first, whose integrals along the polyline must not increase. */
  readonly costLayers: readonly Float32Array[]
}

const EPSILON = 1e-6
/** Minimum length that moving a waypoint must save. */
const MIN_MOVE_SAVING_PIXELS = 0.25
/** Maximum length that removing one waypoint may add. */
const MAX_MERGE_COST_PIXELS = 6
/**
 * The same limit without cost layers. It is lower, because a polyline smoothed with cost layers would otherwise often
 * be the shorter one.
 */
const MAX_UNWEIGHTED_MERGE_COST_PIXELS = 1
/** Number of points that a shortcut first tries to skip. */
const INITIAL_SHORTCUT_STRIDE = 32
const MIN_MOVE_FRACTION = 1 / 256
const MAX_ITERATIONS = 3

/**
 * Converts a `path` of adjacent cells to points in pixels. A diagonal step between unthreatened cells that would clip a
 * threatened cell is routed through the unthreatened side cell.
 */
export function toPathPoints(
  { clearance, grid, costLayers: [threat] }: SmoothingConstraints,
  path: readonly number[],
): Pixel[] {
  if (!threat) return clearance.getPathPoints(path)
  const cells = [path[0]]
  for (let step = 1; step < path.length; step++) {
    const [previousCell, nextCell] = [path[step - 1], path[step]]
    const dx = grid.getCellX(nextCell) - grid.getCellX(previousCell)
    const [horizontalNeighbor, verticalNeighbor] = [previousCell + dx, nextCell - dx]
    if (
      threat[previousCell] + threat[nextCell] === 0 &&
      threat[horizontalNeighbor] > 0 !== threat[verticalNeighbor] > 0
    )
      cells.push(threat[horizontalNeighbor] > 0 ? verticalNeighbor : horizontalNeighbor)
    cells.push(nextCell)
  }
  return clearance.getPathPoints(cells)
}

/**
 * Smooths `polyline` with its endpoints fixed. The result is never longer, never has a higher integral of any cost
 * layer, and crosses no closed cell.
 */
export function smoothPolyline(constraints: SmoothingConstraints, polyline: readonly Pixel[]): Pixel[] {
  const isUnweighted = constraints.costLayers.length === 0
  let points = applyShortcuts(constraints, polyline)
  if (isUnweighted) points = applyStringPulling(constraints.clearance, constraints.grid, points)
  else
    for (let iteration = 0; iteration < MAX_ITERATIONS && optimizeWaypoints(constraints, points); iteration++)
      points = applyShortcuts(constraints, points)
  mergeWaypoints(
    constraints,
    points,
    getPolylineLength(polyline) - getPolylineLength(points),
    isUnweighted ? MAX_UNWEIGHTED_MERGE_COST_PIXELS : MAX_MERGE_COST_PIXELS,
  )
  return points
}

/**
 * Removes redundant points: from each retained point, connects directly to a distant later point found by exponential
 * search followed by binary search.
 */
export function applyShortcuts(
  { clearance, grid, costLayers }: SmoothingConstraints,
  points: readonly Pixel[],
): Pixel[] {
  const cumulativeCosts = costLayers.map((values) => {
    let total = 0
    return points.map(
      (point, index) => (total += index && integrateSegmentCost(values, grid.width, points[index - 1], point)),
    )
  })
  const canSkip = (fromIndex: number, toIndex: number): boolean =>
    clearance.isSegmentClear(grid, points[fromIndex], points[toIndex]) &&
    costLayers.every(
      (values, layerIndex) =>
        integrateSegmentCost(values, grid.width, points[fromIndex], points[toIndex]) <=
        cumulativeCosts[layerIndex][toIndex] - cumulativeCosts[layerIndex][fromIndex] + EPSILON,
    )
  const retainedPoints = [points[0]]
  for (let fromIndex = 0; fromIndex < points.length - 1;) {
    let [validIndex, invalidIndex] = [fromIndex + 1, points.length]
    for (let toIndex = Math.min(fromIndex + INITIAL_SHORTCUT_STRIDE, invalidIndex - 1); toIndex > validIndex;) {
      if (canSkip(fromIndex, toIndex)) validIndex = toIndex
      else invalidIndex = toIndex
      toIndex =
        invalidIndex === points.length
          ? Math.min(2 * validIndex - fromIndex, invalidIndex - 1)
          : (validIndex + invalidIndex) >> 1
    }
    fromIndex = validIndex
    while (
      retainedPoints.length > 1 &&
      isCollinear(
        retainedPoints[retainedPoints.length - 2],
        retainedPoints[retainedPoints.length - 1],
        points[fromIndex],
      )
    )
      retainedPoints.pop()
    if (getDistance(retainedPoints[retainedPoints.length - 1], points[fromIndex]) > 0)
      retainedPoints.push(points[fromIndex])
  }
  return retainedPoints
}

const isCollinear = (a: Pixel, b: Pixel, c: Pixel): boolean =>
  Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) < EPSILON

/**
 * Returns a predicate that tests whether a single point can replace all interior points of `polyline` without violating
 * the constraints.
 */
function createWaypointValidator(
  { clearance, grid, costLayers }: SmoothingConstraints,
  polyline: readonly Pixel[],
): (point: Pixel) => boolean {
  const [startPoint, endPoint] = [polyline[0], polyline[polyline.length - 1]]
  const costLimits: number[] = []
  return (point) =>
    clearance.isSegmentClear(grid, startPoint, point) &&
    clearance.isSegmentClear(grid, point, endPoint) &&
    costLayers.every(
      (values, layerIndex) =>
        integratePathCost(values, grid.width, [startPoint, point, endPoint]) <=
        (costLimits[layerIndex] ??= integratePathCost(values, grid.width, polyline) + EPSILON),
    )
}

/**
 * Moves each waypoint along its two segments toward the obstacle corner that it bends around. Modifies `points` in
 * place and returns whether any waypoint moved.
 */
function optimizeWaypoints(constraints: SmoothingConstraints, points: Pixel[]): boolean {
  let hasMoved = false
  for (let index = 1; index < points.length - 1; index++) {
    const [startPoint, endPoint] = [points[index - 1], points[index + 1]]
    const getLengthVia = (point: Pixel): number => getDistance(startPoint, point) + getDistance(point, endPoint)
    const isValidWaypoint = createWaypointValidator(constraints, [startPoint, points[index], endPoint])
    for (const targetPoint of [startPoint, endPoint])
      for (let fraction = 0.5; fraction > MIN_MOVE_FRACTION; fraction /= 2) {
        const [x, y] = points[index]
        const point: Pixel = [
          Math.round(x + (targetPoint[0] - x) * fraction),
          Math.round(y + (targetPoint[1] - y) * fraction),
        ]
        if (getLengthVia(point) > getLengthVia(points[index]) - MIN_MOVE_SAVING_PIXELS) break
        if (!isValidWaypoint(point)) continue
        points[index] = point
        hasMoved = true
      }
  }
  return hasMoved
}

/**
 * Replaces pairs of consecutive waypoints, in place, with one near the intersection of their outer segments. Each merge
 * may add at most `maxMergeCost` pixels, and all merges together at most `lengthBudget`.
 */
function mergeWaypoints(
  constraints: SmoothingConstraints,
  points: Pixel[],
  lengthBudget: number,
  maxMergeCost: number,
): void {
  const { width, height } = constraints.grid
  for (let index = 1; index + 2 < points.length; index++) {
    const polyline = points.slice(index - 1, index + 3)
    const [[ax, ay], [bx, by], [cx, cy], [dx, dy]] = polyline
    const intersectionParameter =
      ((dx - ax) * (dy - cy) - (dy - ay) * (dx - cx)) / ((bx - ax) * (dy - cy) - (by - ay) * (dx - cx))
    const [x, y] = [ax + (bx - ax) * intersectionParameter, ay + (by - ay) * intersectionParameter]
    if (!(x >= 0 && y >= 0 && x <= width * CELL_SIZE - 1 && y <= height * CELL_SIZE - 1)) continue
    const getAddedLength = (point: Pixel): number =>
      getPolylineLength([polyline[0], point, polyline[3]]) - getPolylineLength(polyline)
    const isValidWaypoint = createWaypointValidator(constraints, polyline)
    const mergedPoint = [Math.floor, Math.ceil]
      .flatMap((roundX) => [Math.floor, Math.ceil].map((roundY): Pixel => [roundX(x), roundY(y)]))
      .find((point) => getAddedLength(point) <= Math.min(lengthBudget, maxMergeCost) && isValidWaypoint(point))
    if (!mergedPoint) continue
    lengthBudget -= getAddedLength(mergedPoint)
    points.splice(index--, 2, mergedPoint)
  }
}
