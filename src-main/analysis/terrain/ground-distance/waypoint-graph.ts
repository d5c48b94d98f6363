import { toCell, getCellCenter, type WalkCell } from '../../grid/coordinates.ts'
import { getPolylineLength } from '../../grid/distances.ts'
import { MinHeap } from '../../grid/min-heap.ts'
import { findNearestClearCell } from '../nearest-clear-cell.ts'
import { getGroundGraph } from './ground-graph.ts'
import type { Base, Choke, PartitionedTerrain } from '../terrain.ts'

/**
 * The shortest paths from one choke or base to all others, through the centers of unblocked chokes. Distances are in
 * pixels.
 */
export interface ShortestPathTree {
  readonly chokeDistances: Float32Array
  readonly baseDistances: Float32Array
  getChokePath(base: Base): Choke[]
}

/**
 * A graph of chokes and bases, with an edge wherever a worker can walk between two of them within one area. Two bases
 * are connected only if one is a start location: start layouts need no other pairs, and an area full of minerals has
 * thousands of them.
 */
export class WaypointGraph {
  readonly #chokes: readonly Choke[]
  /** Adjacency lists, indexed by node: the chokes first, then the bases. */
  readonly #edges: { to: number; length: number }[][]
  readonly #treesByBase: (ShortestPathTree | undefined)[] = []
  readonly #openList = new MinHeap()

  constructor(terrain: PartitionedTerrain, chokes: readonly Choke[], bases: readonly Base[]) {
    this.#chokes = chokes
    const nodes = [
      ...chokes.map(({ areas, center }) => ({ areas, cell: center, isHub: true })),
      ...bases.map(({ area, position, start }) => ({ areas: [area], cell: toCell(position), isHub: start })),
    ]
    this.#edges = nodes.map(() => [])
    const areaEntries = nodes.flatMap(({ areas, cell }, index) =>
      areas.flatMap((area) => {
        const clearCell = findNearestClearCell(terrain, area, cell)
        return clearCell ? [{ index, area, cell, clearCell }] : []
      }),
    )

    const graph = getGroundGraph(terrain)
    for (const [area, entries] of Map.groupBy(areaEntries, (entry) => entry.area)) {
      entries.forEach((from, fromIndex) => {
        const targets = entries.slice(fromIndex + 1).filter((to) => nodes[from.index].isHub || nodes[to.index].isHub)
        const targetCells: WalkCell[] = targets.map(({ clearCell }) => clearCell)
        graph.findPaths(from.clearCell, targetCells, area).forEach((path, targetIndex) => {
          if (!path) return
          const to = targets[targetIndex]
          const length = getPolylineLength([from.cell, ...path, to.cell].map(getCellCenter))
          this.#edges[from.index].push({ to: to.index, length })
          this.#edges[to.index].push({ to: from.index, length })
        })
      })
    }
  }

  /**
   * Returns the row-major matrix of ground distances between chokes. A path may start or end at a blocked choke but
   * never passes through one.
   */
  computeChokeDistances(): Float32Array {
    const chokeCount = this.#chokes.length
    const distances = new Float32Array(chokeCount * chokeCount)
    for (let from = 0; from < chokeCount; from++)
      distances.set(this.#runDijkstra(from).chokeDistances, from * chokeCount)
    return distances
  }

  findPathsFromBase(base: Base): ShortestPathTree {
    return (this.#treesByBase[base.id] ??= this.#runDijkstra(this.#chokes.length + base.id))
  }

  #runDijkstra(source: number): ShortestPathTree {
    const [chokes, edges, openList] = [this.#chokes, this.#edges, this.#openList]
    const distances = new Float32Array(edges.length).fill(Infinity)
    const previous = new Int32Array(edges.length).fill(source)
    const closed = new Uint8Array(edges.length)
    openList.push(source, (distances[source] = 0))
    while (openList.size) {
      const node = openList.pop()
      if (closed[node]++) continue
      for (const { to, length } of edges[node]) {
        const tentativeDistance = Math.fround(distances[node] + length)
        if (tentativeDistance >= distances[to]) continue
        distances[to] = tentativeDistance
        previous[to] = node
        if (to < chokes.length && !chokes[to].blockedBy.length) openList.push(to, tentativeDistance)
      }
    }
    return {
      chokeDistances: distances.subarray(0, chokes.length),
      baseDistances: distances.subarray(chokes.length),
      getChokePath(base) {
        const chokePath: Choke[] = []
        for (let node = previous[chokes.length + base.id]; node !== source; node = previous[node])
          chokePath.push(chokes[node])
        return chokePath.reverse()
      },
    }
  }
}
