// The congestion model. Simulated ground units may overlap, so a unit is slowed by the units near it instead. Those
// ahead count most, which stretches a group into a column as it passes a choke.
import { CELL_SIZE } from '../../grid/coordinates.ts'
import type { Terrain } from '../../terrain/terrain.ts'
import type { MovementParameters } from './movement-parameters.ts'
import type { SimulatedUnit } from './simulated-unit.ts'

const BUCKET_SIZE_PIXELS = 128
/** The radius and the clearance at which `congestionCoefficient` applies. */
const [REFERENCE_RADIUS_PIXELS, REFERENCE_CLEARANCE_PIXELS] = [16, 64]
/** Bounds the work per query. */
const MAX_NEIGHBOR_COUNT = 64

/** The ground units at the start of one step, by bucket. */
export class CrowdGrid {
  readonly #terrain: Terrain
  readonly #parameters: MovementParameters
  readonly #width: number
  readonly #height: number
  readonly #listHeads: Int32Array
  /** By `SimulatedUnit.index`: the next unit in its bucket, and its position at the start of the step. */
  readonly #listLinks: Int32Array
  readonly #x: Float32Array
  readonly #y: Float32Array
  /** Its heading, or (0, 0) if it is stationary, and its area relative to that of the reference radius. */
  readonly #headingX: Float32Array
  readonly #headingY: Float32Array
  readonly #areas: Float32Array

  constructor(terrain: Terrain, parameters: MovementParameters, unitCount: number) {
    this.#terrain = terrain
    this.#parameters = parameters
    this.#width = Math.floor((terrain.width * CELL_SIZE) / BUCKET_SIZE_PIXELS) + 1
    this.#height = Math.floor((terrain.height * CELL_SIZE) / BUCKET_SIZE_PIXELS) + 1
    this.#listHeads = new Int32Array(this.#width * this.#height)
    this.#listLinks = new Int32Array(unitCount)
    this.#x = new Float32Array(unitCount)
    this.#y = new Float32Array(unitCount)
    this.#headingX = new Float32Array(unitCount)
    this.#headingY = new Float32Array(unitCount)
    this.#areas = new Float32Array(unitCount)
  }

  rebuildIndex(units: readonly SimulatedUnit[], frame: number): void {
    this.#listHeads.fill(-1)
    for (let unitIndex = 0; unitIndex < units.length; unitIndex++) {
      const { index, controller, radius, isSolid } = units[unitIndex]
      if (!isSolid) continue
      const { x, y, headingX, headingY, lastMoveFrame } = controller
      const bucket = ((y / BUCKET_SIZE_PIXELS) | 0) * this.#width + ((x / BUCKET_SIZE_PIXELS) | 0)
      this.#listLinks[index] = this.#listHeads[bucket]
      this.#listHeads[bucket] = index
      this.#x[index] = x
      this.#y[index] = y
      this.#headingX[index] = lastMoveFrame < frame ? 0 : headingX
      this.#headingY[index] = lastMoveFrame < frame ? 0 : headingY
      this.#areas[index] = (radius * radius) / REFERENCE_RADIUS_PIXELS ** 2
    }
  }

  /** Returns the time that `unit` loses to congestion, as a fraction of the time that it spends moving. */
  getCongestionDelay(unit: SimulatedUnit): number {
    const crowding = unit.isSolid ? this.#measureCrowding(unit) : 0
    if (!crowding) return 0
    const { altitude, width } = this.#terrain
    const { congestionCoefficient, maxCongestionDelay, radiusExponent, clearanceExponent, baseClearancePixels } =
      this.#parameters
    const { x, y } = unit.controller
    const clearance = altitude[((y / CELL_SIZE) | 0) * width + ((x / CELL_SIZE) | 0)] + baseClearancePixels
    const logScale =
      radiusExponent * Math.log(unit.radius / REFERENCE_RADIUS_PIXELS) -
      clearanceExponent * Math.log(clearance / REFERENCE_CLEARANCE_PIXELS)
    return Math.min(maxCongestionDelay, congestionCoefficient * crowding * Math.exp(logScale))
  }

  /** Returns the weighted area of the other units within `crowdRadiusPixels` of `unit`. */
  #measureCrowding({ index, controller: { headingX, headingY } }: SimulatedUnit): number {
    const x = this.#x[index]
    const y = this.#y[index]
    const { crowdRadiusPixels: radius, trailingWeight, stationaryWeight, oncomingWeight } = this.#parameters
    const left = Math.max(0, ((x - radius) / BUCKET_SIZE_PIXELS) | 0)
    const right = Math.min(this.#width - 1, ((x + radius) / BUCKET_SIZE_PIXELS) | 0)
    const bottom = Math.min(this.#height - 1, ((y + radius) / BUCKET_SIZE_PIXELS) | 0)
    let crowding = 0
    for (let row = Math.max(0, ((y - radius) / BUCKET_SIZE_PIXELS) | 0), count = 0; row <= bottom; row++) {
      for (let bucket = row * this.#width + left; bucket <= row * this.#width + right; bucket++) {
        for (let other = this.#listHeads[bucket]; other >= 0; other = this.#listLinks[other]) {
          const dx = this.#x[other] - x
          const dy = this.#y[other] - y
          const closeness = 1 - (dx * dx + dy * dy) / (radius * radius)
          if (closeness <= 0 || other === index) continue
          // Of two units at one position, the one with the lower index is ahead.
          const isAhead = dx * headingX + dy * headingY > (other < index ? -0.01 : 0.01)
          const alignment = this.#headingX[other] * headingX + this.#headingY[other] * headingY
          const motionWeight = alignment > 0 ? 1 : alignment < 0 ? oncomingWeight : stationaryWeight
          crowding += closeness * this.#areas[other] * motionWeight * (isAhead ? 1 : trailingWeight)
          if (++count === MAX_NEIGHBOR_COUNT) return crowding
        }
      }
    }
    return crowding
  }
}
