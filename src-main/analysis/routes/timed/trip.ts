import type { ThreatTimeline } from '../../forecast/threat-timeline.ts'
import { getDistance, type Frame, type Pixel } from '../../grid/coordinates.ts'
import { getPolylineLength } from '../../grid/distances.ts'
import type { PlanningContext } from '../ground/planning-context.ts'

/** Who travels, when, and through what threat. */
export interface Trip {
  readonly context: PlanningContext
  readonly timeline: ThreatTimeline
  readonly startFrame: Frame
}

/** A polyline with the frame at which each point is reached. A wait is a point given twice. */
export interface TimedPolyline {
  readonly waypoints: readonly Pixel[]
  readonly waypointFrames: readonly Frame[]
}

/** Returns what each frame spent at (x, y) costs in addition to itself, in frames. */
export type CostRate = (x: number, y: number, frame: Frame) => number

/** The spacing of the points at which a cost rate is sampled along a line. */
export const SAMPLE_STEP_PIXELS = 32

/** Integrates `getCostRate` over the time from `fromFrame` to `toFrame`, moving evenly from `from` to `to`. */
export function integrateLegCost(
  getCostRate: CostRate,
  from: Pixel,
  to: Pixel,
  fromFrame: Frame,
  toFrame: Frame,
): number {
  const frames = toFrame - fromFrame
  const stepCount = Math.max(1, Math.ceil(getDistance(from, to) / SAMPLE_STEP_PIXELS - 0.25), Math.ceil(frames / 16))
  let sum = 0
  for (let step = 0; step < stepCount; step++) {
    const fraction = (step + 0.5) / stepCount
    const x = from[0] + (to[0] - from[0]) * fraction
    sum += getCostRate(x, from[1] + (to[1] - from[1]) * fraction, fromFrame + frames * fraction)
  }
  return (sum * frames) / stepCount
}

/** Returns the duration of `line` plus the integral of `getCostRate` along it, in frames. */
export function computeTripCost({ waypoints, waypointFrames: frames }: TimedPolyline, getCostRate: CostRate): number {
  let cost = frames[frames.length - 1] - frames[0]
  for (let index = 1; index < waypoints.length; index++)
    cost += integrateLegCost(getCostRate, waypoints[index - 1], waypoints[index], frames[index - 1], frames[index])
  return cost
}

/** Integrates `getCostRate` along `points`, traveled at a constant speed from `fromFrame` to `toFrame`. */
export function integratePolylineCost(
  getCostRate: CostRate,
  points: readonly Pixel[],
  fromFrame: Frame,
  toFrame: Frame,
): number {
  const length = getPolylineLength(points)
  if (length === 0) return integrateLegCost(getCostRate, points[0], points[0], fromFrame, toFrame)
  let [cost, frame] = [0, fromFrame]
  for (let index = 1; index < points.length; index++) {
    const frames = ((toFrame - fromFrame) * getDistance(points[index - 1], points[index])) / length
    cost += integrateLegCost(getCostRate, points[index - 1], points[index], frame, (frame += frames))
  }
  return cost
}
