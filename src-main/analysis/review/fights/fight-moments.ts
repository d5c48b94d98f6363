import type { Match } from '../../model/match.ts'
import { memoizeByObject } from '../../memoize-by-object.ts'
import type { UnitType } from '../../model/rules.ts'
import { hasTrait, isArmy } from '../../model/unit-types.ts'
import { getDistance } from '../../grid/coordinates.ts'
import { isActive } from '../../combat/damage.ts'
import { ENEMY, FRIEND, getSides } from '../../model/sides.ts'
import { describeFight, type FightSide } from './describe-fight.ts'
import { getFights, FIGHT_RADIUS_PIXELS, type Fight } from './fights.ts'
import { computeAdvanceFraction } from '../bases/base-ownership.ts'
import { hasRecordedDeaths, sumLossValues, type Loss } from './losses.ts'
import { selectMostImportant, type MomentCandidate } from '../moment.ts'
import { describeLocation } from '../locations.ts'
import { secondsToFrames, SAMPLE_INTERVAL_SECONDS, getSampleBefore } from '../samples.ts'
import { sumUnitValues } from '../../model/unit-value.ts'

/**
 * Minimum losses, in minerals plus gas, for a fight to be reported: `initial` plus `perMinute` for each minute of the
 * game, capped at `max`.
 */
const MIN_FIGHT_VALUE = { initial: 150, perMinute: 50, max: 800 }
/** The moment starts this long before the first loss, to include the first shots. */
const LEAD_IN_SECONDS = 4

interface FightMoment extends Omit<MomentCandidate, 'message'> {
  readonly fight: Fight
  readonly sides: readonly [attackers: FightSide, defenders: FightSide]
}

const isAdjacent = (match: Match, a: FightMoment, b: FightMoment, seconds: number, pixels: number): boolean =>
  Math.max(a.frame - b.endFrame, b.frame - a.endFrame) < secondsToFrames(match, seconds) &&
  getDistance(a.position, b.position) <= pixels

/** Returns the fights that are large enough to report, the most important first. Memoized per match. */
export const getSignificantFights = memoizeByObject((match: Match): readonly FightMoment[] => {
  const candidates = getFights(match).flatMap((fight): FightMoment[] => {
    const value = sumLossValues(fight.losses)
    const { initial, perMinute, max } = MIN_FIGHT_VALUE
    const minValue = Math.min(max, initial + (perMinute * fight.frame) / secondsToFrames(match, 60))
    const sides = value >= minValue && computeFightSides(match, fight)
    if (!sides) return []
    const { endFrame, position } = fight
    const frame = Math.max(0, fight.frame - secondsToFrames(match, LEAD_IN_SECONDS))
    const importance = value / (value + 2 * minValue)
    return [{ frame, endFrame, kind: 'fight', player: sides[0].slots[0], position, importance, fight, sides }]
  })
  const isPartOfLargerFight = (minor: FightMoment, major: FightMoment): boolean =>
    minor.importance < 0.75 * major.importance &&
    isAdjacent(match, minor, major, minor.importance < 0.4 ? 20 : 5, 2 * FIGHT_RADIUS_PIXELS)
  return selectMostImportant(candidates, Infinity, isPartOfLargerFight)
})

/**
 * Returns a moment for each significant fight. A fight that follows one of `raids` (drops and run-bys) is described as
 * the result of that raid.
 */
export function findFightMoments(match: Match, raids: readonly MomentCandidate[]): MomentCandidate[] {
  const reported = getSignificantFights(match)
  const getLocationKey = ({ position, frame }: Fight): string =>
    JSON.stringify(describeLocation(match, position, frame).name)
  return reported.map((moment) => {
    const { fight, sides, importance, ...summary } = moment
    const isRepeat = reported.some(
      (previous) =>
        previous.frame < moment.frame &&
        isAdjacent(match, previous, moment, 60, FIGHT_RADIUS_PIXELS) &&
        sides[0].slots.every((slot) => previous.sides[0].slots.includes(slot)) &&
        getLocationKey(previous.fight) === getLocationKey(fight),
    )
    return { ...summary, message: describeFight(match, fight, sides, raids, isRepeat), importance }
  })
}

