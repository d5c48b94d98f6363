import { CELL_SIZE } from '../grid/coordinates.ts'
import type { Field } from '../grid/field.ts'
import type { RangeRegion } from '../combat/range-region.ts'
import { LEVEL_COUNT } from './modifier-zones.ts'
import { FIXED_POINT_SCALE, DETECTED_BIT, RowDifferenceArray } from './row-difference-array.ts'
import { getDamageAt, type DamageModifier, type ThreatSource } from './threat-source.ts'

const NO_FACTORS = new Float64Array(0)

/** Rasterizes threat sources onto the walk grid. A call without an `output` array overwrites the previous one's. */
export class ThreatRaster {
  #field: Field
  readonly #differences: RowDifferenceArray
  readonly #mask: Uint8Array
  #isMaskClear = true

  constructor(width: number, height: number) {
    this.#field = { width, height, cellSize: CELL_SIZE, values: new Float32Array(width * height) }
    this.#differences = new RowDifferenceArray(width, height)
    this.#mask = new Uint8Array(width * height)
  }

  /** All `sources` must come from one query, so that they share their `detectorRanges` and their modifiers' `zones`. */
  rasterizeSources(sources: readonly ThreatSource[], output = this.#field.values): Field {
    if (output !== this.#field.values) this.#field = { ...this.#field, values: output }
    this.#field.values.fill(0)
    if (!this.#isMaskClear) this.#mask.fill(0)
    this.#isMaskClear = true
    this.#markRegions(sources.find(({ detectorRanges }) => detectorRanges)?.detectorRanges ?? [], DETECTED_BIT)
    const zones = sources.find(({ modifier }) => modifier)?.modifier?.zones.regionsByZone ?? []
    zones.forEach((regions, zone) => this.#markRegions(regions, LEVEL_COUNT << zone))

    const additiveSources: ThreatSource[] = []
    for (const source of sources)
      if (source.supersededBy?.length) this.#addCellByCell(source)
      else additiveSources.push(source)
    for (const [modifier, modifiedSources] of Map.groupBy(additiveSources, (source) => source.modifier))
      for (const [requiredBits, group] of Map.groupBy(modifiedSources, (source) =>
        source.detectorRanges ? DETECTED_BIT : 0,
      ))
        this.#addSources(group, modifier, requiredBits)
    return this.#field
  }

  #markRegions(regions: readonly RangeRegion[], bit: number): void {
    if (regions.length === 0) return
    this.#isMaskClear = false
    for (const region of regions) this.#differences.addRange(region, 1)
    this.#differences.flushBits(this.#mask, bit)
  }

  /** Adds `sources`, which all have `modifier`, to the cells whose mask has `requiredBits`. */
  #addSources(sources: readonly ThreatSource[], modifier: DamageModifier | undefined, requiredBits: number): void {
    const { values } = this.#field
    const mask = this.#mask
    for (const { range, damagePerSecond } of sources)
      this.#differences.addRange(range, Math.ceil(damagePerSecond * FIXED_POINT_SCALE))
    const [factors, level] = [modifier?.factors ?? NO_FACTORS, modifier?.zones.map.level]
    if (!level && requiredBits === 0) this.#differences.flushSums(values)
    else this.#differences.flushScaledSums(values, { mask, requiredBits, level, factors })
  }

  #addCellByCell(source: ThreatSource): void {
    const { width, height, values } = this.#field
    const { left, top, right, bottom, maxRange } = source.range
    const toCell = (pixel: number, cellCount: number): number =>
      Math.max(0, Math.min(cellCount - 1, Math.floor(pixel / CELL_SIZE)))
    const [firstColumn, lastColumn] = [toCell(left - maxRange, width), toCell(right + maxRange, width)]
    for (let row = toCell(top - maxRange, height); row <= toCell(bottom + maxRange, height); row++)
      for (let column = firstColumn; column <= lastColumn; column++)
        values[row * width + column] += getDamageAt(source, (column + 0.5) * CELL_SIZE, (row + 0.5) * CELL_SIZE)
  }
}
