import type { Frame } from '../../grid/coordinates.ts'
import { createMessage, joinSentences } from '../../model/message.ts'
import { compareByImpact, type Finding, type FindingKind } from '../finding.ts'
import { getGameEndFrame } from '../game-end.ts'
import type { ScoutingItem } from '../review.ts'
import { secondsToFrames } from '../samples.ts'
import type { WinProbability } from '../win-probability/win-probability.ts'
import { getBattles } from './battles/battles.ts'
import { findConcededAttack } from './battles/conceded-attack.ts'
import { findWorkerDeficit } from './economy/worker-findings.ts'
import { listCandidates } from './list-candidates.ts'
import type { Counterfactual, FindingCandidate, PlayerContext } from './review-context.ts'

/** A mistake that cost less win probability is not reported. */
const MIN_IMPACT = 0.005
/** `MIN_IMPACT` in minerals plus gas, for a game without a win probability. */
const MIN_COST = 250
const MAX_COUNT_BY_KIND: Partial<Record<FindingKind, number>> = {
  supplyBlock: 3,
  unspentResources: 2,
  idleProduction: 1,
  idleWorkers: 1,
  workerProduction: 2,
  lateExpansion: 1,
  missedInjects: 1,
  armySize: 1,
}
/** The fraction of the battle that ends the game, if the player could not avoid it. Earlier mistakes explain the rest. */
const LAST_STAND_FRACTION = 0.35
/** A game's end lasts this long, or this fraction of a long game, whose loser has more left to fight with. */
const END_PHASE = { minSeconds: 75, fraction: 0.1 }
const MIN_HIGH_CONFIDENCE = 0.9
const MIN_MEDIUM_CONFIDENCE = 0.7

/** Returns the win probability that the side of `slot` would have had in addition, without the mistake. */
function computeLostProbability(
  winProbability: WinProbability,
  slot: number,
  counterfactuals: readonly Counterfactual[],
): number {
  const gains = counterfactuals.map(
    ({ frame, change, enemyChange, isActual }) =>
      winProbability.computeGain(slot, frame, change, enemyChange) * (isActual ? -1 : 1),
  )
  const length = Math.min(3, gains.length)
  const sums = gains
    .slice(length - 1)
    .map((_, index) => gains.slice(index, index + length).reduce((sum, gain) => sum + gain))
  return Math.max(...sums) / length
}

/** Keeps the costliest findings of each recurring kind. The first reports how many were omitted. */
function limitRepeats(findings: readonly Finding[]): Finding[] {
  return [...Map.groupBy(findings.toSorted(compareByImpact), ({ kind }) => kind)].flatMap(([kind, group]) => {
    const limit = MAX_COUNT_BY_KIND[kind] ?? Infinity
    if (group.length <= limit) return group
    const message = joinSentences(group[0].message, createMessage('finding.repeated', { count: group.length - 1 }))
    return group.slice(0, limit).with(0, { ...group[0], message })
  })
}

function getEndPhaseFrame({ match }: PlayerContext): Frame {
  const endFrame = getGameEndFrame(match)
  return endFrame - Math.max(secondsToFrames(match, END_PHASE.minSeconds), END_PHASE.fraction * endFrame)
}

/**
 * Reduces the fraction of a battle that was little choice, the more so the further behind the player was: one without a
 * cause, or a loser's last one that defends a base or is fought from behind.
 */
function discountForcedBattle(
  context: PlayerContext,
  winProbability: WinProbability | null,
  isLoss: boolean,
  candidate: FindingCandidate,
): FindingCandidate {
  const { match, player } = context
  const { kind, frame, endFrame, causes, impactFraction = 1 } = candidate
  if (kind !== 'fight' && kind !== 'harassment') return candidate
  const probability = winProbability?.getProbability(player.slot, frame) ?? 0.5
  const isDefense = getBattles(match, player.slot).some((battle) => battle.frame === frame && battle.isAtHome)
  const isLastStand = isLoss && endFrame >= getEndPhaseFrame(context) && (isDefense || probability < 0.5)
  if (!isLastStand && causes?.length !== 0) return candidate
  return {
    ...candidate,
    impactFraction: impactFraction * (isLastStand ? LAST_STAND_FRACTION : 1) * Math.min(1, 2 * probability),
  }
}

/** Returns the mistakes of the player of `context`, unsorted. */
export function findFindings(
  context: PlayerContext,
  scoutingItems: readonly ScoutingItem[],
  winProbability: WinProbability | null,
  isLoss: boolean,
): Finding[] {
  const { slot } = context.player
  const canBeReported = (outcome: Counterfactual, ratio: number): boolean =>
    !winProbability || computeLostProbability(winProbability, slot, [outcome]) >= ratio * MIN_IMPACT
  const candidates = [
    ...listCandidates(context, scoutingItems, canBeReported).map((candidate) =>
      discountForcedBattle(context, winProbability, isLoss, candidate),
    ),
    ...(isLoss ? findConcededAttack(context) : []),
  ]
  const lastKnownFrame = Math.min(context.match.coverage.validUntil ?? Infinity, getGameEndFrame(context.match))
  const toFindings = (minImpact: number, list: readonly FindingCandidate[]): Finding[] =>
    list.flatMap(({ counterfactuals, impactFraction = 1, probability, ...candidate }): Finding[] => {
      const impact =
        winProbability && impactFraction * probability * computeLostProbability(winProbability, slot, counterfactuals)
      if (
        candidate.frame > lastKnownFrame ||
        (impact === null ? impactFraction * candidate.cost < MIN_COST : impact < minImpact)
      )
        return []
      const confidence =
        probability >= MIN_HIGH_CONFIDENCE ? 'high' : probability >= MIN_MEDIUM_CONFIDENCE ? 'medium' : 'low'
      return [{ player: slot, ...candidate, impact: impact && +impact.toFixed(4), confidence }]
    })
  const findings = toFindings(MIN_IMPACT, candidates)
  const lastStandFrame = getEndPhaseFrame(context)
  if (!isLoss || findings.some(({ frame }) => frame < lastStandFrame)) return limitRepeats(findings)
  // Nothing explains how the loser came to the last fight, so the largest of the small, earlier mistakes is added.
  const earlierCandidates = [...candidates, ...findWorkerDeficit(context)].filter(
    ({ frame }) => findings.length === 0 || frame < lastStandFrame,
  )
  return limitRepeats([...findings, ...toFindings(0, earlierCandidates).sort(compareByImpact).slice(0, 1)])
}
