import type { WalkCell } from '../../grid/coordinates.ts'
import { getOctileDistance } from '../../grid/distances.ts'
import { MinHeap } from '../../grid/min-heap.ts'
import { hasLineOfSight, smoothPath } from './path-smoothing.ts'
import type { PartitionedTerrain } from '../terrain.ts'
import { getCellBit, getFirstComponentMask, LEFT_COLUMN_MASK } from '../tile-masks.ts'

/** Bit indexes of a tile's cells, ordered from the center outward. */
const CENTER_FIRST_BIT_ORDER = [5, 6, 9, 10, 1, 4, 2, 8, 7, 13, 11, 14, 0, 3, 12, 15]

/**
 * Finds ground paths for a worker. Each connected component of a tile's clearance mask is one node, so the graph is
 * about 1/16 the size of the grid and has exactly the same connectivity.
 */
class GroundGraph {
  readonly #terrain: PartitionedTerrain
  /** The nodes of `tile` are [#firstNode[tile], #firstNode[tile + 1]). */
  readonly #firstNode: Int32Array
  readonly #masks: Uint16Array
  readonly #xs: Int16Array
  readonly #ys: Int16Array
  readonly #areas: Int16Array

  // Generation stamps. A node's cost and parent are valid for the current search only if its stamp is at least
  // `#generation`; `#generation + 1` marks it as closed.
  readonly #stamps: Int32Array
  readonly #costs: Float32Array
  readonly #parents: Int32Array
  readonly #openList = new MinHeap()
  #generation = 0
  #goalX = 0
  #goalY = 0

  constructor(terrain: PartitionedTerrain) {
    const { width, masks } = terrain.clearance
    this.#terrain = terrain
    this.#firstNode = new Int32Array(masks.length + 1)
    let nodeCount = 0
    for (let tile = 0; tile < masks.length; tile++) {
      for (let remainingMask = masks[tile]; remainingMask; remainingMask ^= getFirstComponentMask(remainingMask))
        nodeCount++
      this.#firstNode[tile + 1] = nodeCount
    }
    this.#masks = new Uint16Array(nodeCount)
    this.#xs = new Int16Array(nodeCount)
    this.#ys = new Int16Array(nodeCount)
    this.#areas = new Int16Array(nodeCount)
    this.#stamps = new Int32Array(nodeCount)
    this.#costs = new Float32Array(nodeCount)
    this.#parents = new Int32Array(nodeCount)
    for (let y = 0; y * width < masks.length; y++) this.#addRowNodes(y)
  }

