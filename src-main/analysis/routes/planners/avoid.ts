import { createGridPosition, type GridPosition } from '../ground/grid-position.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import { integratePathCost, integrateSegmentCost } from '../lines/line-cells.ts'
import type { SearchGrid } from '../search/search-grid.ts'
import { createMessage } from '../../model/message.ts'
import { planShortestSegment, type RouteSegment } from './route-segment.ts'
import { describeThreats, describePosition } from './route-notes.ts'

/**
 * Plans the shortest path over unthreatened cells; `from` must be unthreatened. If there is none, returns a partial
 * path to the reachable safe cell with the shortest remaining distance to `to`.
 */
export function planAvoidSegment(
  context: PlanningContext,
  grid: SearchGrid,
  from: GridPosition,
  to: GridPosition,
): RouteSegment {
  const { clearance, pathfinder } = context
  const threat = context.getThreat()
  const shortestPath = planShortestSegment(context, grid, from, to)
  if (shortestPath && integratePathCost(threat, grid.width, shortestPath) === 0)
    return { status: 'complete', points: shortestPath, notes: [] }

  const safeGrid = grid.excludeCells(threat)
  const isLastStepSafe = integrateSegmentCost(threat, grid.width, clearance.getCellPoint(to.cell), to.point) === 0
  const safePath = isLastStepSafe && planShortestSegment(context, safeGrid, from, to)
  if (safePath) return { status: 'complete', points: safePath, notes: [] }

  const startComponentId = safeGrid.components.getComponentId(from.cell)
  const isSafelyReachable = (cell: number): boolean =>
    safeGrid.open[cell] === 1 &&
    safeGrid.components.getComponentId(cell) === startComponentId &&
    clearance.canStopInCell(cell)
  const remainingCells = pathfinder.findPathToNearestGoal(
    grid,
    pathfinder.uniformCostField,
    to.cell,
    isSafelyReachable,
  ) ?? [from.cell]
  const endPosition = createGridPosition(clearance, remainingCells[remainingCells.length - 1])
  const threats = describeThreats(context, [to.point, ...remainingCells.map((cell) => clearance.getCellPoint(cell))])
  return {
    status: 'partial',
    points: planShortestSegment(context, safeGrid, from, endPosition) ?? [from.point],
    notes: [
      createMessage('route.noSafeWay', {
        goal: describePosition(context, to.point),
        end: describePosition(context, endPosition.point),
        ...threats,
      }),
    ],
  }
}
