import { findSampleIndex } from '../../../economy/economy.ts'
import type { Frame, Pixel } from '../../../grid/coordinates.ts'
import { describeClock } from '../../../model/message-params.ts'
import { createMessage, joinSentences } from '../../../model/message.ts'
import { hasTrait, isArmy } from '../../../model/unit-types.ts'
import { getUnitValue } from '../../../model/unit-value.ts'
import { isActive } from '../../../combat/damage.ts'
import { getBaseOwnerships, getNearestBaseDistances } from '../../bases/base-ownership.ts'
import { hasRecordedDeaths } from '../../fights/losses.ts'
import { describeLocation } from '../../locations.ts'
import { getSampleBefore, secondsToFrames } from '../../samples.ts'
import { roundToStep } from '../economy/sample-ranges.ts'
import { createCircleMark } from '../marks.ts'
import type { FindingCandidate, PlayerContext } from '../review-context.ts'
import { describeUnits, findDeficitStartFrame, isLostBattle } from './battle-findings.ts'
import { getBattles } from './battles.ts'
import { findDensestPosition, sumValues } from './forces.ts'

const MAX_BASE_DISTANCE_PIXELS = 800
/** A unit that is farther from every base, beyond the uncertainty of its position, cannot come back in time. */
const MAX_DEFENDER_DISTANCE_PIXELS = 1400
/** The attackers must be worth this multiple of the defenders, and `MIN_ATTACK_VALUE` in minerals plus gas. */
const MIN_VALUE_RATIO = 1.5
const MIN_ATTACK_VALUE = 100
/** An army is away if this fraction of it is. */
const MIN_ABSENT_FRACTION = 0.5
/** The attackers must then exceed the defenders by more than the estimate's error: by either of these. */
const CLEAR_GAP = { value: 200, ratio: 4 }
/** A player's units are removed when they leave, so the state is read this long before the end. */
const END_MARGIN_SECONDS = 3
/** An army that is away should have turned back this long before the end. */
const RETURN_SECONDS = 30
/** The win probability ignores positions, so the attack is valued as the loss of this fraction of the workers. */
const LOST_WORKER_FRACTION = 0.5
/** A battle that was lost this recently is already reported as the cause. */
const RECENT_BATTLE_SECONDS = 45

/** For a loser who left as an army larger than its defense reached their base, finds that attack, although it killed little. */
export function findConcededAttack(context: PlayerContext): FindingCandidate[] {
  const { match, player } = context
  const ownerships = getBaseOwnerships(match).filter((ownership) => ownership.player === player.slot)
  const leaveFrame = Math.min(match.tracks.frames, Math.max(0, ...ownerships.map((ownership) => ownership.endFrame)))
  const endFrame = leaveFrame - secondsToFrames(match, END_MARGIN_SECONDS)
  const hasRecentBattle = getBattles(match, player.slot).some(
    (battle) =>
      battle.endFrame >= endFrame - secondsToFrames(match, RECENT_BATTLE_SECONDS) && isLostBattle(match, battle),
  )
  return hasRecentBattle ? [] : findUndefendedAttack(context, endFrame)
}

/** Finds an attack on the player's bases at `endFrame` that their army is too small for, or too far away to stop. */
export function findUndefendedAttack(context: PlayerContext, endFrame: Frame): FindingCandidate[] {
  const { match, player, opponent } = context
  if (!opponent) return []
  const { owner, type, flags, x, y, radius } = getSampleBefore(match, endFrame)
  const listArmy = (slot: number): { type: number; position: Pixel; radius: number; value: number }[] =>
    [...owner.keys()].flatMap((row) => {
      const stats = match.rules.units[type[row]]
      const isCombatant = isArmy(stats) || (hasTrait(stats, 'building') && stats.groundWeapon !== null)
      return owner[row] === slot && isActive(flags[row]) && isCombatant
        ? {
            type: stats.id,
            position: [x[row], y[row]] as const,
            radius: radius[row],
            value: getUnitValue(match, stats),
          }
        : []
    })
  const getBaseDistance = ({ position }: { position: Pixel }): number =>
    getNearestBaseDistances(match, player.slot, position, endFrame).own
  const attackers = listArmy(opponent.slot)
    .filter(
      (unit) => match.rules.units[unit.type].groundWeapon !== null && getBaseDistance(unit) <= MAX_BASE_DISTANCE_PIXELS,
    )
    .sort((a, b) => getBaseDistance(a) - getBaseDistance(b))
  const wholeArmy = listArmy(player.slot)
  const army = wholeArmy.filter((unit) => getBaseDistance(unit) - unit.radius <= MAX_DEFENDER_DISTANCE_PIXELS)
  const [armyValue, enemyArmyValue] = [sumValues(army), sumValues(attackers)]
  if (enemyArmyValue < Math.max(MIN_ATTACK_VALUE, MIN_VALUE_RATIO * armyValue)) return []
  const { position } = attackers[attackers.length >> 1]
  const absentArmy = wholeArmy.filter((unit) => !army.includes(unit))
  const isArmyAway = enemyArmyValue < MIN_VALUE_RATIO * sumValues(wholeArmy)
  const cost = roundToStep(enemyArmyValue - armyValue, 25)
  const isClearGap = cost >= CLEAR_GAP.value || enemyArmyValue >= CLEAR_GAP.ratio * armyValue
  if (isArmyAway && (sumValues(absentArmy) < MIN_ABSENT_FRACTION * sumValues(wholeArmy) || !isClearGap)) return []
  const frame = isArmyAway
    ? Math.max(0, endFrame - secondsToFrames(match, RETURN_SECONDS))
    : findDeficitStartFrame(context, opponent, endFrame)
  const enemyForce = describeUnits(match, attackers)
  const workerCount = context.own.series.workers.values[findSampleIndex(context.economy, endFrame)]
  return [
    {
      kind: isArmyAway ? 'armyPosition' : 'armySize',
      frame,
      endFrame,
      position,
      cost,
      probability: hasRecordedDeaths(match) ? 0.85 : isArmyAway ? 0.6 : 0.7,
      title: isArmyAway
        ? createMessage('finding.splitArmyTitle', { isMost: true })
        : createMessage('finding.armySizeTitle'),
      message: joinSentences(
        createMessage('finding.conceded', {
          player: player.name,
          enemyForce,
          location: describeLocation(match, position, endFrame, player.slot).phrase,
          force: describeUnits(match, army),
        }),
        isArmyAway &&
          createMessage('finding.splitArmy', {
            percent: roundToStep((100 * sumValues(absentArmy)) / sumValues(wholeArmy), 5),
            location: describeLocation(match, findDensestPosition(absentArmy), endFrame, player.slot).phrase,
          }),
      ),
      advice: isArmyAway
        ? createMessage('advice.bringArmyHome')
        : createMessage('advice.buildArmy', { spending: 'other', time: describeClock(match.rules, frame) }),
      metrics: { armyValue, enemyArmyValue, attackFrame: endFrame },
      marks: [createCircleMark('problem', position, 224, createMessage('mark.force', { force: enemyForce }))],
      counterfactuals: [{ frame: endFrame, change: { workers: -workerCount * LOST_WORKER_FRACTION }, isActual: true }],
    },
  ]
}
