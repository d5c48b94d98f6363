import { findRoot } from '../../grid/union-find.ts'
import type { RowRuns } from './row-runs.ts'

/** Connected-component labeling of a grid, by union-find over the runs of open cells in adjacent rows. */
export class ConnectedComponents {
  readonly #width: number
  readonly #runs: RowRuns
  /**
   * The component id of each run, which is the index of the component's root run. `#sizes` holds each component's cell
   * count.
   */
  readonly #roots: Int32Array
  readonly #sizes: Int32Array

  constructor(width: number, runs: RowRuns) {
    const { count, rowStarts, edges } = runs
    const roots = new Int32Array(count)
    for (let run = 0; run < count; run++) roots[run] = run
    for (let y = 1; y + 1 < rowStarts.length; y++)
      for (let aboveRun = rowStarts[y - 1], run = rowStarts[y]; aboveRun < rowStarts[y] && run < rowStarts[y + 1];) {
        if (edges[2 * aboveRun] < edges[2 * run + 1] && edges[2 * run] < edges[2 * aboveRun + 1])
          roots[findRoot(roots, run)] = findRoot(roots, aboveRun)
        if (edges[2 * aboveRun + 1] < edges[2 * run + 1]) aboveRun++
        else run++
      }
    this.#width = width
    this.#runs = runs
    this.#roots = roots
    this.#sizes = new Int32Array(count)
    for (let run = 0; run < count; run++)
      this.#sizes[(roots[run] = findRoot(roots, run))] += edges[2 * run + 1] - edges[2 * run]
  }

  /**
   * Returns the component id of `cell`, or -1 if it is closed. Two cells have the same id exactly when a path connects
   * them.
   */
  getComponentId(cell: number): number {
    const { rowStarts, edges } = this.#runs
    const y = (cell / this.#width) | 0
    const x = cell - y * this.#width
    for (let run = rowStarts[y]; run < rowStarts[y + 1] && edges[2 * run] <= x; run++)
      if (x < edges[2 * run + 1]) return this.#roots[run]
    return -1
  }

  /** Returns the cell count of the component that contains `cell`, or 0 if it is closed. */
  getComponentSize(cell: number): number {
    const componentId = this.getComponentId(cell)
    return componentId < 0 ? 0 : this.#sizes[componentId]
  }

  /** Returns the first cell of the largest component, or -1 if no cell is open. */
  findLargestComponentCell(): number {
    const { rowStarts, edges } = this.#runs
    const sizes = this.#sizes
    const run = this.#roots.indexOf(
      sizes.reduce((largestId, size, componentId) => (size > sizes[largestId] ? componentId : largestId), 0),
    )
    return run < 0 ? -1 : rowStarts.findLastIndex((rowStart) => rowStart <= run) * this.#width + edges[2 * run]
  }
}
