// A slit is a gap between two corners that a round unit passes diagonally. The line through its middle, perpendicular
// to the shortest vector between the corners, is clear of both obstacles along its whole length.
import { CELL_SIZE, toCell, type Box, type Pixel } from '../../grid/coordinates.ts'
import { findCornerGap, getGapX, getGapY, type Outline } from '../../grid/outlines.ts'
import { createRectangle, expandRectangle } from '../../grid/rectangles.ts'
import { memoizeByObject } from '../../memoize-by-object.ts'
import type { SearchGrid } from '../search/search-grid.ts'
import type { RoundCollisionChecker } from './round-collision-checker.ts'

interface Slit {
  readonly center: Pixel
  /** A unit vector along the slit. */
  readonly direction: Pixel
}

/** Receives a cell, a candidate for its anchor point, and the inflated boxes that can collide near that point. */
type CandidateVisitor = (column: number, row: number, x: number, y: number, nearbyBoxes: readonly Outline[]) => void

/** A gap that is this much wider than the unit's box contains regular anchor points. */
const MAX_SLACK_PIXELS = 2 * CELL_SIZE
/** The distance from a slit's center up to which its line is followed. */
const MAX_REACH_PIXELS = 12 * CELL_SIZE

/** Visits each cell along each slit, with a point in the middle of the slit. Consecutive cells share a side. */
export function forEachSlitCandidate(
  regularGrid: SearchGrid,
  offset: Pixel,
  collisionChecker: RoundCollisionChecker,
  visit: CandidateVisitor,
): void {
  const { terrain, radius } = collisionChecker
  const isAmongOpenAnchors = (x: number, y: number): boolean => {
    const [column, row] = toCell([x - offset[0], y - offset[1]])
    for (let corner = 0; corner < 4; corner++)
      if (!regularGrid.isOpen(column + (corner & 1), row + (corner >> 1))) return false
    return true
  }
  const terrainSlits = getTerrainSlitsByRadius(terrain).getOrInsertComputed(radius, () =>
    findTerrainSlits(terrain, radius),
  )
  for (const { center, direction } of [...findBlockerSlits(collisionChecker), ...terrainSlits]) {
    const nearbyBoxes = collisionChecker.findNearbyBoxes(
      createRectangle(center, [1, 1]),
      MAX_REACH_PIXELS + 3 * CELL_SIZE,
    )
    if (!collisionChecker.canFit(center[0], center[1], nearbyBoxes)) continue
    for (const sign of [1, -1]) {
      const [stepX, stepY] = [sign * direction[0], sign * direction[1]]
      let [previousColumn, previousRow] = [NaN, NaN]
      for (let distance = 0; distance <= MAX_REACH_PIXELS; distance++) {
        const [x, y] = [center[0] + distance * stepX, center[1] + distance * stepY]
        const [column, row] = toCell([x, y])
        if (column === previousColumn && row === previousRow) continue
        if (distance > 0 && !regularGrid.isOpen(previousColumn, row))
          visit(column, previousRow, x - stepX, y - stepY, nearbyBoxes)
        if (!collisionChecker.canFit(x, y, nearbyBoxes)) break
        visit(column, row, x, y, nearbyBoxes)
        if (distance > radius && isAmongOpenAnchors(x, y)) break
        ;[previousColumn, previousRow] = [column, row]
      }
    }
  }
}

const getTerrainSlitsByRadius = memoizeByObject<SearchGrid, Map<number, Slit[]>>(() => new Map())

function findTerrainSlits(terrain: SearchGrid, radius: number): Slit[] {
  const mapBox = createRectangle([0, 0], [terrain.width * CELL_SIZE, terrain.height * CELL_SIZE])
  return findCornerCells(terrain, mapBox, 0).flatMap((cell) =>
    findCornerCells(terrain, cell, 2 * radius + MAX_SLACK_PIXELS).flatMap((otherCell) =>
      otherCell.top > cell.top ? (findSlit(cell, otherCell, radius) ?? []) : [],
    ),
  )
}

function findBlockerSlits({ terrain, radius, inflatedBoxes }: RoundCollisionChecker): Slit[] {
  const outlines = inflatedBoxes.map(({ left, top, right, bottom, cornerCut }) => ({
    left: left + radius - 1,
    top: top + radius - 1,
    right: right - radius,
    bottom: bottom - radius,
    cornerCut,
  }))
  const slits: Slit[] = []
  for (const [index, outline] of outlines.entries())
    for (const others of [outlines.slice(0, index), findCornerCells(terrain, outline, 2 * radius + MAX_SLACK_PIXELS)])
      for (const other of others) {
        const slit = findSlit(outline, other, radius)
        if (slit) slits.push(slit)
      }
  return slits
}

/** Returns the pixel box of each closed cell with a convex corner that is within `margin` pixels of `box`. */
function findCornerCells(terrain: SearchGrid, box: Box, margin: number): Box[] {
  const { width, open } = terrain
  const [firstCell, lastCell] = [toCell([box.left, box.top]), toCell([box.right, box.bottom])]
  const { left, top, right, bottom } = expandRectangle(
    { left: firstCell[0], top: firstCell[1], right: lastCell[0], bottom: lastCell[1] },
    Math.floor(margin / CELL_SIZE) + 1,
    terrain,
  )
  const cells: Box[] = []
  for (let y = top; y <= bottom; y++)
    for (let x = left, cell = y * width + x; x <= right; x++, cell++)
      if (
        open[cell] === 0 &&
        (terrain.isOpen(x - 1, y) || terrain.isOpen(x + 1, y)) &&
        (terrain.isOpen(x, y - 1) || terrain.isOpen(x, y + 1))
      )
        cells.push(createRectangle([x * CELL_SIZE, y * CELL_SIZE], [CELL_SIZE, CELL_SIZE]))
  return cells
}

/** Returns the slit between `a` and `b`, or null if their gap is too narrow, wide, or not between corners. */
function findSlit(a: Outline, b: Outline, radius: number): Slit | null {
  const [gapX, gapY] = [getGapX(a, b), getGapY(a, b)]
  if (Math.max(gapX, gapY) >= 2 * radius + MAX_SLACK_PIXELS) return null
  const [cutA, cutB] = [a.cornerCut ?? 0, b.cornerCut ?? 0]
  const gap = findCornerGap(gapX, gapY, cutA + cutB)
  const width = gap ? Math.hypot(gap[0], gap[1]) : 0
  if (!gap || width < 2 * radius) return null

  // The nearest points are at these distances along x from the corner of `a`'s box. Parallel cuts have a range of them.
  const totalInset = gap[0] - gapX
  const insetX = (Math.max(0, totalInset - cutB) + Math.min(cutA, totalInset)) / 2
  const signX = b.left + b.right > a.left + a.right ? 1 : -1
  const signY = b.top + b.bottom > a.top + a.bottom ? 1 : -1
  return {
    center: [
      (signX > 0 ? a.right + 1 : a.left) + signX * (gap[0] / 2 - insetX),
      (signY > 0 ? a.bottom + 1 : a.top) + signY * (gap[1] / 2 - (cutA - insetX)),
    ],
    direction: [(-signY * gap[1]) / width, (signX * gap[0]) / width],
  }
}
