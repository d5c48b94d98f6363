import { findSampleIndex } from '../../../economy/economy.ts'
import type { Frame } from '../../../grid/coordinates.ts'
import type { Match } from '../../../model/match.ts'
import { describeClock } from '../../../model/message-params.ts'
import { createMessage } from '../../../model/message.ts'
import { isArmy } from '../../../model/unit-types.ts'
import { COMPLETED, getUpgradeLevels } from '../../../tracking/unit-tracks.ts'
import { describeUnitCount, getPlayerName } from '../../describe-units.ts'
import { getSampleBefore, secondsToFrames } from '../../samples.ts'
import { createCircleMark } from '../marks.ts'
import type { FindingCandidate, PlayerContext } from '../review-context.ts'
import { computeUpgradeLevel, getCombatUpgrades, sumUpgradedValue } from '../upgrade-levels.ts'
import { findSampleRanges, getDurationSeconds, listRangeFrames, roundToStep } from './sample-ranges.ts'

/** In attack plus armor levels. */
export const MIN_UPGRADE_DEFICIT = 1.5
/** One level of attack or armor is worth this fraction of the army. */
const ARMY_FRACTION_PER_LEVEL = 0.06
/** In minerals plus gas. Upgrades do little for a smaller army. */
const MIN_ARMY_VALUE = 1000
const STEP_SECONDS = 20

function listArmyTypes(match: Match, slot: number, frame: Frame): number[] {
  const { count, owner, type, flags } = getSampleBefore(match, frame)
  const types: number[] = []
  for (let row = 0; row < count; row++)
    if (owner[row] === slot && flags[row] & COMPLETED && isArmy(match.rules.units[type[row]])) types.push(type[row])
  return types
}

/** Returns the attack and armor levels by which the player's army is behind the opponent's at `frame`. */
export function getUpgradeDeficit({ match, player, opponent }: PlayerContext, frame: Frame): number {
  const getLevel = (slot: number): number => computeUpgradeLevel(match, slot, listArmyTypes(match, slot, frame), frame)
  return opponent ? getLevel(opponent.slot) - getLevel(player.slot) : 0
}

/** Finds the first time that the player's army is well behind the opponent's in attack and armor upgrades. */
export function findUpgradeFindings(context: PlayerContext): FindingCandidate[] {
  const { match, economy, player, own, opponent } = context
  if (!opponent) return []
  const stepFrames = secondsToFrames(match, STEP_SECONDS)
  const deficits: number[] = []
  const getDeficit = (frame: Frame): number => {
    const step = Math.floor(frame / stepFrames)
    return (deficits[step] ??= getUpgradeDeficit(context, step * stepFrames))
  }
  const [range] = findSampleRanges(
    context,
    (index, frame) => own.series.armyValue.values[index] >= MIN_ARMY_VALUE && getDeficit(frame) >= MIN_UPGRADE_DEFICIT,
    { minSeconds: 90, maxGapSeconds: 45 },
  )
  if (!range) return []
  const types = listArmyTypes(match, player.slot, range.frame)
  const levels = getUpgradeLevels(match.tracks, player.slot, range.frame)
  const getPriority = (upgrade: (typeof match.rules.upgrades)[number]): number =>
    (sumUpgradedValue(match, upgrade, types) * (upgrade.effects.some(({ stat }) => stat === 'weaponLevel') ? 1.1 : 1)) /
    (1 + (levels.get(upgrade.id) ?? 0))
  const upgrade = getCombatUpgrades(match.rules)
    .filter(({ id, at, levels: { length } }) => at !== null && (levels.get(id) ?? 0) < length)
    .sort((a, b) => getPriority(b) - getPriority(a))
    .at(0)
  if (!upgrade || upgrade.at === null) return []
  const level = (levels.get(upgrade.id) ?? 0) + 1
  const sample = getSampleBefore(match, range.frame)
  const row = sample.type.findIndex((type, index) => type === upgrade.at && sample.owner[index] === player.slot)
  const position = row < 0 ? player.start : ([sample.x[row], sample.y[row]] as const)
  const getLostValue = (frame: Frame): number =>
    own.series.armyValue.values[findSampleIndex(economy, frame)] *
    ARMY_FRACTION_PER_LEVEL *
    Math.max(0, getDeficit(frame))
  const deficit = Math.round(getDeficit(range.frame))
  const seconds = Math.round(getDurationSeconds(context, range))
  return [
    {
      kind: 'lateUpgrades',
      ...range,
      position,
      cost: roundToStep(getLostValue(range.frame), 25),
      probability: own.series.armyValue.source === 'recorded' ? 0.95 : 0.85,
      title: createMessage('finding.lateUpgradesTitle', { deficit }),
      message: createMessage('finding.lateUpgrades', {
        player: player.name,
        opponent: getPlayerName(match, opponent.slot),
        deficit,
        duration: { clockSeconds: seconds },
      }),
      advice: createMessage('advice.upgrade', {
        upgrade: { unit: upgrade.name.replaceAll('_', ' ').replace(`${player.race} `, '') },
        level,
        building: describeUnitCount(match.rules.units[upgrade.at], 1),
        time: describeClock(match.rules, Math.max(0, range.frame - upgrade.levels[level - 1].frames)),
      }),
      metrics: { deficit, seconds },
      marks: position ? [createCircleMark('advice', position, 96, createMessage('mark.upgradeHere'))] : [],
      counterfactuals: listRangeFrames(context, range, 60).map((frame) => ({
        frame,
        change: { armyValue: getLostValue(frame) },
      })),
    },
  ]
}
