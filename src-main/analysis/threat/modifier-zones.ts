import { isInAnyRegion, type RangeRegion } from '../combat/range-region.ts'
import type { Field } from '../grid/field.ts'
import { getGroundLevel } from '../model/ground-level.ts'
import type { MapData } from '../model/map-data.ts'

/** The number of ground levels, rounded up to a power of two. */
export const LEVEL_COUNT = 8

/**
 * Classifies the positions of one query's target. A position's index is its ground level, plus `LEVEL_COUNT << zone` for
 * each zone that contains it.
 */
export class ModifierZones {
  readonly map: MapData
  /** Each zone is a union of regions. */
  readonly regionsByZone: readonly (readonly RangeRegion[])[]
  readonly #indexesByCellSize = new Map<number, Uint8Array>()

  constructor(map: MapData, regionsByZone: ModifierZones['regionsByZone']) {
    this.map = map
    this.regionsByZone = regionsByZone
  }

  getIndex(x: number, y: number): number {
    const { regionsByZone } = this
    let index = getGroundLevel(this.map, x, y)
    for (let zone = 0; zone < regionsByZone.length; zone++)
      if (isInAnyRegion(regionsByZone[zone], x, y)) index += LEVEL_COUNT << zone
    return index
  }

  /** Returns a cache with an element for each cell of `field`: 1 + the index of the cell's center, or 0 if unset. */
  getIndexCache({ cellSize, values }: Field): Uint8Array {
    return this.#indexesByCellSize.getOrInsertComputed(cellSize, () => new Uint8Array(values.length))
  }
}
