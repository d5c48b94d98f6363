import { CELL_SIZE, TILE_SIZE, type Box, type Pixel } from '../../grid/coordinates.ts'
import { expandBox, hasSweepCollision, type Size } from './boxes.ts'
import type { ObstacleLayout } from './obstacle-layout.ts'
import type { Obstacle } from './obstacles.ts'

const UNREACHED = -1
const BLOCKED = -2

/**
 * Returns the sorted candidate coordinates of a unit's left or top edge in [low, high]: every walk-cell boundary, and
 * the pixel after each of `farEdges`.
 */
function createAxisCoordinates(low: number, high: number, farEdges: number[]): number[] {
  const coordinates = new Set(
    farEdges.map((edge) => edge + 1).filter((coordinate) => coordinate >= low && coordinate <= high),
  )
  for (let coordinate = Math.ceil(low / CELL_SIZE) * CELL_SIZE; coordinate <= high; coordinate += CELL_SIZE)
    coordinates.add(coordinate)
  return [...coordinates].sort((a, b) => a - b)
}

/** Binary search for the index of the first coordinate that is at least `value`. */
function findLowerBound(coordinates: readonly number[], value: number): number {
  let [low, high] = [0, coordinates.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (coordinates[middle] < value) low = middle + 1
    else high = middle
  }
  return low
}

/**
 * A compressed grid of one unit's positions within `bounds`. Every free pixel position can slide up and left to a node,
 * so the nodes have exactly the connectivity of the pixels, with about one fiftieth of their number.
 */
export class PositionLattice {
  readonly xs: number[]
  readonly ys: number[]
  readonly #size: Size
  readonly #obstacles: readonly Obstacle[]
  /** For each node: `UNREACHED`, `BLOCKED`, its predecessor from `floodFill`, or its label from `labelComponent`. */
  readonly #predecessors: Int32Array
  readonly #initialPredecessors: Int32Array

  constructor(layout: ObstacleLayout, bounds: Box, size: Size) {
    const { map } = layout.obstacleGraph
    this.#size = size
    this.#obstacles = layout.findObstaclesInBox(expandBox(bounds, size[0], size[1]))
    const maxX = Math.min(bounds.right, map.width * TILE_SIZE - size[0])
    const maxY = Math.min(bounds.bottom, map.height * TILE_SIZE - size[1])
    this.xs = createAxisCoordinates(
      Math.max(0, bounds.left),
      maxX,
      this.#obstacles.map((box) => box.right),
    )
    this.ys = createAxisCoordinates(
      Math.max(0, bounds.top),
      maxY,
      this.#obstacles.map((box) => box.bottom),
    )
    this.#predecessors = new Int32Array(this.xs.length * this.ys.length).fill(UNREACHED)
    this.#blockNodes(this.#obstacles)
    this.#initialPredecessors = this.#predecessors.slice()
  }

  get nodeCount(): number {
    return this.#predecessors.length
  }

  /**
   * Clears all fills and blocks `extraObstacles` until the next call. Gaps next to those may appear up to one cell
   * narrower than they are.
   */
  resetState(extraObstacles: readonly Box[]): void {
    this.#predecessors.set(this.#initialPredecessors)
    this.#blockNodes(extraObstacles)
  }

  isFree(node: number): boolean {
    return this.#predecessors[node] !== BLOCKED
  }

  /** Returns the free nodes on the border of the lattice. */
  getBorderNodes(): number[] {
    const { xs, ys, nodeCount } = this
    const horizontalBorder = xs.flatMap((_, column) => [column, nodeCount - 1 - column])
    const verticalBorder = ys.flatMap((_, row) => [row * xs.length, (row + 1) * xs.length - 1])
    return [...horizontalBorder, ...verticalBorder].filter((node) => this.isFree(node))
  }

  getCenter(node: number): Pixel {
    return [this.getCenterX(node), this.getCenterY(node)]
  }

  /** Returns the x coordinate of the center of the unit's box at `node`. */
  getCenterX(node: number): number {
    return this.xs[node % this.xs.length] + this.#size[0] / 2
  }

  getCenterY(node: number): number {
    return this.ys[Math.floor(node / this.xs.length)] + this.#size[1] / 2
  }

