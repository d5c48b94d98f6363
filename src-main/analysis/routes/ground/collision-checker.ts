import type { UnitType } from '../../model/rules.ts'
import { getCollisionBox, getExactBox } from '../../model/unit-types.ts'
import { CELL_SIZE, type Box, type Pixel } from '../../grid/coordinates.ts'
import type { Outline } from '../../grid/outlines.ts'
import type { SearchGrid } from '../search/search-grid.ts'

/** A neutral or a building that obstructs ground units. */
export interface Blocker {
  readonly type: UnitType
  readonly position: Pixel
}

const isNearBox = (margin: number, box: Box, x: number, y: number): boolean =>
  x > box.left - margin && x < box.right + margin && y > box.top - margin && y < box.bottom + margin

/** Pixel-exact collision tests for one ground unit's bounding box against the terrain and the blockers. */
export class CollisionChecker {
  readonly terrain: SearchGrid
  readonly box: UnitType['box']
  readonly blockers: readonly Blocker[]
  /**
   * For each blocker, its box inflated by the unit's box (Minkowski sum): the center positions at which the two
   * collide. `cornerCut` is the blocker's own.
   */
  readonly inflatedBoxes: readonly Outline[]

  constructor(terrain: SearchGrid, unitType: UnitType, blockers: readonly Blocker[]) {
    this.box = getExactBox(unitType)
    const [left, up, right, down] = this.box
    this.terrain = terrain
    this.blockers = blockers
    this.inflatedBoxes = blockers.map(({ type, position }) => {
      const box = getCollisionBox({ box: getExactBox(type) }, position)
      const cornerCut = type.outline?.cornerCut ?? 0
      return {
        left: box.left - right,
        top: box.top - down,
        right: box.right + left,
        bottom: box.bottom + up,
        cornerCut,
      }
    })
  }

  /** Returns the blockers that the unit centered at (x, y) overlaps or is within `margin` pixels of. */
  findOverlappingBlockers([x, y]: Pixel, margin = 0): Blocker[] {
    return this.blockers.filter((_, index) => isNearBox(margin + 1, this.inflatedBoxes[index], x, y))
  }

  findNearbyBoxes({ left, top, right, bottom }: Box, margin: number): Outline[] {
    const nearbyBoxes: Outline[] = []
    for (let index = 0; index < this.inflatedBoxes.length; index++) {
      const box = this.inflatedBoxes[index]
      if (
        box.left <= right + margin &&
        box.right >= left - margin &&
        box.top <= bottom + margin &&
        box.bottom >= top - margin
      )
        nearbyBoxes.push(box)
    }
    return nearbyBoxes
  }

  /**
   * Whether the unit can be centered at (x, y) without a collision. Pass `inflatedBoxes` to test only a nearby subset.
   */
  canFit(x: number, y: number, inflatedBoxes = this.inflatedBoxes): boolean {
    for (let index = 0; index < inflatedBoxes.length; index++)
      if (isNearBox(1, inflatedBoxes[index], x, y)) return false
    const { box } = this
    for (let row = Math.floor((y - box[1]) / CELL_SIZE); row * CELL_SIZE < y + box[3] + 1; row++)
      for (let column = Math.floor((x - box[0]) / CELL_SIZE); column * CELL_SIZE < x + box[2] + 1; column++)
        if (!this.terrain.isOpen(column, row)) return false
    return true
  }

  /** Whether the unit can move straight between the collision-free points `from` and `to`, which are nearby. */
  canStep(from: Pixel, to: Pixel): boolean {
    return this.canFit(from[0], to[1]) && this.canFit(to[0], from[1])
  }

  /**
   * Returns the corners of a collision-free L-shaped or Z-shaped move between the nearby points `from` and `to`, or null.
   * Testing the corners is sufficient: no inflated box is narrow enough to lie between two such collision-free points.
   */
  findConnectingPoints(from: Pixel, to: Pixel, inflatedBoxes = this.inflatedBoxes): Pixel[] | null {
    if (this.canFit(from[0], to[1], inflatedBoxes)) return [[from[0], to[1]]]
    if (this.canFit(to[0], from[1], inflatedBoxes)) return [[to[0], from[1]]]
    for (let y = Math.min(from[1], to[1]) + 1; y < Math.max(from[1], to[1]); y++)
      if (this.canFit(from[0], y, inflatedBoxes) && this.canFit(to[0], y, inflatedBoxes))
        return [
          [from[0], y],
          [to[0], y],
        ]
    for (let x = Math.min(from[0], to[0]) + 1; x < Math.max(from[0], to[0]); x++)
      if (this.canFit(x, from[1], inflatedBoxes) && this.canFit(x, to[1], inflatedBoxes))
        return [
          [x, from[1]],
          [x, to[1]],
        ]
    return null
  }
}
