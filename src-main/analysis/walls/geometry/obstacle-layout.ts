import type { Box } from '../../grid/coordinates.ts'
import { getGapX, getGapY } from '../../grid/outlines.ts'
import { hasOverlap } from '../../grid/rectangles.ts'
import { hasTrait } from '../../model/unit-types.ts'
import type { Passability } from '../wall.ts'
import { getUnitSize, isBoxInside, type Size } from './boxes.ts'
import { computeCrossingMask, isTight, type ObstacleLink } from './links.ts'
import type { ObstacleGraph } from './obstacle-graph.ts'
import type { Obstacle } from './obstacles.ts'
import { ParityUnionFind } from './parity-union-find.ts'
import { getStaticLinks, type StaticLinks } from './static-links.ts'

/** An immutable `ObstacleGraph` plus placed obstacles, whose node indexes start at `obstacleGraph.nodeCount`. */
export class ObstacleLayout {
  readonly obstacleGraph: ObstacleGraph
  readonly placedObstacles: readonly Obstacle[]
  /** Every link from a placed obstacle that is tight for at least one ground unit type. */
  readonly placedLinks: readonly ObstacleLink[]
  readonly #staticLinks: StaticLinks
  readonly #removedNodes: ReadonlySet<number>

  private constructor(
    obstacleGraph: ObstacleGraph,
    staticLinks: StaticLinks,
    removedNodes: ReadonlySet<number>,
    placedObstacles: readonly Obstacle[],
    placedLinks: readonly ObstacleLink[],
  ) {
    this.obstacleGraph = obstacleGraph
    this.#removedNodes = removedNodes
    this.placedObstacles = placedObstacles
    this.#staticLinks = staticLinks
    this.placedLinks = this.excludeRemovedLinks(placedLinks)
  }

  static createEmpty(obstacleGraph: ObstacleGraph, removedNeutrals: readonly number[] = []): ObstacleLayout {
    const removedNodes = new Set(
      removedNeutrals.map(
        (neutralIndex) => obstacleGraph.nodeByObstacle[obstacleGraph.spatialIndex.firstNeutralIndex + neutralIndex],
      ),
    )
    return new ObstacleLayout(obstacleGraph, getStaticLinks(obstacleGraph, [...removedNodes]), removedNodes, [], [])
  }

  get nodeCount(): number {
    return this.obstacleGraph.nodeCount + this.placedObstacles.length
  }

