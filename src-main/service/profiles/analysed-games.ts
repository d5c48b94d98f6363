import { findPlayerSummary } from '../../analysis/profile/game-summary.ts'
import type { AnalysedGame, PlayerGame } from '../../analysis/profile/player-game.ts'
import type { Library } from '../../library/library.ts'
import type { PlayerGameFilter } from '../../library/players/player-store.ts'

/** Joins `game` with the player's summary. Returns null if it has none, or if their units are unknown. */
export function loadAnalysedGame({ summaries }: Library, game: PlayerGame): AnalysedGame | null {
  const summary = summaries.findSummary(game.replayId)
  const player = findPlayerSummary(summary, game.slot)
  if (!summary || !player?.benchmarks) return null
  return { ...game, ...player, benchmarks: player.benchmarks, framesPerSecond: summary.framesPerSecond }
}

export const loadAnalysedGames = (library: Library, account: string, filter: PlayerGameFilter): AnalysedGame[] =>
  library.players
    .listGames(account, { ...filter, isAnalysed: true })
    .flatMap((game) => loadAnalysedGame(library, game) ?? [])
