import type { Box } from '../grid/coordinates.ts'
import type { Field } from '../grid/field.ts'
import type { MapData } from '../model/map-data.ts'
import type { Hazard, ThreatInterval } from './hazard.ts'
import { createLattice, sampleLattice } from './lattice.ts'

/** A hazard that moves less than this fraction of a cell in an interval is rasterized once. */
const MAX_STATIONARY_CELLS = 0.25
/** A window of at least this fraction of the map is extended to all of it, so that other queries can reuse the result. */
const MIN_EXTENDED_FRACTION = 0.25

/** Computes the expected damage per second in the cells of a window, for one interval after another. */
export class IntervalRasterizer {
  /** Whether every cell of a result is valid, and not only those of the window. */
  readonly coversMap: boolean
  readonly #window: Box
  readonly #intervalFrames: number
  readonly #stationary: Field
  readonly #total: Field
  #interval?: ThreatInterval
  #movingHazards: Hazard[] = []

  constructor(map: Pick<MapData, 'width' | 'height'>, cellSize: number, window: Box, intervalFrames: number) {
    this.#stationary = createLattice(map, cellSize)
    const { width, height } = (this.#total = createLattice(map, cellSize))
    const windowCellCount = (window.right + 1 - window.left) * (window.bottom + 1 - window.top)
    this.coversMap = windowCellCount >= MIN_EXTENDED_FRACTION * width * height
    this.#window = this.coversMap ? { left: 0, top: 0, right: width - 1, bottom: height - 1 } : window
    this.#intervalFrames = intervalFrames
  }

  /** Returns the values `frames` after the start of `interval`. The next call overwrites them. */
  rasterizeInterval(interval: ThreatInterval, frames: number): Float32Array {
    if (interval !== this.#interval) this.#rasterizeStationaryThreat((this.#interval = interval))
    this.#total.values.set(this.#stationary.values)
    for (const hazard of this.#movingHazards) hazard.addToField(this.#total, this.#window, frames)
    return this.#total.values
  }

  #rasterizeStationaryThreat({ hazards, background }: ThreatInterval): void {
    const maxStationarySpeed = (MAX_STATIONARY_CELLS * this.#total.cellSize) / this.#intervalFrames
    rasterizeBackground(background, this.#stationary, this.#window)
    this.#movingHazards = []
    for (const hazard of hazards)
      if (hazard.speed > maxStationarySpeed) this.#movingHazards.push(hazard)
      else hazard.addToField(this.#stationary, this.#window, this.#intervalFrames / 2)
  }
}

function rasterizeBackground(background: Field | null, field: Field, window: Box): void {
  const { width, cellSize, values } = field
  values.fill(0)
  if (background?.cellSize === cellSize) values.set(background.values)
  else if (background)
    for (let row = window.top; row <= window.bottom; row++)
      for (let column = window.left; column <= window.right; column++)
        values[row * width + column] = sampleLattice(background, (column + 0.5) * cellSize, (row + 0.5) * cellSize)
}
