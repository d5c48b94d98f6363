import type { GapGraph } from './gap-graph.ts'
import type { WallCandidate } from './search-problem.ts'
import { getSetType, hasPlacementConflict, type Placement } from './placements.ts'

const STEPS_PER_YIELD = 256

/**
 * Enumerates, by depth-first branch and bound, every cycle of a `GapGraph` that has exactly `pieceCount` pieces, has
 * one door edge if `withDoor` and otherwise none, and separates the points in `graph.targetMask`. A minimal wall always
 * contains a chordless cycle (only consecutive nodes are tight to each other), so only those are followed.
 */
export class CycleSearch {
  readonly #graph: GapGraph
  readonly #pieceCount: number
  readonly #doorCount: number
  /** The number of unused buildings of each type. */
  readonly #remainingByType: number[] = []
  /** The lowest bit of `graph.targetMask`. The lower bounds track the crossing parity of this point only. */
  readonly #boundBit: number
  /**
   * A lower bound on the pieces on a path from the origin to a node, including that node, at index `4 * node + 2 *
   * parity + doorCount`.
   */
  readonly #lowerBounds: Uint8Array
  /** For each node, bit d is set if the path's node at depth d is tight to it. */
  readonly #tightDepthMasks: Int32Array
  /** 1 for a node that is on the path, is excluded by the caller, or is an origin whose cycles are all enumerated. */
  readonly #isExcluded: Uint8Array
  readonly #path: number[] = []
  readonly #pieces: Placement[] = []
  #doorEdge: [from: number, to: number, crossingMask: number] | null = null
  #stepCount = 0

  constructor(graph: GapGraph, buildingSet: readonly number[], pieceCount: number, withDoor: boolean) {
    this.#graph = graph
    this.#pieceCount = pieceCount
    this.#doorCount = +withDoor
    for (const type of buildingSet) this.#remainingByType[type] = (this.#remainingByType[type] ?? 0) + 1
    this.#boundBit = graph.targetMask & -graph.targetMask
    this.#lowerBounds = new Uint8Array(4 * graph.nodeCount)
    this.#tightDepthMasks = new Int32Array(graph.nodeCount)
    this.#isExcluded = new Uint8Array(graph.nodeCount)
  }

  /** Excludes the placements that match `shouldExclude` from the search. */
  excludePlacements(shouldExclude: (placement: Placement) => boolean): void {
    this.#graph.placements.forEach((placement, node) => (this.#isExcluded[node] = +shouldExclude(placement)))
  }

  /**
   * Yields a candidate for each cycle, and null every `STEPS_PER_YIELD` steps so that the caller can check the time
   * limit.
   */
  *generateCandidates(): Generator<WallCandidate | null> {
    const graph = this.#graph
    const componentNodes = Array.from(
      { length: graph.nodeCount - graph.placements.length },
      (_, index) => graph.placements.length + index,
    )
    for (const origin of componentNodes.sort(
      (a, b) => graph.getEdges(b, false).length - graph.getEdges(a, false).length,
    )) {
      yield* this.#computeLowerBounds(origin)
      yield* this.#extendPath(origin, 0)
      this.#isExcluded[origin] = 1
    }
  }

  /**
   * Fills `#lowerBounds` by a breadth-first search from `origin` that ignores overlaps and building counts. Bounds are
   * capped at `pieceCount`, since larger values are never needed.
   */
  *#computeLowerBounds(origin: number): Generator<null> {
    const graph = this.#graph
    const lowerBounds = this.#lowerBounds
    const isExcluded = this.#isExcluded
    const boundBit = this.#boundBit
    const doorCount = this.#doorCount
    const pieceCount = this.#pieceCount
    const placementCount = graph.placements.length
    lowerBounds.fill(pieceCount)
    lowerBounds[4 * origin] = 0
    let layer = [4 * origin]
    for (let layerPieceCount = 0; layerPieceCount < pieceCount; layerPieceCount++) {
      const nextLayer: number[] = []
      for (const state of layer) {
        if (++this.#stepCount % STEPS_PER_YIELD === 0) yield null
        for (let doorIncrement = 0; doorIncrement + (state & 1) <= doorCount; doorIncrement++) {
          const edges = graph.getEdges(state >> 2, doorIncrement === 1)
          for (let index = 0; index < edges.length; index += 2) {
            const node = edges[index]
            const nextState = 4 * node + ((state & 3) ^ (edges[index + 1] & boundBit ? 2 : 0)) + doorIncrement
            const nextPieceCount = node < placementCount ? layerPieceCount + 1 : layerPieceCount
            if (nextPieceCount >= lowerBounds[nextState] || isExcluded[node]) continue
            lowerBounds[nextState] = nextPieceCount
            ;(node < placementCount ? nextLayer : layer).push(nextState)
          }
        }
      }
      layer = nextLayer
    }
  }

