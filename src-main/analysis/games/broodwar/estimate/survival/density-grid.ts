import { CELL_SIZE } from '../../../../grid/coordinates.ts'
import type { Terrain } from '../../../../terrain/terrain.ts'

const SQUARE_SIZE_PIXELS = 128
/** Padding around the map, so that the convolution needs no bounds checks. */
const BORDER_SQUARES = 2

/** Kernel density grid for one tick: for each square, layer and team, the distance-weighted sum of nearby sources. */
export class DensityGrid {
  readonly #width: number
  readonly #teamStride: number
  /** Each layer's convolution kernel, as array offsets and weights. */
  readonly #kernels: { offsets: Int32Array; weights: Float32Array }[]
  /** Indexed by square, then layer, then team. The last team entry of `#densities` is the sum over all teams. */
  readonly #sources: Float32Array
  readonly #densities: Float32Array
  #dirtyIndexes: number[] = []

  /** `kernelRadii` gives each layer's kernel radius in squares, at most `BORDER_SQUARES`. */
  constructor({ width, height }: Terrain, teamCount: number, kernelRadii: readonly number[]) {
    this.#width = Math.ceil((width * CELL_SIZE) / SQUARE_SIZE_PIXELS) + 2 * BORDER_SQUARES
    this.#teamStride = teamCount + 1
    const stride = kernelRadii.length * this.#teamStride
    this.#sources = new Float32Array(
      this.#width * (Math.ceil((height * CELL_SIZE) / SQUARE_SIZE_PIXELS) + 2 * BORDER_SQUARES) * stride,
    )
    this.#densities = new Float32Array(this.#sources.length)
    this.#kernels = kernelRadii.map((radius) => {
      const axisOffsets = Array.from({ length: 2 * radius + 1 }, (_, index) => index - radius)
      const kernelSquares = axisOffsets.flatMap((y) => axisOffsets.map((x) => [x, y]))
      return {
        offsets: Int32Array.from(kernelSquares, ([x, y]) => (y * this.#width + x) * stride),
        weights: Float32Array.from(kernelSquares, ([x, y]) => 1 / (1 + (x * x + y * y) / radius ** 2)),
      }
    })
  }

  /** Returns the `squareOffset` that the other methods take for the square containing pixel (x, y). */
  getSquareOffset(x: number, y: number): number {
    return (
      ((((y / SQUARE_SIZE_PIXELS) | 0) + BORDER_SQUARES) * this.#width +
        ((x / SQUARE_SIZE_PIXELS) | 0) +
        BORDER_SQUARES) *
      this.#kernels.length
    )
  }

  addSource(squareOffset: number, layer: number, team: number, amount: number): void {
    const index = (squareOffset + layer) * this.#teamStride + team
    if (!this.#sources[index]) this.#dirtyIndexes.push(index)
    this.#sources[index] += amount
  }

  /** Replaces the densities with the convolution of the sources added since the last call, and clears those sources. */
  convolveSources(): void {
    const sources = this.#sources
    const densities = this.#densities.fill(0)
    const teamStride = this.#teamStride
    for (const index of this.#dirtyIndexes) {
      const team = index % teamStride
      const { offsets, weights } = this.#kernels[((index - team) / teamStride) % this.#kernels.length]
      for (let kernelIndex = 0; kernelIndex < offsets.length; kernelIndex++) {
        const amount = sources[index] * weights[kernelIndex]
        densities[index + offsets[kernelIndex]] += amount
        densities[index + offsets[kernelIndex] - team + teamStride - 1] += amount
      }
      sources[index] = 0
    }
    this.#dirtyIndexes = []
  }

  getOwnDensity(squareOffset: number, layer: number, team: number): number {
    return this.#densities[(squareOffset + layer) * this.#teamStride + team]
  }

  getEnemyDensity(squareOffset: number, layer: number, team: number): number {
    const index = (squareOffset + layer) * this.#teamStride
    return Math.max(0, this.#densities[index + this.#teamStride - 1] - this.#densities[index + team])
  }
}
