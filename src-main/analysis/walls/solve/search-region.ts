import { LRUCache } from 'lru-cache'
import { memoizeByObject } from '../../memoize-by-object.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { computeCentroid } from '../../grid/centroid.ts'
import {
  getCellCenter,
  getDistance,
  TILE_SIZE,
  toTile,
  type Box,
  type Pixel,
  interpolatePoint,
  isSameTile,
} from '../../grid/coordinates.ts'
import type { Base, Choke, Terrain } from '../../terrain/terrain.ts'
import { getUnitStartLayouts } from '../../terrain/unit-start-layouts.ts'
import { getBoundingBox, getPointBounds, createTileBox, expandBox, getUnitSize, type Size } from '../geometry/boxes.ts'
import { createObstacle, type Obstacle } from '../geometry/obstacles.ts'
import { PositionLattice } from '../geometry/position-lattice.ts'
import { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import { getObstacleGraph, getStartObstacleGraph, type ObstacleGraph } from '../geometry/obstacle-graph.ts'
import type { WalkingDistanceField } from '../../terrain/ground-distance/walking-distance-field.ts'
import { findStartLayout, partitionStarts } from '../starts.ts'
import type { Building, WallSearchArea, WallContext } from '../wall.ts'
import type { ResolvedWallRequest } from './request.ts'

/** A requested position within this distance of a choke snaps to that choke. */
const SNAP_DISTANCE_PIXELS = 4 * TILE_SIZE
/** The search box of a natural also covers up to this radius around its town hall. */
const TOWN_HALL_RADIUS_TILES = 9
/** The margin around the search box, in which no piece is placed. */
const MARGIN_PIXELS = 3 * TILE_SIZE
/** The distance from a town hall's center to its mineral line. */
const MINERAL_LINE_OFFSET_PIXELS = 120
const MAX_CACHED_EXTREMES = 16

/** The region in which a wall is searched for, and the points that the wall must separate. */
export interface SearchRegion {
  readonly area: WallSearchArea
  /** `area.box` expanded by `MARGIN_PIXELS`. */
  readonly bounds: Box
  readonly obstacleGraph: ObstacleGraph
  /**
   * A closed border around `bounds`, for a wall that only has to block the passage through the region; otherwise empty.
   */
  readonly boundaryObstacles: readonly Obstacle[]
  /** The natural's town hall, if it does not exist yet and the wall needs it as a creep source or an obstacle. */
  readonly plannedTownHall: Building | null
  readonly isOnRamp: boolean
  readonly insideDistances: WalkingDistanceField
  readonly outsideDistances: WalkingDistanceField
}

function getMineralLinePosition({ map }: Terrain, { position, minerals }: Base): Pixel {
  const mineralCenter = computeCentroid(minerals.map((index) => map.neutrals[index].position))
  return getDistance(position, mineralCenter) > 0
    ? interpolatePoint(position, mineralCenter, MINERAL_LINE_OFFSET_PIXELS / getDistance(position, mineralCenter))
    : position
}

function findChokeNear({ chokes }: Terrain, point: Pixel): Choke | undefined {
  const getChokeDistance = ({ center }: Choke): number => getDistance(getCellCenter(center), point)
  return chokes
    .filter((choke) => getChokeDistance(choke) <= SNAP_DISTANCE_PIXELS)
    .sort((a, b) => getChokeDistance(a) - getChokeDistance(b))[0]
}

function createBoundaryObstacles({ left, top, right, bottom }: Box): Obstacle[] {
  const sides = [
    { left, top, right, bottom: top },
    { left, top: bottom, right, bottom },
    { left, top, right: left, bottom },
    { left: right, top, right, bottom },
  ]
  return sides.map((side) => createObstacle(side, null))
}

/**
 * Returns the positions with the minimum and maximum walking distance from the start, among those in `box` that a
 * worker can reach from `center`; null if there are none.
 */
function findDistanceExtremes(context: WallContext, size: Size, center: Pixel, box: Box): [Pixel, Pixel] | null {
  const obstacleGraph = getStartObstacleGraph(context)
  const lattice = new PositionLattice(
    ObstacleLayout.createEmpty(obstacleGraph, context.gone),
    { ...box, right: box.right - size[0], bottom: box.bottom - size[1] },
    size,
  )
  const startDistances = obstacleGraph.insideDistances
  const isReachable = (x: number, y: number): boolean => startDistances.getDistanceAt(x, y) < Infinity
  const centerNode = lattice.findMinimumNode(
    lattice.findUnreachedNodes(expandBox(getPointBounds(center), SNAP_DISTANCE_PIXELS)),
    (x, y) => (isReachable(x, y) ? getDistance([x, y], center) : Infinity),
  )
  if (centerNode < 0) return null
  const connectedNodes = lattice.floodFill([centerNode])
  const nearestNode = lattice.findMinimumNode(connectedNodes, (x, y) => startDistances.getDistanceAt(x, y))
  const farthestNode = lattice.findMinimumNode(connectedNodes, (x, y) =>
    isReachable(x, y) ? -startDistances.getDistanceAt(x, y) : Infinity,
  )
  return [lattice.getCenter(nearestNode), lattice.getCenter(farthestNode)]
}

const getExtremesCache = memoizeByObject<ObstacleGraph, LRUCache<string, { extremes: [Pixel, Pixel] | null }>>(
  () => new LRUCache({ max: MAX_CACHED_EXTREMES }),
)

/** Caches `findDistanceExtremes`, whose result the searches of every race and enemy at one choke share. */
function getDistanceExtremes(context: WallContext, workerType: number, center: Pixel, box: Box): [Pixel, Pixel] | null {
  const size = getUnitSize(context.rules.units[workerType])
  const cache = getExtremesCache(getStartObstacleGraph(context))
  const key = JSON.stringify([context.gone, size, center, box])
  const entry = cache.get(key) ?? { extremes: findDistanceExtremes(context, size, center, box) }
  cache.set(key, entry)
  return entry.extremes
}

/**
 * Resolves `request.place` to a search region. Returns null if the start has no such choke or the position is
 * unreachable by ground.
 */
export function findSearchRegion(
  terrain: Terrain,
  context: WallContext,
  request: ResolvedWallRequest,
  includeTownHall = false,
): SearchRegion | null {
  const { ownPosition, otherStarts } = partitionStarts(context)
  const { rules, wallRules } = context
  const { place, race, reach } = request
  const starts = getUnitStartLayouts(terrain, rules, rules.units[request.against])
  const startLayout = findStartLayout({ starts }, context.start)
  const chokeId = (place === 'main' ? startLayout?.mainChoke : startLayout?.naturalChoke) ?? -1
  const choke: Choke | undefined = typeof place === 'string' ? terrain.chokes[chokeId] : findChokeNear(terrain, place)
  const center = choke ? getCellCenter(choke.center) : place
  if (typeof center === 'string') return null

  const natural: Base | undefined = terrain.bases[startLayout?.natural ?? -1]
  const hasSeparateNaturalChoke =
    natural && startLayout?.naturalChoke !== null && startLayout?.naturalChoke !== startLayout?.mainChoke
  // A natural's choke can lie far out on unbuildable terrain, so the area around the town hall is searched too.
  const townHallBoxes =
    place === 'natural' && hasSeparateNaturalChoke
      ? [expandBox(createTileBox(toTile(natural.position)), Math.min(reach, TOWN_HALL_RADIUS_TILES) * TILE_SIZE)]
      : []
  const box = getBoundingBox([expandBox(createTileBox(toTile(center)), reach * TILE_SIZE), ...townHallBoxes])
  const bounds = expandBox(box, MARGIN_PIXELS)
  const { worker, townHall } = wallRules.races[race]
  const extremes = getDistanceExtremes(context, worker, center, box)
  if (!extremes) return null
  const area = { centre: center, box, nearest: toTile(extremes[0]), furthest: toTile(extremes[1]) }
  const commonFields = { area, bounds, boundaryObstacles: [], plannedTownHall: null, isOnRamp: choke?.ramp ?? false }

  if (typeof place !== 'string') {
    const [nearest, farthest] = getDistanceExtremes(context, worker, center, bounds) ?? extremes
    const obstacleGraph = getObstacleGraph(context, [nearest], [farthest])
    return {
      ...commonFields,
      obstacleGraph,
      boundaryObstacles: createBoundaryObstacles(expandBox(bounds, 2 * TILE_SIZE)),
      insideDistances: obstacleGraph.insideDistances,
      outsideDistances: obstacleGraph.outsideDistances,
    }
  }

  const startGraph = getStartObstacleGraph(context)
  const outsideDistances = startGraph.outsideDistances
  const enemyPositions = otherStarts.map(({ position }) => position)
  if (!natural || place === 'main') {
    const obstacleGraph = hasSeparateNaturalChoke
      ? getObstacleGraph(context, [ownPosition], [...enemyPositions, getMineralLinePosition(terrain, natural)])
      : startGraph
    return { ...commonFields, obstacleGraph, insideDistances: startGraph.insideDistances, outsideDistances }
  }

  const hasNaturalTownHall = request.situation?.standing.some(
    ({ type, tile }) => hasTrait(rules.units[type], 'townHall') && isSameTile(tile, natural.tile),
  )
  const needsTownHall = includeTownHall || request.set.some((type) => hasTrait(rules.units[type], 'needsCreep'))
  const obstacleGraph = getObstacleGraph(
    context,
    [hasNaturalTownHall || needsTownHall ? getMineralLinePosition(terrain, natural) : natural.position, ownPosition],
    enemyPositions,
  )
  const plannedTownHall = needsTownHall && !hasNaturalTownHall ? { type: townHall, tile: natural.tile } : null
  return {
    ...commonFields,
    obstacleGraph,
    plannedTownHall,
    insideDistances: obstacleGraph.insideDistances,
    outsideDistances,
  }
}