  /**
   * Returns a copy with `obstacles` added. Skips an obstacle that covers a query point, since that is the target to
   * reach, such as the town hall. A refinery replaces its geyser, whose box may be larger.
   */
  addObstacles(obstacles: readonly Obstacle[]): ObstacleLayout {
    const { obstacleGraph } = this
    const geyserNodes = obstacles.flatMap((obstacle) => this.#findReplacedGeyserNodes(obstacle))
    const removedNodes = geyserNodes.length ? new Set([...this.#removedNodes, ...geyserNodes]) : this.#removedNodes
    const staticLinks = geyserNodes.length
      ? getStaticLinks(
          obstacleGraph,
          [...removedNodes].filter((node) => node < obstacleGraph.nodeCount),
        )
      : this.#staticLinks
    const placedObstacles = this.placedObstacles.concat(obstacles.filter((box) => !obstacleGraph.isCoveringPoint(box)))
    const addedLinks = placedObstacles.flatMap((from, index) =>
      index < this.placedObstacles.length
        ? []
        : this.findLinksFrom(
            from,
            obstacleGraph.nodeCount + index,
            obstacleGraph.maxUnitExtent,
            placedObstacles.slice(0, index),
          ),
    )
    return new ObstacleLayout(
      obstacleGraph,
      staticLinks,
      removedNodes,
      placedObstacles,
      this.placedLinks.concat(addedLinks),
    )
  }

  #findReplacedGeyserNodes(obstacle: Obstacle): number[] {
    const { rules, spatialIndex, nodeByObstacle } = this.obstacleGraph
    if (obstacle.type === null || !hasTrait(rules.units[obstacle.type], 'refinery')) return []
    return spatialIndex.findNear(obstacle, 0).flatMap((index) => {
      const neutral = spatialIndex.obstacles[index]
      const isGeyser = neutral.type !== null && hasTrait(rules.units[neutral.type], 'geyser')
      return isGeyser && isBoxInside(obstacle, neutral) ? [nodeByObstacle[index]] : []
    })
  }

  /** Returns a copy in which the placed `obstacles` are ignored, as if they had lifted off. */
  removeObstacles(obstacles: readonly Obstacle[]): ObstacleLayout {
    const { obstacleGraph, placedObstacles } = this
    const additionalNodes = placedObstacles.flatMap((box, index) =>
      obstacles.includes(box) ? [obstacleGraph.nodeCount + index] : [],
    )
    return new ObstacleLayout(
      obstacleGraph,
      this.#staticLinks,
      new Set([...this.#removedNodes, ...additionalNodes]),
      placedObstacles,
      this.placedLinks,
    )
  }

  /**
   * Returns a minimal subset of the placed `obstacles` that still stops a unit of `size`. Removal is greedy, so earlier
   * entries are dropped first.
   */
  findRequiredObstacles(
    obstacles: readonly Obstacle[],
    size: Size,
    closedLinks: readonly ObstacleLink[] = [],
  ): Obstacle[] {
    const redundantObstacles: Obstacle[] = []
    for (const box of obstacles)
      if (this.removeObstacles([...redundantObstacles, box]).isBlocked(size, closedLinks)) redundantObstacles.push(box)
    return obstacles.filter((box) => !redundantObstacles.includes(box))
  }

  /**
   * Returns the links with a gap of less than `gapLimit` pixels from the obstacle `from`, as node `nodeA`, to static
   * and placed obstacles.
   */
  findLinksFrom(
    from: Obstacle,
    nodeA: number,
    gapLimit: number,
    placedObstacles = this.placedObstacles,
  ): ObstacleLink[] {
    const { obstacleGraph } = this
    const links = obstacleGraph.findLinksFrom(from, nodeA, gapLimit)
    placedObstacles.forEach((to, index) => {
      if (getGapX(from, to) >= gapLimit || getGapY(from, to) >= gapLimit) return
      const crossingMask = computeCrossingMask(from, to, obstacleGraph.points)
      links.push(obstacleGraph.createLink(nodeA, obstacleGraph.nodeCount + index, from, to, crossingMask))
    })
    return this.excludeRemovedLinks(links) as ObstacleLink[]
  }

  /** Returns the links with a gap of less than `gapLimit` pixels that have a placed obstacle at one or both ends. */
  findPlacedLinks(gapLimit: number): ObstacleLink[] {
    return this.placedObstacles.flatMap((from, index) =>
      this.findLinksFrom(from, this.obstacleGraph.nodeCount + index, gapLimit, this.placedObstacles.slice(0, index)),
    )
  }

  /** Filters out the links that have a removed node at either end. */
  excludeRemovedLinks(links: readonly ObstacleLink[]): readonly ObstacleLink[] {
    const removedNodes = this.#removedNodes
    return removedNodes.size
      ? links.filter(({ nodeA, nodeB }) => !removedNodes.has(nodeA) && !removedNodes.has(nodeB))
      : links
  }

  /** Returns the static and placed obstacles that overlap `box`. */
  findObstaclesInBox(box: Box): Obstacle[] {
    const { spatialIndex, nodeByObstacle, nodeCount } = this.obstacleGraph
    return spatialIndex
      .findNear(box, 0)
      .filter((index) => !this.#removedNodes.has(nodeByObstacle[index]))
      .map((index) => spatialIndex.obstacles[index])
      .concat(
        this.placedObstacles.filter(
          (obstacle, index) => hasOverlap(box, obstacle) && !this.#removedNodes.has(nodeCount + index),
        ),
      )
  }

  /** Builds the union-find of all nodes, joined by the links that are tight for `size`. */
  buildUnionFind(size: Size): ParityUnionFind {
    const unionFind = this.#staticLinks.getUnionFind(size).clone(this.nodeCount)
    for (const link of this.placedLinks)
      if (isTight(link, size)) unionFind.unionNodes(link.nodeA, link.nodeB, link.crossingMask)
    return unionFind
  }

  /**
   * Returns the bits of the points that a unit of `size` cannot reach from point 0, with `closedLinks` closed
   * regardless of their gap. Visits only the placed obstacles and the static components that they touch.
   */
  computeSeparatedMask(size: Size, closedLinks: readonly ObstacleLink[] = []): number {
    const staticUnionFind = this.#staticLinks.getUnionFind(size)
    const staticNodeCount = this.obstacleGraph.nodeCount
    const placedCount = this.placedObstacles.length
    const links = this.placedLinks.filter((link) => isTight(link, size)).concat(this.excludeRemovedLinks(closedLinks))
    const unionFind = new ParityUnionFind(placedCount + 2 * links.length)
    const staticRoots: number[] = []
    const toLocalNode = (node: number): number => {
      if (node >= staticNodeCount) return node - staticNodeCount
      const root = staticUnionFind.findRoot(node)
      const index = staticRoots.indexOf(root)
      return placedCount + (index < 0 ? staticRoots.push(root) - 1 : index)
    }
    const getMaskToRoot = (node: number): number => (node < staticNodeCount ? staticUnionFind.getMaskToRoot(node) : 0)
    for (const { nodeA, nodeB, crossingMask } of links)
      unionFind.unionNodes(
        toLocalNode(nodeA),
        toLocalNode(nodeB),
        getMaskToRoot(nodeA) ^ crossingMask ^ getMaskToRoot(nodeB),
      )
    return staticUnionFind.separatedMask | unionFind.separatedMask
  }

  /** Whether a unit of `size` cannot reach point 0 from any outside point. */
  isBlocked(size: Size, closedLinks: readonly ObstacleLink[] = []): boolean {
    return (this.obstacleGraph.outsideMask & ~this.computeSeparatedMask(size, closedLinks)) === 0
  }

  /** Partitions the ground unit types into blocked and passing, ignoring cliff crossing. */
  computeGroundPassability(closedLinks: readonly ObstacleLink[] = []): Omit<Passability, 'mayClimb'> {
    const [blocks, passes]: number[][] = [[], []]
    const blockedSizes: Size[] = []
    for (const type of this.obstacleGraph.groundUnitTypes) {
      const size = getUnitSize(type)
      // Types are sorted by ascending area, and what stops one unit stops every unit that contains it.
      const isBlocked =
        blockedSizes.some((blockedSize) => blockedSize[0] <= size[0] && blockedSize[1] <= size[1]) ||
        this.isBlocked(size, closedLinks)
      if (isBlocked) blockedSizes.push(size)
      ;(isBlocked ? blocks : passes).push(type.id)
    }
    return { blocks, passes }
  }
}
