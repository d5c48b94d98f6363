import { CELL_SIZE, type WalkCell } from '../../grid/coordinates.ts'
import { getCellDistance } from '../../grid/distances.ts'
import { smoothPath } from './path-smoothing.ts'
import type { Terrain } from '../terrain.ts'
import { PortalDistances } from './portal-distances.ts'
import { buildRegionGraph, type RegionGraph } from './region-graph.ts'
import { LineOfSightTester } from './line-of-sight-tester.ts'

const clampIndex = (index: number, count: number): number => (index < 0 ? 0 : index < count ? index : count - 1)

/**
 * Hierarchical pathfinding in the manner of HPA*: near-optimal ground paths in microseconds, for the tens of thousands
 * of orders in a game. A path runs from portal to portal, and that section is cached per pair of regions.
 * `MovementController` smooths it by line of sight. `GroundGraph` covers the same cells with shorter paths, but runs a
 * search for each query.
 */
export class HierarchicalPathfinder {
  readonly #terrain: Terrain
  readonly #regions: RegionGraph
  readonly #lineOfSight: LineOfSightTester
  readonly #distances: PortalDistances
  readonly #portalPathCache = new Map<number, readonly WalkCell[]>()
  /**
   * Paths around obstacles inside one region, keyed by their endpoints. Workers and rallied units repeat the same ones.
   */
  readonly #localPathCache = new Map<number, readonly WalkCell[]>()

  constructor(terrain: Terrain) {
    this.#terrain = terrain
    this.#regions = buildRegionGraph(terrain)
    this.#lineOfSight = new LineOfSightTester(terrain)
    this.#distances = new PortalDistances(this.#regions)
  }

  /** Returns the cell that contains pixel (x, y) if it is passable, and otherwise the nearest passable cell. */
  findPassableCell(x: number, y: number): WalkCell {
    const { width, height } = this.#terrain
    const column = clampIndex((x / CELL_SIZE) | 0, width)
    const row = clampIndex((y / CELL_SIZE) | 0, height)
    const { regionByCell, parentCells, regionCount } = this.#regions
    const cell = row * width + column
    return regionByCell[cell] >= 0 || !regionCount ? [column, row] : this.#toWalkCell(parentCells[cell])
  }

  hasLineOfSight(from: WalkCell, to: WalkCell): boolean {
    return this.#lineOfSight.hasLineOfSight(from, to)
  }

