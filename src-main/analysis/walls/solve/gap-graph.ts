import { TILE_SIZE } from '../../grid/coordinates.ts'
import { expandBox, translateBox, type Size } from '../geometry/boxes.ts'
import {
  computeCrossingMask,
  getGapWidth,
  isTight,
  measureGap,
  type GapSize,
  type ObstacleLink,
} from '../geometry/links.ts'
import type { ParityUnionFind } from '../geometry/parity-union-find.ts'
import type { SearchProblem } from './search-problem.ts'
import { hasPlacementConflict, type Placement } from './placements.ts'

/** `box` contains every placement, and is aligned to tiles. */
type GapGraphInput = Pick<SearchProblem, 'baseLayout' | 'placements' | 'enemySize' | 'box' | 'buildingSet'>

/** A door is a gap of at most `maxWidth` pixels that both the enemy and a unit of `exitSize` can pass. */
interface DoorConstraint {
  readonly maxWidth: number
  readonly exitSize: Size
}

/** A flat adjacency list of (neighbor node, crossing mask) pairs. */
type Edges = number[]

/**
 * Grid index offsets from a placement of one type to the placements of another type, grouped by the kind of gap between
 * them.
 */
interface NeighborOffsets {
  readonly tightOffsets: number[]
  readonly doorOffsets: number[]
}

/**
 * The graph searched for separating cycles. Nodes below `placements.length` are placements; the others are connected
 * components of existing obstacles, merged where the enemy cannot pass. An edge is a tight gap or a possible door.
 * Edges between placements are computed lazily.
 */
export class GapGraph {
  readonly placements: readonly Placement[]
  /**
   * The points that a cycle must separate from point 0. `trackedMask` adds the inside points, which it must not
   * separate.
   */
  readonly targetMask: number
  readonly trackedMask: number
  readonly #problem: GapGraphInput
  readonly #doorConstraint: DoorConstraint | null
  readonly #unionFind: ParityUnionFind
  readonly #componentNodeByRoot = new Map<number, number>()
  readonly #tightEdges: Edges[]
  readonly #doorEdges: Edges[]
  readonly #doorLinks = new Map<string, ObstacleLink>()
  readonly #isExpanded: Uint8Array
  /** For each building type, the placement node at each tile, or -1. Padded so that no offset is out of bounds. */
  readonly #nodeGridByType = new Map<number, Int32Array>()
  readonly #offsetsByTypePair = new Map<number, NeighborOffsets>()
  readonly #paddingTiles: number
  readonly #gridWidth: number

