import { LRUCache } from 'lru-cache'
import { TILE_SIZE, type Box, type Frame } from '../grid/coordinates.ts'
import type { MapData } from '../model/map-data.ts'
import { type Hazard, rasterizeHazards, type ThreatInterval } from './hazard.ts'
import { IntervalRasterizer } from './interval-rasterizer.ts'
import { LATTICE_PIXELS, sampleLattice } from './lattice.ts'

/** An interval with each hazard that is blurred over more than a lattice cell moved to the background. */
interface SimplifiedInterval extends ThreatInterval {
  /** For each row of 2 ** `ROW_SHIFT` pixels, the hazards that can reach it. */
  readonly hazardsByRow: readonly (readonly Hazard[])[]
}

interface IntervalEntry {
  readonly index: number
  readonly interval: ThreatInterval
  simplified: SimplifiedInterval | null
}

/** What the timeline is computed from. Each kind has its own calibration of the chance of losing a unit. */
export type Evidence = 'exact' | 'estimated' | 'forecast'

interface TimelineOptions {
  readonly map: Pick<MapData, 'width' | 'height'>
  readonly evidence: Evidence
  /** Interval `index` starts at `originFrame + index * intervalFrames`. */
  readonly originFrame: Frame
  readonly intervalFrames: number
  /** The threat does not change after this interval. */
  readonly lastIndex: number
  readonly createInterval: (index: number) => ThreatInterval
}

/** A moving hazard is rasterized at this many positions per interval. */
const SLICES_PER_INTERVAL = 3
const MAX_CELL_SIZE = 1024
/** About five minutes of game time for the cells of a long route on a 128×128 map. */
const MAX_CACHED_RASTER_BYTES = 2 * 2 ** 20
/** Bounds the cache: about five minutes of game time. */
const MAX_CACHED_INTERVALS = 150
const ROW_SHIFT = 9

const createRasterCache = (): LRUCache<number, Float32Array> =>
  new LRUCache({ maxSize: MAX_CACHED_RASTER_BYTES, sizeCalculation: ({ byteLength }) => byteLength })

/** The expected damage per second to one unit type, as a function of position and time. */
export class ThreatTimeline {
  readonly evidence: Evidence
  readonly #options: TimelineOptions
  readonly #entries = new Map<number, IntervalEntry>()
  /** Consecutive queries are mostly for the same interval. */
  #lastEntry?: IntervalEntry
  /** The rasters of the whole map, by slice and cell size. Routes that overlap in time share them. */
  #rasters?: LRUCache<number, Float32Array>

  constructor(options: TimelineOptions) {
    this.#options = options
    this.evidence = options.evidence
  }

  getInterval(frame: Frame): ThreatInterval {
    return this.#getEntry(frame).interval
  }

