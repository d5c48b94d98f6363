// Gives a polyline its times: top speed on and off creep, a group's queues at chokes, and the waits that lower the cost.
import { getDistance, type Pixel, interpolatePoint } from '../../grid/coordinates.ts'
import { countCliffJumps } from '../ground/cliff-jumps.ts'
import { getAreaId } from '../ground/group.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import { SAMPLE_STEP_PIXELS, type CostRate, type TimedPolyline, type Trip } from './trip.ts'

/** A wait lasts a multiple of this, unless that would give more than `MAX_WAIT_STEP_COUNT` choices. */
const WAIT_STEP_SECONDS = 0.5
const MAX_WAIT_STEP_COUNT = 40
/** Each stop must save this much, so that a route has a few long waits instead of many short ones. */
const STOP_COST_SECONDS = 0.75

/** A point of the polyline at which the unit may stop. */
interface Station {
  readonly point: Pixel
  /** Whether it is one of the polyline's own points. */
  readonly isVertex: boolean
  /** The speed of travel from the previous station. */
  readonly speed: number
  /** The time of travel from the previous station, and the time of queueing at this one. */
  readonly travelFrames: number
  readonly queueFrames: number
}

function listStations(context: PlanningContext, points: readonly Pixel[]): Station[] {
  const { unit, getSpeed, getQueueFrames, match, cliffDelayFrames } = context
  const jumpCounts = cliffDelayFrames > 0 ? countCliffJumps(match.terrain.map, points) : null
  const stations: Station[] = [{ point: points[0], isVertex: true, speed: unit.speed, travelFrames: 0, queueFrames: 0 }]
  let lastPointInArea = points[0]
  for (let index = 1; index < points.length; index++) {
    const length = getDistance(points[index - 1], points[index])
    const stepCount = Math.max(1, Math.ceil(length / SAMPLE_STEP_PIXELS))
    const delayFrames = (jumpCounts?.[index] ?? 0) * cliffDelayFrames
    for (let step = 1; step <= stepCount; step++) {
      const isVertex = step === stepCount
      const point = isVertex ? points[index] : interpolatePoint(points[index - 1], points[index], step / stepCount)
      const queueFrames = getQueueFrames?.(lastPointInArea, point) ?? 0
      if (getAreaId(match.terrain, point) > 0) lastPointInArea = point
      const speed = getSpeed?.(point) ?? unit.speed
      const travelFrames = (length / speed + delayFrames) / stepCount
      stations.push({ point, isVertex, speed, travelFrames, queueFrames })
    }
  }
  return stations
}

/** Dynamic programming over stations and the total wait so far. Returns the frames to wait at each station. */
function chooseWaits(
  { context, startFrame }: Trip,
  stations: readonly Station[],
  getCostRate: CostRate,
  maxWaitFrames: number,
): number[] {
  const { framesPerSecond } = context.match.rules
  const stepFrames = Math.max(WAIT_STEP_SECONDS * framesPerSecond, maxWaitFrames / MAX_WAIT_STEP_COUNT)
  const delayCount = Math.ceil(maxWaitFrames / stepFrames) + 1
  // For each station and total delay on leaving it, the total delay on arriving there.
  const arrivalDelays = new Uint8Array(stations.length * delayCount)
  const costs = new Float64Array(delayCount).fill(Infinity).fill(0, 0, 1)
  const previousRates = new Float64Array(delayCount)
  let frame = startFrame
  stations.forEach(({ point: [x, y], travelFrames, queueFrames }, index) => {
    const canStop = context.clearance.canStopAtPoint([x, y])
    frame += travelFrames
    let waitingCost = Infinity
    let waitingSince = 0
    for (let delay = 0; delay < delayCount; delay++) {
      const rate = getCostRate(x, y, frame + delay * stepFrames)
      const arrivalCost = costs[delay] + (travelFrames * (rate + previousRates[delay])) / 2 + queueFrames * rate
      waitingCost += stepFrames * (1 + (delay > 0 ? (rate + previousRates[delay - 1]) / 2 : 0))
      previousRates[delay] = rate
      costs[delay] = Math.min(arrivalCost, waitingCost)
      arrivalDelays[index * delayCount + delay] = arrivalCost <= waitingCost ? delay : waitingSince
      // Leaving late is no stop.
      const stopCost = arrivalCost + (index > 0 ? STOP_COST_SECONDS * framesPerSecond : 0)
      if (stopCost >= waitingCost || !canStop) continue
      waitingCost = stopCost
      waitingSince = delay
    }
    frame += queueFrames
  })
  const waits = stations.map(() => 0)
  for (let index = stations.length - 1, delay = costs.indexOf(Math.min(...costs)); index >= 0; index--) {
    const arrivalDelay = arrivalDelays[index * delayCount + delay]
    waits[index] = (delay - arrivalDelay) * stepFrames
    delay = arrivalDelay
  }
  return waits
}

/**
 * Returns `points` with times. With `waiting`, it adds the waits of up to `maxFrames` in total that minimize the trip's
 * cost.
 */
export function schedulePolyline(
  trip: Trip,
  points: readonly Pixel[],
  waiting?: { readonly getCostRate: CostRate; readonly maxFrames: number },
): TimedPolyline {
  if (points.length === 0) return { waypoints: [], waypointFrames: [] }
  const { clearance } = trip.context
  const stations = listStations(trip.context, points)
  const waits = waiting && chooseWaits(trip, stations, waiting.getCostRate, waiting.maxFrames)
  const [waypoints, waypointFrames]: [Pixel[], number[]] = [[], []]
  let [frame, vertexCount] = [trip.startFrame, 0]
  stations.forEach(({ point, isVertex, speed, travelFrames, queueFrames }, index) => {
    frame += travelFrames
    const waitFrames = queueFrames + (waits?.[index] ?? 0)
    if (isVertex) vertexCount++
    else if (waitFrames === 0 && stations[index + 1].speed === speed) return
    const rounded: Pixel = [Math.round(point[0]), Math.round(point[1])]
    const canRound =
      !isVertex &&
      clearance.isSegmentClear(clearance.grid, waypoints[waypoints.length - 1], rounded) &&
      clearance.isSegmentClear(clearance.grid, rounded, points[vertexCount])
    waypoints.push(canRound ? rounded : point)
    waypointFrames.push(frame)
    if (waitFrames === 0) return
    waypoints.push(canRound ? rounded : point)
    waypointFrames.push((frame += waitFrames))
  })
  return { waypoints, waypointFrames }
}
