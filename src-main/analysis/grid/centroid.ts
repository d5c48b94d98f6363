import type { Pixel } from './coordinates.ts'

/** Returns the mean of `positions`, weighted by the `weights` at the same indexes if given. NaN for no positions. */
export function computeCentroid(positions: readonly Pixel[], weights?: readonly number[]): Pixel {
  let [sumX, sumY, totalWeight] = [0, 0, 0]
  for (let index = 0; index < positions.length; index++) {
    const weight = weights?.[index] ?? 1
    sumX += weight * positions[index][0]
    sumY += weight * positions[index][1]
    totalWeight += weight
  }
  return [sumX / totalWeight, sumY / totalWeight]
}

export interface WeightedPoint {
  readonly position: Pixel
  readonly weight: number
}
