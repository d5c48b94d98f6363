import { CELL_SIZE, getDistance, type Pixel } from '../../grid/coordinates.ts'
import { traceLineCells } from '../lines/line-cells.ts'
import { releaseArray } from '../search/release-array.ts'
import { SearchGrid } from '../search/search-grid.ts'
import type { CollisionChecker } from './collision-checker.ts'
import { findNarrowGapPoints, getAnchorOffset, excludeBlockedCells } from './anchor-points.ts'
import { RoundCollisionChecker } from './round-collision-checker.ts'

const EPSILON = 1e-9
/** The longest segment through a slit that is tested pixel by pixel. */
const MAX_SLIT_SEGMENT_PIXELS = 16 * CELL_SIZE

/**
 * The configuration space of one unit type: a search grid of the cells that it can occupy, and the anchor point in
 * pixels of each cell.
 */
export class ClearanceGrid {
  readonly grid: SearchGrid
  /** Null for air units, which collide with nothing. */
  readonly collisionChecker: CollisionChecker | null
  /**
   * 1 for each open cell that uses its regular anchor point. `#narrowGapPoints` holds the anchor points of the other
   * open cells.
   */
  readonly regularCells: Uint8Array
  /** The open cells that the unit can only pass through. */
  protected transitCells: ReadonlySet<number> = new Set()
  readonly #narrowGapPoints: ReadonlyMap<number, Pixel>
  readonly #offsetX: number
  readonly #offsetY: number

