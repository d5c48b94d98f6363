import { findSampleIndex, type Economy } from '../economy/economy.ts'
import { areEnemies, type Player, type ReplayInfo } from '../model/replay-info.ts'
import { hasRecordedDeaths } from './fights/losses.ts'
import { compareByImpact, type Finding } from './finding.ts'
import { findFindings } from './findings/find-findings.ts'
import type { PlayerContext, ReviewContext } from './findings/review-context.ts'
import { listScoutingItems } from './findings/scouting/scouting-items.ts'
import { getGameEndFrame } from './game-end.ts'
import type { PlayerReview, Review } from './review.ts'
import { computeBenchmarks } from './summary/benchmarks.ts'
import { findStrengths } from './summary/strengths.ts'
import { summarizeGame } from './summary/summarize-game.ts'
import { findTurningPoint } from './summary/turning-point.ts'
import { attributeTurningPoint, limitToTurningPoint } from './summary/turning-point-findings.ts'
import { createWinProbability } from './win-probability/win-probability.ts'

const TOP_FINDING_COUNT = 3

/** Returns the economy without the samples after the game's end, in which the loser has a bank but no units. */
function trimEconomy({ match, economy }: ReviewContext): Economy {
  const endFrame = getGameEndFrame(match)
  if (endFrame === match.tracks.frames) return economy
  return { ...economy, sampleFrames: economy.sampleFrames.slice(0, findSampleIndex(economy, endFrame - 1) + 1) }
}

/** Returns null for a player whose units are unknown. */
export function createPlayerContext(context: ReviewContext, player: Player): PlayerContext | null {
  const findEconomy = ({ slot }: Player): PlayerContext['opponent'] =>
    context.economy.players.find((economy) => economy.slot === slot) ?? null
  const enemies = context.match.players.filter((other) => areEnemies(player, other))
  const own = findEconomy(player)
  const opponent = enemies.length === 1 ? findEconomy(enemies[0]) : null
  return own && { ...context, economy: trimEconomy(context), player, own, opponent }
}

/** Whether two findings are about one battle, or have the same kind, which for fights is the same main cause. */
const isRepeat = (a: Finding, b: Finding): boolean =>
  (a.battleFrame !== undefined && a.battleFrame === b.battleFrame) ||
  (a.kind === b.kind && a.causes?.at(0) === b.causes?.at(0))

/** Returns the indexes of the first findings of `slot` that do not repeat each other. */
function selectTopFindings(findings: readonly Finding[], slot: number): number[] {
  const indexes: number[] = []
  for (const [index, finding] of findings.entries())
    if (finding.player === slot && !indexes.some((other) => isRepeat(findings[other], finding))) indexes.push(index)
  return indexes.slice(0, TOP_FINDING_COUNT)
}

/** Reviews the game of `info`. See docs/internals/review.md. */
export function createReview(
  info: ReplayInfo,
  context: ReviewContext,
  listStrategies: (slot: number) => readonly string[],
): Review {
  const { match } = context
  const players = match.players.filter(({ observer }) => !observer)
  const strategiesBySlot = new Map(players.map(({ slot }) => [slot, listStrategies(slot)]))
  const getStrategies = (slot: number): readonly string[] => strategiesBySlot.get(slot) ?? []
  const winProbability = createWinProbability({ ...info, frames: getGameEndFrame(match) }, trimEconomy(context))
  const series = winProbability?.series ?? null
  const getResult = ({ team }: Player): PlayerReview['result'] =>
    info.winner.team === null ? null : team === info.winner.team ? 'win' : 'loss'

  const analyses = new Map(
    players.flatMap((player) => {
      const playerContext = createPlayerContext(context, player)
      if (!playerContext) return []
      const scouting = listScoutingItems(playerContext)
      const findings = findFindings(playerContext, scouting, winProbability, getResult(player) === 'loss')
      return [
        [player.slot, { playerContext, scouting, findings, benchmarks: computeBenchmarks(playerContext) }] as const,
      ]
    }),
  )
  // Without a known winner, the side that ends behind is taken to have lost.
  const losingSlot =
    players.find((player) => getResult(player) === 'loss')?.slot ??
    series?.sides[series.values[series.values.length - 1] < 0.5 ? 0 : 1][0]
  const turningPoint =
    winProbability && losingSlot !== undefined ? findTurningPoint(match, winProbability, losingSlot) : null
  const allFindings = [...analyses.values()].flatMap((analysis) => analysis.findings)
  const findings = (turningPoint ? limitToTurningPoint(allFindings, turningPoint) : allFindings).sort(compareByImpact)

  const reviewPlayer = (player: Player): PlayerReview => {
    const { slot } = player
    const analysis = analyses.get(slot)
    const result = getResult(player)
    const opponentBenchmarks = analyses.get(analysis?.playerContext.opponent?.slot ?? -1)?.benchmarks ?? null
    return {
      slot,
      result,
      strategies: getStrategies(slot),
      summary: summarizeGame({
        match,
        player,
        result,
        getStrategies,
        series,
        turningPoint,
        findings,
      }),
      topFindings: selectTopFindings(findings, slot),
      strengths: analysis
        ? findStrengths(
            analysis.playerContext,
            winProbability,
            analysis.findings,
            analysis.scouting,
            analysis.benchmarks,
            opponentBenchmarks,
          )
        : [],
      scouting: analysis?.scouting ?? [],
      benchmarks: analysis?.benchmarks ?? null,
    }
  }
  return {
    source: hasRecordedDeaths(match) ? 'recorded' : 'estimated',
    winProbability: series,
    turningPoint: turningPoint && attributeTurningPoint(match, turningPoint, findings),
    players: players.map(reviewPlayer),
    findings,
  }
}
