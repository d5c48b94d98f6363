import { getGapX, getGapY } from '../../grid/outlines.ts'
import { LRUCache } from 'lru-cache'
import { memoizeByObject } from '../../memoize-by-object.ts'
import type { MapData } from '../../model/map-data.ts'
import type { GameRules, UnitType } from '../../model/rules.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { CELL_SIZE, TILE_SIZE, type Box, type Pixel } from '../../grid/coordinates.ts'
import { hasOverlap, createRectangle } from '../../grid/rectangles.ts'
import { createInputError } from '../../input-error.ts'
import { partitionStarts } from '../starts.ts'
import type { WallContext } from '../wall.ts'
import { getUnitArea, getPointBounds, expandBox, getUnitSize } from './boxes.ts'
import { getObstacleSpatialIndex, type ObstacleSpatialIndex } from './obstacle-spatial-index.ts'
import { computeCrossingMask, measureGap, NarrowestLinkSet, type ObstacleLink } from './links.ts'
import { WalkingDistanceField } from '../../terrain/ground-distance/walking-distance-field.ts'
import type { Obstacle } from './obstacles.ts'
import { ParityUnionFind } from './parity-union-find.ts'

/** Each query point uses one bit of a 32-bit mask. */
const MAX_POINT_COUNT = 30
const MAX_CACHED_GRAPHS = 32
/** Links wider than `maxUnitExtent` are computed lazily, in square blocks of this size. */
const BLOCK_SIZE_PIXELS = 8 * TILE_SIZE

/** Returns every playable unit type that moves on the ground, sorted by ascending collision area. */
export function getGroundUnitTypes(rules: GameRules): UnitType[] {
  const excludedTraits = ['building', 'flyer', 'egg', 'mine', 'accessory'] as const
  return rules.units
    .filter(
      (type) => hasTrait(type, 'playable') && type.speed > 0 && !excludedTraits.some((trait) => hasTrait(type, trait)),
    )
    .sort((a, b) => getUnitArea(a) - getUnitArea(b))
}

/**
 * The static obstacles of a map as nodes and links, prepared for querying which of `points` a unit can reach from point
 * 0.
 */
export class ObstacleGraph {
  readonly map: MapData
  readonly rules: GameRules
  readonly spatialIndex: ObstacleSpatialIndex
  readonly groundUnitTypes: readonly UnitType[]
  /** The largest width or height of a ground unit, in pixels. A gap of this size stops no unit. */
  readonly maxUnitExtent: number
  /**
   * The query points: inside points, which must stay connected, then outside points, to be separated from them. Each is
   * moved to a position where every ground unit fits.
   */
  readonly points: readonly Pixel[]
  /** For each of `points`, a box that contains any ground unit centered there. */
  readonly pointBoxes: readonly Box[]
  /** The bits of the inside points and of the outside points. */
  readonly insideMask: number
  readonly outsideMask: number
  readonly nodeCount: number
  /** The points that terrain alone separates from point 0, for every unit size. */
  readonly separatedMask: number
  /** For each obstacle of `spatialIndex`: its node, and the crossing mask from the obstacle to that node. */
  readonly nodeByObstacle: Int32Array
  readonly maskToNodeByObstacle: Int32Array
  /** Every link among terrain and neutrals that is tight for at least one ground unit type. */
  readonly links: readonly ObstacleLink[]
  readonly #linksByBlock = new Map<string, ObstacleLink[]>()
  #insideDistances?: WalkingDistanceField
  #outsideDistances?: WalkingDistanceField

