import { getDistance, type Frame, type Pixel } from '../../grid/coordinates.ts'
import type { Match } from '../../model/match.ts'
import { hasTrait, isArmy } from '../../model/unit-types.ts'
import { sumUnitValues } from '../../model/unit-value.ts'
import { isActive } from '../../combat/damage.ts'
import { ENEMY, FRIEND, getSides } from '../../model/sides.ts'
import { findKeyIndex, getUnitPosition } from '../../tracking/snapshot.ts'
import { compareByFrame } from '../../tracking/timeline.ts'
import { getBattles } from '../findings/battles/battles.ts'
import { getSampleBefore, SAMPLE_INTERVAL_SECONDS, secondsToFrames } from '../samples.ts'
import { FIGHT_RADIUS_PIXELS, getFights, type Fight } from './fights.ts'
import { hasRecordedDeaths, type Loss } from './losses.ts'

interface Participant {
  readonly owner: number
  readonly type: number
  /** Where the unit died, or else where it was when the fight was at its height. */
  readonly position: Pixel
  readonly flags: number
  readonly isLost: boolean
}

interface FightArmy {
  readonly slots: readonly number[]
  /** Reinforcements, and the workers and buildings that were lost, are included. */
  readonly units: readonly Participant[]
  /** In minerals plus gas. */
  readonly valueBefore: number
  readonly valueLost: number
}

export interface FightSummary extends Pick<Fight, 'frame' | 'endFrame' | 'position'> {
  readonly armies: readonly [FightArmy, FightArmy]
  /** Whether the replay or a state file records the losses. */
  readonly source: 'estimated' | 'exact'
}

/** The fight may start or end this long before or after the requested frame. */
const MAX_TIME_OFFSET_SECONDS = 15

/** Returns the fight nearest to `frame` and `position`. Time and distance are both relative to their limits. */
function findFight(match: Match, frame: Frame, position: Pixel): Fight | undefined {
  const computeOffset = (fight: Fight): number =>
    Math.max(0, fight.frame - frame, frame - fight.endFrame) / secondsToFrames(match, MAX_TIME_OFFSET_SECONDS) +
    getDistance(fight.position, position) / FIGHT_RADIUS_PIXELS
  const nearbyFights = getFights(match).filter((fight) => computeOffset(fight) <= 1)
  // A moment has its fight's position, but starts earlier, possibly during a smaller fight beside it.
  const fightsAtPosition = nearbyFights.filter((fight) => getDistance(fight.position, position) === 0)
  return (fightsAtPosition.length > 0 ? fightsAtPosition : nearbyFights)
    .toSorted((a, b) => computeOffset(a) - computeOffset(b))
    .at(0)
}

function toLostParticipant({ tracks }: Match, { unit, owner, type, frame, position }: Loss): Participant {
  return { owner, type, position, flags: tracks.keyFlags[findKeyIndex(tracks, unit, frame)], isLost: true }
}

function listParticipants(match: Match, { frame, endFrame, position, losses }: Fight): Participant[] {
  const { rules } = match
  const participants = new Map<number, Participant>()
  const stepFrames = secondsToFrames(match, SAMPLE_INTERVAL_SECONDS)
  const middleFrame = losses[losses.length >> 1].frame
  for (let sampleFrame = frame; sampleFrame < endFrame + stepFrames; sampleFrame += stepFrames) {
    const { count, unit, owner, type, x, y, flags } = getSampleBefore(match, sampleFrame)
    for (let row = 0; row < count; row++) {
      const stats = rules.units[type[row]]
      const isArmedBuilding = hasTrait(stats, 'building') && (stats.groundWeapon ?? stats.airWeapon) !== null
      const unitPosition: Pixel = [x[row], y[row]]
      if (!isActive(flags[row]) || !(isArmy(stats) || isArmedBuilding)) continue
      if (getDistance(unitPosition, position) > FIGHT_RADIUS_PIXELS) continue
      if (sampleFrame > middleFrame && participants.has(unit[row])) continue
      const participant = { owner: owner[row], type: type[row], position: unitPosition, flags: flags[row] }
      participants.set(unit[row], { ...participant, isLost: false })
    }
  }
  for (const loss of losses) participants.set(loss.unit, toLostParticipant(match, loss))
  return [...participants.values()]
}

/** Returns both armies of the fight at `frame` and `position`, or null if no fight between two sides is there. */
export function summarizeFight(match: Match, frame: Frame, position: Pixel): FightSummary | null {
  const fight = findFight(match, frame, position)
  return fight ? summarizeParticipants(match, fight, listParticipants(match, fight)) : null
}

/** Returns both armies of the battle that the player in `slot` began at `frame`, with the values that its finding gives. */
export function summarizeBattle(match: Match, slot: number, frame: Frame): FightSummary | null {
  const battle = getBattles(match, slot).find((candidate) => candidate.frame === frame)
  if (!battle) return null
  const losses = [...battle.losses, ...battle.kills].sort(compareByFrame)
  const middleFrame = losses[losses.length >> 1].frame
  const survivors = [...battle.force, ...battle.enemyForce]
    .filter(({ unit }) => !losses.some((loss) => loss.unit === unit))
    .map(({ unit, owner, type, flags }) => {
      const position = getUnitPosition(match.tracks, unit, middleFrame)
      return { owner, type, flags, position, isLost: false }
    })
  return summarizeParticipants(match, { ...battle, losses }, [
    ...survivors,
    ...losses.map((loss) => toLostParticipant(match, loss)),
  ])
}

function summarizeParticipants(match: Match, fight: Fight, participants: readonly Participant[]): FightSummary | null {
  const sides = getSides(match, fight.losses.reduce((a, b) => (b.value > a.value ? b : a)).owner)
  const sumValues = (units: readonly Participant[]): number =>
    sumUnitValues(
      match,
      units.map(({ type }) => type),
    )
  const [first, second] = [FRIEND, ENEMY]
    .map((side): FightArmy => {
      const units = participants.filter(({ owner }) => sides[owner] === side)
      const slots = [...new Set(units.map(({ owner }) => owner))].sort((a, b) => a - b)
      return { slots, units, valueBefore: sumValues(units), valueLost: sumValues(units.filter(({ isLost }) => isLost)) }
    })
    .sort((a, b) => a.slots[0] - b.slots[0])
  if (first.units.length === 0 || second.units.length === 0) return null
  const source = hasRecordedDeaths(match) ? 'exact' : 'estimated'
  return { frame: fight.frame, endFrame: fight.endFrame, position: fight.position, armies: [first, second], source }
}
