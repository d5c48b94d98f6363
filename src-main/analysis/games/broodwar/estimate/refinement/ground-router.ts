// Short paths between the points of a ground trajectory, around cliffs and the buildings that stand at the time.
import { CELL_SIZE, getCellCenter, getDistance, type Frame, type Pixel } from '../../../../grid/coordinates.ts'
import { getOctileDistance, getPolylineLength } from '../../../../grid/distances.ts'
import { MinHeap } from '../../../../grid/min-heap.ts'
import { findNearestCell } from '../../../../grid/nearest-cell.ts'
import type { Terrain } from '../../../../terrain/terrain.ts'
import { hasCell } from '../../../../terrain/tile-masks.ts'
import { clampToMap } from '../../../../tracking/movement/map-bounds.ts'
import { MovementController } from '../../../../tracking/movement/movement-controller.ts'
import type { ObstacleRouter } from '../../../../tracking/movement/movement-spec.ts'
import { getPathfinder } from '../../../../tracking/movement/simulate-movement.ts'
import type { BuildingObstacles } from './building-obstacles.ts'

/** Two positions are on different sides of a cliff if the path between them is longer than this allows. */
const [MAX_DETOUR_FACTOR, MAX_DETOUR_PIXELS] = [1.5, 96]
/** The search around buildings runs on a grid of nodes this far apart, and gives up after this many. */
const NODE_SIZE_PIXELS = 16
const MAX_EXPANSION_COUNT = 400
/** Above 1, so that the search expands few nodes. */
const HEURISTIC_WEIGHT = 1.6
const MAX_DISPLACEMENT_CELLS = 16

export class GroundRouter implements ObstacleRouter {
  readonly #terrain: Terrain
  readonly #obstacles: BuildingObstacles
  readonly #pathfinder: ReturnType<typeof getPathfinder>
  readonly #controller: MovementController
  readonly #nodeWidth: number
  readonly #openNodes = new MinHeap()
  /** By node, the last search that reached it, and the node from which and cost at which it did. */
  readonly #searchIds: Int32Array
  readonly #parents: Int32Array
  readonly #costs: Float32Array
  #searchId = 0

