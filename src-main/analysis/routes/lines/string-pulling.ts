import { getDistance, type Pixel } from '../../grid/coordinates.ts'
import { getPolylineLength } from '../../grid/distances.ts'
import type { ClearanceGrid } from '../ground/clearance-grid.ts'
import type { SearchGrid } from '../search/search-grid.ts'

/** Minimum length that one replacement must save. This guarantees termination. */
const MIN_SAVING_PIXELS = 0.01

/**
 * String pulling: shortens `polyline` until it bends only at obstacle corners. Waypoints in narrow gaps are retained.
 */
export function applyStringPulling(clearance: ClearanceGrid, grid: SearchGrid, polyline: readonly Pixel[]): Pixel[] {
  const points = [...polyline]
  for (let index = 1; index < points.length - 1;) {
    const hullPoints = pullWaypoint(clearance, grid, points[index - 1], points[index], points[index + 1])
    if (hullPoints) {
      points.splice(index, 1, ...hullPoints)
      index = Math.max(1, index - 1)
    } else index++
  }
  return points
}

/** Returns the obstacle corners that replace `waypoint` on a shorter way between its neighbors, or null if it is taut. */
export function pullWaypoint(
  clearance: ClearanceGrid,
  grid: SearchGrid,
  previousPoint: Pixel,
  waypoint: Pixel,
  nextPoint: Pixel,
): Pixel[] | null {
  const side = Math.sign(getCrossProduct(previousPoint, nextPoint, waypoint))
  const corners = clearance.findObstacleCorners(grid, [previousPoint, waypoint, nextPoint])
  const hullPoints = computeHullChain(previousPoint, nextPoint, side, corners)
  const replacement = [previousPoint, ...hullPoints, nextPoint]
  const savedLength =
    getDistance(previousPoint, waypoint) + getDistance(waypoint, nextPoint) - getPolylineLength(replacement)
  const isValid =
    (hullPoints.length === 0 || savedLength > MIN_SAVING_PIXELS) &&
    replacement.every((point, index) => index === 0 || clearance.isSegmentClear(grid, replacement[index - 1], point))
  return isValid ? hullPoints : null
}

/** Cross product of (to − from) and (point − from): proportional to the signed distance of `point` from the line. */
const getCrossProduct = (from: Pixel, to: Pixel, point: Pixel): number =>
  (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])

/**
 * Quickhull: returns the convex hull vertices between `from` and `to` that enclose all `corners` on the given `side` (1
 * or -1).
 */
function computeHullChain(from: Pixel, to: Pixel, side: number, corners: readonly Pixel[]): Pixel[] {
  const outerCorners = corners.filter((corner) => side * getCrossProduct(from, to, corner) > 0)
  if (outerCorners.length === 0) return []
  const farthestCorner = outerCorners.reduce((a, b) =>
    side * getCrossProduct(from, to, b) > side * getCrossProduct(from, to, a) ? b : a,
  )
  return [
    ...computeHullChain(from, farthestCorner, side, outerCorners),
    farthestCorner,
    ...computeHullChain(farthestCorner, to, side, outerCorners),
  ]
}
