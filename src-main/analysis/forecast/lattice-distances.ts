import { BlockGraph, computeTickDistances, UNREACHABLE } from '../grid/block-graph.ts'
import { CELL_SIZE, toCell, type Pixel } from '../grid/coordinates.ts'
import { findNearestCell } from '../grid/nearest-cell.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import type { Terrain } from '../terrain/terrain.ts'
import { LATTICE_PIXELS } from './lattice.ts'

/** Travel distances between the cells of a map's lattice, on the ground or in the air. */
class LatticeDistances {
  readonly #terrain: Terrain
  readonly #open: Uint8Array
  readonly #graph: BlockGraph
  readonly #distancesByNode = new Map<number, Float32Array>()

  constructor(terrain: Terrain, open: Uint8Array) {
    this.#terrain = terrain
    this.#open = open
    this.#graph = new BlockGraph({ width: terrain.width, height: terrain.height, open }, LATTICE_PIXELS / CELL_SIZE)
  }

  /** Returns the distance in pixels from `origin` to each lattice cell; Infinity where no path leads. */
  getDistances(origin: Pixel): Float32Array {
    const { width } = this.#terrain
    const cell = findNearestCell(this.#terrain, toCell(origin), (x, y) => this.#open[y * width + x] === 1)
    const originNode = cell ? this.#graph.findNode(cell[1] * width + cell[0]) : -1
    return this.#distancesByNode.getOrInsertComputed(originNode, () => this.#computeDistances(originNode))
  }

  #computeDistances(originNode: number): Float32Array {
    const graph = this.#graph
    const distances = new Float32Array(graph.columnCount * graph.rowCount).fill(Infinity)
    if (originNode >= 0)
      computeTickDistances(graph, originNode).forEach((ticks, node) => {
        const block = graph.blockByNode[node]
        if (ticks < UNREACHABLE) distances[block] = Math.min(distances[block], (ticks * LATTICE_PIXELS) / 2)
      })
    return distances
  }
}

export const getGroundDistances = memoizeByObject(
  (terrain: Terrain) => new LatticeDistances(terrain, terrain.map.walkable),
)

export const getAirDistances = memoizeByObject(
  (terrain: Terrain) => new LatticeDistances(terrain, new Uint8Array(terrain.width * terrain.height).fill(1)),
)
