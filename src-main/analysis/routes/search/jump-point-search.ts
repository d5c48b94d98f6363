import { getLength, getOctileDistance } from '../../grid/distances.ts'
import { doubleCapacity } from '../../grid/double-capacity.ts'
import { BucketQueue } from './bucket-queue.ts'
import type { LandmarkHeuristic } from './landmark-heuristic.ts'
import { JUMP_COUNT_INDEX, NO_ENTRY, REACH_INDEX, type JumpTable } from './jump-table.ts'
import { ALL_QUADRANTS, getArrivalDirection, getDirectDistance, getFacingQuadrants } from './jump-geometry.ts'
import type { ScanLines } from './scan-lines.ts'
import type { SearchGrid } from './search-grid.ts'

// Ties between paths of equal length are broken by biases far smaller than any real length difference: first by
// Euclidean length, then by proximity to the top left. The result is therefore independent of expansion order.
const EUCLIDEAN_BIAS = 1e-7
const POSITION_BIAS = 1e-12

function getJumpLength(from: number, to: number): number {
  const dx = (to & 0xffff) - (from & 0xffff)
  const dy = (to >> 16) - (from >> 16)
  return getOctileDistance(dx, dy) + EUCLIDEAN_BIAS * getLength(dx, dy)
}

/** Node 0 marks an empty slot of the hash table. */
const START_NODE = 1
const INITIAL_NODE_CAPACITY = 2048
const SLOTS_PER_NODE = 4
const FIBONACCI_HASH_MULTIPLIER = 0x9e3779b1 | 0

/**
 * Jump point search: finds shortest paths on grids with uniform cell cost. A jump moves diagonally first, then straight,
 * and only its end becomes a node of A*. The open list is ordered only approximately, so a node is expanded again if its
 * cost falls. Nothing is kept from one search to the next.
 */
export class JumpPointSearch {
  readonly #openList = new BucketQueue(1)
  /** A hash table from position to node, with linear probing. */
  #nodeBySlot = new Int32Array(INITIAL_NODE_CAPACITY * SLOTS_PER_NODE)
  #nodeCount = 0
  #positions = new Int32Array(INITIAL_NODE_CAPACITY)
  #parents = new Int32Array(INITIAL_NODE_CAPACITY)
  /** 1 for a node that has been expanded since its cost last fell. */
  #expanded = new Int32Array(INITIAL_NODE_CAPACITY)
  /** The entry in `#jumpTable` for the direction in which the node was reached. */
  #entries = new Int32Array(INITIAL_NODE_CAPACITY)
  #costs = new Float64Array(INITIAL_NODE_CAPACITY)
  #heuristics = new Float64Array(INITIAL_NODE_CAPACITY)
  #goal = 0
  #landmarks: LandmarkHeuristic | null = null
  #jumpTable: JumpTable | null = null

