import { CELL_SIZE, getDistance, type Pixel } from '../../grid/coordinates.ts'
import { findCornerGap, type Outline } from '../../grid/outlines.ts'
import { CollisionChecker } from './collision-checker.ts'

/** Tolerance in squared pixels, so that a unit fits a gap of exactly its diameter. */
const EPSILON = 1e-6
/** The number of bends tried on each side of a step, up to a right angle. */
const BEND_STEP_COUNT = 16

/** Collision tests for a unit that is the circle inside its box. Blockers have their cut corners. */
export class RoundCollisionChecker extends CollisionChecker {
  /** The box of a round unit is a square around its position. */
  readonly radius = this.box[0]

  override canFit(x: number, y: number, inflatedBoxes = this.inflatedBoxes): boolean {
    const { radius, terrain } = this
    const minSquaredDistance = radius ** 2 - EPSILON
    for (let index = 0; index < inflatedBoxes.length; index++) {
      const { left, top, right, bottom, cornerCut = 0 } = inflatedBoxes[index]
      const gapX = radius - 1 - Math.min(x - left, right - x)
      const gapY = radius - 1 - Math.min(y - top, bottom - y)
      if (gapX >= radius || gapY >= radius) continue
      const cornerGap = findCornerGap(gapX, gapY, cornerCut)
      if (!cornerGap || cornerGap[0] ** 2 + cornerGap[1] ** 2 < minSquaredDistance) return false
    }
    const getCellGap = (coordinate: number, index: number): number =>
      Math.max(index * CELL_SIZE - coordinate, coordinate - (index + 1) * CELL_SIZE, 0)
    for (let row = Math.floor((y - radius) / CELL_SIZE); row * CELL_SIZE < y + radius; row++)
      for (let column = Math.floor((x - radius) / CELL_SIZE); column * CELL_SIZE < x + radius; column++)
        if (!terrain.isOpen(column, row) && getCellGap(x, column) ** 2 + getCellGap(y, row) ** 2 < minSquaredDistance)
          return false
    return true
  }

  /** Tests a point for each pixel of the step. Between two of them, a corner overlaps the unit by under 0.02 pixels. */
  override canStep(from: Pixel, to: Pixel, inflatedBoxes = this.inflatedBoxes): boolean {
    const sampleCount = Math.ceil(getDistance(from, to))
    for (let sample = 1; sample <= sampleCount; sample++) {
      const fraction = sample / sampleCount
      if (!this.canFit(from[0] + (to[0] - from[0]) * fraction, from[1] + (to[1] - from[1]) * fraction, inflatedBoxes))
        return false
    }
    return true
  }

  /** Returns by how many pixels a row of regular anchor points at `y` may reach into each end of an inflated box. */
  getCornerInset({ top, bottom, cornerCut = 0 }: Outline, y: number): number {
    // The segment between two adjacent anchor points with this clearance is at least `radius` from a corner.
    const clearance = Math.sqrt(this.radius ** 2 + (CELL_SIZE / 2) ** 2)
    const gapY = this.radius - 1 - Math.min(y - top, bottom - y)
    // The inflated corner is an arc around each end of the cut, and a diagonal between them.
    const diagonalOffset = clearance * Math.SQRT1_2
    const minGapX =
      gapY >= diagonalOffset
        ? Math.sqrt(clearance ** 2 - gapY ** 2) - cornerCut
        : gapY + cornerCut >= diagonalOffset
          ? 2 * diagonalOffset - cornerCut - gapY
          : Math.sqrt(clearance ** 2 - Math.max(0, gapY + cornerCut) ** 2)
    return Math.max(0, this.radius - Math.ceil(minGapX))
  }

  /** Returns no points if the straight step is free, or else one that bends it around a corner, or null. */
  override findConnectingPoints(from: Pixel, to: Pixel, inflatedBoxes = this.inflatedBoxes): Pixel[] | null {
    if (this.canStep(from, to, inflatedBoxes)) return []
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]]
    for (let step = 1; step <= BEND_STEP_COUNT; step++)
      for (const sign of [1, -1]) {
        const bend = (sign * step) / (2 * BEND_STEP_COUNT)
        const point: Pixel = [from[0] + dx / 2 - bend * dy, from[1] + dy / 2 + bend * dx]
        if (this.canStep(from, point, inflatedBoxes) && this.canStep(point, to, inflatedBoxes)) return [point]
      }
    return null
  }
}
