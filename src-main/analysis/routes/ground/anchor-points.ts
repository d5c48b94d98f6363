import { CELL_SIZE, type Box, type Pixel } from '../../grid/coordinates.ts'
import { SearchGrid } from '../search/search-grid.ts'
import type { CollisionChecker } from './collision-checker.ts'
import { RoundCollisionChecker } from './round-collision-checker.ts'
import { forEachSlitCandidate } from './slits.ts'

// Each walk cell has one anchor point. For a ground unit it aligns the top-left corner of the unit's box with a cell
// corner, so the unit fits through exactly the same terrain gaps as in the game.

/** Distance from an inflated box that contains all of its narrow-gap points and their neighbors. */
const NEIGHBORHOOD_PIXELS = 5 * CELL_SIZE
/** The anchor points of adjacent cells are closer than this on each axis, so no inflated box fits between them. */
const MAX_ANCHOR_GAP_PIXELS = 2 * CELL_SIZE

/** Returns the offset in pixels from a cell's top-left corner to its anchor point. */
export const getAnchorOffset = ({ box }: CollisionChecker): Pixel => [box[0] % CELL_SIZE, box[1] % CELL_SIZE]

/** Returns the grid of cells at whose anchor point the unit's box covers only walkable terrain. */
export function computeTerrainClearance({ terrain: { width, height, open }, box }: CollisionChecker): SearchGrid {
  const [left, up, right, down] = box
  const [widthCells, heightCells] = [Math.ceil((left + right + 1) / CELL_SIZE), Math.ceil((up + down + 1) / CELL_SIZE)]
  const anchorIndexOffset =
    widthCells - 1 - Math.floor(left / CELL_SIZE) + (heightCells - 1 - Math.floor(up / CELL_SIZE)) * width
  const clearCells = new Uint8Array(open.length)
  // For each column, the number of consecutive rows with a walkable run of at least `widthCells` ending in that column.
  const consecutiveRows = new Int32Array(width)
  for (let y = 0, cell = 0; y < height; y++)
    for (let x = 0, runLength = 0; x < width; x++, cell++) {
      runLength = (runLength + 1) & -open[cell]
      consecutiveRows[x] = runLength >= widthCells ? consecutiveRows[x] + 1 : 0
      if (consecutiveRows[x] >= heightCells) clearCells[cell - anchorIndexOffset] = 1
    }
  return new SearchGrid(width, height, clearCells)
}

/** Returns a copy of `terrainGrid` in which every cell whose anchor point lies in an inflated blocker box is closed. */
export function excludeBlockedCells(terrainGrid: SearchGrid, collisionChecker: CollisionChecker): SearchGrid {
  const [offsetX, offsetY] = getAnchorOffset(collisionChecker)
  const { width, height } = terrainGrid
  const isRound = collisionChecker instanceof RoundCollisionChecker
  const open = terrainGrid.open.slice()
  for (const inflatedBox of collisionChecker.inflatedBoxes) {
    const lastRow = Math.min(Math.floor((inflatedBox.bottom - offsetY) / CELL_SIZE), height - 1)
    for (let row = Math.max(Math.ceil((inflatedBox.top - offsetY) / CELL_SIZE), 0); row <= lastRow; row++) {
      const inset = isRound ? collisionChecker.getCornerInset(inflatedBox, row * CELL_SIZE + offsetY) : 0
      const firstColumn = Math.max(Math.ceil((inflatedBox.left + inset - offsetX) / CELL_SIZE), 0)
      const lastColumn = Math.min(Math.floor((inflatedBox.right - inset - offsetX) / CELL_SIZE), width - 1)
      for (let column = firstColumn; column <= lastColumn; column++) open[row * width + column] = 0
    }
  }
  return new SearchGrid(width, height, open)
}

/**
 * Gaps beside buildings have arbitrary widths, so the unit may fit through one that contains no regular anchor point.
 * Returns a replacement anchor point, flush with the building or in the middle of a slit, for each cell of such a gap
 * where that point connects to every open neighbor.
 */
