import { expandRectangle, hasOverlap, type Rectangle } from '../grid/rectangles.ts'
import type { Obstacle } from './obstacles.ts'
import type { Choke, PartitionedTerrain } from './terrain.ts'
import { hasCell } from './tile-masks.ts'

/** Margin around a choke that defines the window a worker must cross. */
const WINDOW_MARGIN_CELLS = 12

type ChokeOutline = Pick<Choke, 'areas' | 'center' | 'ends'>

function getSearchWindow(terrain: PartitionedTerrain, { center, ends: [a, b] }: ChokeOutline): Rectangle {
  const [xs, ys] = [0, 1].map((axis) => [a[axis], b[axis], center[axis]])
  const chokeBounds = { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) }
  return expandRectangle(chokeBounds, WINDOW_MARGIN_CELLS, terrain)
}

/** Whether the cells of `terrain.clearance` connect the two sides of `choke`. */
export const canCrossChoke = (terrain: PartitionedTerrain, choke: ChokeOutline): boolean =>
  canCrossWindow(terrain, getSearchWindow(terrain, choke), choke.areas, (x, y) => hasCell(terrain.clearance, x, y))

/**
 * Returns the indexes of the neutrals that jointly block a choke for a worker although none does so alone, such as a
 * row of eggs or minerals that touch only at their corners. Empty if the choke can be crossed.
 */
export function findBlockingNeutrals(
  terrain: PartitionedTerrain,
  choke: ChokeOutline,
  obstacles: readonly Obstacle[],
): number[] {
  const searchWindow = getSearchWindow(terrain, choke)
  const nearbyObstacles = obstacles.filter(({ inflatedCells }) => hasOverlap(inflatedCells, searchWindow))
  if (!nearbyObstacles.length) return []

  const { width, walkable } = terrain
  if (canCrossChoke(terrain, choke)) return []
  if (!canCrossWindow(terrain, searchWindow, choke.areas, (x, y) => walkable[y * width + x] === 1)) return []
  return nearbyObstacles.flatMap(({ neutrals }) => neutrals)
}

/**
 * Flood fill within `searchWindow`: whether open cells connect a border cell in `fromArea` to a border cell in
 * `toArea`.
 */
function canCrossWindow(
  { width, areaId }: PartitionedTerrain,
  searchWindow: Rectangle,
  [fromArea, toArea]: Choke['areas'],
  isOpen: (x: number, y: number) => boolean,
): boolean {
  const { left, top, right, bottom } = searchWindow
  const windowWidth = right - left + 1
  const visited = new Uint8Array(windowWidth * (bottom - top + 1))
  const stack: number[] = []
  const visitCell = (x: number, y: number) => {
    if (x < left || x > right || y < top || y > bottom || visited[(y - top) * windowWidth + x - left] || !isOpen(x, y))
      return
    visited[(y - top) * windowWidth + x - left] = 1
    stack.push((y << 16) | x)
  }
  for (let y = top; y <= bottom; y++)
    for (let x = left; x <= right; x += y === top || y === bottom ? 1 : right - left)
      if (areaId[y * width + x] === fromArea) visitCell(x, y)

  for (let cell = stack.pop(); cell !== undefined; cell = stack.pop()) {
    const x = cell & 0xffff
    const y = cell >> 16
    if (areaId[y * width + x] === toArea && (x === left || x === right || y === top || y === bottom)) return true
    visitCell(x, y - 1)
    visitCell(x - 1, y)
    visitCell(x + 1, y)
    visitCell(x, y + 1)
  }
  return false
}
