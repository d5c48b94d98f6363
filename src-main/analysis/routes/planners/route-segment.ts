import { getDistance, type Pixel } from '../../grid/coordinates.ts'
import { memoizeByObject } from '../../memoize-by-object.ts'
import { createGridPosition, type GridPosition } from '../ground/grid-position.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import { findAnyAnglePath } from '../lines/any-angle-search.ts'
import { toPathPoints, smoothPolyline, type SmoothingConstraints } from '../lines/smooth-polyline.ts'
import { expandPath } from '../search/pathfinder.ts'
import type { SearchGrid } from '../search/search-grid.ts'
import type { Message } from '../../model/message.ts'
import type { SearchParameters } from './search-parameters.ts'

/** The part of a route between two consecutive stops. */
export interface RouteSegment {
  readonly status: 'complete' | 'partial' | 'none'
  readonly points: readonly Pixel[]
  readonly notes: readonly Message[]
}

/** A caution value high enough that travel time does little more than break ties. */
const ESCAPE_CAUTION = 100

/** Converts a `path` of cells to a smoothed polyline between `from` and `to`. */
export const toSmoothPolyline = (
  constraints: SmoothingConstraints,
  from: GridPosition,
  path: readonly number[],
  to: GridPosition,
): Pixel[] => smoothPolyline(constraints, [from.point, ...toPathPoints(constraints, path), to.point])

const MAX_CACHED_SEGMENTS = 64

/** Every planner starts from the shortest path, and a timed route asks for the same ones repeatedly. */
const getSegmentCache = memoizeByObject<SearchGrid, Map<string, readonly Pixel[]>>(() => new Map())
const getSegmentKey = (from: GridPosition, to: GridPosition): string => `${from.point.join()} ${to.point.join()}`

/**
 * As `planShortestSegment`, but faster. The path is shortest in eight directions before smoothing, so it can
 * pass an obstacle on the longer side.
 */
export function planGridSegment(
  { clearance, pathfinder }: PlanningContext,
  grid: SearchGrid,
  from: GridPosition,
  to: GridPosition,
): readonly Pixel[] | null {
  if (clearance.isSegmentClear(grid, from.point, to.point)) return createDirectLine(from, to)
  const cachedPoints = getSegmentCache(grid).get(getSegmentKey(from, to))
  if (cachedPoints) return cachedPoints
  const turningCells = pathfinder.findShortestPath(grid, from.cell, to.cell)
  return turningCells && toSmoothPolyline({ clearance, grid, costLayers: [] }, from, expandPath(grid, turningCells), to)
}

const createDirectLine = (from: GridPosition, to: GridPosition): Pixel[] =>
  getDistance(from.point, to.point) > 0 ? [from.point, to.point] : [from.point]

/** Returns the smoothed shortest path between `from` and `to` on `grid`, or null if they are not connected. */
export function planShortestSegment(
  { clearance }: PlanningContext,
  grid: SearchGrid,
  from: GridPosition,
  to: GridPosition,
): readonly Pixel[] | null {
  const constraints = { clearance, grid, costLayers: [] }
  if (clearance.isSegmentClear(grid, from.point, to.point)) return createDirectLine(from, to)
  const [cache, key] = [getSegmentCache(grid), getSegmentKey(from, to)]
  let points = cache.get(key)
  if (points) return points
  const path = findAnyAnglePath(clearance, grid, from.cell, to.cell)
  if (!path) return null
  if (cache.size === MAX_CACHED_SEGMENTS) cache.clear()
  cache.set(key, (points = smoothPolyline(constraints, [from.point, ...path, to.point])))
  return points
}

/**
 * Plans a path from `from` to any cell that satisfies `isGoal`, minimizing damage, or length if there are no cost layers.
 * Returns the polyline and its end position, or null if no such cell is reachable.
 */
export function planEscapeSegment(
  { clearance, pathfinder, getThreat }: PlanningContext,
  { grid, getCosts }: Pick<SearchParameters, 'grid' | 'getCosts'>,
  from: GridPosition,
  isGoal: (cell: number) => boolean,
): { readonly points: Pixel[]; readonly end: GridPosition } | null {
  if (isGoal(from.cell)) return { points: [from.point], end: from }
  const { costLayers } = getCosts()
  const costField = costLayers.length > 0 ? { values: getThreat(), scale: ESCAPE_CAUTION } : pathfinder.uniformCostField
  const path = pathfinder.findPathToNearestGoal(
    grid,
    costField,
    from.cell,
    (cell) => isGoal(cell) && clearance.canStopInCell(cell),
  )
  if (!path) return null
  const end = createGridPosition(clearance, path[path.length - 1])
  return { points: toSmoothPolyline({ clearance, grid, costLayers }, from, path, end), end }
}
