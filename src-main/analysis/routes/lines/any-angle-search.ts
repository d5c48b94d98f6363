import { getDistance, type Pixel } from '../../grid/coordinates.ts'
import { MinHeap } from '../../grid/min-heap.ts'
import type { ClearanceGrid } from '../ground/clearance-grid.ts'
import { ALL_QUADRANTS, getArrivalDirection } from '../search/jump-geometry.ts'
import { expandPath } from '../search/pathfinder.ts'
import type { SearchGrid } from '../search/search-grid.ts'
import { applyShortcuts } from './smooth-polyline.ts'
import { pullWaypoint } from './string-pulling.ts'

/** The last vertex of a taut polyline from the start. `length` is that of the whole polyline. */
interface Vertex {
  readonly point: Pixel
  readonly length: number
  readonly previous: Vertex | null
}

/** A jump between two positions, in the encoding of `jump-geometry.ts`. */
interface Jump {
  readonly origin: number
  readonly target: number
  /** The polyline to `origin`, or to `target` once `isEvaluated`. */
  vertex: Vertex
  isEvaluated: boolean
}

const NO_GOAL = -1

const appendVertex = (previous: Vertex, point: Pixel): Vertex => ({
  point,
  length: previous.length + getDistance(previous.point, point),
  previous,
})

/**
 * Lazy Theta* on jump points. Jump point search ranks paths by their length in eight directions, which overstates a
 * straight line by up to 8%, so it can pass an obstacle on the longer side. Here a node's cost is the length of its
 * path after string pulling, which is computed only when the node leaves the open list.
 *
 * Returns the polyline between the anchor points of the cells `start` and `goal`, or null if they are not connected.
 */
export function findAnyAnglePath(
  clearance: ClearanceGrid,
  grid: SearchGrid,
  start: number,
  goal: number,
): Pixel[] | null {
  if (!grid.open[start] || !grid.open[goal]) return null
  const { scanLines } = grid
  const toCell = (position: number): number => grid.getCellIndex((position & 0xffff) - 1, (position >> 16) - 1)
  const getStateKey = (origin: number, target: number): number =>
    4 * toCell(target) + getArrivalDirection(origin, target)
  const [goalPosition, goalPoint] = [grid.getPackedPosition(goal), clearance.getCellPoint(goal)]
  const jumps: Jump[] = []
  const openList = new MinHeap()
  const closedKeys = new Set<number>()

  const pushJump = (vertex: Vertex, origin: number, target: number): void => {
    if (closedKeys.has(getStateKey(origin, target))) return
    const point = clearance.getCellPoint(toCell(target))
    const { point: rootPoint, length } = vertex.previous ?? vertex
    const index = jumps.push({ origin, target, vertex, isEvaluated: false }) - 1
    openList.push(index, length + getDistance(rootPoint, point) + getDistance(point, goalPoint))
  }
  const expandNode = (vertex: Vertex, position: number, quadrants: number): void => {
    let count = scanLines.findJumps(position, quadrants, goalPosition)
    if (count < 0) {
      pushJump(vertex, position, goalPosition)
      count = scanLines.findJumps(position, quadrants, NO_GOAL)
    }
    for (let index = 0; index < count; index++) pushJump(vertex, position, scanLines.jumps[2 * index])
  }

  expandNode(
    { point: clearance.getCellPoint(start), length: 0, previous: null },
    grid.getPackedPosition(start),
    ALL_QUADRANTS,
  )
  while (openList.size > 0) {
    const index = openList.pop()
    const jump = jumps[index]
    const { origin, target } = jump
    if (closedKeys.has(getStateKey(origin, target))) continue
    if (!jump.isEvaluated) {
      jump.vertex = extendPolyline(clearance, grid, jump.vertex, toCell(origin), toCell(target))
      jump.isEvaluated = true
      openList.push(index, jump.vertex.length + getDistance(jump.vertex.point, goalPoint))
    } else if (target === goalPosition) return listPoints(jump.vertex)
    else {
      closedKeys.add(getStateKey(origin, target))
      expandNode(jump.vertex, target, scanLines.findForcedQuadrants(target, getArrivalDirection(origin, target)))
    }
  }
  return null
}

/** Extends the polyline that ends at `vertex`, the anchor point of `fromCell`, by the jump to `toCell`, and pulls it taut. */
function extendPolyline(
  clearance: ClearanceGrid,
  grid: SearchGrid,
  vertex: Vertex,
  fromCell: number,
  toCell: number,
): Vertex {
  const root = vertex.previous ?? vertex
  const point = clearance.getCellPoint(toCell)
  if (clearance.isSegmentClear(grid, root.point, point)) return appendVertex(root, point)
  const points = clearance.isSegmentClear(grid, vertex.point, point)
    ? [point]
    : pullJump(clearance, grid, fromCell, toCell)
  // Adjacent cells in a slit can share an anchor point.
  if (points.length === 0) return vertex
  // One pass leaves little slack, and pulling until nothing changes takes three times as long.
  const hullPoints = root === vertex ? null : pullWaypoint(clearance, grid, root.point, vertex.point, points[0])
  return hullPoints ? [...hullPoints, ...points].reduce(appendVertex, root) : points.reduce(appendVertex, vertex)
}

/** Returns the points after the first of the taut polyline along a jump, which is diagonal first and then straight. */
function pullJump(clearance: ClearanceGrid, grid: SearchGrid, fromCell: number, toCell: number): Pixel[] {
  const dx = grid.getCellX(toCell) - grid.getCellX(fromCell)
  const dy = grid.getCellY(toCell) - grid.getCellY(fromCell)
  const bendCell = fromCell + Math.min(Math.abs(dx), Math.abs(dy)) * grid.getCellIndex(Math.sign(dx), Math.sign(dy))
  const cells = [fromCell, bendCell, toCell]
  const [from, bend, to] = cells.map((cell) => clearance.getCellPoint(cell))
  // A narrow gap has no line of sight, and its anchor points are not in line.
  return clearance.isSegmentClear(grid, from, bend) && clearance.isSegmentClear(grid, bend, to)
    ? [...(pullWaypoint(clearance, grid, from, bend, to) ?? [bend]), to]
    : applyShortcuts({ clearance, grid, costLayers: [] }, clearance.getPathPoints(expandPath(grid, cells))).slice(1)
}

function listPoints(lastVertex: Vertex): Pixel[] {
  const points: Pixel[] = []
  for (let vertex: Vertex | null = lastVertex; vertex; vertex = vertex.previous) points.push(vertex.point)
  return points.reverse()
}
