import type { ReviewComparison } from '../../../src-preload/contract/profiles.ts'
import { createInputError } from '../../analysis/input-error.ts'
import { getAccountKey } from '../../analysis/model/account.ts'
import { selectBestGames } from '../../analysis/profile/best-games.ts'
import { findPlayerSummary } from '../../analysis/profile/game-summary.ts'
import { getPlayerMatchup } from '../../analysis/profile/player-game.ts'
import type { ServiceContext } from '../service-context.ts'
import { loadAnalysedGames } from './analysed-games.ts'
import { RECENT_GAME_COUNT } from './load-profile.ts'
import { updateSummary } from './update-entries.ts'

/** Returns the pinned reference, after computing its summary if that is pending. Null if it is of another game. */
async function loadReference({ library, pool }: ServiceContext, game: string): Promise<ReviewComparison['reference']> {
  const pinned = library.settings.get('benchmark')
  if (!pinned || !library.replays.has(pinned.id)) return null
  const { info } = library.replays.getEntry(pinned.id)
  const player = info.players.find(({ slot }) => slot === pinned.slot)
  if (!player || info.game !== game) return null
  await updateSummary({ library, pool, queue: 'background' }, pinned.id)
  const benchmarks = findPlayerSummary(library.summaries.findSummary(pinned.id), pinned.slot)?.benchmarks
  return benchmarks ? { replayId: pinned.id, slot: pinned.slot, name: player.name, benchmarks } : null
}

/** Returns what the review of replay `id` compares the player in `slot` with. */
export async function loadReviewComparison(
  context: ServiceContext,
  id: string,
  slot: number,
): Promise<ReviewComparison> {
  const { info } = context.library.replays.getEntry(id)
  const player = info.players.find((candidate) => candidate.slot === slot)
  if (!player) throw createInputError('query.unknownSlot', { slot })
  const scope = { game: info.game, matchup: getPlayerMatchup(info, player) }
  const games = loadAnalysedGames(context.library, getAccountKey(player), { ...scope, limit: RECENT_GAME_COUNT })
  return {
    matchup: scope.matchup,
    bestGames: selectBestGames(games.filter(({ replayId }) => replayId !== id)),
    reference: await loadReference(context, info.game),
  }
}