  /** `terrainGrid` holds the cells where the unit fits on the terrain alone, without blockers. */
  constructor(terrainGrid: SearchGrid, collisionChecker: CollisionChecker | null) {
    const regularGrid = collisionChecker ? excludeBlockedCells(terrainGrid, collisionChecker) : terrainGrid
    this.collisionChecker = collisionChecker
    this.regularCells = regularGrid.open
    this.#narrowGapPoints = collisionChecker ? findNarrowGapPoints(regularGrid, collisionChecker) : new Map()
    ;[this.#offsetX, this.#offsetY] = collisionChecker
      ? getAnchorOffset(collisionChecker)
      : [CELL_SIZE / 2, CELL_SIZE / 2]
    this.grid =
      this.#narrowGapPoints.size > 0
        ? new SearchGrid(regularGrid.width, regularGrid.height, regularGrid.open.slice())
        : regularGrid
    for (const cell of this.#narrowGapPoints.keys()) this.grid.open[cell] = 1
  }

  get isAirborne(): boolean {
    return this.collisionChecker === null
  }

  /** Frees the arrays of a ground unit's grid, which must not be used afterwards. */
  releaseMemory(): void {
    this.grid.releaseMemory()
    releaseArray(this.regularCells)
  }

  /** Returns the anchor point of `cell`, in pixels. */
  getCellPoint(cell: number): Pixel {
    const narrowGapPoint = this.regularCells[cell] === 0 && this.#narrowGapPoints.get(cell)
    return (
      narrowGapPoint || [
        this.grid.getCellX(cell) * CELL_SIZE + this.#offsetX,
        this.grid.getCellY(cell) * CELL_SIZE + this.#offsetY,
      ]
    )
  }

  /** Returns the cell whose regular anchor point is nearest to `point`. */
  protected getNearestCell([x, y]: Pixel): number {
    return this.grid.getCellIndex(
      Math.round((x - this.#offsetX) / CELL_SIZE),
      Math.round((y - this.#offsetY) / CELL_SIZE),
    )
  }

  /** Whether the unit can wait or end its path in the open `cell`. */
  canStopInCell(cell: number): boolean {
    return !this.transitCells.has(cell)
  }

  /** Whether the unit can wait at `point`, which is on a path. */
  canStopAtPoint(point: Pixel): boolean {
    return this.transitCells.size === 0 || this.findAdjacentCell(point) >= 0
  }

  /**
   * Converts a `path` of adjacent cells to points in pixels. In a narrow gap the unit visits each anchor point.
   */
  getPathPoints(path: readonly number[]): Pixel[] {
    const regularCells = this.regularCells
    const points = [this.getCellPoint(path[0])]
    for (let step = 1; step < path.length; step++) {
      const previousCell = path[step - 1]
      const nextCell = path[step]
      const dx = this.grid.getCellX(nextCell) - this.grid.getCellX(previousCell)
      if (
        regularCells[previousCell] &
        regularCells[nextCell] &
        regularCells[previousCell + dx] &
        regularCells[nextCell - dx]
      ) {
        points.push(this.getCellPoint(nextCell))
        continue
      }
      const sideCell = regularCells[previousCell + dx] ? previousCell + dx : nextCell - dx
      for (const point of [this.getCellPoint(sideCell), this.getCellPoint(nextCell)])
        points.push(...(this.collisionChecker?.findConnectingPoints(points[points.length - 1], point) ?? []), point)
    }
    return points
  }

  /**
   * Returns an open cell whose anchor point the unit can reach from `point` in one straight step, or -1 if the unit
   * cannot be at `point`.
   */
  findAdjacentCell(point: Pixel): number {
    const { grid, collisionChecker } = this
    const [x, y] = [Math.floor(point[0] / CELL_SIZE), Math.floor(point[1] / CELL_SIZE)]
    if (!collisionChecker) return grid.isOpen(x, y) ? grid.getCellIndex(x, y) : -1
    if (!collisionChecker.canFit(point[0], point[1])) return -1
    for (const column of [x, x - 1, x + 1])
      for (const row of [y, y - 1, y + 1]) {
        if (!grid.isOpen(column, row)) continue
        const cell = grid.getCellIndex(column, row)
        if (this.canStopInCell(cell) && collisionChecker.canStep(point, this.getCellPoint(cell))) return cell
      }
    return -1
  }

  /** Whether the unit can move straight from `from` to `to` within `grid`. Always false for a box in a narrow gap. */
  isSegmentClear(grid: SearchGrid, from: Pixel, to: Pixel): boolean {
    return this.isAmongOpenAnchors(grid, from, to) || this.#isClearThroughSlit(grid, from, to)
  }

  #isClearThroughSlit({ width, open }: SearchGrid, from: Pixel, to: Pixel): boolean {
    const { collisionChecker } = this
    if (!(collisionChecker instanceof RoundCollisionChecker) || getDistance(from, to) > MAX_SLIT_SEGMENT_PIXELS)
      return false
    const { cells } = traceLineCells(width, [from, to])
    return (
      cells.every((cell) => open[cell]) &&
      cells.some((cell) => !this.regularCells[cell]) &&
      collisionChecker.canStep(from, to)
    )
  }

  /**
   * Whether every anchor point around the segment between `from` and `to` is open in the given grid. No inflated
   * obstacle is narrower than a cell, so none can lie between those points.
   */
  protected isAmongOpenAnchors(
    { width, height, open }: SearchGrid,
    from: Pixel,
    to: Pixel,
    regularCells = this.regularCells,
  ): boolean {
    const upper = from[1] <= to[1] ? from : to
    const lower = upper === from ? to : from
    const x0 = (upper[0] - this.#offsetX) / CELL_SIZE
    const y0 = (upper[1] - this.#offsetY) / CELL_SIZE
    const x1 = (lower[0] - this.#offsetX) / CELL_SIZE
    const y1 = (lower[1] - this.#offsetY) / CELL_SIZE
    if (this.collisionChecker && (Math.min(x0, x1, y0) < 0 || Math.max(x0, x1) > width - 1 || y1 > height - 1))
      return false
    const slope = y1 > y0 ? (x1 - x0) / (y1 - y0) : 0
    const lastRow = Math.min(Math.ceil(y1), height - 1)
    for (let row = Math.max(Math.floor(y0), 0); row <= lastRow; row++) {
      const entryX = row - 1 > y0 ? x0 + (row - 1 - y0) * slope : x0
      const exitX = row + 1 < y1 ? x0 + (row + 1 - y0) * slope : x1
      const firstCell = row * width + Math.max(Math.floor(Math.min(entryX, exitX) + EPSILON), 0)
      const lastCell = row * width + Math.min(Math.ceil(Math.max(entryX, exitX) - EPSILON), width - 1)
      for (let cell = firstCell; cell <= lastCell; cell++) if ((open[cell] & regularCells[cell]) === 0) return false
    }
    return true
  }

  /**
   * Returns the candidate obstacle corners for a collision-free polyline through `triangle`. A closed cell excludes
   * segments within one cell of its anchor point on every side, and only the first and last closed cell of each row can
   * be on the convex hull.
   */
  findObstacleCorners({ width, height, open }: SearchGrid, triangle: readonly Pixel[]): Pixel[] {
    const regularCells = this.regularCells
    const [[topX, topY], [middleX, middleY], [bottomX, bottomY]] = triangle
      .map(([x, y]) => [(x - this.#offsetX) / CELL_SIZE, (y - this.#offsetY) / CELL_SIZE])
      .sort((a, b) => a[1] - b[1])
    const corners: Pixel[] = []
    if (topY === bottomY) return corners
    const longSlope = (bottomX - topX) / (bottomY - topY)
    const upperSlope = middleY > topY ? (middleX - topX) / (middleY - topY) : 0
    const lowerSlope = bottomY > middleY ? (bottomX - middleX) / (bottomY - middleY) : 0
    const lastRow = Math.min(Math.ceil(bottomY), height - 1)
    for (let row = Math.max(Math.floor(topY), 0); row <= lastRow; row++) {
      // The triangle's extent between the two adjacent rows is that of its edges' ends there.
      const startY = Math.max(row - 1, topY)
      const endY = Math.min(row + 1, bottomY)
      const longStartX = topX + (startY - topY) * longSlope
      const longEndX = topX + (endY - topY) * longSlope
      const shortStartX = middleX + (startY - middleY) * (startY < middleY ? upperSlope : lowerSlope)
      const shortEndX = middleX + (endY - middleY) * (endY < middleY ? upperSlope : lowerSlope)
      const vertexX = startY <= middleY && middleY <= endY ? middleX : shortEndX
      const minX = Math.min(longStartX, longEndX, shortStartX, shortEndX, vertexX)
      const maxX = Math.max(longStartX, longEndX, shortStartX, shortEndX, vertexX)
      let firstColumn = Math.max(Math.floor(minX + EPSILON), 0) | 0
      let lastColumn = Math.min(Math.ceil(maxX - EPSILON), width - 1) | 0
      while (firstColumn <= lastColumn && open[row * width + firstColumn] & regularCells[row * width + firstColumn])
        firstColumn++
      if (firstColumn > lastColumn) continue
      while (open[row * width + lastColumn] & regularCells[row * width + lastColumn]) lastColumn--
      const left = (firstColumn - 1) * CELL_SIZE + this.#offsetX
      const right = (lastColumn + 1) * CELL_SIZE + this.#offsetX
      const y = row * CELL_SIZE + this.#offsetY
      corners.push([left, y - CELL_SIZE], [left, y + CELL_SIZE], [right, y - CELL_SIZE], [right, y + CELL_SIZE])
    }
    return corners
  }
}
