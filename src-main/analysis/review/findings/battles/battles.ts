// A battle is a series of fights at one position, seen from one player's side.
import { getDistance, type Frame, type Pixel } from '../../../grid/coordinates.ts'
import { memoizeByObject } from '../../../memoize-by-object.ts'
import type { Match } from '../../../model/match.ts'
import type { GameRules } from '../../../model/rules.ts'
import { hasTrait, isArmy } from '../../../model/unit-types.ts'
import { getUnitValue } from '../../../model/unit-value.ts'
import { ENEMY, FRIEND, getSides } from '../../../model/sides.ts'
import { findNearestArea } from '../../../terrain/nearest-area.ts'
import { compareByFrame } from '../../../tracking/timeline.ts'
import { findKeyIndex, getUnitPosition } from '../../../tracking/snapshot.ts'
import { COMPLETED, NO_UNIT } from '../../../tracking/unit-tracks.ts'
import { getActiveBaseOwnerships, getNearestBaseDistances } from '../../bases/base-ownership.ts'
import { getFights, type Fight } from '../../fights/fights.ts'
import { sumLossValues, type Loss } from '../../fights/losses.ts'
import { getSampleBefore, listRowsNear, SAMPLE_INTERVAL_SECONDS, secondsToFrames } from '../../samples.ts'
import type { StateChange } from '../../win-probability/side-state.ts'
import type { Counterfactual } from '../review-context.ts'
import { sumValues, type Combatant } from './forces.ts'

/** Fights this close in time and distance are one battle, which lasts at most `MAX_BATTLE_SECONDS`. */
const MAX_GAP_SECONDS = 15
const MAX_DISTANCE_PIXELS = 900
const MAX_BATTLE_SECONDS = 100
/** In minerals plus gas. */
const MIN_BATTLE_VALUE = 150
/** A unit that comes this close to one of a battle's fights takes part in it. */
export const PARTICIPATION_RADIUS_PIXELS = 576
/** A battle this close to one of the player's town halls is at home. In the town hall's own area it may be farther. */
const HOME_RADIUS_PIXELS = { anyArea: 640, sameArea: 960 }
/** The first shots come this long before the first losses. */
const LEAD_IN_SECONDS = 4

export interface Battle {
  readonly frame: Frame
  readonly endFrame: Frame
  /** The position of the largest fight. */
  readonly position: Pixel
  /** The fights that set the time range and the participants. */
  readonly fights: readonly Fight[]
  readonly isAtHome: boolean
  /** The losses of the player's side, and of the enemies. */
  readonly losses: readonly Loss[]
  readonly kills: readonly Loss[]
  readonly lostValue: number
  readonly killedValue: number
  /** The units that took part, reinforcements included. */
  readonly force: readonly Combatant[]
  readonly enemyForce: readonly Combatant[]
  /** The army units that stayed away. */
  readonly absentForce: readonly Combatant[]
  readonly absentEnemyForce: readonly Combatant[]
}

/** Groups the fights around the largest ones. The largest fight of each group is first. */
function groupFights(match: Match): Fight[][] {
  const groups: { frame: Frame; endFrame: Frame; fights: Fight[] }[] = []
  for (const fight of getFights(match).toSorted((a, b) => sumLossValues(b.losses) - sumLossValues(a.losses))) {
    const group = groups.find(
      ({ frame, endFrame, fights }) =>
        Math.max(fight.frame - endFrame, frame - fight.endFrame) <= secondsToFrames(match, MAX_GAP_SECONDS) &&
        Math.max(endFrame, fight.endFrame) - Math.min(frame, fight.frame) <=
          secondsToFrames(match, MAX_BATTLE_SECONDS) &&
        getDistance(fight.position, fights[0].position) <= MAX_DISTANCE_PIXELS,
    )
    if (!group) groups.push({ frame: fight.frame, endFrame: fight.endFrame, fights: [fight] })
    else {
      group.fights.push(fight)
      group.frame = Math.min(group.frame, fight.frame)
      group.endFrame = Math.max(group.endFrame, fight.endFrame)
    }
  }
  return groups.map(({ fights }) => fights)
}

/** For each type, how it takes part in battles, or null if it does not. */
const getCombatRoles = memoizeByObject(({ units }: GameRules) =>
  units.map((type) => {
    if (hasTrait(type, 'building')) return (type.groundWeapon ?? type.airWeapon) ? 'defense' : null
    return isArmy(type) && !hasTrait(type, 'accessory') ? 'army' : null
  }),
)

