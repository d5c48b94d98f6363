import { getCellDistance } from '../../grid/distances.ts'
import { MinHeap } from '../../grid/min-heap.ts'
import type { RegionGraph } from './region-graph.ts'

/**
 * Computes and caches the distance in walk cells from every portal to a region. Side `s` of portal `p` is node `2 * p +
 * s`.
 */
export class PortalDistances {
  readonly #regions: RegionGraph
  readonly #cache: (Float32Array | undefined)[]
  /**
   * A side's edges are those from `#edgeStarts[side]` up to `#edgeStarts[side + 1]`. Each crosses the side's region and
   * passes through another portal.
   */
  readonly #edgeStarts: Int32Array
  readonly #edgeTargets: Int32Array
  readonly #edgeLengths: Float32Array
  /** During a search, the side through which each portal is exited, or -1 once the portal is closed. */
  readonly #exitSides: Int32Array
  readonly #heap = new MinHeap()

  constructor(regions: RegionGraph) {
    const { portals, portalsByRegion, regionCount } = regions
    const edgeCount = portalsByRegion.reduce((sum, { length }) => sum + length * (length - 1), 0)
    this.#regions = regions
    this.#cache = new Array<undefined>(regionCount).fill(undefined)
    this.#edgeStarts = new Int32Array(2 * portals.length + 1)
    this.#edgeTargets = new Int32Array(edgeCount)
    this.#edgeLengths = new Float32Array(edgeCount)
    this.#exitSides = new Int32Array(portals.length)
    for (let side = 0; side < 2 * portals.length; side++) this.#addEdges(side)
  }

  /** Returns the distances indexed by portal, with Infinity for portals that cannot reach `region`. */
  getDistancesToRegion(region: number): Float32Array {
    return (this.#cache[region] ??= this.#computeDistances(region))
  }

  #getOppositeSide(portal: number, region: number): number {
    return 2 * portal + +(this.#regions.portals[portal].regions[0] === region)
  }

  #addEdges(side: number): void {
    const { portals, portalsByRegion } = this.#regions
    const { regions, cells } = portals[side >> 1]
    let edge = this.#edgeStarts[side]
    for (const nextPortal of portalsByRegion[regions[side & 1]]) {
      if (nextPortal === side >> 1) continue
      this.#edgeTargets[edge] = this.#getOppositeSide(nextPortal, regions[side & 1])
      this.#edgeLengths[edge++] = 1 + getCellDistance(cells[0], portals[nextPortal].cells[0])
    }
    this.#edgeStarts[side + 1] = edge
  }

  /**
   * Dijkstra's algorithm from `goalRegion`. A portal is expanded only on its far side, because a direct edge across a
   * region is never longer than one by way of a third portal.
   */
  #computeDistances(goalRegion: number): Float32Array {
    const heap = this.#heap
    const exitSides = this.#exitSides
    const distances = new Float32Array(exitSides.length).fill(Infinity)
    for (const portal of this.#regions.portalsByRegion[goalRegion]) {
      exitSides[portal] = this.#getOppositeSide(portal, goalRegion)
      heap.push(portal, (distances[portal] = 0))
    }
    while (heap.size) {
      const portal = heap.pop()
      const side = exitSides[portal]
      if (side < 0) continue
      exitSides[portal] = -1
      for (let edge = this.#edgeStarts[side], endEdge = this.#edgeStarts[side + 1]; edge < endEdge; edge++) {
        const nextPortal = this.#edgeTargets[edge] >> 1
        const totalDistance = Math.fround(distances[portal] + this.#edgeLengths[edge])
        if (totalDistance >= distances[nextPortal]) continue
        exitSides[nextPortal] = this.#edgeTargets[edge]
        heap.push(nextPortal, (distances[nextPortal] = totalDistance))
      }
    }
    return distances
  }
}
