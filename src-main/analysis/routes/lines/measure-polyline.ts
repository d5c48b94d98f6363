import { computeLossProbability, computeUnseenFactor } from '../../forecast/calibration.ts'
import { sampleLattice } from '../../forecast/lattice.ts'
import { CELL_SIZE, getCellCenter, getDistance, toCell } from '../../grid/coordinates.ts'
import type { Frame, WalkCell } from '../../grid/coordinates.ts'
import { findCrossedChokes } from '../../terrain/crossed-chokes.ts'
import type { RouteEnemy, RouteMeasures } from '../route.ts'
import type { TimedPolyline, Trip } from '../timed/trip.ts'
import { traceLineCells } from './line-cells.ts'

/** Maximum spacing between consecutive samples of the danger profile. */
const DANGER_STEP_PIXELS = 2 * CELL_SIZE
/** A longer stay in one cell is sampled more than once. */
const MAX_VISIT_FRAMES = 6
/** A polyline that returns through a choke within this many cells does not count as crossing it. */
const CHOKE_RETURN_TOLERANCE_CELLS = 16
/** An enemy that is expected to deal fewer hit points is listed only if it is certain to. */
const MIN_UNCERTAIN_DAMAGE = 0.05
/** Bounds the work for a line whose times are far apart. */
const MAX_SAMPLES_PER_CELL = 1000
/** Hazards are culled against the bounding box of this many consecutive visits. */
const MAX_BATCH_VISITS = 64
const MAX_COORDINATE = 0xffff

/** A stay in one walk cell. `frame` is its middle. */
interface CellVisit {
  readonly cell: WalkCell
  readonly frame: Frame
  readonly frames: number
  readonly pixels: number
}

function listVisits({ context: { clearance } }: Trip, { waypoints, waypointFrames }: TimedPolyline): CellVisit[] {
  const { grid } = clearance
  const visits: CellVisit[] = []
  for (let index = 1; index < waypoints.length; index++) {
    const leg = waypoints.slice(index - 1, index + 1)
    const [length, duration] = [getDistance(leg[0], leg[1]), waypointFrames[index] - waypointFrames[index - 1]]
    let frame = waypointFrames[index - 1]
    const addVisit = (cell: WalkCell, frames: number, pixels: number): void => {
      const count = Math.min(MAX_SAMPLES_PER_CELL, Math.max(1, Math.ceil(frames / MAX_VISIT_FRAMES)))
      for (let part = 0; part < count; part++)
        visits.push({
          cell,
          frame: frame + (frames * (part + 0.5)) / count,
          frames: frames / count,
          pixels: pixels / count,
        })
      frame += frames
    }
    if (length === 0) {
      if (duration > 0) addVisit(toCell(leg[0]), duration, 0)
      continue
    }
    const { cells, lengths } = traceLineCells(grid.width, leg)
    cells.forEach((cell, step) =>
      addVisit([grid.getCellX(cell), grid.getCellY(cell)], (duration * lengths[step]) / length, lengths[step]),
    )
  }
  return visits
}