  constructor({ map, rules }: StartOnMap, insidePoints: readonly Pixel[], outsidePoints: readonly Pixel[]) {
    if (insidePoints.length + outsidePoints.length > MAX_POINT_COUNT) throw createInputError('wall.tooManyStarts')
    this.map = map
    this.rules = rules
    this.spatialIndex = getObstacleSpatialIndex(map, rules)
    this.groundUnitTypes = getGroundUnitTypes(rules)
    this.maxUnitExtent = Math.max(...this.groundUnitTypes.flatMap(getUnitSize))
    this.points = [...insidePoints, ...outsidePoints].map((point) => this.#findClearPointNear(point))
    this.pointBoxes = this.points.map((point) => this.#getClearanceBox(point))
    this.insideMask = 2 ** insidePoints.length - 1
    this.outsideMask = 2 ** this.points.length - 1 - this.insideMask

    // Touching terrain obstacles merge into one node. Neutrals remain separate nodes because they can be removed.
    const { obstacles, firstNeutralIndex } = this.spatialIndex
    const components = new ParityUnionFind(obstacles.length)
    const pairs = this.spatialIndex.getNearPairs(this.maxUnitExtent)
    for (let i = 0; i < pairs.length; i += 2) {
      const from = obstacles[pairs[i]]
      const to = obstacles[pairs[i + 1]]
      if (pairs[i] < firstNeutralIndex && getGapX(from, to) < 1 && getGapY(from, to) < 1)
        components.unionNodes(pairs[i], pairs[i + 1], computeCrossingMask(from, to, this.points))
    }
    const nodeByRoot = new Map<number, number>()
    this.nodeByObstacle = Int32Array.from(obstacles, (_, index) =>
      nodeByRoot.getOrInsert(components.findRoot(index), nodeByRoot.size),
    )
    this.maskToNodeByObstacle = this.nodeByObstacle.map((_, index) => components.getMaskToRoot(index))
    this.nodeCount = nodeByRoot.size
    this.separatedMask = components.separatedMask

    const links = new NarrowestLinkSet()
    for (let i = 0; i < pairs.length; i += 2) {
      const index = pairs[i]
      this.#addLink(links, obstacles[index], this.nodeByObstacle[index], this.maskToNodeByObstacle[index], pairs[i + 1])
    }
    this.links = links.toArray()
  }

  /** Returns the links with a gap of less than `gapLimit` pixels among the static obstacles in and around `box`. */
  findLinksInBox(box: Box, gapLimit: number): ObstacleLink[] {
    const links: ObstacleLink[] = []
    for (let y = Math.max(0, Math.floor(box.top / BLOCK_SIZE_PIXELS)); y * BLOCK_SIZE_PIXELS <= box.bottom; y++)
      for (let x = Math.max(0, Math.floor(box.left / BLOCK_SIZE_PIXELS)); x * BLOCK_SIZE_PIXELS <= box.right; x++)
        links.push(
          ...this.#linksByBlock.getOrInsertComputed(`${x} ${y} ${gapLimit}`, () =>
            this.#findBlockLinks(x, y, gapLimit),
          ),
        )
    return links
  }

  /**
   * Returns the links with a gap of less than `gapLimit` pixels from the obstacle `from`, as node `nodeA`, to static
   * obstacles.
   */
  findLinksFrom(from: Obstacle, nodeA: number, gapLimit: number): ObstacleLink[] {
    const links = new NarrowestLinkSet()
    for (const index of this.spatialIndex.findNear(from, gapLimit)) this.#addLink(links, from, nodeA, 0, index)
    return links.toArray()
  }

  #findBlockLinks(x: number, y: number, gapLimit: number): ObstacleLink[] {
    const { spatialIndex } = this
    const block = createRectangle(
      [x * BLOCK_SIZE_PIXELS, y * BLOCK_SIZE_PIXELS],
      [BLOCK_SIZE_PIXELS, BLOCK_SIZE_PIXELS],
    )
    const nearbyIndexes = spatialIndex.findNear(block, gapLimit)
    const links = new NarrowestLinkSet()
    for (const index of spatialIndex.findNear(block, 0)) {
      const from = spatialIndex.obstacles[index]
      for (const otherIndex of nearbyIndexes)
        if (
          otherIndex < index &&
          getGapX(from, spatialIndex.obstacles[otherIndex]) < gapLimit &&
          getGapY(from, spatialIndex.obstacles[otherIndex]) < gapLimit
        )
          this.#addLink(links, from, this.nodeByObstacle[index], this.maskToNodeByObstacle[index], otherIndex)
    }
    return links.toArray()
  }

