import type { Dimension, LabelTotal } from './player-game.ts'
import { computeWilsonInterval, sumBy } from './statistics.ts'

/** A win rate over fewer decided games says nothing that the counts do not. */
const MIN_RATE_GAMES = 5

/** `gameCount` includes the games whose winner is unknown. */
export interface GameRecord {
  readonly name: string
  readonly gameCount: number
  readonly winCount: number
  readonly lossCount: number
  /** With its 95% interval. Null for too few games. */
  readonly winRate: { readonly value: number; readonly low: number; readonly high: number } | null
}

export function sumRecord(name: string, totals: readonly LabelTotal[]): GameRecord {
  const [gameCount, winCount, lossCount] = (['gameCount', 'winCount', 'lossCount'] as const).map((key) =>
    sumBy(totals, (total) => total[key]),
  )
  const decidedCount = winCount + lossCount
  const [low, high] = computeWilsonInterval(winCount, decidedCount)
  const winRate = decidedCount < MIN_RATE_GAMES ? null : { value: winCount / decidedCount, low, high }
  return { name, gameCount, winCount, lossCount, winRate }
}

export const selectTotals = (totals: readonly LabelTotal[], dimension: Dimension): LabelTotal[] =>
  totals.filter((total) => total.dimension === dimension)

/** Returns one record for each distinct `key` of `totals`, the most played first. */
export const listRecords = (totals: readonly LabelTotal[], key: 'value' | 'matchup' | 'game'): GameRecord[] =>
  [...Map.groupBy(totals, (total) => total[key])]
    .map(([name, group]) => sumRecord(name, group))
    .sort((a, b) => b.gameCount - a.gameCount || (a.name < b.name ? -1 : 1))
