import { CELL_SIZE, toCell, getDistance, type Pixel } from '../../grid/coordinates.ts'
import { findNearestCell } from '../../grid/nearest-cell.ts'
import { createGridPosition, type GridPosition } from '../ground/grid-position.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import { traceLineCells } from '../lines/line-cells.ts'
import { smoothPolyline } from '../lines/smooth-polyline.ts'
import type { SearchGrid } from '../search/search-grid.ts'
import { createMessage } from '../../model/message.ts'
import { planShortestSegment, type RouteSegment } from './route-segment.ts'
import { describeThreats, describePosition } from './route-notes.ts'

/** Maximum number of candidate paths tested. This guarantees termination. */
const MAX_ITERATIONS = 64
/** Radius around a midpoint that is searched for a safe cell. */
const MAX_SEARCH_RADIUS_CELLS = 128
/**
 * Maximum offset of a safe cell from the midpoint along the travel direction, as a fraction of the distance between the
 * endpoints.
 */
const MAX_LONGITUDINAL_OFFSET_RATIO = 1 / 32
/**
 * How far a waypoint is moved past the threat boundary, as a fraction of the distance between the endpoints, so that
 * the two halves rarely intersect the threat again.
 */
const SAFETY_MARGIN_RATIO = 1 / 8

/**
 * Recursive midpoint displacement: tests the direct path and, if it is threatened, inserts a waypoint at the safe cell
 * nearest its midpoint and processes both halves the same way. For ground units the direct path is the shortest path.
 */
export function planDetourSegment(
  context: PlanningContext,
  grid: SearchGrid,
  from: GridPosition,
  to: GridPosition,
): RouteSegment {
  const { clearance } = context
  const threat = context.getThreat()
  const points = [from.point]
  const pendingTargets = [to]
  const visitedCells = new Set([from.cell, to.cell])
  let current = from
  for (let iteration = 0; iteration < MAX_ITERATIONS && threat[to.cell] === 0; iteration++) {
    const target = pendingTargets[pendingTargets.length - 1]
    const polyline = planShortestSegment(context, grid, current, target) ?? []
    const { cells } = traceLineCells(grid.width, polyline)
    if (cells.every((cell) => threat[cell] === 0)) {
      points.push(...polyline)
      current = target
      pendingTargets.pop()
      if (pendingTargets.length > 0) continue
      return {
        status: 'complete',
        points: smoothPolyline({ clearance, grid, costLayers: [threat] }, points),
        notes: [],
      }
    }
    const waypointCell = findDetourCell(
      context,
      grid,
      clearance.getCellPoint(cells[cells.length >> 1]),
      [current, target],
      visitedCells,
    )
    if (waypointCell < 0) break
    visitedCells.add(waypointCell)
    pendingTargets.push(createGridPosition(clearance, waypointCell))
  }
  const threats = describeThreats(context, planShortestSegment(context, grid, from, to) ?? [])
  return {
    status: 'none',
    points: [],
    notes: [createMessage('route.noDetour', { goal: describePosition(context, to.point), ...threats })],
  }
}

/**
 * Returns a safe cell near `midpoint`, or -1. Only cells in a band perpendicular to the travel direction qualify: a
 * cell farther along the path would leave the same threat on it.
 */
function findDetourCell(
  context: PlanningContext,
  grid: SearchGrid,
  midpoint: Pixel,
  [from, to]: GridPosition[],
  visitedCells: Set<number>,
): number {
  const threat = context.getThreat()
  const componentId = grid.components.getComponentId(from.cell)
  const [midpointX, midpointY] = toCell(midpoint)
  const [dx, dy] = [to.point[0] - from.point[0], to.point[1] - from.point[1]]
  const length = getDistance(from.point, to.point)
  const maxProjection = Math.max(1, (MAX_LONGITUDINAL_OFFSET_RATIO * length) / CELL_SIZE) * length
  const isSafe = (x: number, y: number): boolean =>
    grid.isOpen(x, y) &&
    threat[grid.getCellIndex(x, y)] === 0 &&
    context.clearance.canStopInCell(grid.getCellIndex(x, y)) &&
    grid.components.getComponentId(grid.getCellIndex(x, y)) === componentId
  const isCandidate = (x: number, y: number): boolean =>
    Math.abs((x - midpointX) * dx + (y - midpointY) * dy) <= maxProjection &&
    isSafe(x, y) &&
    !visitedCells.has(grid.getCellIndex(x, y))
  const safeCell = findNearestCell(grid, [midpointX, midpointY], isCandidate, MAX_SEARCH_RADIUS_CELLS)
  if (!safeCell) return -1

  const [offsetX, offsetY] = [safeCell[0] - midpointX, safeCell[1] - midpointY]
  const offsetLength = Math.hypot(offsetX, offsetY)
  let waypointCell = grid.getCellIndex(safeCell[0], safeCell[1])
  for (let step = 1; offsetLength > 0 && step <= 1 + (SAFETY_MARGIN_RATIO * length) / CELL_SIZE; step++) {
    const [x, y] = [
      safeCell[0] + Math.round((offsetX * step) / offsetLength),
      safeCell[1] + Math.round((offsetY * step) / offsetLength),
    ]
    if (!isSafe(x, y)) break
    if (!visitedCells.has(grid.getCellIndex(x, y))) waypointCell = grid.getCellIndex(x, y)
  }
  return waypointCell
}