  /**
   * Returns, for each of `targets`, the corner cells of a shortest path from `from`, or null if it is unreachable. All
   * cells must have clearance. If `area` is given, the search is restricted to it.
   */
  findPaths(from: WalkCell, targets: readonly WalkCell[], area?: number): (WalkCell[] | null)[] {
    const { clearance } = this.#terrain
    const occludedTargets = targets.filter((to) => !hasLineOfSight(clearance, from, to))
    if (occludedTargets.length) this.#runSearch(from, occludedTargets, area)
    return targets.map((to) => {
      if (!occludedTargets.includes(to)) return [from, to]
      const lastNode = this.#getNode(to)
      if (this.#stamps[lastNode] <= this.#generation) return null
      const path = [to]
      for (let node = lastNode; node >= 0; node = this.#parents[node]) path.push([this.#xs[node], this.#ys[node]])
      path.push(from)
      return smoothPath(clearance, path.reverse())
    })
  }

  #addRowNodes(row: number): void {
    const { clearance, areaId, width } = this.#terrain
    for (let column = 0, node = this.#firstNode[row * clearance.width]; column < clearance.width; column++) {
      for (let remainingMask = clearance.masks[row * clearance.width + column]; remainingMask; node++) {
        const componentMask = (this.#masks[node] = getFirstComponentMask(remainingMask))
        remainingMask ^= componentMask
        let rank = 0
        while (!((componentMask >> CENTER_FIRST_BIT_ORDER[rank]) & 1)) rank++
        const x = (this.#xs[node] = column * 4 + (CENTER_FIRST_BIT_ORDER[rank] & 3))
        const y = (this.#ys[node] = row * 4 + (CENTER_FIRST_BIT_ORDER[rank] >> 2))
        this.#areas[node] = areaId[y * width + x]
      }
    }
  }

  #getNode([x, y]: WalkCell): number {
    let node = this.#firstNode[(y >> 2) * this.#terrain.clearance.width + (x >> 2)]
    while (!(this.#masks[node] & getCellBit(x, y))) node++
    return node
  }

  /** A* to each of `targets` in turn. The heuristic is consistent, so closed nodes stay valid for the next target. */
  #runSearch(from: WalkCell, targets: readonly WalkCell[], area: number | undefined): void {
    const closedStamp = (this.#generation += 2) + 1
    const [stamps, openList, areas, parents] = [this.#stamps, this.#openList, this.#areas, this.#parents]
    const start = this.#getNode(from)
    this.#costs[start] = openList.size = 0
    parents[start] = -1
    openList.push(start, 0)

    for (const target of targets) {
      const targetNode = this.#getNode(target)
      if (stamps[targetNode] !== closedStamp) this.#setGoal(target)
      while (stamps[targetNode] !== closedStamp && openList.size) {
        const node = openList.pop()
        if (stamps[node] === closedStamp) continue
        stamps[node] = closedStamp
        // A node takes the area of one representative cell, so a path along the boundary of `area` may leave it for one
        // node.
        if (!area || node === start || areas[node] === area || areas[parents[node]] === area) this.#expandNode(node)
      }
    }
  }

  /** Reorders the open list for a new `goal`. */
  #setGoal(goal: WalkCell): void {
    this.#goalX = goal[0]
    this.#goalY = goal[1]
    const openNodes = this.#openList.removeAll()
    for (let index = 0; index < openNodes.length; index++)
      if (this.#stamps[openNodes[index]] <= this.#generation) this.#pushNode(openNodes[index])
  }

  #pushNode(node: number): void {
    const heuristic = getOctileDistance(this.#xs[node] - this.#goalX, this.#ys[node] - this.#goalY)
    this.#openList.push(node, this.#costs[node] + heuristic)
  }

  /** The outermost cells of the map have no clearance, so no bounds check is needed. */
  #expandNode(node: number): void {
    const { width, masks } = this.#terrain.clearance
    const mask = this.#masks[node]
    const tile = (this.#ys[node] >> 2) * width + (this.#xs[node] >> 2)
    this.#relaxEdges(node, tile + 1, (mask >> 3) & LEFT_COLUMN_MASK)
    this.#relaxEdges(node, tile - 1, (mask & LEFT_COLUMN_MASK) << 3)
    this.#relaxEdges(node, tile + width, mask >> 12)
    this.#relaxEdges(node, tile - width, (mask & 15) << 12)
    // Diagonal moves between tile corners require clearance in one of the two adjacent cells.
    if (mask & 0x0001 && (masks[tile - 1] & 0x0008 || masks[tile - width] & 0x1000))
      this.#relaxEdges(node, tile - width - 1, 0x8000)
    if (mask & 0x0008 && (masks[tile + 1] & 0x0001 || masks[tile - width] & 0x8000))
      this.#relaxEdges(node, tile - width + 1, 0x1000)
    if (mask & 0x1000 && (masks[tile - 1] & 0x8000 || masks[tile + width] & 0x0001))
      this.#relaxEdges(node, tile + width - 1, 0x0008)
    if (mask & 0x8000 && (masks[tile + 1] & 0x1000 || masks[tile + width] & 0x0008))
      this.#relaxEdges(node, tile + width + 1, 0x0001)
  }

  /** Relaxes the edges from `node` to the nodes of `tile` that contain a cell of `entryMask`. */
  #relaxEdges(node: number, tile: number, entryMask: number): void {
    if (!entryMask) return
    for (let nextNode = this.#firstNode[tile]; nextNode < this.#firstNode[tile + 1]; nextNode++) {
      if (this.#stamps[nextNode] > this.#generation || !(this.#masks[nextNode] & entryMask)) continue
      const x = this.#xs[nextNode]
      const y = this.#ys[nextNode]
      const cost = Math.fround(this.#costs[node] + getOctileDistance(x - this.#xs[node], y - this.#ys[node]))
      if (this.#stamps[nextNode] === this.#generation && cost >= this.#costs[nextNode]) continue
      this.#stamps[nextNode] = this.#generation
      this.#costs[nextNode] = cost
      this.#parents[nextNode] = node
      this.#pushNode(nextNode)
    }
  }
}

/** Keyed by the clearance grid, which a `Terrain` shares with the `PartitionedTerrain` that it was built from. */
const graphsByClearance = new WeakMap<PartitionedTerrain['clearance'], GroundGraph>()

/** Returns the graph of `terrain`, which is built once for terrain analysis and all later queries. */
export function getGroundGraph(terrain: PartitionedTerrain): GroundGraph {
  const graph = graphsByClearance.get(terrain.clearance) ?? new GroundGraph(terrain)
  graphsByClearance.set(terrain.clearance, graph)
  return graph
}