  #addLink(links: NarrowestLinkSet, from: Obstacle, nodeA: number, maskToNodeA: number, toIndex: number): void {
    const to = this.spatialIndex.obstacles[toIndex]
    const nodeB = this.nodeByObstacle[toIndex]
    const crossingMask = maskToNodeA ^ computeCrossingMask(from, to, this.points) ^ this.maskToNodeByObstacle[toIndex]
    if (nodeA !== nodeB || crossingMask) links.addLink(this.createLink(nodeA, nodeB, from, to, crossingMask))
  }

  createLink(nodeA: number, nodeB: number, from: Obstacle, to: Obstacle, crossingMask: number): ObstacleLink {
    const { gapX, gapY, diagonalGap } = measureGap(from, to, this.rules.hasRoundUnits)
    return { nodeA, nodeB, from, to, gapX, gapY, diagonalGap, crossingMask }
  }

  /** The walking distances from point 0. */
  get insideDistances(): WalkingDistanceField {
    return (this.#insideDistances ??= this.#computeDistances(1))
  }

  /** The walking distances from the nearest outside point. */
  get outsideDistances(): WalkingDistanceField {
    return (this.#outsideDistances ??= this.#computeDistances(this.outsideMask))
  }

  #computeDistances(pointMask: number): WalkingDistanceField {
    const sources = this.points.filter((_, pointIndex) => pointMask & (1 << pointIndex))
    return new WalkingDistanceField(this.map, this.spatialIndex.obstacles, sources)
  }

  #getClearanceBox(point: Pixel): Box {
    return expandBox(getPointBounds(point), Math.ceil(this.maxUnitExtent / 2))
  }

  isCoveringPoint(box: Box): boolean {
    return this.pointBoxes.some((pointBox) => hasOverlap(box, pointBox))
  }

  #findClearPointNear([x, y]: Pixel): Pixel {
    for (let radius = 0; radius <= 8 * TILE_SIZE; radius += CELL_SIZE) {
      for (let dy = -radius; dy <= radius; dy += CELL_SIZE) {
        for (let dx = -radius; dx <= radius; dx += Math.abs(dy) === radius ? CELL_SIZE : 2 * radius) {
          const point: Pixel = [Math.round(x + dx), Math.round(y + dy)]
          if (Math.min(...point) > 0 && point[0] < this.map.width * TILE_SIZE && point[1] < this.map.height * TILE_SIZE)
            if (!this.spatialIndex.findNear(this.#getClearanceBox(point), 0).length) return point
        }
      }
    }
    return [Math.round(x), Math.round(y)]
  }
}

type StartOnMap = Pick<WallContext, 'map' | 'rules' | 'wallRules' | 'start'>

const getGraphCache = memoizeByObject<MapData, LRUCache<string, ObstacleGraph>>(
  () => new LRUCache({ max: MAX_CACHED_GRAPHS }),
)

/** Returns the graph of a map for the given query points, cached per map. */
export function getObstacleGraph(
  context: StartOnMap,
  insidePoints: readonly Pixel[],
  outsidePoints: readonly Pixel[],
): ObstacleGraph {
  const cache = getGraphCache(context.map)
  const key = JSON.stringify([insidePoints, outsidePoints])
  const obstacleGraph = cache.get(key) ?? new ObstacleGraph(context, insidePoints, outsidePoints)
  cache.set(key, obstacleGraph)
  return obstacleGraph
}

/** Returns the graph whose inside point is `context.start` and whose outside points are all other starts. */
export function getStartObstacleGraph(context: StartOnMap): ObstacleGraph {
  const { ownPosition, otherStarts } = partitionStarts(context)
  return getObstacleGraph(
    context,
    [ownPosition],
    otherStarts.map(({ position }) => position),
  )
}
