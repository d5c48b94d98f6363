import { getOctileDistance } from '../../grid/distances.ts'
import { RadialHeuristic } from './radial-heuristic.ts'
import { getLowestBitIndex } from './scan-lines.ts'
import type { SearchGrid } from './search-grid.ts'
import { STEP_LENGTH, STEP_X, STEP_Y } from './directions.ts'
import type { CostField } from './cost-field.ts'
import { Wavefront, type TravelDirection } from './wavefront.ts'

/**
 * Returns the non-negative cost of ending a path in `cell`; Infinity if it is no goal. It may also return Infinity for
 * a cost above `maxGoalCost`.
 */
export type GoalCost = (cell: number, maxGoalCost: number) => number

/** A search runs from the goal unless the start is better by this margin, so that near ties give a stable path. */
const OUTWARD_KEY_RATIO = 1.02

/** Minimum-cost path searches over a `CostField`. */
export class WeightedSearch {
  readonly #wavefront: Wavefront
  readonly #heuristic = new RadialHeuristic()

  constructor(cellCount: number) {
    this.#wavefront = new Wavefront(cellCount)
  }

  /**
   * Returns every cell of the minimum-cost path between the ends of `shortestPath`. The search continues until all
   * equal-cost paths are labeled, so tie-breaking does not depend on the order of expansion.
   */
  findPath(grid: SearchGrid, costField: CostField, shortestPath: readonly number[]): number[] {
    const wavefront = this.#wavefront
    const { costs, queue } = wavefront
    const travelDirection = selectTravelDirection(grid, costField, shortestPath)
    const ends = [shortestPath[0], shortestPath[shortestPath.length - 1]]
    const [origin, target] = travelDirection === 'outward' ? ends : ends.reverse()
    this.#heuristic.setTarget(grid, costField, target)
    wavefront.startSearch(grid, origin, travelDirection, this.#heuristic)
    while (queue.size > 0 && queue.keyLowerBound <= costs[target] + getCostTolerance(costs[target]))
      wavefront.expandBucket(grid, costField)
    const path = this.#reconstructPath(grid, costField, target, origin, travelDirection)
    return travelDirection === 'outward' ? path.reverse() : path
  }

  /** Returns the minimum cost from every cell to `goal`. The next search overwrites the array. */
  computeCostsToGoal(grid: SearchGrid, costField: CostField, goal: number): Float64Array {
    return this.#wavefront.computeAllCosts(grid, costField, goal)
  }

  /**
   * Returns every cell of the path from `start` that minimizes its cost plus the goal cost of its last cell, among the
   * paths that cost at most `maxPathCost`. Returns null if no goal is reachable.
   */
  findPathToBestGoal(
    grid: SearchGrid,
    costField: CostField,
    start: number,
    getGoalCost: GoalCost,
    maxPathCost: number,
  ): number[] | null {
    const wavefront = this.#wavefront
    let minCost = getGoalCost(start, Infinity)
    let bestCell = minCost < Infinity ? start : -1
    if (minCost === 0) return [start]
    wavefront.startSearch(grid, start, 'outward')
    wavefront.onCostUpdate = (cell, pathCost) => {
      const tolerance = getCostTolerance(pathCost)
      if (pathCost > maxPathCost || pathCost > minCost + tolerance) return
      const cost = pathCost + getGoalCost(cell, minCost + tolerance - pathCost)
      if (!(cost < minCost - tolerance || (cost < minCost + tolerance && cell < bestCell))) return
      bestCell = cell
      minCost = cost
    }
    while (
      wavefront.queue.size > 0 &&
      wavefront.queue.keyLowerBound <= Math.min(maxPathCost, minCost + getCostTolerance(minCost))
    )
      wavefront.expandBucket(grid, costField)
    return bestCell < 0 ? null : this.#reconstructPath(grid, costField, bestCell, start, 'outward').reverse()
  }

  #reconstructPath(
    grid: SearchGrid,
    costField: CostField,
    from: number,
    origin: number,
    travelDirection: TravelDirection,
  ): number[] {
    const path = [from]
    const searchResult = { costs: this.#wavefront.costs, origin, travelDirection }
    for (let cell = from; cell !== origin; path.push(cell)) cell = findNextCell(grid, costField, searchResult, cell)
    return path
  }
}

/**
 * A* expands fewer cells if the detours and costs that its heuristic misses lie near its origin. Compares the sums of
 * the keys along `path` from either end. A cell's extra cost counts as at most 1, because a path can go around it.
 */
function selectTravelDirection(
  grid: SearchGrid,
  { values, scale }: CostField,
  path: readonly number[],
): TravelDirection {
  const getDistance = (a: number, b: number): number =>
    getOctileDistance(grid.getCellX(a) - grid.getCellX(b), grid.getCellY(a) - grid.getCellY(b))
  let cost = 0
  let keyDifference = 0
  for (let index = 0; index < path.length; index++) {
    const cell = path[index]
    if (index > 0) cost += getDistance(path[index - 1], cell) * (1 + Math.min(1, scale * values[cell]))
    keyDifference += 2 * cost + getDistance(cell, path[path.length - 1]) - getDistance(cell, path[0])
  }
  return keyDifference > cost * path.length * OUTWARD_KEY_RATIO ? 'outward' : 'inward'
}

/** Floating-point tolerance within which two costs near `cost` count as equal. */
const getCostTolerance = (cost: number): number => 1e-7 + cost * 1e-13

/**
 * Returns the successor of `cell` on a minimum-cost path to `origin`. Ties go to the direction best aligned with
 * `origin`.
 */
export function findNextCell(
  grid: SearchGrid,
  { values, scale }: CostField,
  {
    costs,
    origin,
    travelDirection,
  }: { readonly costs: Float64Array; readonly origin: number; readonly travelDirection: TravelDirection },
  cell: number,
): number {
  const dx = grid.getCellX(origin) - grid.getCellX(cell)
  const dy = grid.getCellY(origin) - grid.getCellY(cell)
  const tolerance = getCostTolerance(costs[cell])
  let nextCell = cell
  let minCost = Infinity
  let bestAlignment = -Infinity
  for (
    let remainingDirections = grid.moves[cell];
    remainingDirections !== 0;
    remainingDirections &= remainingDirections - 1
  ) {
    const direction = getLowestBitIndex(remainingDirections)
    const neighbor = cell + grid.offsets[direction]
    const cost =
      costs[neighbor] + STEP_LENGTH[direction] * (1 + scale * values[travelDirection === 'inward' ? neighbor : cell])
    const alignment = (dx * STEP_X[direction] + dy * STEP_Y[direction]) / STEP_LENGTH[direction]
    if (cost > minCost + tolerance || (cost > minCost - tolerance && alignment <= bestAlignment)) continue
    nextCell = neighbor
    minCost = cost
    bestAlignment = alignment
  }
  return nextCell
}
