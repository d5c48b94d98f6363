import { areEnemies } from '../../analysis/model/replay-info.ts'
import { measureBuildConsistency } from '../../analysis/profile/build-consistency.ts'
import { findPlayerSummary } from '../../analysis/profile/game-summary.ts'
import { findMistakePatterns, listRecurringFindings, PATTERN_GAME_COUNT } from '../../analysis/profile/mistakes.ts'
import type { Dimension, LabelTotal, PlayerGame } from '../../analysis/profile/player-game.ts'
import type { Profile, ProfileScope, RecentGame } from '../../analysis/profile/profile.ts'
import { listRecords, selectTotals, sumRecord, type GameRecord } from '../../analysis/profile/records.ts'
import { sumBy } from '../../analysis/profile/statistics.ts'
import { computeTrends } from '../../analysis/profile/trends.ts'
import type { Library } from '../../library/library.ts'
import { loadAnalysedGames } from './analysed-games.ts'
import { loadStudentPage } from './student-page.ts'

/** Trends and builds describe how the player plays now, so they read only this many of the latest games. */
export const RECENT_GAME_COUNT = 100
const LISTED_GAME_COUNT = 10
/** All matchups of a player who chooses a random race. */
const MAX_PATTERN_MATCHUPS = 9

function describeRecentGame({ replays, summaries }: Library, game: PlayerGame): RecentGame {
  const { info, seconds } = replays.getEntry(game.replayId)
  const player = info.players.find(({ slot }) => slot === game.slot)
  const summary = findPlayerSummary(summaries.findSummary(game.replayId), game.slot)
  return {
    ...game,
    mapName: info.map.name,
    seconds: Math.floor(seconds),
    opponents: info.players.filter((other) => player && areEnemies(player, other)).map(({ name }) => name),
    opening: summary?.strategies.at(0)?.[0] ?? null,
    topFinding: summary?.findings.at(0)?.kind ?? null,
  }
}

/** Reads the totals and the latest games of the player who owns `account`, so its time does not grow with their games. */
export function loadProfile(library: Library, account: string, scope: ProfileScope = {}): Profile {
  const { names, accounts } = library.players.getIdentity(account)
  const allTotals = library.players.listTotals(account)
  const gameTotals = allTotals.filter(({ game }) => !scope.game || game === scope.game)
  const totals = gameTotals.filter(({ matchup }) => !scope.matchup || matchup === scope.matchup)
  const listDimension = (dimension: Dimension): GameRecord[] => listRecords(selectTotals(totals, dimension), 'value')
  const countGames = (dimension: Dimension): number =>
    sumBy(selectTotals(totals, dimension), ({ gameCount }) => gameCount)
  const listScopes = (scopeTotals: readonly LabelTotal[], key: keyof ProfileScope): string[] =>
    listRecords(selectTotals(scopeTotals, 'all'), key).map(({ name }) => name)

  const analysedCount = countGames('analysed')
  // The limits are lowered to the totals, so that no query searches all games for more that are analysed.
  const recentGames = loadAnalysedGames(library, account, {
    ...scope,
    limit: Math.min(analysedCount, RECENT_GAME_COUNT),
  })
  const matchupSamples = [
    ...Map.groupBy(selectTotals(totals, 'analysed'), ({ game, matchup }) => game + matchup).values(),
  ]
    .map((group) => ({ ...group[0], gameCount: sumBy(group, ({ gameCount }) => gameCount) }))
    .sort((a, b) => b.gameCount - a.gameCount)
    .slice(0, MAX_PATTERN_MATCHUPS)
    .map(({ game, matchup, gameCount }) =>
      loadAnalysedGames(library, account, { game, matchup, limit: Math.min(gameCount, PATTERN_GAME_COUNT) }),
    )
  const { name, ...record } = sumRecord('', selectTotals(totals, 'all'))
  return {
    names,
    accounts,
    ...record,
    scopes: { games: listScopes(allTotals, 'game'), matchups: listScopes(gameTotals, 'matchup') },
    analysedCount,
    estimatedResultCount: countGames('estimatedResult'),
    estimatedUnitsCount: countGames('estimatedUnits'),
    matchups: listRecords(selectTotals(totals, 'all'), 'matchup'),
    maps: listDimension('map'),
    spawns: listDimension('spawn'),
    lengths: listDimension('length').sort((a, b) => +a.name - +b.name),
    openings: listDimension('opening'),
    strategies: listDimension('strategy'),
    recurringFindings: listRecurringFindings(totals, recentGames),
    patterns: findMistakePatterns(matchupSamples),
    trends: computeTrends(recentGames),
    builds: measureBuildConsistency(recentGames),
    recentGames: library.players
      .listGames(account, { ...scope, limit: Math.min(record.gameCount, LISTED_GAME_COUNT) })
      .map((game) => describeRecentGame(library, game)),
    ...loadStudentPage(library, account, names),
  }
}