  *#extendPath(node: number, crossingMask: number): Generator<WallCandidate | null> {
    const graph = this.#graph
    const path = this.#path
    const pieces = this.#pieces
    const tightDepthMasks = this.#tightDepthMasks
    const isExcluded = this.#isExcluded
    const remainingByType = this.#remainingByType
    if (++this.#stepCount % STEPS_PER_YIELD === 0) yield null
    const placement: Placement | undefined = graph.placements[node]
    const depth = path.push(node) - 1
    const tightEdges = graph.getEdges(node, false)
    const mustClose = depth > 1 && (tightDepthMasks[node] & 1) === 1
    isExcluded[node] = 1
    if (placement) remainingByType[getSetType(pieces[pieces.push(placement) - 1])]--
    for (let index = 0; index < tightEdges.length; index += 2) tightDepthMasks[tightEdges[index]] |= 1 << depth

    const remainingDoors = this.#doorEdge ? 0 : this.#doorCount
    for (let doorIncrement = 0; doorIncrement <= remainingDoors; doorIncrement++) {
      const edges = graph.getEdges(node, doorIncrement === 1)
      // After a door edge, the next node must not be tight to the current node either.
      const chordMask = ((1 << (depth + doorIncrement)) - 1) & ~1
      for (let index = 0; index < edges.length; index += 2) {
        const nextNode = edges[index]
        const nextMask = crossingMask ^ edges[index + 1]
        const closesCycle = nextNode === path[0]
        if (
          closesCycle
            ? !this.#isValidCycle(node, nextMask, remainingDoors - doorIncrement)
            : mustClose ||
              tightDepthMasks[nextNode] & chordMask ||
              !this.#canExtendTo(nextNode, nextMask, remainingDoors - doorIncrement)
        )
          continue
        if (doorIncrement) this.#doorEdge = [node, nextNode, edges[index + 1]]
        if (closesCycle) yield this.#createCandidate()
        else yield* this.#extendPath(nextNode, nextMask)
        if (doorIncrement) this.#doorEdge = null
      }
    }

    for (let index = 0; index < tightEdges.length; index += 2) tightDepthMasks[tightEdges[index]] &= ~(1 << depth)
    if (placement) remainingByType[getSetType(placement)]++
    if (placement) pieces.pop()
    isExcluded[node] = 0
    path.pop()
  }

  /**
   * Whether the path closes a complete cycle. Each cycle is found in both directions; only the one with `lastNode >=
   * path[1]` is accepted.
   */
  #isValidCycle(lastNode: number, crossingMask: number, remainingDoors: number): boolean {
    const graph = this.#graph
    const path = this.#path
    const pieces = this.#pieces
    const pieceCount = this.#pieceCount
    return (
      pieces.length === pieceCount &&
      !remainingDoors &&
      crossingMask === graph.targetMask &&
      lastNode >= (path[1] ?? lastNode)
    )
  }

  #canExtendTo(node: number, crossingMask: number, remainingDoors: number): boolean {
    const pieces = this.#pieces
    const pieceCount = this.#pieceCount
    const remainingLowerBound = this.#lowerBounds[4 * node + (crossingMask & this.#boundBit ? 0 : 2) + remainingDoors]
    if (pieces.length + remainingLowerBound > pieceCount || this.#isExcluded[node]) return false
    if (node >= this.#graph.placements.length) return true
    const placement = this.#graph.placements[node]
    return (
      pieces.length < pieceCount &&
      this.#remainingByType[getSetType(placement)] > 0 &&
      !pieces.some((piece) => hasPlacementConflict(piece, placement))
    )
  }

  #createCandidate(): WallCandidate {
    const pieces = [...this.#pieces]
    return this.#doorEdge
      ? { kind: 'door', pieces, door: this.#graph.getDoorLink(...this.#doorEdge, pieces) }
      : { kind: 'closed', pieces }
  }
}
