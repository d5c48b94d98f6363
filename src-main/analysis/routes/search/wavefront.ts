import { BucketQueue } from './bucket-queue.ts'
import type { CostField } from './cost-field.ts'
import type { RadialHeuristic } from './radial-heuristic.ts'
import { getLowestBitIndex } from './scan-lines.ts'
import type { SearchGrid } from './search-grid.ts'
import { STEP_LENGTH } from './directions.ts'

/** Whether the unit travels away from the search origin (`outward`) or toward it (`inward`). */
export type TravelDirection = 'outward' | 'inward'

/**
 * Sentinel arrival directions: `ARRIVAL_ORIGIN` expands in every direction, and `ARRIVAL_EXPANDED` marks an already
 * expanded cell.
 */
const ARRIVAL_ORIGIN = 8
const ARRIVAL_EXPANDED = 9
/** Maximum number of cells that a straight scan covers before its last cell is queued. */
const MAX_SCAN_CELLS = 24
const BUCKET_WIDTH = 4
const EPSILON = 1e-9

/**
 * Successor directions in a uniform-cost neighborhood, indexed by `(arrival << 8) | moves`. These are the pruning rules
 * of jump point search: every other neighbor is reachable at no higher cost without passing through this cell.
 */
const SUCCESSOR_DIRECTIONS = Uint8Array.from({ length: (ARRIVAL_ORIGIN + 1) << 8 }, (_, index) => {
  const [arrival, moves] = [index >> 8, index & 255]
  if (arrival === ARRIVAL_ORIGIN) return moves
  const [right, back, left] = [(arrival + 1) & 3, (arrival + 2) & 3, (arrival + 3) & 3]
  let directions = 1 << arrival
  if (arrival >= 4) return moves & (directions | (1 << (arrival & 3)) | (1 << right))
  if (!(moves & (16 << right))) directions |= (1 << right) | (16 << arrival)
  if (!(moves & (16 << back))) directions |= (1 << left) | (16 << left)
  return moves & directions
})

/**
 * Label-correcting single-source search (Dijkstra, or A* with a heuristic) that expands one bucket at a time. Cost fields
 * are mostly uniform, so most cells are labeled by straight scans and never queued. A cell is expanded again if a lower
 * cost is found for it.
 */
export class Wavefront {
  /** Exact for cells whose key is below `queue.keyLowerBound`; Infinity for cells not yet reached. */
  readonly costs: Float64Array
  /** The open list. The key is the cell's cost, plus the heuristic if there is one. */
  readonly queue = new BucketQueue(BUCKET_WIDTH)
  /** Called whenever a cell's cost decreases. Reset by `startSearch`. */
  onCostUpdate: ((cell: number, cost: number) => void) | null = null
  readonly #arrivals: Uint8Array
  #isInward = false
  #width = 1
  #heuristic: RadialHeuristic | null = null

  constructor(cellCount: number) {
    this.costs = new Float64Array(cellCount)
    this.#arrivals = new Uint8Array(cellCount)
  }

  startSearch(
    grid: SearchGrid,
    origin: number,
    travelDirection: TravelDirection,
    heuristic: RadialHeuristic | null = null,
  ): void {
    this.onCostUpdate = null
    this.#isInward = travelDirection === 'inward'
    this.#width = grid.width
    this.#heuristic = heuristic
    this.costs.fill(Infinity)
    this.costs[origin] = 0
    this.queue.clear()
    this.#enqueueCell(origin, ARRIVAL_ORIGIN, 0)
    this.queue.advanceBucket()
  }

  /** Returns the minimum cost from every cell to `goal`. */
  computeAllCosts(grid: SearchGrid, costField: CostField, goal: number): Float64Array {
    this.startSearch(grid, goal, 'inward')
    while (this.queue.size > 0) this.expandBucket(grid, costField)
    return this.costs
  }

