import type { Pixel } from '../../grid/coordinates.ts'
import type { GridPosition } from '../ground/grid-position.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import { integratePathCost } from '../lines/line-cells.ts'
import { toSmoothPolyline, planShortestSegment } from './route-segment.ts'
import type { PathOverlapPenalty, SearchParameters } from './search-parameters.ts'

/**
 * Returns the smoothed minimum-cost path under `parameters.getCosts`, or null if `from` and `to` are not connected.
 */
export function planSafestSegment(
  context: PlanningContext,
  parameters: SearchParameters,
  from: GridPosition,
  to: GridPosition,
): readonly Pixel[] | null {
  const { clearance, pathfinder } = context
  const threat = context.getThreat()
  const { grid, overlapPenalty, travelPenalties } = parameters
  const { costField, costLayers } = parameters.getCosts()
  const shortestPath = overlapPenalty ? null : planShortestSegment(context, grid, from, to)
  if (shortestPath && costField.scale * integratePathCost(costField.values, grid.width, shortestPath) === 0)
    return shortestPath
  const path = overlapPenalty
    ? findAlternativePath(context, parameters, overlapPenalty, from, to)
    : pathfinder.findMinCostPath(grid, costField, from.cell, to.cell)
  if (!path) return null
  const polyline = toSmoothPolyline({ clearance, grid, costLayers }, from, path, to)
  const exposure = integratePathCost(threat, grid.width, polyline)
  if (exposure === 0 || !shortestPath || travelPenalties) return polyline

  // Uncertainty margins and grid discretization must not make the safest route more exposed than the shortest.
  if (exposure <= integratePathCost(threat, grid.width, shortestPath)) return polyline
  if (costField.values === threat) return shortestPath
  return planSafestSegment(
    context,
    { ...parameters, getCosts: () => ({ costField: { ...costField, values: threat }, costLayers: [threat] }) },
    from,
    to,
  )
}

/**
 * Searches with `overlapPenalty`, retains only the longest subpath outside the earlier corridors, and connects it to
 * `from` and `to` without the penalty, which would only distort those parts.
 */
function findAlternativePath(
  { pathfinder }: PlanningContext,
  { grid, getCosts }: SearchParameters,
  overlapPenalty: PathOverlapPenalty,
  from: GridPosition,
  to: GridPosition,
): number[] | null {
  const path = pathfinder.findMinCostPath(grid, overlapPenalty.costField, from.cell, to.cell)
  if (!path) return null
  const findUnpenalizedPath = (start: number, goal: number): number[] =>
    pathfinder.findMinCostPath(grid, getCosts().costField, start, goal) ?? []
  const subpath = findLongestDistinctSubpath(path, overlapPenalty.corridorMask)
  const [firstCell = to.cell, lastCell = to.cell] = [subpath.at(0), subpath.at(-1)]
  return [
    ...findUnpenalizedPath(from.cell, firstCell),
    ...subpath.slice(1),
    ...findUnpenalizedPath(lastCell, to.cell).slice(1),
  ]
}

function findLongestDistinctSubpath(path: readonly number[], corridorMask: Uint8Array): number[] {
  let [bestStart, bestEnd] = [0, 0]
  for (let startIndex = 0, index = 0; index < path.length; index++) {
    if (corridorMask[path[index]]) startIndex = index + 1
    else if (index + 1 - startIndex > bestEnd - bestStart) [bestStart, bestEnd] = [startIndex, index + 1]
  }
  return path.slice(bestStart, bestEnd)
}
