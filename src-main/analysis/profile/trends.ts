import type { Benchmarks } from '../review/review.ts'
import { isDuelMatchup, type AnalysedGame, type PlayerGame } from './player-game.ts'
import { computeMedian, computeTrendScore, groupByFrequency } from './statistics.ts'

const MIN_TREND_GAMES = 10
/** Two-sided p < 0.007: a 5% chance that any of the seven metrics shows a trend that is not there. */
const MIN_TREND_SCORE = 2.69

/** The sign of an improvement in each metric. */
const METRIC_SIGNS = {
  supplyBlockedSeconds: -1,
  meanBank: -1,
  workersAt4Minutes: 1,
  workersAt7Minutes: 1,
  workersAt10Minutes: 1,
  firstScoutSeconds: -1,
  reactionSeconds: -1,
} satisfies Partial<Record<keyof Benchmarks, number>>

export interface Trend {
  readonly metric: keyof typeof METRIC_SIGNS
  /** Oldest first. Never empty. */
  readonly points: readonly (Pick<PlayerGame, 'replayId' | 'slot' | 'playedAt'> & { readonly value: number })[]
  readonly median: number
  readonly verdict: 'better' | 'worse' | 'noClearChange' | 'tooFewGames'
  /** The medians of the older and the newer half. Null unless `verdict` is `better` or `worse`. */
  readonly change: { readonly from: number; readonly to: number } | null
}

export interface Trends extends Pick<PlayerGame, 'game'> {
  /** The initial of the player's race. */
  readonly race: string
  readonly metrics: readonly Trend[]
}

function computeTrend(metric: Trend['metric'], points: Trend['points']): Trend {
  const values = points.map(({ value }) => value)
  const trend = { metric, points, median: computeMedian(values), change: null }
  if (values.length < MIN_TREND_GAMES) return { ...trend, verdict: 'tooFewGames' }
  const score = computeTrendScore(values)
  const halfLength = values.length >> 1
  const change = { from: computeMedian(values.slice(0, halfLength)), to: computeMedian(values.slice(-halfLength)) }
  if (Math.abs(score) < MIN_TREND_SCORE || Math.sign(change.to - change.from) !== Math.sign(score))
    return { ...trend, verdict: 'noClearChange' }
  return { ...trend, verdict: score * METRIC_SIGNS[metric] > 0 ? 'better' : 'worse', change }
}

/**
 * Tests each metric over those of `games`, given newest first, that compare: duels of at least four minutes in the
 * most played game and race. Returns null if there is none.
 */
export function computeTrends(games: readonly AnalysedGame[]): Trends | null {
  const duels = games.filter(
    ({ matchup, benchmarks }) => isDuelMatchup(matchup) && benchmarks.workersAt4Minutes !== null,
  )
  const sample = groupByFrequency(duels, ({ game, matchup }) => game + matchup[0])
    .at(0)
    ?.toReversed()
  if (!sample) return null
  const metrics = (Object.keys(METRIC_SIGNS) as Trend['metric'][]).flatMap((metric) => {
    const points = sample.flatMap(({ replayId, slot, playedAt, benchmarks: { [metric]: value } }) =>
      value === null ? [] : { replayId, slot, playedAt, value },
    )
    return points.length > 0 ? computeTrend(metric, points) : []
  })
  return { game: sample[0].game, race: sample[0].matchup[0], metrics }
}