  /** Expands every cell in the current bucket, then advances the queue. */
  expandBucket(grid: SearchGrid, costField: CostField): void {
    const { queue } = this
    const arrivals = this.#arrivals
    for (let cell = queue.pop(); cell >= 0; cell = queue.pop()) {
      const arrival = arrivals[cell]
      if (arrival === ARRIVAL_EXPANDED) continue
      arrivals[cell] = ARRIVAL_EXPANDED
      if (hasUniformNeighborhood(costField.values, grid.width, cell))
        this.#scanSuccessors(grid, costField, cell, arrival)
      else this.#relaxNeighbors(grid, costField, cell)
    }
    queue.advanceBucket()
  }

  #relaxNeighbors({ moves, offsets }: SearchGrid, { values, scale }: CostField, cell: number): void {
    const { costs, onCostUpdate } = this
    const cost = costs[cell]
    const offsetMask = this.#isInward ? 0 : -1
    for (
      let remainingDirections = moves[cell];
      remainingDirections !== 0;
      remainingDirections &= remainingDirections - 1
    ) {
      const direction = getLowestBitIndex(remainingDirections)
      const offset = offsets[direction]
      const tentativeCost = cost + STEP_LENGTH[direction] * (1 + scale * values[cell + (offset & offsetMask)])
      if (tentativeCost >= costs[cell + offset] - EPSILON) continue
      costs[cell + offset] = tentativeCost
      if (onCostUpdate !== null) onCostUpdate(cell + offset, tentativeCost)
      this.#enqueueCell(cell + offset, direction, tentativeCost)
    }
  }

  #scanSuccessors(
    { moves, offsets, width }: SearchGrid,
    { values, scale }: CostField,
    cell: number,
    arrival: number,
  ): void {
    const { costs, onCostUpdate } = this
    const arrivals = this.#arrivals
    const value = values[cell]
    const lastInteriorCell = values.length - width - 1
    for (
      let remainingDirections = SUCCESSOR_DIRECTIONS[(arrival << 8) | moves[cell]];
      remainingDirections !== 0;
      remainingDirections &= remainingDirections - 1
    ) {
      const direction = getLowestBitIndex(remainingDirections)
      const offset = offsets[direction]
      const stepCost = STEP_LENGTH[direction] * (1 + scale * value)
      const lateralOffset = direction & 1 ? 1 : width
      let nextCell = cell + offset
      let tentativeCost = costs[cell] + stepCost
      for (
        let remainingSteps = direction < 4 ? MAX_SCAN_CELLS : 0;
        tentativeCost < costs[nextCell] - EPSILON;
        remainingSteps--, tentativeCost += stepCost
      ) {
        costs[nextCell] = tentativeCost
        if (onCostUpdate !== null) onCostUpdate(nextCell, tentativeCost)
        const followingCell = nextCell + offset
        const canContinue =
          remainingSteps > 0 &&
          nextCell > width &&
          nextCell < lastInteriorCell &&
          SUCCESSOR_DIRECTIONS[(direction << 8) | moves[nextCell]] === 1 << direction
        if (
          !canContinue ||
          values[followingCell] !== value ||
          values[followingCell - lateralOffset] !== value ||
          values[followingCell + lateralOffset] !== value
        ) {
          this.#enqueueCell(nextCell, direction, tentativeCost)
          break
        }
        arrivals[nextCell] = ARRIVAL_EXPANDED
        nextCell = followingCell
      }
    }
  }

  #enqueueCell(cell: number, arrival: number, cost: number): void {
    const y = (cell / this.#width) | 0
    const heuristic = this.#heuristic === null ? 0 : this.#heuristic.getLowerBound(cell - y * this.#width, y)
    this.#arrivals[cell] = arrival
    this.queue.push(cell, cost + heuristic)
  }
}

/** Whether all eight neighbors of `cell` have the same value as `cell`. */
function hasUniformNeighborhood(values: Float32Array, width: number, cell: number): boolean {
  const value = values[cell]
  const above = cell - width
  const below = cell + width
  if (above < 1 || below + 1 >= values.length || values[cell - 1] !== value || values[cell + 1] !== value) return false
  if (values[above - 1] !== value || values[above] !== value || values[above + 1] !== value) return false
  return values[below - 1] === value && values[below] === value && values[below + 1] === value
}