  constructor(problem: GapGraphInput, doorConstraint: DoorConstraint | null) {
    const { baseLayout, placements, enemySize, box, buildingSet } = problem
    const { obstacleGraph } = baseLayout
    this.#problem = problem
    this.placements = placements
    this.#doorConstraint = doorConstraint
    this.#unionFind = baseLayout.buildUnionFind(enemySize)
    this.targetMask = obstacleGraph.outsideMask & ~this.#unionFind.separatedMask
    this.trackedMask = (obstacleGraph.outsideMask | obstacleGraph.insideMask) & ~this.#unionFind.separatedMask
    this.#tightEdges = placements.map(() => [])
    this.#doorEdges = placements.map(() => [])
    this.#isExpanded = new Uint8Array(placements.length)

    const gapLimit = Math.max(...enemySize, doorConstraint ? doorConstraint.maxWidth + 1 : 0)
    this.#paddingTiles =
      Math.ceil(gapLimit / TILE_SIZE) +
      Math.max(...buildingSet.flatMap((type) => obstacleGraph.rules.units[type].tiles))
    const { left, top, right, bottom } = box
    this.#gridWidth = (right + 1 - left) / TILE_SIZE + 2 * this.#paddingTiles
    const gridSize = this.#gridWidth * ((bottom + 1 - top) / TILE_SIZE + 2 * this.#paddingTiles)
    for (const type of new Set([...buildingSet, ...placements.map(({ type }) => type)]))
      this.#nodeGridByType.set(type, new Int32Array(gridSize).fill(-1))
    placements.forEach((placement, node) => {
      this.#nodeGridByType
        .get(placement.type)
        ?.fill(node, this.#toGridIndex(placement), this.#toGridIndex(placement) + 1)
      for (const link of baseLayout.findLinksFrom(placement.box, baseLayout.nodeCount, gapLimit))
        this.#addComponentEdge(node, link, 0)
    })
    if (!doorConstraint) return
    const existingLinks = [
      ...baseLayout.excludeRemovedLinks(obstacleGraph.findLinksInBox(expandBox(box, gapLimit), gapLimit)),
      ...baseLayout.findPlacedLinks(gapLimit),
    ]
    for (const link of existingLinks)
      if (this.#isDoor(link))
        this.#addComponentEdge(this.#getComponentNode(link.nodeA), link, this.#unionFind.getMaskToRoot(link.nodeA))
  }

  get nodeCount(): number {
    return this.#tightEdges.length
  }

  getEdges(node: number, isDoor: boolean): Edges {
    if (node < this.placements.length && !this.#isExpanded[node]) this.#expandPlacementNode(node)
    return isDoor ? this.#doorEdges[node] : this.#tightEdges[node]
  }

  /**
   * Returns the link of a door edge. Its `nodeA` and `nodeB` index the layout formed by adding `pieces` to
   * `baseLayout`.
   */
  getDoorLink(fromNode: number, toNode: number, crossingMask: number, pieces: readonly Placement[]): ObstacleLink {
    const { placements } = this
    const problem = this.#problem
    const [lowNode, highNode] = [Math.min(fromNode, toNode), Math.max(fromNode, toNode)]
    const toLayoutNode = (node: number): number => problem.baseLayout.nodeCount + pieces.indexOf(placements[node])
    const link = this.#doorLinks.get(`${lowNode} ${highNode} ${crossingMask}`)
    if (link) return lowNode < placements.length ? { ...link, nodeA: toLayoutNode(lowNode) } : link
    const [fromBox, toBox] = [placements[fromNode].box, placements[toNode].box]
    const { obstacleGraph } = problem.baseLayout
    return obstacleGraph.createLink(toLayoutNode(fromNode), toLayoutNode(toNode), fromBox, toBox, crossingMask)
  }

  #isDoor(gaps: GapSize): boolean {
    const doorConstraint = this.#doorConstraint
    const problem = this.#problem
    return (
      !!doorConstraint &&
      getGapWidth(gaps) <= doorConstraint.maxWidth &&
      !isTight(gaps, doorConstraint.exitSize) &&
      !isTight(gaps, problem.enemySize)
    )
  }

  #getComponentNode(layoutNode: number): number {
    const root = this.#unionFind.findRoot(layoutNode)
    const node = this.#componentNodeByRoot.get(root) ?? this.#tightEdges.push([]) - 1
    this.#componentNodeByRoot.set(root, node)
    this.#doorEdges[node] ??= []
    return node
  }

  #addComponentEdge(node: number, link: ObstacleLink, maskToNode: number): void {
    const isDoor = this.#isDoor(link)
    if (!isDoor && !isTight(link, this.#problem.enemySize)) return
    const componentNode = this.#getComponentNode(link.nodeB)
    const crossingMask = (maskToNode ^ link.crossingMask ^ this.#unionFind.getMaskToRoot(link.nodeB)) & this.trackedMask
    if (componentNode === node && !crossingMask) return
    if (isDoor) {
      const key = `${Math.min(node, componentNode)} ${Math.max(node, componentNode)} ${crossingMask}`
      const existingLink = this.#doorLinks.get(key)
      if (!existingLink || getGapWidth(link) < getGapWidth(existingLink)) this.#doorLinks.set(key, link)
    }
    const edges = isDoor ? this.#doorEdges : this.#tightEdges
    if (
      edges[node].some(
        (neighbor, index) => index % 2 === 0 && neighbor === componentNode && edges[node][index + 1] === crossingMask,
      )
    )
      return
    edges[node].push(componentNode, crossingMask)
    if (componentNode !== node) edges[componentNode].push(node, crossingMask)
  }

  #toGridIndex({ tile: [x, y] }: Placement): number {
    const { left, top } = this.#problem.box
    return (y - top / TILE_SIZE + this.#paddingTiles) * this.#gridWidth + x - left / TILE_SIZE + this.#paddingTiles
  }

  #expandPlacementNode(node: number): void {
    const { placements, trackedMask } = this
    const { points } = this.#problem.baseLayout.obstacleGraph
    const placement = placements[node]
    const gridIndex = this.#toGridIndex(placement)
    this.#isExpanded[node] = 1
    const neighborhood = expandBox(placement.box, (this.#paddingTiles + 1) * TILE_SIZE)
    const isNearRay = points.some(
      ([x, y]) => x >= neighborhood.left && x <= neighborhood.right && y >= neighborhood.top,
    )
    const addEdges = (edges: Edges, grid: Int32Array, offsets: readonly number[]): void => {
      for (let index = 0; index < offsets.length; index++) {
        const neighbor = grid[gridIndex + offsets[index]]
        if (neighbor < 0) continue
        edges.push(neighbor)
        edges.push(isNearRay ? computeCrossingMask(placement.box, placements[neighbor].box, points) & trackedMask : 0)
      }
    }
    for (const [type, grid] of this.#nodeGridByType) {
      const { tightOffsets, doorOffsets } = this.#getNeighborOffsets(placement, type)
      addEdges(this.#tightEdges[node], grid, tightOffsets)
      addEdges(this.#doorEdges[node], grid, doorOffsets)
    }
  }

  #getNeighborOffsets(from: Placement, type: number): NeighborOffsets {
    const { placements } = this
    const paddingTiles = this.#paddingTiles
    const problem = this.#problem
    const { rules } = problem.baseLayout.obstacleGraph
    const key = from.type * rules.units.length + type
    const cached = this.#offsetsByTypePair.get(key)
    if (cached) return cached
    const offsets: NeighborOffsets = { tightOffsets: [], doorOffsets: [] }
    this.#offsetsByTypePair.set(key, offsets)
    const sample = placements.find((placement) => placement.type === type)
    if (!sample || (type === from.type && problem.buildingSet.filter((setType) => setType === type).length < 2))
      return offsets
    for (let dy = -paddingTiles; dy <= paddingTiles; dy++) {
      for (let dx = -paddingTiles; dx <= paddingTiles; dx++) {
        const [x, y] = [from.tile[0] + dx - sample.tile[0], from.tile[1] + dy - sample.tile[1]]
        const box = translateBox(sample.box, x * TILE_SIZE, y * TILE_SIZE)
        const reservedBoxes = sample.reservedBoxes.map((reservedBox) =>
          translateBox(reservedBox, x * TILE_SIZE, y * TILE_SIZE),
        )
        if (hasPlacementConflict(from, { reservedBoxes })) continue
        const gaps = measureGap(from.box, box, rules.hasRoundUnits)
        if (isTight(gaps, problem.enemySize)) offsets.tightOffsets.push(dy * this.#gridWidth + dx)
        else if (this.#isDoor(gaps)) offsets.doorOffsets.push(dy * this.#gridWidth + dx)
      }
    }
    return offsets
  }
}
