import type { FightCause, FindingKind } from '../review/finding.ts'
import type { FindingSummary, GameMoment } from './game-summary.ts'
import type { AnalysedGame, LabelTotal, PlayerGame } from './player-game.ts'
import { selectTotals } from './records.ts'
import { sumBy } from './statistics.ts'

/** Patterns are found in this many of the latest games of a matchup. */
export const PATTERN_GAME_COUNT = 10
/** Most kinds of mistake are common enough to be in two games by chance. */
const MIN_RECURRING_GAMES = 3
/** A pattern's supply cap or cause is named if this many of its games share it. */
const MIN_DETAIL_GAMES = 2
/** Less than the supply that one provider gives, so that the blocks of consecutive providers stay apart. */
const SUPPLY_TOLERANCE = 2
const MAX_RECURRING_MOMENTS = 10

export interface MistakeMoment extends GameMoment, Pick<FindingSummary, 'kind' | 'impact' | 'supply' | 'cause'> {
  readonly playedAt: number
}

export interface RecurringFinding {
  readonly kind: FindingKind
  readonly gameCount: number
  /** The win probability that it cost in all of those games together. */
  readonly impact: number
  /** The costliest first. */
  readonly moments: readonly MistakeMoment[]
}

/** A kind of mistake in `gameCount` of the last `sampleSize` games of a matchup. */
export interface MistakePattern extends RecurringFinding, Pick<PlayerGame, 'game' | 'matchup'> {
  readonly sampleSize: number
  /** The supply cap or the cause that most of the games share, if it recurs. */
  readonly detail: { readonly supply?: number; readonly cause?: FightCause; readonly gameCount: number } | null
}

const getImpact = ({ impact }: Pick<FindingSummary, 'impact'>): number => impact ?? 0
const countGames = (moments: readonly GameMoment[]): number => new Set(moments.map(({ replayId }) => replayId)).size

/** Lists the findings of `games`, the costliest first. */
const listMistakeMoments = (games: readonly AnalysedGame[]): MistakeMoment[] =>
  games
    .flatMap(({ replayId, slot, playedAt, framesPerSecond, findings }) =>
      findings.map(({ endFrame, cost, ...finding }) => ({
        ...finding,
        replayId,
        slot,
        playedAt,
        seconds: Math.floor(finding.frame / framesPerSecond),
      })),
    )
    .sort((a, b) => getImpact(b) - getImpact(a))

function findCommonDetail(moments: readonly MistakeMoment[]): MistakePattern['detail'] {
  const candidates = moments.flatMap(({ supply, cause }) => {
    if (supply === undefined && !cause) return []
    const isSimilar = (other: MistakeMoment): boolean =>
      other.cause === cause && Math.abs((other.supply ?? 0) - (supply ?? 0)) <= SUPPLY_TOLERANCE
    const exactCount = moments.filter((other) => other.supply === supply).length
    return { detail: { supply, cause, gameCount: countGames(moments.filter(isSimilar)) }, exactCount }
  })
  const best = candidates.sort((a, b) => b.detail.gameCount - a.detail.gameCount || b.exactCount - a.exactCount).at(0)
  return best && best.detail.gameCount >= MIN_DETAIL_GAMES ? best.detail : null
}

/** Finds the mistakes that recur in each of `samples`, the latest games of one matchup. The costliest is first. */
export const findMistakePatterns = (samples: readonly (readonly AnalysedGame[])[]): MistakePattern[] =>
  samples
    .flatMap((games) =>
      [...Map.groupBy(listMistakeMoments(games), ({ kind }) => kind)].map(([kind, moments]) => ({
        kind,
        game: games[0].game,
        matchup: games[0].matchup,
        gameCount: countGames(moments),
        sampleSize: games.length,
        impact: sumBy(moments, getImpact),
        detail: findCommonDetail(moments),
        moments,
      })),
    )
    .filter(({ gameCount }) => gameCount >= MIN_RECURRING_GAMES)
    .sort((a, b) => b.impact - a.impact || b.gameCount - a.gameCount)

/** Counts each kind of mistake in all games, the costliest first. Its moments come from `recentGames`. */
export function listRecurringFindings(
  totals: readonly LabelTotal[],
  recentGames: readonly AnalysedGame[],
): RecurringFinding[] {
  const moments = listMistakeMoments(recentGames)
  return [...Map.groupBy(selectTotals(totals, 'finding'), ({ value }) => value as FindingKind)]
    .map(([kind, group]) => ({
      kind,
      gameCount: sumBy(group, ({ gameCount }) => gameCount),
      impact: +sumBy(group, getImpact).toFixed(4),
      moments: moments.filter((moment) => moment.kind === kind).slice(0, MAX_RECURRING_MOMENTS),
    }))
    .filter(({ gameCount }) => gameCount >= MIN_RECURRING_GAMES)
    .sort((a, b) => b.impact - a.impact || b.gameCount - a.gameCount)
}
