// The three statements that open a player's review.
import type { Match } from '../../model/match.ts'
import { describeClock } from '../../model/message-params.ts'
import { createMessage, type Message, type MessageParam, joinSentences, joinWithCommas } from '../../model/message.ts'
import { areEnemies, type Player } from '../../model/replay-info.ts'
import { getPlayer } from '../../model/sides.ts'
import { getSideIndex, getSideProbabilities, toPercent } from '../side-probabilities.ts'
import type { Finding, FindingKind } from '../finding.ts'
import { getGameEndFrame } from '../game-end.ts'
import type { PlayerReview, TurningPoint } from '../review.ts'
import type { WinProbabilitySeries } from '../win-probability/win-probability.ts'

/** Findings with a smaller total impact do not explain a result. */
const MIN_DECISIVE_IMPACT = 0.04
/** A side with at least this win probability is ahead. */
const AHEAD_PROBABILITY = 0.62

const EVEN_MARGIN = 0.05
/** Every other kind belongs to the economy. */
const AREA_BY_KIND: Partial<Record<FindingKind, string>> = {
  fight: 'fights',
  harassment: 'defense',
  wall: 'defense',
  armySize: 'defense',
  armyPosition: 'defense',
  route: 'movement',
  scouting: 'scouting',
}

interface SummaryInput extends Pick<PlayerReview, 'result'> {
  readonly match: Match
  readonly player: Player
  readonly getStrategies: (slot: number) => readonly string[]
  readonly series: WinProbabilitySeries | null
  readonly turningPoint: TurningPoint | null
  /** Of all players, the costliest first. */
  readonly findings: readonly Finding[]
}

function describeResult({ match, player, result, getStrategies }: SummaryInput): Message {
  const describePlayer = ({ slot, name }: Player): MessageParam => {
    const strategies = getStrategies(slot).slice(0, 2)
    return strategies.length > 0
      ? createMessage('review.playerWithStrategy', {
          name,
          strategies: joinWithCommas(strategies.map((unit) => ({ unit }))),
        })
      : name
  }
  const { rules, tracks } = match
  const endFrame = getGameEndFrame(match)
  const outcome = createMessage('review.result', {
    player: describePlayer(player),
    enemies: match.players.filter((other) => areEnemies(player, other)).map(describePlayer),
    result: result ?? 'unknown',
    duration: describeClock(rules, endFrame),
  })
  if (endFrame === tracks.frames) return outcome
  return joinSentences(outcome, createMessage('review.longerReplay', { time: describeClock(rules, tracks.frames) }))
}

function describeCourse({ match, player, result, series, turningPoint }: SummaryInput): Message {
  if (!series) return createMessage('review.noWinProbability')
  const ownSide = series.sides[getSideIndex(series, player.slot)]
  const probabilities = getSideProbabilities(series, player.slot)
  const finalProbability = probabilities[probabilities.length - 1]
  if (result !== null && (result === 'loss' ? finalProbability : 1 - finalProbability) >= 0.5)
    return createMessage('review.unexplainedResult', { player: player.name, percent: toPercent(finalProbability) })
  if (!turningPoint) {
    const lastEvenIndex = probabilities.findLastIndex(
      (probability) => (probability - 0.5) * Math.sign(finalProbability - 0.5) <= EVEN_MARGIN,
    )
    return createMessage('review.gradual', {
      player: player.name,
      isClose: lastEvenIndex === probabilities.length - 1,
      time: describeClock(match.rules, Math.max(0, lastEvenIndex) * series.step),
      percent: toPercent(finalProbability),
    })
  }
  const [before, after] = [turningPoint.probabilityBefore, turningPoint.probabilityAfter].map((probability) =>
    ownSide.includes(turningPoint.player) ? probability : 1 - probability,
  )
  return createMessage('review.course', {
    player: player.name,
    state: before >= AHEAD_PROBABILITY ? 'ahead' : before <= 1 - AHEAD_PROBABILITY ? 'behind' : 'even',
    time: describeClock(match.rules, turningPoint.frame),
    hasFight: turningPoint.position !== null,
    before: toPercent(before),
    after: toPercent(after),
  })
}

/** Says in which areas the mistakes cost most: the player's own, or the enemies' if the player won. */
function describeMistakes({ match, player, result, findings }: SummaryInput): Message {
  if (match.coverage.untracked.some(({ slot }) => slot === player.slot)) return createMessage('review.untracked')
  const isWin = result === 'win'
  const mistakes = findings.filter((finding) =>
    isWin ? areEnemies(player, getPlayer(match, finding.player)) : finding.player === player.slot,
  )
  const [main, second] = [...Map.groupBy(mistakes, ({ kind }) => AREA_BY_KIND[kind] ?? 'economy')]
    .map(([area, group]) => ({
      area: createMessage('review.area', { area }),
      total: group.reduce((sum, { impact, cost }) => sum + (impact ?? cost), 0),
      isUncertain: group[0].confidence === 'low',
    }))
    .sort((a, b) => b.total - a.total)
  if (!main || main.total < MIN_DECISIVE_IMPACT)
    return isWin
      ? createMessage('review.unexplainedWin')
      : main
        ? createMessage('review.smallMistakes', { area: main.area, isLoss: result === 'loss' })
        : createMessage('review.noFinding')
  return createMessage(isWin ? 'review.enemyMistakes' : 'review.mainMistakes', {
    player: player.name,
    areas: second?.total >= main.total / 2 ? [main.area, second.area] : [main.area],
    isUncertain: main.isUncertain,
  })
}

export const summarizeGame = (input: SummaryInput): Message[] => [
  describeResult(input),
  describeCourse(input),
  describeMistakes(input),
]
