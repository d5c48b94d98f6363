import type { Match } from '../../model/match.ts'
import { computeCentroid } from '../../grid/centroid.ts'
import { getDistance, type Frame, type Pixel } from '../../grid/coordinates.ts'
import { memoizeByObject } from '../../memoize-by-object.ts'
import { getLosses, sumLossValues, type Loss } from './losses.ts'
import { secondsToFrames } from '../samples.ts'

export interface Fight {
  /** The time span of the losses, excluding `TRIM_FRACTION` of their value at each end. */
  readonly frame: Frame
  readonly endFrame: Frame
  /** The value-weighted centroid of the densest losses. */
  readonly position: Pixel
  readonly losses: readonly Loss[]
}

/** A unit within this distance of a fight's position takes part in it. */
export const FIGHT_RADIUS_PIXELS = 480

/**
 * The density at a loss is the total value lost within this distance and time of it. The densest loss seeds a cluster.
 */
const DENSITY_RADIUS_PIXELS = 384
const DENSITY_WINDOW_SECONDS = 12
/**
 * A cluster includes the losses within `CLUSTER_RADIUS_PIXELS` of its centroid. It extends in time until a gap exceeds
 * `MAX_GAP_SECONDS` or the time from the seed exceeds `MAX_SEED_OFFSET_SECONDS`.
 */
const CLUSTER_RADIUS_PIXELS = 640
const MAX_GAP_SECONDS = 10
const MAX_SEED_OFFSET_SECONDS = 40
/** The fraction of a fight's value that is treated as outliers at each end of its time span. */
const TRIM_FRACTION = 0.1

/**
 * Greedy density-based clustering of losses into fights, densest first. Every loss belongs to exactly one fight,
 * however small. Memoized per match.
 */
export const getFights = memoizeByObject((match: Match): readonly Fight[] => {
  const losses = getLosses(match)
  const windowFrames = secondsToFrames(match, DENSITY_WINDOW_SECONDS)
  const density = losses.map(({ value }) => value)
  const neighbors = losses.map((): number[] => [])
  losses.forEach((a, i) => {
    for (let j = i + 1; j < losses.length && losses[j].frame - a.frame <= windowFrames; j++) {
      if (getDistance(a.position, losses[j].position) > DENSITY_RADIUS_PIXELS) continue
      density[i] += losses[j].value
      density[j] += a.value
      neighbors[i].push(j)
      neighbors[j].push(i)
    }
  })

  const isAssigned = new Uint8Array(losses.length)
  const fights: Fight[] = []
  for (const seedIndex of [...losses.keys()].sort((i, j) => density[j] - density[i])) {
    if (isAssigned[seedIndex]) continue
    const position = computeLossCentroid(
      [seedIndex, ...neighbors[seedIndex]].filter((index) => !isAssigned[index]).map((index) => losses[index]),
    )
    const members = [seedIndex]
    for (const direction of [-1, 1]) {
      let lastFrame = losses[seedIndex].frame
      for (let index = seedIndex + direction; index >= 0 && index < losses.length; index += direction) {
        const { frame } = losses[index]
        if (Math.abs(frame - lastFrame) > secondsToFrames(match, MAX_GAP_SECONDS)) break
        if (Math.abs(frame - losses[seedIndex].frame) > secondsToFrames(match, MAX_SEED_OFFSET_SECONDS)) break
        if (isAssigned[index] || getDistance(losses[index].position, position) > CLUSTER_RADIUS_PIXELS) continue
        members.push(index)
        lastFrame = frame
      }
    }
    for (const index of members) isAssigned[index] = 1
    const clusterLosses = members.sort((i, j) => i - j).map((index) => losses[index])
    fights.push({
      frame: getFrameAtValueQuantile(clusterLosses, TRIM_FRACTION),
      endFrame: getFrameAtValueQuantile(clusterLosses, 1 - TRIM_FRACTION),
      position,
      losses: clusterLosses,
    })
  }
  return fights
})

function computeLossCentroid(losses: readonly Loss[]): Pixel {
  const [x, y] = computeCentroid(
    losses.map(({ position }) => position),
    losses.map(({ value }) => value),
  )
  return [Math.round(x), Math.round(y)]
}

function getFrameAtValueQuantile(losses: readonly Loss[], quantile: number): Frame {
  let remainingValue = quantile * sumLossValues(losses)
  return (losses.find(({ value }) => (remainingValue -= value) <= 0) ?? losses[0]).frame
}
