import type { Ray } from 'three'
import type { Field, Pixel } from '../../src-preload/contract/index.ts'

/**
 * Samples the rendered terrain's height by bilinear interpolation. The scene's x and z axes are the map's x and y, in
 * pixels.
 */
export class Heightfield {
  readonly width: number
  readonly depth: number
  readonly minHeight: number
  readonly maxHeight: number
  readonly #heights: Field
  /** 1 in the 3D view and 0 in the flat view. */
  readonly #heightScale: number

  constructor(heights: Field, heightScale: number) {
    this.#heights = heights
    this.#heightScale = heightScale
    this.width = (heights.width - 1) * heights.cellSize
    this.depth = (heights.height - 1) * heights.cellSize
    let [minHeight, maxHeight] = [Infinity, -Infinity]
    for (let index = 0; index < heights.values.length; index++) {
      minHeight = Math.min(minHeight, heights.values[index])
      maxHeight = Math.max(maxHeight, heights.values[index])
    }
    this.minHeight = heightScale * minHeight
    this.maxHeight = heightScale * maxHeight
  }

  getHeight(x: number, y: number): number {
    if (this.#heightScale === 0) return 0
    const { width, height, cellSize, values } = this.#heights
    const gridX = Math.min(width - 1.001, Math.max(0, x / cellSize))
    const gridY = Math.min(height - 1.001, Math.max(0, y / cellSize))
    const column = Math.floor(gridX)
    const row = Math.floor(gridY)
    const cornerIndex = row * width + column
    const north = values[cornerIndex] + (values[cornerIndex + 1] - values[cornerIndex]) * (gridX - column)
    const south =
      values[cornerIndex + width] + (values[cornerIndex + width + 1] - values[cornerIndex + width]) * (gridX - column)
    return this.#heightScale * (north + (south - north) * (gridY - row))
  }

  /**
   * Returns the first intersection of a downward ray with the terrain, by ray marching with decreasing step sizes.
   * Heights outside the map are those of the nearest edge.
   */
  intersectRay({ origin, direction }: Ray): Pixel {
    const INITIAL_STEP_COUNT = 64
    const descent = Math.max(1e-3, -direction.y)
    const getRayPosition = (height: number): [x: number, y: number] => {
      const rayDistance = (origin.y - height) / descent
      return [origin.x + direction.x * rayDistance, origin.z + direction.z * rayDistance]
    }
    let rayHeight = this.maxHeight
    for (let step = (this.maxHeight - this.minHeight) / INITIAL_STEP_COUNT; step > 0.02; step /= 8) {
      while (
        rayHeight - step >= this.minHeight &&
        rayHeight - step > this.getHeight(...getRayPosition(rayHeight - step))
      )
        rayHeight -= step
    }
    return getRayPosition(rayHeight)
  }
}