  /** Returns the frames from the start of the interval that contains `frame` to `frame`. */
  getIntervalOffset(frame: Frame): number {
    const { originFrame, intervalFrames } = this.#options
    return Math.min(frame - originFrame - this.#getIndex(frame) * intervalFrames, intervalFrames)
  }

  /** Whether the threat is certain and the same at every frame from `firstFrame` to `lastFrame`. */
  isConstant(firstFrame: Frame, lastFrame: Frame): boolean {
    const { hazards: firstHazards } = this.getInterval(firstFrame)
    const isUnchanged = ({ speed, radius, damagePerSecond, reach, source }: Hazard, index: number): boolean =>
      speed === 0 &&
      radius === 0 &&
      damagePerSecond === firstHazards[index].damagePerSecond &&
      reach === firstHazards[index].reach &&
      source.unit === firstHazards[index].source.unit
    for (let frame = firstFrame; frame <= lastFrame; frame += this.#options.intervalFrames) {
      const { hazards, background } = this.getInterval(frame)
      if (background || hazards.length !== firstHazards.length || !hazards.every(isUnchanged)) return false
    }
    return true
  }

  /** Returns the expected damage per second at (x, y). Very uncertain hazards are interpolated from a lattice. */
  getDamageRate(x: number, y: number, frame: Frame): number {
    const { background, hazardsByRow } = this.#getSimplifiedInterval(frame)
    let rate = background ? sampleLattice(background, x, y) : 0
    const hazards = hazardsByRow[Math.max(0, Math.min(hazardsByRow.length - 1, y >> ROW_SHIFT))]
    if (hazards.length === 0) return rate
    const offset = this.getIntervalOffset(frame)
    for (let index = 0; index < hazards.length; index++) rate += hazards[index].getDamageRate(x, y, offset)
    return rate
  }

  /**
   * Returns a function from a frame to the expected damage per second in cells of `cellSize` pixels. Only the cells in
   * `window` are valid, and each call invalidates the previous result, or returns null if that still holds.
   */
  createRasterizer(cellSize: number, window: Box): (frame: Frame) => Float32Array | null {
    const { map, intervalFrames } = this.#options
    const rasterizer = new IntervalRasterizer(map, cellSize, window, intervalFrames)
    const sliceFrames = intervalFrames / SLICES_PER_INTERVAL
    let currentKey = -1
    return (frame) => {
      const slice = Math.min(SLICES_PER_INTERVAL - 1, Math.floor(this.getIntervalOffset(frame) / sliceFrames))
      const key = (this.#getIndex(frame) * SLICES_PER_INTERVAL + slice) * MAX_CELL_SIZE + cellSize
      if (key === currentKey) return null
      currentKey = key
      let values = this.#rasters?.get(key)
      if (values) return values
      values = rasterizer.rasterizeInterval(this.#getSimplifiedInterval(frame), (slice + 0.5) * sliceFrames)
      if (rasterizer.coversMap) (this.#rasters ??= createRasterCache()).set(key, values.slice())
      return values
    }
  }

  #getIndex(frame: Frame): number {
    const { originFrame, intervalFrames, lastIndex } = this.#options
    return Math.max(0, Math.min(lastIndex, Math.floor((frame - originFrame) / intervalFrames)))
  }

  #getEntry(frame: Frame): IntervalEntry {
    const index = this.#getIndex(frame)
    if (this.#lastEntry?.index === index) return this.#lastEntry
    let entry = this.#entries.get(index)
    if (!entry) {
      if (this.#entries.size === MAX_CACHED_INTERVALS) this.#entries.delete(this.#entries.keys().next().value as number)
      const interval = this.#options.createInterval(index)
      // Consecutive indexes can share one interval.
      const simplified = this.#lastEntry?.interval === interval ? this.#lastEntry.simplified : null
      this.#entries.set(index, (entry = { index, interval, simplified }))
    }
    return (this.#lastEntry = entry)
  }

  #getSimplifiedInterval(frame: Frame): SimplifiedInterval {
    const entry = this.#getEntry(frame)
    return (entry.simplified ??= simplifyInterval(entry.interval, this.#options))
  }
}

function simplifyInterval(interval: ThreatInterval, { map, intervalFrames }: TimelineOptions): SimplifiedInterval {
  const hazards = interval.hazards.filter(({ radius }) => radius <= LATTICE_PIXELS)
  const diffuseHazards = interval.hazards.filter(({ radius }) => radius > LATTICE_PIXELS)
  const background =
    diffuseHazards.length > 0
      ? rasterizeHazards(map, diffuseHazards, interval.background, intervalFrames / 2)
      : interval.background
  const hazardsByRow: Hazard[][] = []
  for (let row = 0; row <= (map.height * TILE_SIZE - 1) >> ROW_SHIFT; row++) {
    const box = { left: 0, top: row << ROW_SHIFT, right: map.width * TILE_SIZE, bottom: (row + 1) << ROW_SHIFT }
    hazardsByRow.push(hazards.filter((hazard) => hazard.canReachBox(box, intervalFrames)))
  }
  return { hazards, background, hazardsByRow }
}
