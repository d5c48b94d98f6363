import type { Benchmarks } from '../review/review.ts'
import type { AnalysedGame } from './player-game.ts'
import { computeMedian, sumBy } from './statistics.ts'

const MAX_BEST_GAMES = 5

export interface BestGames {
  readonly replayIds: readonly string[]
  /** The medians. Null where fewer than half of the games have a value. */
  readonly benchmarks: Readonly<Record<keyof Benchmarks, number | null>>
}

/**
 * Selects the wins with the least costly mistakes. A game under seven minutes is left out, because it has had no time
 * for mistakes. Returns null if there is none.
 */
export function selectBestGames(games: readonly AnalysedGame[]): BestGames | null {
  const sumImpact = ({ findings }: AnalysedGame): number => sumBy(findings, ({ impact }) => impact ?? 0)
  const bestGames = games
    .filter(({ result, benchmarks }) => result === 'win' && benchmarks.workersAt7Minutes !== null)
    .sort((a, b) => sumImpact(a) - sumImpact(b))
    .slice(0, MAX_BEST_GAMES)
  if (bestGames.length === 0) return null
  const medians = (Object.keys(bestGames[0].benchmarks) as (keyof Benchmarks)[]).map((key) => {
    const values = bestGames.flatMap(({ benchmarks }) => benchmarks[key] ?? [])
    return [key, 2 * values.length < bestGames.length ? null : Math.round(computeMedian(values))]
  })
  return { replayIds: bestGames.map(({ replayId }) => replayId), benchmarks: Object.fromEntries(medians) }
}
