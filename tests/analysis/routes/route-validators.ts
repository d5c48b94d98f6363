// Pixel-level route validators that share no code with the planners.
import { RoutePlanner } from '../../../src-main/analysis/routes/route-planner.ts'
import { InfluenceModel } from '../../../src-main/analysis/threat/influence-model.ts'
import { ThreatModel } from '../../../src-main/analysis/threat/threat-model.ts'

export const createPlanner = (match) => new RoutePlanner(match, new ThreatModel(match), new InfluenceModel(match))

/** Samples `waypoints` at most `spacing` pixels apart. Each sample has the length in `pixels` that it represents. */
export function samplePolyline(waypoints, spacing = 0.5) {
  return waypoints.slice(1).flatMap(([toX, toY], segmentIndex) => {
    const [x, y] = waypoints[segmentIndex]
    const length = Math.hypot(toX - x, toY - y)
    const sampleCount = Math.max(1, Math.ceil(length / spacing))
    // Offset from the interval's midpoint, which on a diagonal could fall exactly on a cell corner.
    return Array.from({ length: sampleCount }, (_, step) => {
      const fraction = (step + 0.4713) / sampleCount
      return { x: x + (toX - x) * fraction, y: y + (toY - y) * fraction, pixels: length / sampleCount }
    })
  })
}

/**
 * Whether a unit's box centered at (x, y) covers only walkable cells and overlaps none of `obstacles`, given as `{
 * type, position }`.
 */
export function canFit(map, obstacles, { box: [left, up, right, down] }, x, y) {
  if (x < left || y < up || x + right >= map.width * 32 || y + down >= map.height * 32) return false
  for (let row = (y - up) >> 3; row <= (y + down) >> 3; row++)
    for (let column = (x - left) >> 3; column <= (x + right) >> 3; column++)
      if (!map.walkable[row * map.width * 4 + column]) return false
  return obstacles.every(
    ({ type: { box }, position: [obstacleX, obstacleY] }) =>
      x + right < obstacleX - box[0] ||
      x - left > obstacleX + box[2] ||
      y + down < obstacleY - box[1] ||
      y - up > obstacleY + box[3],
  )
}

export const findCollisions = (map, obstacles, unit, waypoints) =>
  samplePolyline(waypoints, 1).filter(({ x, y }) => !canFit(map, obstacles, unit, Math.round(x), Math.round(y)))

/** Integral of the threat field along `waypoints`, in damage per second × pixels. */
export const integrateThreat = ({ width, values }, waypoints) =>
  samplePolyline(waypoints).reduce((sum, { x, y, pixels }) => sum + values[(y >> 3) * width + (x >> 3)] * pixels, 0)

/** Pixel-level flood fill: whether `unit` can move between the pixels `from` and `to`. */
export function canWalk(map, obstacles, unit, from, to) {
  const width = map.width * 32
  const visited = new Uint8Array(width * map.height * 32)
  const stack = [from[1] * width + from[0]]
  while (stack.length > 0) {
    const pixel = stack.pop()
    const [x, y] = [pixel % width, Math.floor(pixel / width)]
    if (visited[pixel] || !canFit(map, obstacles, unit, x, y)) continue
    if (x === to[0] && y === to[1]) return true
    visited[pixel] = 1
    stack.push(pixel - 1, pixel + 1, pixel - width, pixel + width)
  }
  return false
}

/** Reference any-angle path length: Dijkstra over the visibility graph of all obstacle corners. */
export function computeReferenceLength(clearance, { from, to }) {
  const { grid } = clearance
  const isCorner = (x, y) =>
    [-1, 1].some((dx) =>
      [-1, 1].some((dy) => !grid.isOpen(x + dx, y + dy) && grid.isOpen(x + dx, y) && grid.isOpen(x, y + dy)),
    )
  const corners = [...grid.open.keys()].filter(
    (cell) => grid.open[cell] && isCorner(grid.getCellX(cell), grid.getCellY(cell)),
  )
  const openSet = new Map(
    [to, ...corners.map((cell) => clearance.getCellPoint(cell))].map((point) => [point, Infinity]),
  )
  for (let [current, cost] = [from, 0]; ; [current, cost] = [...openSet].reduce((a, b) => (b[1] < a[1] ? b : a))) {
    if (current === to || cost === Infinity) return cost
    openSet.delete(current)
    for (const [point, knownCost] of openSet)
      if (clearance.isSegmentClear(grid, current, point))
        openSet.set(point, Math.min(knownCost, cost + Math.hypot(point[0] - current[0], point[1] - current[1])))
  }
}
