import { getOctileDistance } from '../../grid/distances.ts'
import type { SearchGrid } from './search-grid.ts'
import type { CostField } from './cost-field.ts'

/** In cells. Costs farther from the target than this are not part of the heuristic. */
const MAX_RADIUS = 64

/**
 * A consistent A* heuristic that counts the cost around the target: a path must cross every ring around it, at no less
 * than the ring's lowest cost. Without this, a target deep in threat makes the search flood the map first.
 */
export class RadialHeuristic {
  /** The minimum extra cost between the target and each whole octile distance. */
  readonly #extraCosts = new Float64Array(MAX_RADIUS + 2)
  #radius = 0
  #targetX = 0
  #targetY = 0

  setTarget(grid: SearchGrid, costField: CostField, target: number): void {
    this.#targetX = grid.getCellX(target)
    this.#targetY = grid.getCellY(target)
    const minValues = new Float32Array(2 * MAX_RADIUS).fill(Infinity)
    let minValue = Infinity
    // A step that overlaps the distances from `radius` to `radius + 1` has both ends below `radius + 3`.
    for (let ring = 0; ring < MAX_RADIUS + 2; ring++) {
      this.#visitRing(grid, costField.values, ring, minValues)
      minValue = Math.min(minValue, minValues[ring])
      this.#radius = Math.max(0, ring - 2)
      if (minValue === 0) break
      this.#extraCosts[this.#radius + 1] = this.#extraCosts[this.#radius] + costField.scale * minValue
    }
    this.#extraCosts[this.#radius + 1] = this.#extraCosts[this.#radius]
  }

  /** Returns a lower bound on the cost between the cell (x, y) and the target, in either direction. */
  getLowerBound(x: number, y: number): number {
    const distance = getOctileDistance(x - this.#targetX, y - this.#targetY)
    const extraCosts = this.#extraCosts
    if (distance >= this.#radius) return distance + extraCosts[this.#radius]
    const radius = distance | 0
    return distance + extraCosts[radius] + (distance - radius) * (extraCosts[radius + 1] - extraCosts[radius])
  }

  /** Lowers `minValues`, which is indexed by octile distance rounded down, for the square ring `ring` cells away. */
  #visitRing(grid: SearchGrid, values: Float32Array, ring: number, minValues: Float32Array): void {
    for (let dy = -ring; dy <= ring; dy++)
      for (let dx = -ring; dx <= ring; dx += Math.abs(dy) === ring ? 1 : 2 * ring) {
        if (!grid.isOpen(this.#targetX + dx, this.#targetY + dy)) continue
        const radius = getOctileDistance(dx, dy) | 0
        minValues[radius] = Math.min(
          minValues[radius],
          values[grid.getCellIndex(this.#targetX + dx, this.#targetY + dy)],
        )
      }
  }
}