/** True for army units and armed buildings. Cloaked detectors (Observers) are excluded. */
const isCombatant = (type: UnitType): boolean =>
  hasTrait(type, 'building')
    ? (type.groundWeapon ?? type.airWeapon) !== null
    : isArmy(type) && !(hasTrait(type, 'detector') && hasTrait(type, 'cloaked'))

/**
 * Returns each player's unit types in a fight, by slot: the force at the sample where its value peaked, plus any other
 * combatants that died.
 */
function computeFightForces(match: Match, { frame, endFrame, position, losses }: Fight): Map<number, number[]> {
  const { units } = match.rules
  /** Maps slot to unit index to unit type. */
  const peakForces = new Map<number, Map<number, number>>()
  const getForceValue = (force?: Map<number, number>): number => sumUnitValues(match, [...(force?.values() ?? [])])
  const addCombatant = (forces: typeof peakForces, slot: number, unit: number, type: number): void => {
    if (isCombatant(units[type])) forces.set(slot, (forces.get(slot) ?? new Map<number, number>()).set(unit, type))
  }
  const stepFrames = secondsToFrames(match, SAMPLE_INTERVAL_SECONDS)
  for (let sampleFrame = frame - stepFrames; sampleFrame <= endFrame; sampleFrame += stepFrames) {
    const { count, unit, owner, type, x, y, flags } = getSampleBefore(match, sampleFrame)
    const sampleForces: typeof peakForces = new Map()
    for (let row = 0; row < count; row++) {
      const isInRange = (x[row] - position[0]) ** 2 + (y[row] - position[1]) ** 2 <= FIGHT_RADIUS_PIXELS ** 2
      if (isInRange && isActive(flags[row])) addCombatant(sampleForces, owner[row], unit[row], type[row])
    }
    for (const [slot, force] of sampleForces)
      if (getForceValue(force) >= getForceValue(peakForces.get(slot))) peakForces.set(slot, force)
  }
  // Estimated deaths are too unreliable to add to a force.
  if (hasRecordedDeaths(match)) for (const { owner, unit, type } of losses) addCombatant(peakForces, owner, unit, type)
  return new Map([...peakForces].map(([slot, force]) => [slot, [...force.values()]]))
}

/**
 * Returns `[attackers, defenders]`; the attackers are the side farther from its own bases. Null if there is no opposing
 * side, or neither side has a combatant.
 */
function computeFightSides(match: Match, fight: Fight): [FightSide, FightSide] | null {
  const forces = computeFightForces(match, fight)
  const getLossesForSlots = (slots: readonly number[]): Loss[] =>
    fight.losses.filter(({ owner }) => slots.includes(owner))
  const getInvolvedValue = (slot: number): number =>
    sumUnitValues(match, forces.get(slot) ?? []) + sumLossValues(getLossesForSlots([slot]))
  const involvedSlots = match.players
    .map(({ slot }) => slot)
    .filter((slot) => getInvolvedValue(slot) > 0)
    .sort((a, b) => getInvolvedValue(b) - getInvolvedValue(a))
  const relationBySlot = getSides(match, involvedSlots[0])
  const sides = [FRIEND, ENEMY].map((side): FightSide => {
    const sideSlots = involvedSlots.filter((slot) => relationBySlot[slot] === side)
    const slots = sideSlots.filter((slot) => getInvolvedValue(slot) >= getInvolvedValue(sideSlots[0]) / 4)
    return { slots, unitTypes: slots.flatMap((slot) => forces.get(slot) ?? []), losses: getLossesForSlots(slots) }
  })
  if (sides[1].slots.length === 0) return null
  const { ownerSlot, preposition } = describeLocation(match, fight.position, fight.frame)
  const getAttackerScore = ({ slots, unitTypes }: FightSide): number => {
    if (unitTypes.length === 0) return -1
    const isInOwnBase = preposition !== 'outside' && slots.some((slot) => slot === ownerSlot)
    return isInOwnBase ? 0 : computeAdvanceFraction(match, slots[0], fight.position, fight.frame)
  }
  const [attackers, defenders] = sides.sort((a, b) => getAttackerScore(b) - getAttackerScore(a))
  return attackers.unitTypes.length > 0 ? [attackers, defenders] : null
}
