import type { Frame } from '../../grid/coordinates.ts'
import type { Match } from '../../model/match.ts'
import type { RoutePlanner } from '../../routes/route-planner.ts'
import type { RouteEnemy } from '../../routes/route.ts'
import { isAliveAtFrame } from '../../tracking/snapshot.ts'
import { secondsToFrames } from '../samples.ts'
import type { ThreatCrossing } from './threat-crossings.ts'

/** The delays that are tried. Two in a row must be safe, so that the advice needs no precise timing. */
const DELAYS_SECONDS = [5, 10, 15, 20, 25, 30]
/** The wait and the later trip together take at most this fraction of the actual damage. */
const MAX_EXPOSURE_FRACTION = 0.2

/** The same path as a crossing's, traveled after a wait at its start. Exposures are in hit points. */
export interface LaterDeparture {
  readonly frame: Frame
  readonly exposure: number
  readonly actualExposure: number
  /** Of the actual trip. */
  readonly enemies: readonly RouteEnemy[]
}

/**
 * Returns the shortest wait after which the enemies of `crossing` have left its path. Null if they stay or die, or deal
 * under `minExposure` hit points.
 */
export function findLaterDeparture(
  match: Match,
  crossing: ThreatCrossing,
  planner: RoutePlanner,
  minExposure: number,
): LaterDeparture | null {
  const { move, path, frame, endFrame, contactFrame } = crossing
  const measureTrip = (delayFrames: Frame): ReturnType<RoutePlanner['measurePolyline']> => {
    const pathFrames = path.map((_, index) => frame + delayFrames + ((endFrame - frame) * index) / (path.length - 1))
    const viewpoint = { frame: contactFrame, player: move.player }
    return planner.measurePolyline([path[0], ...path], move.type, viewpoint, { waypointFrames: [frame, ...pathFrames] })
  }
  const actual = measureTrip(0)
  if (actual.gaps.length > 0 || actual.exposure < minExposure) return null
  let previous: LaterDeparture | null = null
  for (const seconds of DELAYS_SECONDS) {
    const delayFrames = secondsToFrames(match, seconds)
    // An enemy that dies is missing from the later trip, but may have died only because the army came.
    const survivorDamage = actual.enemies
      .filter(({ unit }) => unit !== null && isAliveAtFrame(match.tracks, unit, endFrame + delayFrames))
      .reduce((sum, { damage }) => sum + damage, 0)
    if (endFrame + delayFrames > match.tracks.frames || survivorDamage <= (1 - MAX_EXPOSURE_FRACTION) * actual.exposure)
      return null
    const { exposure } = measureTrip(delayFrames)
    if (exposure > MAX_EXPOSURE_FRACTION * actual.exposure) previous = null
    else if (previous) return previous
    else previous = { frame: frame + delayFrames, exposure, actualExposure: actual.exposure, enemies: actual.enemies }
  }
  return null
}
