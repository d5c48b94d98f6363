import type { Frame, Pixel } from '../../grid/coordinates.ts'
import { measurePolyline } from '../lines/measure-polyline.ts'
import type { DepartureChart } from '../route.ts'
import { schedulePolyline } from './schedule.ts'
import { computeTripCost, type Trip } from './trip.ts'

const [CHART_SECONDS, DEPARTURE_STEP_SECONDS, REPLAN_STEP_SECONDS] = [60, 2, 15]
/** A departure is in the best window if it loses at most this many hit points, plus this fraction, more than the best. */
const [TOLERANCE_HIT_POINTS, TOLERANCE_FRACTION] = [5, 0.1]
/** The best window is the first that lasts this long, or else the longest. */
const SUFFICIENT_WINDOW_SECONDS = 8

/**
 * Computes the loss of leaving at each time in the next minute up to `lastFrame`, and not stopping on the way.
 * Each departure takes the best of the polylines that `planPolyline` returns for a few of the departures.
 */
export function computeDepartureChart(
  trip: Trip,
  caution: number,
  lastFrame: Frame,
  planPolyline: (startFrame: Frame) => readonly Pixel[],
): DepartureChart {
  const { context, timeline } = trip
  const { framesPerSecond } = context.match.rules
  const listFrames = (stepSeconds: number): Frame[] =>
    Array.from(
      { length: CHART_SECONDS / stepSeconds + 1 },
      (_, index) => trip.startFrame + Math.round(index * stepSeconds * framesPerSecond),
    ).filter((frame) => frame <= lastFrame)
  const lines = listFrames(REPLAN_STEP_SECONDS)
    .map(planPolyline)
    .filter((points) => points.length > 0)
    .map((points) => schedulePolyline({ ...trip, startFrame: 0 }, points))
  if (lines.length === 0) return { departures: [], bestWindow: null }

  const departures = listFrames(DEPARTURE_STEP_SECONDS).map((frame) => {
    const costs = lines.map((line) =>
      computeTripCost(line, (x, y, offset) => caution * timeline.getDamageRate(x, y, frame + offset)),
    )
    const { waypoints, waypointFrames } = lines[costs.indexOf(Math.min(...costs))]
    const line = { waypoints, waypointFrames: waypointFrames.map((offset) => frame + offset) }
    const { frames, exposure, lossProbability } = measurePolyline(trip, line)
    return { frame, frames, exposure, lossProbability }
  })
  const minExposure = Math.min(...departures.map(({ exposure }) => exposure))
  const isGood = departures.map(
    ({ exposure }) => exposure <= minExposure * (1 + TOLERANCE_FRACTION) + TOLERANCE_HIT_POINTS,
  )
  let [first, last] = [0, -1]
  for (let index = 0, runStart = 0; index < departures.length; index++) {
    if (!isGood[index] && (last - first) * DEPARTURE_STEP_SECONDS >= SUFFICIENT_WINDOW_SECONDS) break
    if (!isGood[index]) runStart = index + 1
    else if (index - runStart > last - first) [first, last] = [runStart, index]
  }
  return { departures, bestWindow: [departures[first].frame, departures[last].frame] }
}
