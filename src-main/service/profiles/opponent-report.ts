import type { OpponentReport, OpponentScope } from '../../../src-preload/contract/opponents.ts'
import { isInputError } from '../../analysis/input-error.ts'
import { createMessage, type Message } from '../../analysis/model/message.ts'
import { areEnemies } from '../../analysis/model/replay-info.ts'
import type { OpponentGame } from '../../analysis/opponent/opponent-game.ts'
import { isDuelMatchup, type PlayerGame } from '../../analysis/profile/player-game.ts'
import { groupByFrequency } from '../../analysis/profile/statistics.ts'
import { renderReportPage } from '../../exports/reports/report-page.ts'
import { formatMessage } from '../../presentation/messages/format-message.ts'
import { resolveAnalysisKey } from '../games/find-map.ts'
import { computeWithLibraryCache } from '../games/library-cache.ts'
import type { ServiceContext } from '../service-context.ts'
import type { TaskControls } from '../task-registry.ts'

type ReportContext = Pick<ServiceContext, 'library' | 'pool'>

/** The choice of matchups and maps comes from this many of the player's newest games. */
const MAX_LISTED_GAMES = 1000
/** Older games say little about a player's current style, and each takes time to analyze. */
const MAX_ANALYZED_GAMES = 40

/** Analyzes `games` sequentially and caches each, so that a cancelled run loses no work. Omits the unreadable ones. */
async function loadOpponentGames(
  context: ReportContext,
  games: readonly PlayerGame[],
  { signal, onProgress }: TaskControls,
): Promise<{ analysisKey: string; game: OpponentGame }[]> {
  const results = []
  for (const [done, { replayId, slot }] of games.entries()) {
    const label = formatMessage(createMessage('opponent.progress', { number: done + 1, total: games.length }))
    onProgress({ label, done, total: games.length + 1 })
    try {
      const analysisKey = await resolveAnalysisKey(context, replayId)
      const game = await computeWithLibraryCache(context.library, `opponent/${analysisKey}/${slot}`, () =>
        context.pool.runOnGame(analysisKey, 'extractOpponentGame', slot, { signal }),
      )
      if (game) results.push({ analysisKey, game })
    } catch (error) {
      if (!isInputError(error)) throw error
    }
  }
  onProgress({ label: formatMessage(createMessage('opponent.planning')), done: games.length, total: games.length + 1 })
  return results
}

/**
 * Builds the report on the player of `account`. The matchup defaults to their most frequent one. Returns null if they
 * have no one-on-one game.
 */
export async function createOpponentReport(
  context: ReportContext,
  account: string,
  { game, matchup, map, ...startChoice }: OpponentScope,
  controls: TaskControls,
): Promise<OpponentReport | null> {
  const { library, pool } = context
  const duels = library.players
    .listGames(account, { limit: MAX_LISTED_GAMES })
    .filter((game) => isDuelMatchup(game.matchup))
  const matchupGroups = groupByFrequency(duels, (duel) => `${duel.game} ${duel.matchup}`)
  const matchupGames =
    matchupGroups.find(([duel]) => duel.game === (game ?? duel.game) && duel.matchup === (matchup ?? duel.matchup)) ??
    matchupGroups.at(0)
  if (!matchupGames) return null

  const entries = matchupGames.map((duel) => ({ ...duel, info: library.replays.getEntry(duel.replayId).info }))
  const mapGroups = groupByFrequency(entries, ({ info }) => info.map.name)
  const mapGames = mapGroups.length === 1 ? mapGroups[0] : mapGroups.find(([{ info }]) => info.map.name === map)
  const selectedGames = mapGames ?? entries
  const [{ info, slot, ...newestGame }] = selectedGames
  // Revisions of a map share its name, and its layout unless their size differs.
  const comparableGames = selectedGames
    .filter(
      (other) => !mapGames || (other.info.map.width === info.map.width && other.info.map.height === info.map.height),
    )
    .slice(0, MAX_ANALYZED_GAMES)
  const results = await loadOpponentGames(context, comparableGames, controls)

  const games = results.map((result) => result.game)
  const [player] = info.players.filter((other) => other.slot === slot)
  const [{ race }] = info.players.filter((other) => areEnemies(player, other))
  const request = { games, race, hasMap: mapGames !== undefined, ...startChoice }
  const { sections, ...starts } =
    games.length > 0
      ? await pool.runOnGame(results[0].analysisKey, 'createOpponentSections', request, { signal: controls.signal })
      : { sections: [], startNames: [] }
  const paragraphs: Message[] = [createMessage('opponent.sample', { count: games.length, total: selectedGames.length })]
  if (games.length < comparableGames.length)
    paragraphs.push(createMessage('heatmap.untrackedGames', { count: comparableGames.length - games.length }))
  if (games.some(({ source }) => source === 'estimated')) paragraphs.push(createMessage('opponent.estimated'))
  const title = createMessage('opponent.title', {
    player: player.name,
    matchup: newestGame.matchup,
    hasMap: request.hasMap,
    map: info.map.name,
  })
  const report = { title, paragraphs, sections }
  const { startNames, ...resolvedStarts } = starts
  return {
    ...report,
    page: renderReportPage(report),
    scope: { game: newestGame.game, matchup: newestGame.matchup, map: mapGames && info.map.name, ...resolvedStarts },
    matchups: matchupGroups.map((group) => ({
      game: group[0].game,
      matchup: group[0].matchup,
      gameCount: group.length,
    })),
    maps: mapGroups.map((group) => ({ name: group[0].info.map.name, gameCount: group.length })),
    startNames,
  }
}
