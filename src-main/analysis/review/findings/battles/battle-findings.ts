import { findSampleIndex, type PlayerEconomy } from '../../../economy/economy.ts'
import type { Frame } from '../../../grid/coordinates.ts'
import type { Match } from '../../../model/match.ts'
import { describeClock } from '../../../model/message-params.ts'
import { createMessage, joinSentences, type Message, type MessageParam } from '../../../model/message.ts'
import { describeForce, getPlayerName } from '../../describe-units.ts'
import { hasRecordedDeaths, type Loss } from '../../fights/losses.ts'
import { describeLocation } from '../../locations.ts'
import { secondsToFrames } from '../../samples.ts'
import { getBank, roundToStep } from '../economy/sample-ranges.ts'
import { createCircleMark } from '../marks.ts'
import type { FindingCandidate, PlayerContext } from '../review-context.ts'
import { createBattleOutcome, getBattles, listWorkers, type Battle } from './battles.ts'
import { listTypes, sumValues } from './forces.ts'
import { markRetreat } from './battle-paths.ts'
import { explainBattle } from './causes/explain-battle.ts'
import type { Explanation } from './causes/explanation.ts'
import { OUTNUMBERED_RATIO } from './causes/strength-causes.ts'
import { createHarassmentFinding, isRaid } from './harassment.ts'

/** A battle is lost if the losses are this multiple of the kills, and exceed them by `MIN_NET_LOSS`. */
const LOST_RATIO = 1.4
/** In minerals plus gas: `initial`, plus `perMinute` for each game minute or `armyFraction` of a small army, up to `max`. */
const MIN_NET_LOSS = { initial: 75, perMinute: 25, armyFraction: 0.25, max: 600 }
/** The fraction of a forced defense that counts as a mistake, if earlier battles had already cost the army. */
const FORCED_DEFENSE_FRACTION = 0.2
/** The fraction of a lost fight that counts as a mistake if no cause is found, since taking it may have been right. */
const UNEXPLAINED_FRACTION = 0.5
/** An army deficit is traced back for at most this long. */
const MAX_DEFICIT_SECONDS = 120
const MAX_LISTED_CAUSES = 3

/** With recorded deaths a worker counts twice, for what it would have gathered. */
export function isLostBattle(match: Match, battle: Battle): boolean {
  const { frame, force, absentForce } = battle
  // An estimate cannot tell who lost a trade that is nearly even in value.
  const sumWorkerValues = (losses: readonly Loss[]): number =>
    hasRecordedDeaths(match) && battle.lostValue > battle.killedValue ? sumValues(listWorkers(match, losses)) : 0
  const lostValue = battle.lostValue + sumWorkerValues(battle.losses)
  const killedValue = battle.killedValue + sumWorkerValues(battle.kills)
  const { initial, perMinute, max, armyFraction } = MIN_NET_LOSS
  const minNetLoss = Math.min(
    max,
    initial + (perMinute * frame) / secondsToFrames(match, 60),
    initial + armyFraction * (sumValues(force) + sumValues(absentForce)),
  )
  return lostValue >= LOST_RATIO * killedValue && lostValue - killedValue >= minNetLoss
}

/** Returns the probability that the side with the estimated losses really lost. It grows with their margin. */
export function estimateLossProbability(
  match: Match,
  { lostValue, killedValue }: Pick<Battle, 'lostValue' | 'killedValue'>,
): number {
  if (hasRecordedDeaths(match)) return 1
  const margin = (lostValue - killedValue) / Math.sqrt(100 * (lostValue + killedValue))
  return Math.min(0.95, 1 / (1 + Math.exp(-0.1 - 0.6 * margin)))
}

export const describeUnits = (match: Match, units: readonly { readonly type: number }[]): MessageParam =>
  units.length > 0 ? describeForce(match, listTypes(units)) : createMessage('fight.noLosses')

/** The values are not rounded further, so that they equal those of the fight's card in the window. */
export const getTradeValues = ({ lostValue, killedValue }: Battle): Record<'lostValue' | 'killedValue', number> => ({
  lostValue: Math.round(lostValue),
  killedValue: Math.round(killedValue),
})

/** Describes who lost what in `battle`. */
export function describeTrade(match: Match, slot: number, battle: Battle): Message {
  return createMessage('finding.trade', {
    player: getPlayerName(match, slot),
    isEstimated: !hasRecordedDeaths(match),
    losses: describeUnits(match, battle.losses),
    kills: describeUnits(match, battle.kills),
    location: describeLocation(match, battle.position, battle.frame, slot).phrase,
    ...getTradeValues(battle),
  })
}