/** Returns the damage per second during each of `visits`, at the center of its cell, and who deals it. */
function computeDamage(
  { context, timeline }: Trip,
  visits: readonly CellVisit[],
): { rates: Float64Array; enemies: RouteEnemy[]; unseenExposure: number } {
  const { framesPerSecond } = context.match.rules
  const rates = new Float64Array(visits.length)
  const centers = visits.map(({ cell }) => getCellCenter(cell))
  const offsets = visits.map(({ frame }) => timeline.getIntervalOffset(frame))
  const enemies = new Map<number | string, RouteEnemy & { peakDamage: number; isCertain: boolean }>()
  const unseenRates = new Float64Array(visits.length)
  let unseenExposure = 0
  for (let first = 0, end = 0; first < visits.length; first = end) {
    const interval = timeline.getInterval(visits[first].frame)
    const box = { left: MAX_COORDINATE, top: MAX_COORDINATE, right: 0, bottom: 0 }
    for (
      ;
      end < visits.length && end - first < MAX_BATCH_VISITS && timeline.getInterval(visits[end].frame) === interval;
      end++
    ) {
      const x = centers[end][0]
      const y = centers[end][1]
      box.left = Math.min(box.left, x)
      box.right = Math.max(box.right, x)
      box.top = Math.min(box.top, y)
      box.bottom = Math.max(box.bottom, y)
      if (!interval.background) continue
      unseenRates[end] = sampleLattice(interval.background, x, y)
      unseenExposure += (unseenRates[end] * visits[end].frames) / framesPerSecond
    }
    for (const hazard of interval.hazards) {
      if (!hazard.canReachBox(box, offsets[end - 1])) continue
      let damage = 0
      for (let index = first; index < end; index++) {
        const rate = hazard.getDamageRate(centers[index][0], centers[index][1], offsets[index])
        rates[index] += rate
        damage += (rate * visits[index].frames) / framesPerSecond
      }
      if (damage === 0) continue
      const { type, position, unit, spell } = hazard.source
      const key = unit ?? `${type} ${spell} ${position.join()}`
      const earlier = enemies.get(key)
      const peak =
        earlier && earlier.peakDamage >= damage ? earlier : { type, position, unit, spell, peakDamage: damage }
      enemies.set(key, { ...peak, damage: damage + (earlier?.damage ?? 0), isCertain: hazard.radius === 0 })
    }
  }
  const unseenFactor = computeUnseenFactor(unseenExposure, context.unit)
  return {
    rates: rates.map((rate, index) => rate + unseenFactor * unseenRates[index]),
    unseenExposure: unseenFactor * unseenExposure,
    enemies: [...enemies.values()]
      .filter(({ damage, isCertain }) => isCertain || damage >= MIN_UNCERTAIN_DAMAGE)
      .map(({ type, position, unit, spell, damage }) => ({ type, position, unit, damage, ...(spell && { spell }) }))
      .sort((a, b) => b.damage - a.damage),
  }
}

/** Measures `line` against the threat at the time of passing each point. */
export function measurePolyline(trip: Trip, line: TimedPolyline): RouteMeasures {
  const { unit, clearance, match, gaps } = trip.context
  const visits = listVisits(trip, line)
  const { rates, enemies, unseenExposure } = computeDamage(trip, visits)
  const length = visits.reduce((sum, { pixels }) => sum + pixels, 0)
  const exposure =
    visits.reduce((sum, { frames }, index) => sum + rates[index] * frames, 0) / match.rules.framesPerSecond
  const waypointFrames = line.waypointFrames.map(Math.round)
  const cells = clearance.isAirborne ? [] : visits.filter(({ pixels }) => pixels > 0).map(({ cell }) => cell)
  return {
    length,
    frames: (waypointFrames.at(-1) ?? 0) - (waypointFrames.at(0) ?? 0),
    waypointFrames,
    exposure,
    unseenExposure,
    lossProbability: computeLossProbability(exposure, unit, trip.timeline.evidence),
    gaps,
    danger: computeDangerProfile(visits, rates, length),
    chokes: findCrossedChokes(match.terrain, cells, CHOKE_RETURN_TOLERANCE_CELLS).map(({ id }) => id),
    enemies,
  }
}

/** The sample that follows a wait is at least the highest damage per second during the wait. */
function computeDangerProfile(visits: readonly CellVisit[], rates: Float64Array, length: number): number[] {
  if (visits.length === 0) return []
  const stepCount = Math.max(1, Math.ceil(length / DANGER_STEP_PIXELS))
  let [index, traveledPixels] = [0, visits[0].pixels]
  return Array.from({ length: stepCount + 1 }, (_, step) => {
    let waitingRate = 0
    while (index + 1 < visits.length && traveledPixels < (length * step) / stepCount) {
      if (visits[index].pixels === 0) waitingRate = Math.max(waitingRate, rates[index])
      traveledPixels += visits[++index].pixels
    }
    return Math.max(waitingRate, rates[index])
  })
}