  /**
   * Returns the start, turning and goal cells of a shortest path, or null if there is none. `landmarks` and `jumpTable`,
   * which must be that of `grid`, do not change the result.
   */
  findPath(
    grid: SearchGrid,
    start: number,
    goal: number,
    landmarks: LandmarkHeuristic | null,
    jumpTable: JumpTable | null,
  ): number[] | null {
    if (!grid.open[start] || !grid.open[goal]) return null
    this.#goal = grid.getPackedPosition(goal)
    this.#landmarks = landmarks
    this.#jumpTable = jumpTable
    landmarks?.setGoal(this.#goal)
    this.#nodeBySlot.fill(0)
    this.#nodeCount = START_NODE + 1
    this.#positions[START_NODE] = grid.getPackedPosition(start)
    this.#nodeBySlot[this.#findSlot(grid.getPackedPosition(start))] = START_NODE
    this.#entries[START_NODE] = NO_ENTRY
    this.#expanded[START_NODE] = 0
    const minKey = Math.floor(getDirectDistance(grid.getPackedPosition(start), this.#goal))
    this.#openList.clear(minKey)
    this.#openList.push(START_NODE, minKey)
    const lastNode = this.#runSearch(grid.scanLines)
    return lastNode ? this.#reconstructPath(grid, lastNode, goal) : null
  }

  /** Returns the node from which a shortest path jumps to the goal, or 0 if there is none. */
  #runSearch(scanLines: ScanLines): number {
    const openList = this.#openList
    let lastNode = 0
    let minCost = Infinity
    for (; openList.keyLowerBound < minCost; openList.advanceBucket())
      for (let node = openList.pop(); node >= 0; node = openList.pop()) {
        if (this.#expanded[node] === 1 || this.#costs[node] + this.#heuristics[node] >= minCost) continue
        this.#expanded[node] = 1
        if (!this.#expandNode(scanLines, node)) continue
        const cost = this.#costs[node] + getJumpLength(this.#positions[node], this.#goal)
        if (cost >= minCost) continue
        minCost = cost
        lastNode = node
      }
    return lastNode
  }

  /** Returns true if one jump leads from `node` to the goal. Otherwise relaxes its jumps. */
  #expandNode(scanLines: ScanLines, node: number): boolean {
    const jumpTable = this.#jumpTable
    const position = this.#positions[node]
    const entry = this.#entries[node]
    if (jumpTable !== null && entry !== NO_ENTRY) {
      // A heuristic above the direct distance implies an obstacle, so there is no need to scan for the goal.
      if (this.#heuristics[node] <= getDirectDistance(position, this.#goal)) {
        const quadrants = this.#findQuadrants(scanLines, node) & getFacingQuadrants(position, this.#goal)
        if (scanLines.findJumps(position, quadrants, this.#goal) < 0) return true
      }
      const countIndex = entry + JUMP_COUNT_INDEX
      this.#relaxJumps(node, jumpTable.entries, countIndex + 1, jumpTable.entries[countIndex])
      return false
    }
    const count = scanLines.findJumps(position, this.#findQuadrants(scanLines, node), this.#goal)
    if (count <= 0) return count < 0
    jumpTable?.linkJumps(position, scanLines.jumps, 0, count)
    this.#relaxJumps(node, scanLines.jumps, 0, count)
    return false
  }

  #findQuadrants(scanLines: ScanLines, node: number): number {
    if (node === START_NODE) return ALL_QUADRANTS
    const position = this.#positions[node]
    return scanLines.findForcedQuadrants(position, getArrivalDirection(this.#positions[this.#parents[node]], position))
  }

  #relaxJumps(parent: number, jumps: Int32Array, firstIndex: number, count: number): void {
    while (this.#nodeCount + count > this.#positions.length) this.#growCapacity()
    const parentPosition = this.#positions[parent]
    for (let index = firstIndex; index < firstIndex + 2 * count; index += 2) {
      const position = jumps[index]
      const distance = getDirectDistance(position, this.#goal)
      let entry = NO_ENTRY
      if (this.#jumpTable !== null) {
        entry = jumps[index + 1]
        if (this.#jumpTable.entries[entry + REACH_INDEX] < distance) continue
      }
      const bias = ((position & 0xffff) + Math.SQRT2 * (position >> 16)) * POSITION_BIAS
      const cost = this.#costs[parent] + (getJumpLength(parentPosition, position) + bias)
      const slot = this.#findSlot(position)
      let node = this.#nodeBySlot[slot]
      if (node === 0) {
        node = this.#nodeBySlot[slot] = this.#nodeCount++
        this.#positions[node] = position
        this.#heuristics[node] = distance
        if (this.#landmarks !== null) this.#raiseHeuristic(this.#landmarks, node, entry)
      } else if (cost >= this.#costs[node]) continue
      this.#costs[node] = cost
      this.#parents[node] = parent
      this.#entries[node] = entry
      this.#expanded[node] = 0
      this.#openList.push(node, cost + this.#heuristics[node])
    }
  }

  #raiseHeuristic(landmarks: LandmarkHeuristic, node: number, entry: number): void {
    this.#heuristics[node] =
      this.#jumpTable === null
        ? landmarks.getLowerBound(this.#positions[node], this.#heuristics[node])
        : landmarks.getLowerBoundFromDistances(this.#jumpTable.entries, entry, this.#heuristics[node])
  }

  /** Returns the slot that holds the node at `position`, or else the empty slot for it. */
  #findSlot(position: number): number {
    const nodeBySlot = this.#nodeBySlot
    const mask = nodeBySlot.length - 1
    let slot = Math.imul(position, FIBONACCI_HASH_MULTIPLIER) >>> Math.clz32(mask)
    while (nodeBySlot[slot] !== 0 && this.#positions[nodeBySlot[slot]] !== position) slot = (slot + 1) & mask
    return slot
  }

  #growCapacity(): void {
    this.#positions = doubleCapacity(this.#positions)
    this.#parents = doubleCapacity(this.#parents)
    this.#expanded = doubleCapacity(this.#expanded)
    this.#entries = doubleCapacity(this.#entries)
    this.#costs = doubleCapacity(this.#costs)
    this.#heuristics = doubleCapacity(this.#heuristics)
    this.#nodeBySlot = new Int32Array(2 * this.#nodeBySlot.length)
    for (let node = START_NODE; node < this.#nodeCount; node++)
      this.#nodeBySlot[this.#findSlot(this.#positions[node])] = node
  }

  #reconstructPath(grid: SearchGrid, lastNode: number, goal: number): number[] {
    const turningCells = [goal]
    for (let node = lastNode; ; node = this.#parents[node]) {
      const x = (this.#positions[node] & 0xffff) - 1
      const y = (this.#positions[node] >> 16) - 1
      const fromCell = grid.getCellIndex(x, y)
      const toCell = turningCells[turningCells.length - 1]
      const dx = grid.getCellX(toCell) - x
      const dy = grid.getCellY(toCell) - y
      const turningCell =
        fromCell + Math.min(Math.abs(dx), Math.abs(dy)) * grid.getCellIndex(Math.sign(dx), Math.sign(dy))
      if (turningCell !== fromCell && turningCell !== toCell) turningCells.push(turningCell)
      if (fromCell !== toCell) turningCells.push(fromCell)
      if (node === START_NODE) return turningCells.reverse()
    }
  }
}