function createFightFinding(
  context: PlayerContext,
  battle: Battle,
  explanations: readonly Explanation[],
): FindingCandidate {
  const { match } = context
  const { frame, endFrame, position, lostValue, killedValue } = battle
  const main = explanations.at(0)
  const listed = explanations.slice(0, MAX_LISTED_CAUSES)
  const [forceValue, enemyForceValue] = [sumValues(battle.force), sumValues(battle.enemyForce)]
  return {
    kind: 'fight',
    frame,
    endFrame,
    position,
    cost: lostValue - killedValue,
    probability: estimateLossProbability(match, battle),
    impactFraction: main ? 1 : UNEXPLAINED_FRACTION,
    causes: explanations.map(({ cause }) => cause),
    title:
      main?.title ??
      createMessage('finding.fightTitle', { units: describeForce(match, listTypes(battle.losses)).slice(0, 2) }),
    message: joinSentences(
      describeTrade(match, context.player.slot, battle),
      ...listed.map(({ message }) => message),
      !main &&
        createMessage('finding.noCause', {
          force: describeUnits(match, battle.force),
          enemyForce: describeUnits(match, battle.enemyForce),
        }),
    ),
    advice: main?.advice ?? createMessage(battle.isAtHome ? 'advice.watchFight' : 'advice.disengage'),
    metrics: {
      lostValue,
      killedValue,
      forceValue,
      enemyForceValue,
      absentValue: sumValues(battle.absentForce),
      attackFrame: frame,
    },
    marks: [
      createCircleMark('problem', position, 288, createMessage('mark.trade', getTradeValues(battle))),
      ...listed.flatMap(({ marks }) => marks),
      ...(main ? (main.markAdvice?.() ?? []) : markRetreat(context, battle)),
    ],
    counterfactuals: [createBattleOutcome(match, battle)],
  }
}

/** Returns the frame since which the player's army has been behind by over a quarter of its deficit at `frame`. */
export function findDeficitStartFrame(
  { match, economy, own }: PlayerContext,
  opponent: PlayerEconomy,
  frame: Frame,
): Frame {
  const getDeficit = (index: number): number =>
    opponent.series.armyValue.values[index] - own.series.armyValue.values[index]
  const firstIndex = findSampleIndex(economy, frame - secondsToFrames(match, MAX_DEFICIT_SECONDS))
  let index = findSampleIndex(economy, frame)
  const minDeficit = getDeficit(index) / 4
  while (index > firstIndex && getDeficit(index - 1) > minDeficit) index--
  return economy.sampleFrames[index]
}

const sumEarlierNetLosses = ({ match, player }: PlayerContext, { frame }: Battle): number =>
  getBattles(match, player.slot)
    .filter((other) => other.frame < frame && other.endFrame >= frame - secondsToFrames(match, 2 * MAX_DEFICIT_SECONDS))
    .reduce((sum, other) => sum + other.lostValue - other.killedValue, 0)

/**
 * Traces a defense that the whole army was too small for back to the frame at which it fell behind. Returns null if
 * earlier battles explain most of the deficit, because they are findings themselves.
 */
function createArmySizeFinding(
  context: PlayerContext,
  battle: Battle,
  fight: FindingCandidate,
): FindingCandidate | null {
  const { match, economy, player, own, opponent } = context
  if (!opponent) return null
  const battleIndex = findSampleIndex(economy, battle.frame)
  const deficit = opponent.series.armyValue.values[battleIndex] - own.series.armyValue.values[battleIndex]
  const frame = findDeficitStartFrame(context, opponent, battle.frame)
  if (deficit <= Math.max(0, 2 * sumEarlierNetLosses(context, battle))) return null
  const [armyValue, enemyArmyValue] = [own, opponent].map(({ series }) =>
    roundToStep(series.armyValue.values[battleIndex], 50),
  )
  const workerLead = Math.round(own.series.workers.values[battleIndex] - opponent.series.workers.values[battleIndex])
  const bank = roundToStep(getBank(own, battleIndex), 50)
  const spending = bank >= Math.max(400, deficit / 2) ? 'bank' : workerLead >= 4 ? 'workers' : 'other'
  const { causes: _, ...fields } = fight
  return {
    ...fields,
    impactFraction: 1,
    kind: 'armySize',
    frame,
    title: createMessage('finding.armySizeTitle'),
    message: joinSentences(
      createMessage('finding.armySize', {
        player: player.name,
        opponent: getPlayerName(match, opponent.slot),
        time: describeClock(match.rules, frame),
        attackTime: describeClock(match.rules, battle.frame),
        enemyForce: describeUnits(match, battle.enemyForce),
        armyValue,
        enemyArmyValue,
      }),
      spending !== 'other' && createMessage('finding.armySizeSpending', { spending, bank, workerLead }),
      describeTrade(match, context.player.slot, battle),
    ),
    advice: createMessage('advice.buildArmy', { spending, time: describeClock(match.rules, frame) }),
    metrics: { ...fight.metrics, armyValue, enemyArmyValue },
    marks: [fight.marks[0], createCircleMark('advice', battle.position, 128, createMessage('mark.defendHere'))],
  }
}

/** Returns the finding for a lost `battle`: a raid on workers, an army that was too small to defend, or a fight. */
export function createBattleFinding(context: PlayerContext, battle: Battle): FindingCandidate {
  const { match } = context
  const explanations = explainBattle(context, battle)
  const noDetection = explanations.find(({ cause }) => cause === 'noDetection')
  if (isRaid(match, battle))
    return createHarassmentFinding(context, battle, estimateLossProbability(match, battle), noDetection)
  const fight = createFightFinding(context, battle, explanations)
  const wholeArmyValue = sumValues(battle.force) + sumValues(battle.absentForce)
  const isForced = battle.isAtHome && !noDetection && OUTNUMBERED_RATIO * wholeArmyValue <= sumValues(battle.enemyForce)
  if (!isForced) return fight
  const armySize = createArmySizeFinding(context, battle, fight)
  if (armySize) return armySize
  if (2 * sumEarlierNetLosses(context, battle) < sumValues(battle.enemyForce) - wholeArmyValue) return fight
  return {
    ...fight,
    impactFraction: FORCED_DEFENSE_FRACTION,
    message: joinSentences(fight.message, createMessage('finding.forced')),
  }
}