export function findNarrowGapPoints(regularGrid: SearchGrid, collisionChecker: CollisionChecker): Map<number, Pixel> {
  const offset = getAnchorOffset(collisionChecker)
  const { width } = regularGrid
  const gapPoints = new Map<number, Pixel>()
  const rejectedPoints: { readonly cell: number; readonly point: Pixel; readonly nearbyBoxes: readonly Box[] }[] = []

  const getAnchorPoint = (cell: number): Pixel =>
    gapPoints.get(cell) ?? [
      regularGrid.getCellX(cell) * CELL_SIZE + offset[0],
      regularGrid.getCellY(cell) * CELL_SIZE + offset[1],
    ]
  const isOpen = (cell: number): boolean => regularGrid.open[cell] === 1 || gapPoints.has(cell)
  const listOpenNeighbors = (cell: number): number[] =>
    [cell % width < width - 1 ? cell + 1 : -1, cell % width > 0 ? cell - 1 : -1, cell + width, cell - width].filter(
      isOpen,
    )
  const connectsToNeighbors = (cell: number, point: Pixel, nearbyBoxes: readonly Box[]): boolean =>
    listOpenNeighbors(cell)
      .map(getAnchorPoint)
      .every(
        (other) =>
          Math.max(Math.abs(other[0] - point[0]), Math.abs(other[1] - point[1])) < MAX_ANCHOR_GAP_PIXELS &&
          collisionChecker.findConnectingPoints(point, other, nearbyBoxes),
      )
  const tryAddGapPoint = (x: number, y: number, pointX: number, pointY: number, nearbyBoxes: readonly Box[]): void => {
    const cell = regularGrid.getCellIndex(x, y)
    if (regularGrid.isOpen(x, y) || !collisionChecker.canFit(pointX, pointY, nearbyBoxes) || gapPoints.has(cell)) return
    const point: Pixel = [pointX, pointY]
    if (connectsToNeighbors(cell, point, nearbyBoxes)) gapPoints.set(cell, point)
    else rejectedPoints.push({ cell, point, nearbyBoxes })
  }

  if (collisionChecker instanceof RoundCollisionChecker)
    forEachSlitCandidate(regularGrid, offset, collisionChecker, tryAddGapPoint)
  for (const inflatedBox of collisionChecker.inflatedBoxes) {
    const nearbyBoxes = collisionChecker.findNearbyBoxes(inflatedBox, NEIGHBORHOOD_PIXELS)
    const visitCandidate = (x: number, y: number): void =>
      tryAddGapPoint(Math.floor(x / CELL_SIZE), Math.floor(y / CELL_SIZE), x, y, nearbyBoxes)
    forEachGapCandidate(regularGrid, offset, inflatedBox, 0, visitCandidate)
    forEachGapCandidate(regularGrid, offset, inflatedBox, 1, visitCandidate)
    for (const otherBox of nearbyBoxes) forEachBendCandidate(inflatedBox, otherBox, visitCandidate)
  }

  // Where a gap bends beside other open ground, its anchor points go in the closed cells on the inside of the bend.
  for (let previousCount = -1; previousCount < gapPoints.size;) {
    previousCount = gapPoints.size
    for (const { cell, point, nearbyBoxes } of rejectedPoints)
      for (const offset of gapPoints.has(cell) ? [] : regularGrid.offsets) {
        const target = cell + offset
        if (!isOpen(target) && listOpenNeighbors(target).length > 0 && connectsToNeighbors(target, point, nearbyBoxes))
          gapPoints.set(target, point)
      }
  }
  return gapPoints
}

/**
 * Visits the points flush with a vertical side of `box` and with a horizontal side of `otherBox`, up to a cell beyond
 * their ends. A gap that is narrow on both axes bends at such a point.
 */
function forEachBendCandidate(box: Box, otherBox: Box, visit: (x: number, y: number) => void): void {
  for (let corner = 0; corner < 4; corner++) {
    const x = corner & 1 ? box.right + 1 : box.left - 1
    const y = corner & 2 ? otherBox.bottom + 1 : otherBox.top - 1
    const isBesideBox = y >= box.top - CELL_SIZE && y <= box.bottom + CELL_SIZE
    if (isBesideBox && x >= otherBox.left - CELL_SIZE && x <= otherBox.right + CELL_SIZE) visit(x, y)
  }
}

/**
 * Visits the points flush with the two sides of an inflated box perpendicular to `axis`, wherever the adjacent regular
 * anchor points are not all open.
 */
function forEachGapCandidate(
  regularGrid: SearchGrid,
  offset: Pixel,
  { left, top, right, bottom }: Box,
  axis: 0 | 1,
  visit: (x: number, y: number) => void,
): void {
  const firstIndex = (Math.ceil(((axis ? left : top) - offset[1 - axis]) / CELL_SIZE) - 1) | 0
  const lastIndex = (Math.floor(((axis ? right : bottom) - offset[1 - axis]) / CELL_SIZE) + 1) | 0
  for (let side = -1; side <= 1; side += 2) {
    const flushCoordinate = side + (side < 0 ? (axis ? top : left) : axis ? bottom : right)
    const adjacentLine = (side * Math.ceil((side * (flushCoordinate - offset[axis])) / CELL_SIZE)) | 0
    for (let index = firstIndex - 1, openRunLength = 0; index <= lastIndex + 1; index++) {
      const isOpen = axis ? regularGrid.isOpen(index, adjacentLine) : regularGrid.isOpen(adjacentLine, index)
      openRunLength = isOpen ? openRunLength + 1 : 0
      if (index <= firstIndex || openRunLength >= 3) continue
      const coordinate = (index - 1) * CELL_SIZE + offset[1 - axis]
      if (axis) visit(coordinate, flushCoordinate)
      else visit(flushCoordinate, coordinate)
    }
  }
}
