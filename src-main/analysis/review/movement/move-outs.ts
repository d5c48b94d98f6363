import { isActive } from '../../combat/damage.ts'
import { computeCentroid } from '../../grid/centroid.ts'
import type { Frame, Pixel } from '../../grid/coordinates.ts'
import type { Match } from '../../model/match.ts'
import { createMessage } from '../../model/message.ts'
import { hasTrait, isArmy } from '../../model/unit-types.ts'
import { getUnitPosition, type Snapshot } from '../../tracking/snapshot.ts'
import { computeAdvanceFraction } from '../bases/base-ownership.ts'
import { describeForce, getPlayerName, getUnitTypesAtFrame } from '../describe-units.ts'
import { sumPlayerLosses } from '../fights/losses.ts'
import { describeLocation } from '../locations.ts'
import { selectMostImportant, type MomentCandidate } from '../moment.ts'
import { iterateSamples, SAMPLE_INTERVAL_SECONDS, secondsToFrames } from '../samples.ts'

/** An army is out if this supply, and this fraction of all of its supply, is in the enemy's half of the map. */
const OUT_THRESHOLD = { supply: 4, fraction: 0.4 }
/** On estimated tracks a move-out must go on to this, so that one misplaced unit does not make it. */
const CLEAR_THRESHOLD = { supply: 6, fraction: 0.55 }
const MIN_HOME_SECONDS = 60
/** A move-out's force and target are read at its largest extent within this time. */
const PEAK_SECONDS = 20
/** A force has left home at this fraction of the way to the enemy. */
const HOME_ADVANCE_FRACTION = 0.25
/** Minimum supply of each reported move-out after the first. */
const MIN_LATER_MOVE_OUT_SUPPLY = 12
/** After losses of this value, in minerals plus gas, a move is a counterattack. */
const RECENT_FIGHT = { value: 500, seconds: 45 }
const MAX_MOVE_OUTS = 3

/** The part of an army that is in the enemy's half at `frame`. */
interface ForwardForce {
  readonly frame: Frame
  readonly units: readonly number[]
  readonly supply: number
  /** Of the whole army's supply. */
  readonly fraction: number
}

function findForwardForce(match: Match, slot: number, sample: Snapshot): ForwardForce {
  const { frame, count, unit, owner, type, x, y, flags } = sample
  const units: number[] = []
  let [supply, armySupply] = [0, 0]
  for (let row = 0; row < count; row++) {
    const stats = match.rules.units[type[row]]
    if (owner[row] !== slot || !isActive(flags[row]) || !isArmy(stats) || hasTrait(stats, 'accessory')) continue
    // Observers and air-to-air units cross the map without attacking it.
    if (hasTrait(stats, 'flyer') && !stats.groundWeapon) continue
    armySupply += stats.supply
    if (computeAdvanceFraction(match, slot, [x[row], y[row]], frame) < 0.5) continue
    units.push(unit[row])
    supply += stats.supply
  }
  return { frame, units, supply, fraction: supply && supply / armySupply }
}

const exceedsThreshold = ({ supply, fraction }: ForwardForce, threshold: typeof OUT_THRESHOLD): boolean =>
  supply >= threshold.supply && fraction >= threshold.fraction

function computeForceCenter({ tracks }: Match, units: readonly number[], frame: Frame): Pixel {
  const [x, y] = computeCentroid(units.map((unit) => getUnitPosition(tracks, unit, frame)))
  return [Math.round(x), Math.round(y)]
}

/** Traces `force` back to the last sample at which it was at home. Returns null if it has long been away. */
function findDepartureFrame(match: Match, slot: number, force: ForwardForce): Frame | null {
  const stepFrames = secondsToFrames(match, SAMPLE_INTERVAL_SECONDS)
  const firstFrame = Math.max(0, force.frame - secondsToFrames(match, MIN_HOME_SECONDS))
  for (let { frame } = force; frame >= firstFrame; frame -= stepFrames)
    if (
      computeAdvanceFraction(match, slot, computeForceCenter(match, force.units, frame), frame) < HOME_ADVANCE_FRACTION
    )
      return frame
  return null
}

/** Finds the times at which much of the army enters the enemy's half of the map, after a minute without that. */
export function findMoveOuts(match: Match, slot: number): MomentCandidate[] {
  const forces = Array.from(iterateSamples(match), (sample) => findForwardForce(match, slot, sample))
  const starts = forces
    .filter((force) => exceedsThreshold(force, OUT_THRESHOLD))
    .filter(
      ({ frame }, index, all) =>
        index === 0 || frame - all[index - 1].frame >= secondsToFrames(match, MIN_HOME_SECONDS),
    )
  const moments = starts.flatMap((start, index): MomentCandidate[] => {
    const peak = forces
      .filter(({ frame }) => frame >= start.frame && frame <= start.frame + secondsToFrames(match, PEAK_SECONDS))
      .reduce((largest, force) => (force.supply >= largest.supply ? force : largest))
    if (match.tracks.source !== 'exact' && !exceedsThreshold(peak, CLEAR_THRESHOLD)) return []
    const frame = findDepartureFrame(match, slot, start)
    if (frame === null) return []
    const recentLoss = sumPlayerLosses(match, slot, frame - secondsToFrames(match, RECENT_FIGHT.seconds), frame)
    if (index > 0 && (peak.supply < MIN_LATER_MOVE_OUT_SUPPLY || recentLoss >= RECENT_FIGHT.value)) return []
    const message = createMessage('moment.moveOut', {
      player: getPlayerName(match, slot),
      force: describeForce(match, getUnitTypesAtFrame(match, peak.units, peak.frame)),
      target: describeLocation(match, computeForceCenter(match, peak.units, peak.frame), peak.frame, slot).name,
    })
    const position = computeForceCenter(match, start.units, frame)
    const importance = index === 0 ? 0.5 : Math.min(0.45, 0.25 + peak.supply / 200)
    return [{ frame, endFrame: peak.frame, kind: 'move-out', player: slot, position, message, importance }]
  })
  return selectMostImportant(moments, MAX_MOVE_OUTS)
}
