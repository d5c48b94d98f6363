// The causes of a lost battle that lie in the strength of the two forces: their size, upgrades and composition.
import { getDistance } from '../../../../grid/coordinates.ts'
import { createMessage } from '../../../../model/message.ts'
import { BASE_RADIUS_PIXELS, getActiveBaseOwnerships, getNearestBaseDistances } from '../../../bases/base-ownership.ts'
import { describeForce } from '../../../describe-units.ts'
import { describeLocation } from '../../../locations.ts'
import { roundToStep } from '../../economy/sample-ranges.ts'
import { MIN_UPGRADE_DEFICIT } from '../../economy/upgrade-findings.ts'
import { createPathMark } from '../../marks.ts'
import { computeUpgradeLevel } from '../../upgrade-levels.ts'
import { findWalkingPath, markRetreat } from '../battle-paths.ts'
import { findDensestPosition, listTypes, selectMainUnits, sumValues } from '../forces.ts'
import { computeCounterRatio } from './composition.ts'
import type { Explainer } from './explanation.ts'

/** A force is outnumbered by one of this multiple of its value. */
export const OUTNUMBERED_RATIO = 1.25
/** In minerals plus gas. */
const MIN_VALUE_GAP = 150
/** An army is split if at least this fraction of its value stays away. */
const MIN_ABSENT_FRACTION = 0.4
const MIN_ABSENT_DISTANCE_PIXELS = 700
/** A force in an enemy's base with at most this fraction of the army is a raid, which is meant to go alone. */
const MAX_RAID_FRACTION = 0.25
/** An enemy force counters one that gets this many times less strength from each resource. */
const MIN_COUNTER_RATIO = 1.5

export const explainSplitArmy: Explainer = (
  { match, player },
  { frame, position, force, enemyForce, absentForce, isAtHome },
) => {
  const [presentValue, absentValue] = [sumValues(force), sumValues(absentForce)]
  // The rest of the army matters only if it was needed, and would have been enough.
  if (
    absentValue < Math.max(300, MIN_ABSENT_FRACTION * (presentValue + absentValue)) ||
    presentValue >= sumValues(enemyForce) ||
    OUTNUMBERED_RATIO * (presentValue + absentValue) <= sumValues(enemyForce)
  )
    return null
  const isAtEnemyBase = getNearestBaseDistances(match, player.slot, position, frame).enemy <= BASE_RADIUS_PIXELS
  if (isAtEnemyBase && presentValue <= MAX_RAID_FRACTION * (presentValue + absentValue)) return null
  const absentPosition = findDensestPosition(absentForce)
  if (getDistance(absentPosition, position) < MIN_ABSENT_DISTANCE_PIXELS || (presentValue === 0 && !isAtHome))
    return null
  const percent = roundToStep((100 * absentValue) / (presentValue + absentValue), 5)
  const location = describeLocation(match, absentPosition, frame, player.slot).phrase
  return {
    cause: 'splitArmy',
    title: createMessage('finding.splitArmyTitle', { isMost: percent > 75 }),
    message: createMessage('finding.splitArmy', { percent, location }),
    advice: createMessage(isAtHome ? 'advice.bringArmyHome' : 'advice.gatherArmy'),
    marks: [],
    markAdvice: () => [
      createPathMark(
        'advice',
        findWalkingPath(match, absentPosition, position),
        selectMainUnits(match, absentForce).at(0)?.type,
        createMessage('mark.bring', { force: describeForce(match, listTypes(absentForce)) }),
      ),
    ],
  }
}

export const explainOutnumbered: Explainer = (context, battle) => {
  const [value, enemyValue] = [sumValues(battle.force), sumValues(battle.enemyForce)]
  // A gap of one cheap unit is within the error of the estimate.
  const isClearGap = enemyValue >= value + MIN_VALUE_GAP || battle.enemyForce.length >= battle.force.length + 2
  if (value === 0 || enemyValue < OUTNUMBERED_RATIO * value || !isClearGap) return null
  const baseCount = getActiveBaseOwnerships(context.match, battle.frame).filter(
    ({ player }) => player === context.player.slot,
  ).length
  return {
    cause: 'outnumbered',
    title: createMessage('finding.outnumberedTitle', { isAtHome: battle.isAtHome }),
    message: createMessage('finding.outnumbered', { value: Math.round(value), enemyValue: Math.round(enemyValue) }),
    advice: createMessage(
      battle.isAtHome ? (baseCount > 1 ? 'advice.giveGround' : 'advice.holdLastBase') : 'advice.retreat',
    ),
    marks: [],
    markAdvice: () => markRetreat(context, battle),
  }
}

export const explainUpgrades: Explainer = ({ match, player, opponent }, { frame, force, enemyForce }) => {
  if (!opponent || force.length === 0) return null
  const deficit =
    computeUpgradeLevel(match, opponent.slot, listTypes(enemyForce), frame) -
    computeUpgradeLevel(match, player.slot, listTypes(force), frame)
  if (deficit < MIN_UPGRADE_DEFICIT) return null
  return {
    cause: 'upgrades',
    title: createMessage('finding.upgradesTitle'),
    message: createMessage('finding.upgrades', { deficit: Math.round(deficit) }),
    advice: createMessage('advice.waitForUpgrades'),
    marks: [],
  }
}

export const explainComposition: Explainer = (context, battle) => {
  const { match } = context
  const { force, enemyForce } = battle
  if (
    force.length < 4 ||
    enemyForce.length < 4 ||
    !(computeCounterRatio(match, force, enemyForce) >= MIN_COUNTER_RATIO)
  )
    return null
  return {
    cause: 'composition',
    title: createMessage('finding.compositionTitle'),
    message: createMessage('finding.composition', {
      force: describeForce(match, listTypes(force)),
      enemyForce: describeForce(match, listTypes(enemyForce)),
    }),
    advice: createMessage('advice.changeComposition'),
    marks: [],
    markAdvice: () => markRetreat(context, battle),
  }
}
