import type { AggregateHeatmap } from '../../analysis/heatmaps/aggregate-heatmaps.ts'
import { getAccountKey, normalizePlayerName } from '../../analysis/model/account.ts'
import { createMessage, type Message } from '../../analysis/model/message.ts'
import { createInputError, isInputError } from '../../analysis/input-error.ts'
import type { PlayerHeatmap } from '../../analysis/heatmaps/player-heatmap.ts'
import type { Library } from '../../library/library.ts'
import { formatText } from '../../presentation/messages/format-message.ts'
import { computeWithLibraryCache } from './library-cache.ts'
import type { ServiceContext } from '../service-context.ts'
import { resolveAnalysisKey } from './find-map.ts'
import { getReplayId } from './analysis-key.ts'
import type { TaskControls } from '../task-registry.ts'

/** Excludes the open game. Older games say little about a player's current style, and each takes time to analyze. */
const MAX_OTHER_GAMES = 200

interface PlayerGame {
  readonly id: string
  readonly slot: number
  readonly playedAt: number
}

/**
 * Returns the other games of the player in `slot` on the same map, newest first. Merged accounts count
 * as one player.
 */
function findOtherGames(
  { replays, players: playerStore }: Library,
  openReplayId: string,
  slot: number,
): { games: PlayerGame[]; notes: Message[] } {
  const { map, players } = replays.getEntry(openReplayId).info
  const ownPlayer = players.find((player) => player.slot === slot)
  if (!ownPlayer) throw createInputError('query.unknownSlot', { slot })
  const identity = playerStore.getIdentity(getAccountKey(ownPlayer))
  const accountKeys = new Set([getAccountKey(ownPlayer), ...identity.accounts.map(({ key }) => key)])
  const names = [...new Set([ownPlayer.name, ...identity.names].map(normalizePlayerName))].filter(Boolean)
  const pages = names.map((player) => replays.search({ map: map.name, player }, 0, MAX_OTHER_GAMES + 1))
  const entries = new Map(pages.flatMap(({ entries }) => entries).map((entry) => [entry.id, entry]))
  entries.delete(openReplayId)
  const ownGames = [...entries.values()].flatMap(({ id, info, listedAt }) => {
    const player = info.players.find((other) => !other.observer && accountKeys.has(getAccountKey(other)))
    return player ? { id, slot: player.slot, playedAt: listedAt, mapHash: info.map.hash } : []
  })
  const games = ownGames.filter(({ mapHash }) => mapHash === map.hash)
  const [otherRevisionCount, hasOlderGames] = [
    ownGames.length - games.length,
    pages.some(({ total, entries }) => total > entries.length),
  ]
  return {
    games: games.sort((a, b) => b.playedAt - a.playedAt).slice(0, MAX_OTHER_GAMES),
    notes: [
      ...(otherRevisionCount > 0 ? [createMessage('heatmap.otherRevision', { count: otherRevisionCount })] : []),
      ...(hasOlderGames || games.length > MAX_OTHER_GAMES
        ? [createMessage('heatmap.onlyNewest', { limit: MAX_OTHER_GAMES })]
        : []),
    ],
  }
}

/**
 * Aggregates the heatmaps of `player` over the open game and their other games on its map. Games are analyzed
 * sequentially, which leaves the other workers free. Each result is cached, so a cancelled run loses no work.
 */
export async function computeLibraryHeatmap(
  { library, pool }: ServiceContext,
  analysisKey: string,
  player: number,
  { signal, onProgress }: TaskControls,
): Promise<AggregateHeatmap> {
  const { games, notes } = findOtherGames(library, getReplayId(analysisKey), player)
  const allGames = [{ id: analysisKey, slot: player }, ...games]
  const heatmaps: PlayerHeatmap[] = []
  for (const [done, { id, slot }] of allGames.entries()) {
    onProgress({
      label: formatText('progress.game', { number: done + 1, count: allGames.length }),
      done,
      total: allGames.length,
    })
    const gameKey = id === analysisKey ? analysisKey : await resolveAnalysisKey({ library, pool }, id)
    const heatmap = await computeWithLibraryCache(library, `habits/${gameKey}/${slot}`, () =>
      pool.runOnGame(gameKey, 'computeGameHeatmap', slot, { signal }),
    ).catch((error: unknown) => {
      if (isInputError(error)) return null
      throw error
    })
    if (heatmap) heatmaps.push(heatmap)
  }
  if (heatmaps.length < allGames.length)
    notes.push(createMessage('heatmap.untrackedGames', { count: allGames.length - heatmaps.length }))
  const aggregate = await pool.runOnGame(analysisKey, 'sumGameHeatmaps', { games: heatmaps, player }, { signal })
  return { ...aggregate, notes: [...aggregate.notes, ...notes] }
}