  /** Returns the free, unreached nodes at which the unit's box center lies in `box`. */
  findUnreachedNodes(box: Box): number[] {
    const { xs, ys } = this
    const size = this.#size
    const nodes: number[] = []
    const [firstColumn, endColumn] = [
      findLowerBound(xs, box.left - size[0] / 2),
      findLowerBound(xs, box.right + 1 - size[0] / 2),
    ]
    for (let row = findLowerBound(ys, box.top - size[1] / 2); ys[row] + size[1] / 2 <= box.bottom; row++)
      for (let node = row * xs.length + firstColumn; node < row * xs.length + endColumn; node++)
        if (this.#predecessors[node] === UNREACHED) nodes.push(node)
    return nodes
  }

  /** Returns the entry of `nodes` with the lowest score, or -1 if no score is finite. */
  findMinimumNode(nodes: readonly number[], getScore: (x: number, y: number) => number): number {
    let [bestNode, minScore] = [-1, Infinity]
    for (const node of nodes) {
      const score = getScore(this.getCenterX(node), this.getCenterY(node))
      if (score < minScore) [bestNode, minScore] = [node, score]
    }
    return bestNode
  }

  /**
   * Breadth-first search from `sourceNodes`. Records predecessors and returns the nodes that no earlier fill reached,
   * nearest first.
   */
  floodFill(sourceNodes: readonly number[]): number[] {
    const predecessors = this.#predecessors
    const columnCount = this.xs.length
    const reached = sourceNodes.filter((node) => predecessors[node] === UNREACHED)
    for (const node of reached) predecessors[node] = node
    const visitNode = (neighbor: number, node: number): void => {
      if (predecessors[neighbor] !== UNREACHED) return
      predecessors[neighbor] = node
      reached.push(neighbor)
    }
    for (let index = 0; index < reached.length; index++) {
      const node = reached[index]
      const column = node % columnCount
      if (column > 0) visitNode(node - 1, node)
      if (column < columnCount - 1) visitNode(node + 1, node)
      if (node >= columnCount) visitNode(node - columnCount, node)
      if (node + columnCount < predecessors.length) visitNode(node + columnCount, node)
    }
    return reached
  }

  /**
   * Scanline flood fill. Reaches the same nodes as `floodFill` several times faster, but stores `label` instead of
   * predecessors.
   */
  labelComponent(sourceNodes: readonly number[], label: number): void {
    const predecessors = this.#predecessors
    const columnCount = this.xs.length
    const seeds = [...sourceNodes]
    const pushRowSeeds = (spanStart: number, spanEnd: number): void => {
      for (let node = spanStart; node < spanEnd; node++) {
        if (predecessors[node] !== UNREACHED) continue
        seeds.push(node)
        while (node < spanEnd && predecessors[node] === UNREACHED) node++
      }
    }
    for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
      if (predecessors[seed] !== UNREACHED) continue
      const rowOffset = seed - (seed % columnCount)
      let spanStart = seed
      let spanEnd = seed + 1
      while (spanStart > rowOffset && predecessors[spanStart - 1] === UNREACHED) spanStart--
      while (spanEnd < rowOffset + columnCount && predecessors[spanEnd] === UNREACHED) spanEnd++
      predecessors.fill(label, spanStart, spanEnd)
      if (rowOffset > 0) pushRowSeeds(spanStart - columnCount, spanEnd - columnCount)
      if (rowOffset + columnCount < predecessors.length) pushRowSeeds(spanStart + columnCount, spanEnd + columnCount)
    }
  }

  /** Returns the label of a free node adjacent to `point`; negative if there is none. */
  getLabelNear(point: Pixel): number {
    const node = this.#findFreeNodeNear(point)
    return node < 0 ? UNREACHED : this.#predecessors[node]
  }

  /**
   * Follows predecessors from `endNode` to the source of its flood fill. Returns the unit's box centers at the
   * waypoints left after string pulling.
   */
  tracePathToSource(endNode: number): Pixel[] {
    const points: Pixel[] = []
    for (
      let node = endNode, previousNode = -1;
      node !== previousNode;
      previousNode = node, node = this.#predecessors[node]
    )
      points.push(this.getCenter(node))
    const waypoints = [points[0]]
    for (let index = 0; index < points.length - 1; waypoints.push(points[index])) {
      const waypoint = points[index++]
      for (let stride = 32; stride >= 1; stride >>= 1)
        while (index + stride < points.length && this.#isSegmentClear(waypoint, points[index + stride])) index += stride
    }
    return waypoints
  }

  /** Returns a free node adjacent to the position with its box center at (x, y), or -1 if there is none. */
  #findFreeNodeNear([x, y]: Pixel): number {
    const { xs, ys } = this
    const size = this.#size
    const column = findLowerBound(xs, x - size[0] / 2)
    const row = findLowerBound(ys, y - size[1] / 2)
    if (!column || !row || column === xs.length || row === ys.length) return -1
    const node = row * xs.length + column
    for (let neighbor = node; neighbor >= node - xs.length; neighbor -= xs.length) {
      if (this.isFree(neighbor)) return neighbor
      if (this.isFree(neighbor - 1)) return neighbor - 1
    }
    return -1
  }

  #blockNodes(boxes: readonly Box[]): void {
    const { xs, ys } = this
    const size = this.#size
    for (const box of boxes) {
      const [firstColumn, endColumn] = [findLowerBound(xs, box.left - size[0] + 1), findLowerBound(xs, box.right + 1)]
      for (let row = findLowerBound(ys, box.top - size[1] + 1); ys[row] <= box.bottom; row++)
        this.#predecessors.fill(BLOCKED, row * xs.length + firstColumn, row * xs.length + endColumn)
    }
  }

  #isSegmentClear(from: Pixel, to: Pixel): boolean {
    return !this.#obstacles.some((box) => hasSweepCollision(from, to, this.#size, box))
  }
}