/** Returns the combatants that take part in `fights`, and the army units that exist at `frame` and do not. */
function partitionCombatants(
  match: Match,
  fights: readonly Fight[],
  frame: Frame,
): Record<'present' | 'absent', Combatant[]> {
  const {
    tracks,
    rules: { units },
  } = match
  const stepFrames = secondsToFrames(match, SAMPLE_INTERVAL_SECONDS)
  const roles = getCombatRoles(match.rules)
  const createCombatant = (unit: number, type: number, flags: number): Combatant => ({
    unit,
    owner: tracks.owner[unit],
    type,
    flags,
    position: getUnitPosition(tracks, unit, Math.max(frame, tracks.keyFrame[tracks.firstKey[unit]])),
    value: getUnitValue(match, units[type]),
  })
  const present = new Map<number, Combatant>()
  function addParticipant(unit: number, type: number, flags: number): void {
    if (roles[type] && flags & COMPLETED && !present.has(unit)) present.set(unit, createCombatant(unit, type, flags))
  }
  for (const { frame: firstFrame, endFrame, position, losses } of fights) {
    for (let sampleFrame = firstFrame; sampleFrame <= endFrame + stepFrames; sampleFrame += stepFrames) {
      const sample = getSampleBefore(match, sampleFrame)
      for (const row of listRowsNear(sample, position, PARTICIPATION_RADIUS_PIXELS))
        addParticipant(sample.unit[row], sample.type[row], sample.flags[row])
    }
    // Victims and their killers took part, even if their estimated positions are elsewhere.
    for (const loss of losses) {
      for (const unit of [loss.unit, tracks.killer[loss.unit]].filter((index) => index !== NO_UNIT)) {
        const key = findKeyIndex(tracks, unit, loss.frame)
        addParticipant(unit, tracks.keyType[key], tracks.keyFlags[key])
      }
    }
  }
  const { unit, type, flags } = getSampleBefore(match, frame + 1)
  const absent = [...unit.keys()]
    .filter((row) => roles[type[row]] === 'army' && flags[row] & COMPLETED && !present.has(unit[row]))
    .map((row) => createCombatant(unit[row], type[row], flags[row]))
  return { present: [...present.values()], absent }
}

const getEngagements = memoizeByObject((match: Match) =>
  groupFights(match).flatMap((fights) => {
    const losses = fights.flatMap((fight) => fight.losses).sort(compareByFrame)
    if (sumLossValues(losses) < MIN_BATTLE_VALUE) return []
    // A stray loss long before the battle would date its forces too early.
    const mainFights = fights.filter((fight) => 10 * sumLossValues(fight.losses) >= sumLossValues(fights[0].losses))
    const frame = Math.max(
      0,
      Math.min(...mainFights.map((fight) => fight.frame)) - secondsToFrames(match, LEAD_IN_SECONDS),
    )
    const endFrame = Math.max(...mainFights.map((fight) => fight.endFrame))
    return {
      frame,
      endFrame,
      position: fights[0].position,
      fights: mainFights,
      losses,
      ...partitionCombatants(match, mainFights, frame),
    }
  }),
)

function isAtHome(match: Match, slot: number, position: Pixel, frame: Frame): boolean {
  const { own, enemy } = getNearestBaseDistances(match, slot, position, frame)
  if (own >= enemy || own > HOME_RADIUS_PIXELS.sameArea) return false
  if (own <= HOME_RADIUS_PIXELS.anyArea) return true
  const areaId = findNearestArea(match.terrain, position)?.id
  return getActiveBaseOwnerships(match, frame).some(({ player, base }) => player === slot && base.area === areaId)
}

const getBattleCache = memoizeByObject<Match, Map<number, Battle[]>>(() => new Map())

/** Returns the battles in which the player in `slot` had the largest part on their side, sorted by frame. Memoized. */
export function getBattles(match: Match, slot: number): readonly Battle[] {
  const sides = getSides(match, slot)
  const selectSide = <Item extends { owner: number }>(items: readonly Item[], side: number): Item[] =>
    items.filter(({ owner }) => sides[owner] === side)
  const toBattles = ({
    losses,
    present,
    absent,
    ...engagement
  }: ReturnType<typeof getEngagements>[number]): Battle[] => {
    const unitsByOwner = Map.groupBy(selectSide([...losses, ...present], FRIEND), ({ owner }) => owner)
    const [mainSlot] = [...unitsByOwner].sort(([, a], [, b]) => sumValues(b) - sumValues(a)).at(0) ?? []
    if (mainSlot !== slot) return []
    return [
      {
        ...engagement,
        isAtHome: isAtHome(match, slot, engagement.position, engagement.frame),
        losses: selectSide(losses, FRIEND),
        kills: selectSide(losses, ENEMY),
        lostValue: sumValues(selectSide(losses, FRIEND)),
        killedValue: sumValues(selectSide(losses, ENEMY)),
        force: selectSide(present, FRIEND),
        enemyForce: selectSide(present, ENEMY),
        absentForce: absent.filter(({ owner }) => owner === slot),
        absentEnemyForce: selectSide(absent, ENEMY),
      },
    ]
  }
  return getBattleCache(match).getOrInsertComputed(slot, () =>
    getEngagements(match).flatMap(toBattles).sort(compareByFrame),
  )
}

/** Returns `battle` as the enemy saw it. `isAtHome` is left false. */
export const reverseBattle = (battle: Battle): Battle => ({
  ...battle,
  isAtHome: false,
  losses: battle.kills,
  kills: battle.losses,
  lostValue: battle.killedValue,
  killedValue: battle.lostValue,
  force: battle.enemyForce,
  enemyForce: battle.force,
  absentForce: battle.absentEnemyForce,
  absentEnemyForce: battle.absentForce,
})

export const listWorkers = (match: Match, losses: readonly Loss[]): Loss[] =>
  losses.filter(({ type }) => hasTrait(match.rules.units[type], 'worker'))

function createLossChange(match: Match, losses: readonly Loss[]): StateChange {
  return {
    workers: -listWorkers(match, losses).length,
    armyValue: -sumValues(losses.filter(({ type }) => isArmy(match.rules.units[type]))),
    valueLost: sumValues(losses),
  }
}

/**
 * Returns the state at the start of `battle` with its losses applied. Its gain is what the battle did to the win
 * probability, apart from what both sides produced meanwhile.
 */
export const createBattleOutcome = (
  match: Match,
  { frame, losses, kills }: Pick<Battle, 'frame' | 'losses' | 'kills'>,
): Counterfactual => ({
  frame,
  change: createLossChange(match, losses),
  enemyChange: createLossChange(match, kills),
  isActual: true,
})
