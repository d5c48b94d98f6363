import { CELL_SIZE, type Box } from '../../grid/coordinates.ts'
import { MinHeap } from '../../grid/min-heap.ts'
import type { PositionLattice } from '../geometry/position-lattice.ts'
import type { SearchRegion } from './search-region.ts'
import type { SideClassifier } from './side-classifier.ts'

export interface LatticePath {
  /** The distance in pixels from the enemy's start to the protected point. */
  readonly length: number
  /** The lattice nodes, from the goal backward. */
  readonly nodes: readonly number[]
}

/**
 * A node represents the whole walk cell that starts at it, so `pieces` block only the cells that they block completely
 * and no passable gap is lost. Gaps that are too narrow must be closed by `gapBlockers`.
 */
export interface PathObstacles {
  readonly pieces: readonly Box[]
  readonly gapBlockers: readonly Box[]
}

/**
 * The remaining path length from each node, given some obstacles. An admissible A* heuristic for those obstacles and
 * any superset of them.
 */
export type HeuristicField = Float32Array

type SourceNodes = readonly (readonly [node: number, length: number])[]

/** Finds the enemy's shortest path through a search region, reusing its buffers between queries. */
export class LatticePathfinder {
  readonly #lattice: PositionLattice
  readonly #entries: SourceNodes
  readonly #goals: SourceNodes
  readonly #isGoal: Uint8Array
  readonly #baseHeuristic: HeuristicField
  readonly #lengths: Float32Array
  readonly #predecessors: Int32Array
  readonly #isClosed: Uint8Array
  readonly #openList = new MinHeap()

  constructor({ lattice, entryNodes, goalNodes }: SideClassifier, { insideDistances, outsideDistances }: SearchRegion) {
    this.#lattice = lattice
    this.#entries = entryNodes.map((node) => [node, outsideDistances.getDistanceNear(lattice.getCenter(node))])
    this.#goals = goalNodes.map((node) => [node, insideDistances.getDistanceNear(lattice.getCenter(node))])
    this.#lengths = new Float32Array(lattice.nodeCount)
    this.#predecessors = new Int32Array(lattice.nodeCount)
    this.#isClosed = new Uint8Array(lattice.nodeCount)
    this.#isGoal = new Uint8Array(lattice.nodeCount)
    for (const node of goalNodes) this.#isGoal[node] = 1
    this.#baseHeuristic = this.computeHeuristic({ pieces: [], gapBlockers: [] })
  }

  computeHeuristic(obstacles: PathObstacles): HeuristicField {
    this.#runSearch(obstacles, this.#goals, null)
    return this.#lengths.slice()
  }

  /** Returns the shortest path that avoids `obstacles`, or null if there is none. */
  findPath(obstacles: PathObstacles, heuristic = this.#baseHeuristic): LatticePath | null {
    const goal = this.#runSearch(obstacles, this.#entries, heuristic)
    if (goal < 0) return null
    const nodes: number[] = []
    for (let node = goal; node >= 0; node = this.#predecessors[node]) nodes.push(node)
    return { length: this.#lengths[goal] + this.#baseHeuristic[goal], nodes }
  }

  /**
   * A* from `sources`; returns the first goal node reached, or -1. With a null `heuristic`, runs Dijkstra's algorithm
   * over all reachable nodes and returns -1.
   */
  #runSearch({ pieces, gapBlockers }: PathObstacles, sources: SourceNodes, heuristic: HeuristicField | null): number {
    const lattice = this.#lattice
    const lengths = this.#lengths.fill(Infinity)
    const isClosed = this.#isClosed.fill(0)
    const predecessors = this.#predecessors
    const openList = this.#openList
    const { xs, ys } = lattice
    const columnCount = xs.length
    const trimmedPieces = pieces.map((box) => ({
      ...box,
      right: box.right - CELL_SIZE + 1,
      bottom: box.bottom - CELL_SIZE + 1,
    }))
    lattice.resetState([...trimmedPieces, ...gapBlockers])
    openList.size = 0
    const relaxNode = (node: number, length: number, predecessor: number): void => {
      // Lengths are stored as float32; without `fround`, rounding error would requeue nodes.
      if (Math.fround(length) >= lengths[node]) return
      const remainingLength = heuristic ? heuristic[node] : 0
      if (remainingLength === Infinity) return
      lengths[node] = length
      predecessors[node] = predecessor
      // The 1.001 weight breaks ties in favor of the node nearer the goal.
      openList.push(node, length + 1.001 * remainingLength)
    }
    for (const [node, length] of sources) if (lattice.isFree(node)) relaxNode(node, length, -1)
    while (openList.size) {
      const node = openList.pop()
      if (isClosed[node]) continue
      if (heuristic && this.#isGoal[node]) return node
      isClosed[node] = 1
      const column = node % columnCount
      const row = (node - column) / columnCount
      for (let y = Math.max(0, row - 1); y <= row + 1 && y < ys.length; y++) {
        if (!lattice.isFree(y * columnCount + column)) continue
        for (let x = Math.max(0, column - 1); x <= column + 1 && x < columnCount; x++) {
          const neighbor = y * columnCount + x
          if (isClosed[neighbor] || !lattice.isFree(neighbor) || !lattice.isFree(row * columnCount + x)) continue
          const dx = xs[x] - xs[column]
          const dy = ys[y] - ys[row]
          relaxNode(neighbor, lengths[node] + Math.sqrt(dx * dx + dy * dy), node)
        }
      }
    }
    return -1
  }
}
