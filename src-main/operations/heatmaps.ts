import { aggregateHeatmaps, type AggregateHeatmap } from '../analysis/heatmaps/aggregate-heatmaps.ts'
import { computePlayerHeatmap, type PlayerHeatmap } from '../analysis/heatmaps/player-heatmap.ts'
import { getPlayer } from '../analysis/model/sides.ts'
import type { GameAnalysis } from '../analysis/game-analysis.ts'

/** Returns null if the player's units could not be reconstructed. */
export const computeGameHeatmap = ({ match, reconstruction }: GameAnalysis, player: number): PlayerHeatmap | null =>
  reconstruction.untracked.some(({ slot }) => slot === player) ? null : computePlayerHeatmap(match, player)

/**
 * Sums the heatmaps of `games`, using the map's symmetries to align each with the player's start location in this game.
 */
export const sumGameHeatmaps = (
  { match }: GameAnalysis,
  { games, player }: { games: readonly PlayerHeatmap[]; player: number },
): AggregateHeatmap => aggregateHeatmaps(match.terrain.map, games, getPlayer(match, player).start)
