import { JumpPointSearch } from './jump-point-search.ts'
import { JumpTable } from './jump-table.ts'
import { LandmarkHeuristic } from './landmark-heuristic.ts'
import type { SearchGrid } from './search-grid.ts'
import type { CostField } from './cost-field.ts'
import { WeightedSearch, type GoalCost } from './weighted-search.ts'

/**
 * Optimal path searches over one terrain grid and any grid derived from it by closing cells. Paths list cells in travel
 * order. Separate from `terrain/ground-distance`, which knows only a worker's clearance and uniform costs: these
 * searches are exact for any unit's box, with buildings and threat costs that change with each query.
 */
export class Pathfinder {
  readonly #terrain: SearchGrid
  readonly #jumpPointSearch = new JumpPointSearch()
  #cachedWeightedSearch?: WeightedSearch
  #landmarks: LandmarkHeuristic | null = null
  readonly #jumpTables = new WeakMap<SearchGrid, JumpTable>()
  #uniformCostField?: CostField

  constructor(terrain: SearchGrid) {
    this.#terrain = terrain
  }

  /** The cost field under which the cost of a step equals its length. */
  get uniformCostField(): CostField {
    return (this.#uniformCostField ??= { values: new Float32Array(this.#terrain.open.length), scale: 0 })
  }

  /**
   * Precomputes the landmarks and the jumps of `grid`. Later searches run faster, especially on `grid`, and return the
   * same paths.
   */
  precomputeSearchData(grid = this.#terrain): void {
    this.#landmarks ??= new LandmarkHeuristic(this.#terrain, this.#weightedSearch, this.uniformCostField)
    if (!this.#jumpTables.has(grid)) this.#jumpTables.set(grid, new JumpTable(grid.scanLines, this.#landmarks))
  }

  /** Returns only the start, turning and goal cells of a shortest path, or null if there is none. */
  findShortestPath(grid: SearchGrid, start: number, goal: number): number[] | null {
    return this.#jumpPointSearch.findPath(grid, start, goal, this.#landmarks, this.#jumpTables.get(grid) ?? null)
  }

  /** Returns every cell of a minimum-cost path under `costField`, or null if there is none. */
  findMinCostPath(grid: SearchGrid, costField: CostField, start: number, goal: number): number[] | null {
    const turningCells = this.findShortestPath(grid, start, goal)
    if (!turningCells) return null
    const path = expandPath(grid, turningCells)
    if (costField.scale === 0 || path.every((cell) => costField.values[cell] === 0)) return path
    return this.#weightedSearch.findPath(grid, costField, path)
  }

  /** Returns the minimum-cost path from `start` to any cell that satisfies `isGoal`, or null if there is none. */
  findPathToNearestGoal(
    grid: SearchGrid,
    costField: CostField,
    start: number,
    isGoal: (cell: number) => boolean,
  ): number[] | null {
    return this.findPathToBestGoal(grid, costField, start, (cell) => (isGoal(cell) ? 0 : Infinity))
  }

  /** Returns the path from `start` that minimizes its cost plus `getGoalCost` of its last cell, or null if there is none. */
  findPathToBestGoal(
    grid: SearchGrid,
    costField: CostField,
    start: number,
    getGoalCost: GoalCost,
    maxPathCost = Infinity,
  ): number[] | null {
    return this.#weightedSearch.findPathToBestGoal(grid, costField, start, getGoalCost, maxPathCost)
  }

  /** Returns the minimum cost from every cell to `goal`. The next search overwrites the array. */
  computeCostsToGoal(grid: SearchGrid, costField: CostField, goal: number): Float64Array {
    return this.#weightedSearch.computeCostsToGoal(grid, costField, goal)
  }

  get #weightedSearch(): WeightedSearch {
    return (this.#cachedWeightedSearch ??= new WeightedSearch(this.#terrain.open.length))
  }
}

/** Expands `turningCells` to every cell of the straight and diagonal runs between them. */
export function expandPath(grid: SearchGrid, turningCells: readonly number[]): number[] {
  let cell = turningCells[0]
  const path = [cell]
  for (const turningCell of turningCells) {
    const step = grid.getCellIndex(
      Math.sign(grid.getCellX(turningCell) - grid.getCellX(cell)),
      Math.sign(grid.getCellY(turningCell) - grid.getCellY(cell)),
    )
    while (cell !== turningCell) path.push((cell += step))
  }
  return path
}
