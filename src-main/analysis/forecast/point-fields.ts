// Values on the lattice that are computed from a set of points.
import type { WeightedPoint } from '../grid/centroid.ts'
import type { Pixel } from '../grid/coordinates.ts'
import { getLength } from '../grid/distances.ts'
import type { MapData } from '../model/map-data.ts'
import { createLattice, getLatticeCell, LATTICE_PIXELS } from './lattice.ts'

/** The placeholder distance to something that is unknown or unreachable. */
export const FAR_PIXELS = 8192
/** A point's kernel is cut off at this many scales, where it is 0.4% of its peak. */
const MAX_KERNEL_SCALES = 4

/** Returns the distance from each cell to the nearest of `points`, and at most `FAR_PIXELS`. */
export function computeNearestDistances(map: MapData, points: readonly Pixel[]): Float32Array {
  const { width, height, values } = createLattice(map)
  values.fill(FAR_PIXELS * FAR_PIXELS)
  for (const point of points)
    for (let row = 0, cell = 0; row < height; row++) {
      const dy = (row + 0.5) * LATTICE_PIXELS - point[1]
      for (let column = 0; column < width; column++, cell++) {
        const dx = (column + 0.5) * LATTICE_PIXELS - point[0]
        if (dx * dx + dy * dy < values[cell]) values[cell] = dx * dx + dy * dy
      }
    }
  for (let cell = 0; cell < values.length; cell++) values[cell] = Math.sqrt(values[cell])
  return values
}

/** Sums the weights of `points` in each cell, each by 1 / (1 + (distance / `scalePixels`) ** 4). */
export function computeDensities(map: MapData, points: readonly WeightedPoint[], scalePixels: number): Float32Array {
  const { width, height, values } = createLattice(map)
  const extent = Math.floor((MAX_KERNEL_SCALES * scalePixels) / LATTICE_PIXELS)
  const kernel = new Float32Array((extent + 1) * (extent + 1))
  for (let dy = 0, index = 0; dy <= extent; dy++)
    for (let dx = 0; dx <= extent; dx++, index++) {
      const square = ((dx * dx + dy * dy) * LATTICE_PIXELS * LATTICE_PIXELS) / (scalePixels * scalePixels)
      kernel[index] = 1 / (1 + square * square)
    }
  // An army stands in a few cells, so the points are merged by cell first.
  const weights = new Float32Array(values.length)
  for (const { position, weight } of points) weights[getLatticeCell({ width, height }, position)] += weight
  for (let origin = 0; origin < weights.length; origin++) {
    const weight = weights[origin]
    if (weight === 0) continue
    const x = origin % width
    const y = (origin / width) | 0
    const lastColumn = Math.min(width - 1, x + extent)
    for (let row = Math.max(0, y - extent), lastRow = Math.min(height - 1, y + extent); row <= lastRow; row++) {
      const kernelOffset = Math.abs(row - y) * (extent + 1)
      for (let column = Math.max(0, x - extent); column <= lastColumn; column++)
        values[row * width + column] += weight * kernel[kernelOffset + Math.abs(column - x)]
    }
  }
  return values
}

/** Returns for each cell the greatest weight among the `points` within `radius` pixels, or 0 if there is none. */
export function computeNearbyMaximums(map: MapData, points: readonly WeightedPoint[], radius: number): Float32Array {
  const { width, height, values } = createLattice(map)
  const extent = Math.ceil(radius / LATTICE_PIXELS)
  for (const { position, weight } of points) {
    const x = (position[0] / LATTICE_PIXELS) | 0
    const y = (position[1] / LATTICE_PIXELS) | 0
    for (let row = Math.max(0, y - extent); row <= Math.min(height - 1, y + extent); row++)
      for (let column = Math.max(0, x - extent); column <= Math.min(width - 1, x + extent); column++) {
        const distance = getLength(
          (column + 0.5) * LATTICE_PIXELS - position[0],
          (row + 0.5) * LATTICE_PIXELS - position[1],
        )
        if (distance < radius && weight > values[row * width + column]) values[row * width + column] = weight
      }
  }
  return values
}