  constructor(terrain: Terrain, obstacles: BuildingObstacles) {
    this.#terrain = terrain
    this.#obstacles = obstacles
    this.#pathfinder = getPathfinder(terrain)
    this.#controller = new MovementController(this.#pathfinder, 0, 0, 0)
    this.#nodeWidth = (terrain.width * CELL_SIZE) / NODE_SIZE_PIXELS
    const nodeCount = (this.#nodeWidth * terrain.height * CELL_SIZE) / NODE_SIZE_PIXELS
    this.#searchIds = new Int32Array(nodeCount)
    this.#parents = new Int32Array(nodeCount)
    this.#costs = new Float32Array(nodeCount)
  }

  /** Returns the nearest position to (x, y) that is on the map and, unless `isFlying` is set, on passable terrain. */
  findValidPosition(x: number, y: number, isFlying: boolean): Pixel {
    const position = clampToMap(this.#terrain, [x, y])
    if (isFlying) return position
    const cell = this.#pathfinder.findPassableCell(position[0], position[1])
    const isPassable = cell[0] === ((position[0] / CELL_SIZE) | 0) && cell[1] === ((position[1] / CELL_SIZE) | 0)
    return isPassable ? position : getCellCenter(cell)
  }

  isInBuilding(position: Pixel, frame: Frame): boolean {
    return this.#obstacles.containsPoint(position[0], position[1], frame)
  }

  /** Returns the nearest passable position that is in no building at `frame`, or `position` if none is near. */
  findFreePosition(position: Pixel, frame: Frame): Pixel {
    if (!this.isInBuilding(position, frame)) return position
    const cell = findNearestCell(
      this.#terrain,
      [(position[0] / CELL_SIZE) | 0, (position[1] / CELL_SIZE) | 0],
      (column, row) => this.#isFree((column + 0.5) * CELL_SIZE, (row + 0.5) * CELL_SIZE, frame),
      MAX_DISPLACEMENT_CELLS,
    )
    return cell ? getCellCenter(cell) : position
  }

  /** Returns the waypoints from `from` to `to`, including both, or null if cliffs make the path a long detour. */
  findTerrainPath(from: Pixel, to: Pixel): Pixel[] | null {
    if (this.#hasLineOfSight(from, to)) return [from, to]
    const waypoints = this.#controller.findWaypoints(from, to)
    if (getDistance(waypoints[waypoints.length - 1], to) > CELL_SIZE) return null
    waypoints[waypoints.length - 1] = to
    return getPolylineLength(waypoints) > MAX_DETOUR_FACTOR * getDistance(from, to) + MAX_DETOUR_PIXELS
      ? null
      : waypoints
  }

  /**
   * Returns `waypoints`, or a path with the same ends around the buildings that they cross at `frame`. Where there is
   * no such path nearby, the buildings are more likely to be wrong than the unit, and `waypoints` is returned.
   */
  avoidBuildings(waypoints: Pixel[], frame: Frame): Pixel[] {
    if (!waypoints.some((to, index) => index && this.#obstacles.crossesSegment(waypoints[index - 1], to, frame)))
      return waypoints
    return this.findDetour(waypoints[0], waypoints[waypoints.length - 1], frame) ?? waypoints
  }

  findObstacleTeam(x: number, y: number, frame: Frame): number {
    return this.#obstacles.findObstacleTeam(x, y, frame)
  }

  findDetour(from: Pixel, to: Pixel, frame: Frame): Pixel[] | null {
    const points = this.#searchPath(from, to, frame)
    if (!points) return null
    const corners = [points[0]]
    for (let index = 1; index < points.length - 1; index++) {
      const [corner, next] = [corners[corners.length - 1], points[index + 1]]
      if (this.#obstacles.crossesSegment(corner, next, frame) || !this.#hasLineOfSight(corner, next))
        corners.push(points[index])
    }
    return [...corners, points[points.length - 1]]
  }

  #hasLineOfSight(from: Pixel, to: Pixel): boolean {
    const pathfinder = this.#pathfinder
    return pathfinder.hasLineOfSight(
      pathfinder.findPassableCell(from[0], from[1]),
      pathfinder.findPassableCell(to[0], to[1]),
    )
  }

  #isFree(x: number, y: number, frame: Frame): boolean {
    return (
      hasCell(this.#terrain.clearance, (x / CELL_SIZE) | 0, (y / CELL_SIZE) | 0) &&
      !this.#obstacles.containsPoint(x, y, frame)
    )
  }

  /** Weighted A*. Returns `from`, the nodes between and `to`, or null after `MAX_EXPANSION_COUNT` nodes. */
  #searchPath(from: Pixel, to: Pixel, frame: Frame): Pixel[] | null {
    const width = this.#nodeWidth
    const openNodes = this.#openNodes
    const searchIds = this.#searchIds
    const parents = this.#parents
    const costs = this.#costs
    const searchId = ++this.#searchId
    const goalColumn = Math.round(to[0] / NODE_SIZE_PIXELS)
    const goalRow = Math.round(to[1] / NODE_SIZE_PIXELS)
    const start = ((from[1] / NODE_SIZE_PIXELS) | 0) * width + ((from[0] / NODE_SIZE_PIXELS) | 0)
    openNodes.size = costs[start] = 0
    openNodes.push(start, 0)
    searchIds[start] = searchId
    for (let count = 0; count < MAX_EXPANSION_COUNT && openNodes.size; count++) {
      const node = openNodes.pop()
      const column = node % width
      const row = (node / width) | 0
      if (Math.abs(column - goalColumn) <= 1 && Math.abs(row - goalRow) <= 1) {
        const points = [to]
        for (let current = node; current !== start; current = parents[current])
          points.push([(current % width) * NODE_SIZE_PIXELS, ((current / width) | 0) * NODE_SIZE_PIXELS])
        return [from, ...points.reverse()]
      }
      for (let nextRow = Math.max(0, row - 1); nextRow <= row + 1; nextRow++) {
        for (let nextColumn = Math.max(0, column - 1); nextColumn <= Math.min(column + 1, width - 1); nextColumn++) {
          const next = nextRow * width + nextColumn
          if (next >= searchIds.length || searchIds[next] === searchId) continue
          searchIds[next] = searchId
          if (!this.#isFree(nextColumn * NODE_SIZE_PIXELS, nextRow * NODE_SIZE_PIXELS, frame)) continue
          parents[next] = node
          costs[next] = costs[node] + getOctileDistance(Math.abs(nextColumn - column), Math.abs(nextRow - row))
          const remainingCost = getOctileDistance(Math.abs(nextColumn - goalColumn), Math.abs(nextRow - goalRow))
          openNodes.push(next, costs[next] + HEURISTIC_WEIGHT * remainingCost)
        }
      }
    }
    return null
  }
}
