import type { SearchGrid } from './search-grid.ts'
import type { CostField } from './cost-field.ts'
import type { WeightedSearch } from './weighted-search.ts'

/**
 * Distances are stored in fixed point, with this many units per cell. They saturate at `MAX_STORED_DISTANCE`, which
 * weakens the heuristic but keeps it admissible.
 */
const FIXED_POINT_SCALE = 16
const MAX_STORED_DISTANCE = 0xffff
const LANDMARK_COUNT = 8
/** The distances of one cell, packed two to a 32-bit integer. */
export const PACKED_DISTANCES_LENGTH = LANDMARK_COUNT / 2

/**
 * The ALT (differential) heuristic: stores the path distance from a few widely separated landmarks to every cell. By
 * the triangle inequality, the distance between two cells is at least the difference of their distances to any
 * landmark. The bound still holds when cells are closed, so one table computed from the terrain serves every unit type
 * and frame.
 */
export class LandmarkHeuristic {
  /** `LANDMARK_COUNT` consecutive distances per cell. All are 0 outside the largest connected component. */
  readonly #distanceTable: Uint16Array
  readonly #packedTable: Int32Array
  readonly #goalDistances = new Int32Array(PACKED_DISTANCES_LENGTH)
  readonly #width: number

  constructor(grid: SearchGrid, search: WeightedSearch, uniformCostField: CostField) {
    const cellCount = grid.open.length
    this.#width = grid.width
    const minDistances = new Uint16Array(cellCount).fill(MAX_STORED_DISTANCE)
    this.#distanceTable = new Uint16Array(cellCount * LANDMARK_COUNT)
    this.#packedTable = new Int32Array(this.#distanceTable.buffer)
    let landmark = grid.components.findLargestComponentCell()
    for (let index = 0; index < LANDMARK_COUNT && landmark >= 0; index++)
      landmark = this.#storeDistances(index, search.computeCostsToGoal(grid, uniformCostField, landmark), minDistances)
  }

  /** Stores the distances of landmark `index`, and returns the cell farthest from all landmarks so far. */
  #storeDistances(index: number, costs: Float64Array, minDistances: Uint16Array): number {
    const distanceTable = this.#distanceTable
    let farthestCell = -1
    let maxDistance = -1
    for (let cell = 0; cell < costs.length; cell++) {
      if (costs[cell] === Infinity) continue
      const distance = Math.min(costs[cell] * FIXED_POINT_SCALE, MAX_STORED_DISTANCE) | 0
      distanceTable[cell * LANDMARK_COUNT + index] = distance
      const minDistance = (minDistances[cell] = Math.min(minDistances[cell], distance))
      if (minDistance <= maxDistance) continue
      maxDistance = minDistance
      farthestCell = cell
    }
    return farthestCell
  }

  /** Copies the packed distances of the cell at `position` to `output`, starting at `offset`. */
  copyDistances(position: number, output: Int32Array, offset: number): void {
    const tableOffset = this.#getTableOffset(position)
    for (let index = 0; index < PACKED_DISTANCES_LENGTH; index++)
      output[offset + index] = this.#packedTable[tableOffset + index]
  }

  setGoal(position: number): void {
    this.copyDistances(position, this.#goalDistances, 0)
  }

  /**
   * Returns a lower bound, in cells, on the path distance from `position` to the goal. It is at most one fixed-point
   * unit below `knownBound`.
   */
  getLowerBound(position: number, knownBound: number): number {
    return this.getLowerBoundFromDistances(this.#packedTable, this.#getTableOffset(position), knownBound)
  }

  /** The same for a cell whose distances were copied to `distances` at `offset`. */
  getLowerBoundFromDistances(distances: Int32Array, offset: number, knownBound: number): number {
    const goalDistances = this.#goalDistances
    let maxDifference = (knownBound * FIXED_POINT_SCALE + 1) | 0
    for (let index = 0; index < PACKED_DISTANCES_LENGTH; index++) {
      const pair = distances[(offset + index) | 0]
      const goalPair = goalDistances[index]
      maxDifference = getMaxMagnitude(maxDifference, (pair & 0xffff) - (goalPair & 0xffff))
      maxDifference = getMaxMagnitude(maxDifference, (pair >>> 16) - (goalPair >>> 16))
    }
    return (maxDifference - 1) * (1 / FIXED_POINT_SCALE)
  }

  /** `position` is as in jump-geometry.ts. */
  #getTableOffset(position: number): number {
    return (((position >> 16) - 1) * this.#width + (position & 0xffff) - 1) * PACKED_DISTANCES_LENGTH
  }
}

/** Returns `Math.max(magnitude, Math.abs(value))` without branches, which would be unpredictable. */
function getMaxMagnitude(magnitude: number, value: number): number {
  const excess = ((value ^ (value >> 31)) - (value >> 31) - magnitude) | 0
  return (magnitude + (excess & ~(excess >> 31))) | 0
}