  /**
   * Returns the waypoints after `from`, each visible from the previous one. If `to` is unreachable, they end in a
   * reachable region near it.
   */
  findPath(from: WalkCell, to: WalkCell): readonly WalkCell[] {
    if (!this.#regions.regionCount || this.hasLineOfSight(from, to)) return [to]
    const startRegion = this.#getRegion(from)
    const goalRegion = this.#getRegion(to)
    if (startRegion === goalRegion) return this.#findLocalPath(from, to)
    const key = startRegion * this.#regions.regionCount + goalRegion
    let portalPath = this.#portalPathCache.get(key)
    if (!portalPath) this.#portalPathCache.set(key, (portalPath = this.#findPortalPath(startRegion, goalRegion, to)))
    if (!portalPath.length) return []
    const lastCell = portalPath[portalPath.length - 1]
    const path: WalkCell[] = []
    for (const waypoint of this.#findLocalPath(from, portalPath[0])) path.push(waypoint)
    for (let index = 1; index < portalPath.length; index++) path.push(portalPath[index])
    if (this.#getRegion(lastCell) === goalRegion)
      for (const waypoint of this.#findLocalPath(lastCell, to)) path.push(waypoint)
    return path
  }

  #toWalkCell(cell: number): WalkCell {
    const { width } = this.#terrain
    return [cell % width, (cell / width) | 0]
  }

  #getRegion(cell: WalkCell): number {
    return this.#regions.regionByCell[cell[1] * this.#terrain.width + cell[0]]
  }

  #findLocalPath(from: WalkCell, to: WalkCell): readonly WalkCell[] {
    if (this.hasLineOfSight(from, to)) return [to]
    const { width, height, clearance } = this.#terrain
    const [startCell, goalCell] = [from[1] * width + from[0], to[1] * width + to[0]]
    const key = startCell * width * height + goalCell
    const cachedPath = this.#localPathCache.get(key)
    if (cachedPath) return cachedPath
    const localPath = smoothPath(clearance, this.#findTreePath(startCell, goalCell)).slice(1)
    this.#localPathCache.set(key, localPath)
    return localPath
  }

  /**
   * Returns the cells between two cells of one region along its breadth-first tree, through their lowest common
   * ancestor.
   */
  #findTreePath(startCell: number, goalCell: number): WalkCell[] {
    const startBranch = this.#traceToRoot(startCell)
    const goalBranch = this.#traceToRoot(goalCell)
    while (
      startBranch.length > 1 &&
      goalBranch.length > 1 &&
      startBranch[startBranch.length - 2] === goalBranch[goalBranch.length - 2]
    ) {
      startBranch.pop()
      goalBranch.pop()
    }
    const cells: WalkCell[] = []
    for (let index = 0; index < startBranch.length; index++) cells.push(this.#toWalkCell(startBranch[index]))
    for (let index = goalBranch.length - 1; index >= 0; index--) cells.push(this.#toWalkCell(goalBranch[index]))
    return cells
  }

  #traceToRoot(from: number): number[] {
    const { parentCells } = this.#regions
    const cells = [from]
    for (let cell = from; parentCells[cell] !== cell; cell = parentCells[cell]) cells.push(parentCells[cell])
    return cells
  }

  /**
   * Returns the path from a portal of `startRegion` to one of `goalRegion` or, if that is unreachable, toward the
   * reachable portal nearest to `to`.
   */
  #findPortalPath(startRegion: number, goalRegion: number, to: WalkCell): WalkCell[] {
    const { portals, portalsByRegion } = this.#regions
    let distances = this.#distances.getDistancesToRegion(goalRegion)
    if (!portalsByRegion[startRegion].length) return []
    if (distances[portalsByRegion[startRegion][0]] === Infinity) {
      const distancesFromStart = this.#distances.getDistancesToRegion(startRegion)
      let nearestPortal = portalsByRegion[startRegion][0]
      for (let portal = 0; portal < portals.length; portal++)
        if (
          distancesFromStart[portal] < Infinity &&
          getCellDistance(portals[portal].cells[0], to) < getCellDistance(portals[nearestPortal].cells[0], to)
        )
          nearestPortal = portal
      goalRegion = portals[nearestPortal].regions[portals[nearestPortal].regions[0] === startRegion ? 1 : 0]
      distances = this.#distances.getDistancesToRegion(goalRegion)
    }
    const cells: WalkCell[] = []
    for (let region = startRegion, remainingDistance = Infinity; region !== goalRegion;) {
      const currentCell = cells.at(-1)
      let bestPortal = -1
      let minDistance = Infinity
      for (const portal of portalsByRegion[region]) {
        const totalDistance =
          distances[portal] + (currentCell ? getCellDistance(currentCell, portals[portal].cells[0]) : 0)
        if (distances[portal] >= remainingDistance || totalDistance >= minDistance) continue
        bestPortal = portal
        minDistance = totalDistance
      }
      // The path may touch a portal without crossing it and continue in the same region.
      if (bestPortal < 0) {
        cells.pop()
        region = this.#getRegion(cells[cells.length - 1])
        continue
      }
      const side = portals[bestPortal].regions[0] === region ? 0 : 1
      if (currentCell)
        for (const waypoint of this.#findLocalPath(currentCell, portals[bestPortal].cells[side])) cells.push(waypoint)
      else cells.push(portals[bestPortal].cells[side])
      cells.push(portals[bestPortal].cells[1 - side])
      region = portals[bestPortal].regions[1 - side]
      remainingDistance = distances[bestPortal]
    }
    return cells
  }
}
