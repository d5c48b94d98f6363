// Where each subject of the camera is at each step of a path.
import { computeCentroid, type WeightedPoint } from '../grid/centroid.ts'
import { getDistance, type Frame, type Pixel } from '../grid/coordinates.ts'
import type { Framing } from '../model/camera-path.ts'
import type { Match } from '../model/match.ts'
import { hasTrait, isArmy } from '../model/unit-types.ts'
import { getUnitValue } from '../model/unit-value.ts'
import type { ActionLog, CameraTrack } from '../review/mechanics/actions.ts'
import { iterateSamples, SAMPLE_INTERVAL_SECONDS, secondsToFrames } from '../review/samples.ts'
import { getUnitPosition, type Snapshot } from '../tracking/snapshot.ts'
import { countFramesUpTo, findIndexAfter } from '../tracking/timeline.ts'
import { COMPLETED } from '../tracking/unit-tracks.ts'

export interface Steps {
  readonly stepFrames: Frame
  readonly stepCount: number
}

export interface Cluster extends Framing {
  readonly weight: number
}

/** About half the height of either game's screen, plus a margin. */
export const SCREEN_RADIUS_PIXELS = 300
const CLUSTER_RADIUS_PIXELS = 400
/** How much heavier another cluster must be to replace the previous one. */
const HYSTERESIS_FACTOR = 1.5
const ACTION_WINDOW_STEPS = 8

/** Returns a circle at the weighted centroid of `points`, which must not be empty, that covers most of their weight. */
export function computeFramingCluster(points: readonly WeightedPoint[]): Cluster {
  const totalWeight = points.reduce((sum, { weight }) => sum + weight, 0)
  const center = computeCentroid(
    points.map(({ position }) => position),
    points.map(({ weight }) => weight),
  )
  const weightedDistance = points.reduce((sum, { position, weight }) => sum + weight * getDistance(position, center), 0)
  const radius = SCREEN_RADIUS_PIXELS + weightedDistance / totalWeight / 2
  return { center, radius, weight: totalWeight }
}

function findHeaviestCluster(points: readonly WeightedPoint[], previous: Framing | null): Cluster | null {
  const isNear = (a: Pixel, b: Pixel): boolean => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 <= CLUSTER_RADIUS_PIXELS ** 2
  let best: WeightedPoint | undefined
  for (const { position } of points) {
    let weight = 0
    for (const point of points) if (isNear(point.position, position)) weight += point.weight
    if (previous && isNear(previous.center, position)) weight *= HYSTERESIS_FACTOR
    if (weight > (best?.weight ?? 0)) best = { position, weight }
  }
  return best ? computeFramingCluster(points.filter(({ position }) => isNear(position, best.position))) : null
}

function trackHeaviestCluster(pointSets: readonly (readonly WeightedPoint[])[]): (Cluster | null)[] {
  let previous: Cluster | null = null
  return pointSets.map((points) => (previous = findHeaviestCluster(points, previous)))
}

const mapSteps = <Value>({ stepFrames, stepCount }: Steps, getValue: (frame: Frame) => Value): Value[] =>
  Array.from({ length: stepCount }, (_, step) => getValue(step * stepFrames))

/** Returns the most valuable group of the player's army at each step, or null while there is no army. */
export function locateArmy(match: Match, slot: number, steps: Steps): (Cluster | null)[] {
  function listArmy({ count, owner, type, flags, x, y }: Snapshot): WeightedPoint[] {
    const points: WeightedPoint[] = []
    for (let row = 0; row < count; row++) {
      const unitType = match.rules.units[type[row]]
      if (owner[row] === slot && flags[row] & COMPLETED && isArmy(unitType) && !hasTrait(unitType, 'building'))
        points.push({ position: [x[row], y[row]], weight: Math.max(1, getUnitValue(match, unitType)) })
    }
    return points
  }
  const clusters = trackHeaviestCluster(Array.from(iterateSamples(match), listArmy))
  const sampleFrames = secondsToFrames(match, SAMPLE_INTERVAL_SECONDS)
  return mapSteps(steps, (frame) => clusters[Math.min(clusters.length - 1, Math.round(frame / sampleFrames))])
}

export const locateUnit = ({ tracks }: Match, unit: number, steps: Steps): Framing[] =>
  mapSteps(steps, (frame) => ({
    center: getUnitPosition(tracks, unit, Math.min(frame, tracks.death[unit])),
    radius: SCREEN_RADIUS_PIXELS,
  }))

/** Returns where most of the orders around each step point. */
export function locateActions({ actions }: ActionLog, steps: Steps): (Framing | null)[] {
  const orders = actions.flatMap(({ frame, position }) => (position ? { frame, position, weight: 1 } : []))
  const windowFrames = ACTION_WINDOW_STEPS * steps.stepFrames
  return trackHeaviestCluster(
    mapSteps(steps, (frame) =>
      orders.slice(findIndexAfter(orders, frame - windowFrames), findIndexAfter(orders, frame + windowFrames)),
    ),
  )
}

export const locateScreen = ({ frames, x, y }: CameraTrack, steps: Steps): Framing[] =>
  mapSteps(steps, (frame) => {
    const index = Math.max(0, countFramesUpTo(frames, frame) - 1)
    return { center: [x[index], y[index]], radius: SCREEN_RADIUS_PIXELS }
  })
