import { CELL_SIZE, CELLS_PER_TILE, type Pixel } from '../grid/coordinates.ts'
import { isInLargeComponent, findCandidatePositions } from './ground/grid-position.ts'
import type { PlanningContext } from './ground/planning-context.ts'
import type { FlowField } from './route.ts'
import { findNextCell } from './search/weighted-search.ts'

/**
 * Computes the tile-level flow field toward `point`. Each tile is represented by its lowest-cost cell, so the cost
 * strictly decreases from each tile to its successor and the field has no cycles.
 */
export function computeFlowField(
  { match, clearance, pathfinder }: PlanningContext,
  point: Pixel,
  costField = pathfinder.uniformCostField,
): FlowField {
  const { width, height } = match.terrain.map
  const { grid } = clearance
  const cost = new Float32Array(width * height).fill(Infinity)
  const next = new Int32Array(width * height).fill(-1)
  const candidates = findCandidatePositions(clearance, point)
  const goal = candidates.find(({ cell }) => isInLargeComponent(grid, cell)) ?? candidates.at(0)
  if (!goal) return { width, height, goal: point, cost, next }

  const costs = pathfinder.computeCostsToGoal(grid, costField, goal.cell)
  const searchResult = { costs, origin: goal.cell, travelDirection: 'inward' } as const
  const fillTile = (tileX: number, tileY: number): void => {
    const cell = findMinCostCell(costs, grid.width, grid.getCellIndex(tileX * CELLS_PER_TILE, tileY * CELLS_PER_TILE))
    cost[tileY * width + tileX] = costs[cell] * CELL_SIZE
    if (cell === goal.cell || costs[cell] === Infinity) return
    const nextCell = findNextCell(grid, costField, searchResult, cell)
    next[tileY * width + tileX] =
      ((grid.getCellY(nextCell) / CELLS_PER_TILE) | 0) * width + ((grid.getCellX(nextCell) / CELLS_PER_TILE) | 0)
  }
  for (let tileY = 0; tileY < height; tileY++) for (let tileX = 0; tileX < width; tileX++) fillTile(tileX, tileY)
  return { width, height, goal: goal.point, cost, next }
}

/** Returns the first cell with the lowest of `costs` in the tile whose top-left cell is `firstCell`. */
function findMinCostCell(costs: Float64Array, gridWidth: number, firstCell: number): number {
  let minCostCell = firstCell
  for (let rowStart = firstCell; rowStart < firstCell + CELLS_PER_TILE * gridWidth; rowStart += gridWidth)
    for (let cell = rowStart; cell < rowStart + CELLS_PER_TILE; cell++)
      if (costs[cell] < costs[minCostCell]) minCostCell = cell
  return minCostCell
}
