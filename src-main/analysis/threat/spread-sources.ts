import { resizeRegion } from '../combat/range-region.ts'
import { copySource, type ThreatSource } from './threat-source.ts'

/** The standard deviation on each axis of a normal error, over the radius that contains 80% of it. */
const DEVIATION_PER_RADIUS = 1 / Math.sqrt(-2 * Math.log(0.2))
/** The medians of the thirds of a standard normal distribution. */
const QUANTILES = [-0.97, 0, 0.97]
/** A smaller radius moves the edge of a range by less than a walk cell. */
const MIN_RADIUS_PIXELS = 16

/**
 * Replaces each source whose position is uncertain with three concentric ones. Their sum approximates the expected
 * damage: it tapers off around the estimated range, and has about the same integral over the map.
 */
export function spreadSources(sources: readonly ThreatSource[]): ThreatSource[] {
  const spread: ThreatSource[] = []
  for (const source of sources) {
    const { radius, range, damagePerSecond, supersededBy } = source
    if (radius < MIN_RADIUS_PIXELS || supersededBy) {
      spread.push(source)
      continue
    }
    const margins = QUANTILES.map((quantile) => Math.max(-range.maxRange, quantile * DEVIATION_PER_RADIUS * radius))
    const reach = range.maxRange + (range.right - range.left) / 2
    let squaredReachSum = 0
    for (const margin of margins) squaredReachSum += (reach + margin) * (reach + margin)
    for (const margin of margins) {
      const maxRange = range.maxRange + margin
      const minRange = range.minRange && Math.max(0, Math.min(maxRange, range.minRange - margin))
      spread.push(
        copySource(
          source,
          (damagePerSecond * reach * reach) / squaredReachSum,
          resizeRegion(range, minRange, maxRange),
        ),
      )
    }
  }
  return spread
}
