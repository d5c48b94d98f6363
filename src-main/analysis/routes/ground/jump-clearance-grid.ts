import { CELL_SIZE, getDistance, interpolatePoint, TILE_SIZE, type Pixel } from '../../grid/coordinates.ts'
import type { MapData } from '../../model/map-data.ts'
import { traceLineCells } from '../lines/line-cells.ts'
import type { SearchGrid } from '../search/search-grid.ts'
import { excludeBlockedCells } from './anchor-points.ts'
import { ClearanceGrid } from './clearance-grid.ts'
import { isJump } from './cliff-jumps.ts'
import type { CollisionChecker } from './collision-checker.ts'
import { findLaneCells } from './jump-lanes.ts'

/** The longest jump outside a lane, from take-off to landing. */
const MAX_JUMP_PIXELS = 5 * TILE_SIZE

/** The configuration space of a unit that walks on the ground and jumps across cliffs, but cannot stop on them. */
export class JumpClearanceGrid extends ClearanceGrid {
  readonly #map: MapData
  /** The cells at whose regular anchor point the unit fits, on the ground or over a cliff. */
  readonly #cliffGrid: SearchGrid

  /** `terrainGrid` and `collisionChecker` treat cliffs as obstacles, and `cliffTerrainGrid` does not. */
  constructor(terrainGrid: SearchGrid, collisionChecker: CollisionChecker, map: MapData, cliffTerrainGrid: SearchGrid) {
    super(terrainGrid, collisionChecker)
    this.#map = map
    this.#cliffGrid = excludeBlockedCells(cliffTerrainGrid, collisionChecker)
    this.transitCells = findLaneCells(map, this, this.#cliffGrid.open)
    for (const cell of this.transitCells) this.grid.open[cell] = this.regularCells[cell] = 1
  }

  override releaseMemory(): void {
    super.releaseMemory()
    this.#cliffGrid.releaseMemory()
  }

  /** A jump outside a lane is allowed only within the whole grid, because a derived grid cannot close a cliff's cells. */
  override isSegmentClear(grid: SearchGrid, from: Pixel, to: Pixel): boolean {
    return super.isSegmentClear(grid, from, to) || (grid === this.grid && this.#isClearWithJumps(from, to))
  }

  /** Whether the segment starts and ends on the ground, and leaves it only to jump across a cliff. */
  #isClearWithJumps(from: Pixel, to: Pixel): boolean {
    const isOnGround = (point: Pixel): boolean =>
      this.isAmongOpenAnchors(this.grid, point, point) && this.canStopInCell(this.getNearestCell(point))
    const cliffGrid = this.#cliffGrid
    if (!isOnGround(from) || !isOnGround(to) || !this.isAmongOpenAnchors(cliffGrid, from, to, cliffGrid.open))
      return false
    const stepCount = Math.ceil(getDistance(from, to) / CELL_SIZE)
    let [lastGroundPoint, isInAir] = [from, false]
    for (let step = 1; step <= stepCount; step++) {
      const point = step === stepCount ? to : interpolatePoint(from, to, step / stepCount)
      if (!isOnGround(point)) isInAir = true
      else if (
        isInAir ? this.#isJump(lastGroundPoint, point) : this.isAmongOpenAnchors(this.grid, lastGroundPoint, point)
      )
        [lastGroundPoint, isInAir] = [point, false]
      else return false
    }
    return true
  }

  #isJump(from: Pixel, to: Pixel): boolean {
    return (
      getDistance(from, to) <= MAX_JUMP_PIXELS && isJump(this.#map, traceLineCells(this.grid.width, [from, to]).cells)
    )
  }
}
