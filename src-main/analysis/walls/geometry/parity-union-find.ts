/**
 * Union-find that stores the XOR of the crossing masks from each node to its parent, and so detects which points a
 * cycle separates when a link closes it.
 */
export class ParityUnionFind {
  /** Bit i is set if a cycle separates point i from point 0. */
  separatedMask = 0
  readonly #parents: number[]
  readonly #masksToParent: number[]

  constructor(nodeCount: number) {
    this.#parents = new Array<number>(nodeCount).fill(-1)
    this.#masksToParent = new Array<number>(nodeCount).fill(0)
  }

  /** Returns a copy that is extended with unconnected nodes to `nodeCount` nodes. */
  clone(nodeCount: number): ParityUnionFind {
    const copy = new ParityUnionFind(nodeCount)
    copy.separatedMask = this.separatedMask
    this.#parents.forEach((parent, node) => {
      copy.#parents[node] = parent
      copy.#masksToParent[node] = this.#masksToParent[node]
    })
    return copy
  }

  findRoot(node: number): number {
    const parents = this.#parents
    const masksToParent = this.#masksToParent
    let current = node
    let crossingMask = 0
    for (; parents[current] >= 0; current = parents[current]) crossingMask ^= masksToParent[current]
    if (current !== node) {
      parents[node] = current
      masksToParent[node] = crossingMask
    }
    return current
  }

  /** Returns the XOR of the crossing masks on the path from `node` to its root. */
  getMaskToRoot(node: number): number {
    this.findRoot(node)
    return this.#masksToParent[node]
  }

  unionNodes(nodeA: number, nodeB: number, crossingMask: number): void {
    const parents = this.#parents
    const masksToParent = this.#masksToParent
    const rootA = this.findRoot(nodeA)
    const rootB = this.findRoot(nodeB)
    const rootToRootMask = masksToParent[nodeA] ^ crossingMask ^ masksToParent[nodeB]
    if (rootA === rootB) {
      this.separatedMask |= rootToRootMask
      return
    }
    // Union by size: a root's entry in `parents` is the negated size of its set.
    const largerRoot = parents[rootA] <= parents[rootB] ? rootA : rootB
    const smallerRoot = rootA + rootB - largerRoot
    parents[largerRoot] += parents[smallerRoot]
    parents[smallerRoot] = largerRoot
    masksToParent[smallerRoot] = rootToRootMask
  }
}
