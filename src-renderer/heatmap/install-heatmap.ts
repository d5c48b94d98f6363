import type { Layers } from '../layers/layers.svelte.ts'
import type { PlayerHeatmapLayer } from '../player-heatmap/player-heatmap-layer.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import HeatmapSection from './HeatmapSection.svelte'
import { ImportedHeatmapLayer } from './imported-heatmap-layer.svelte.ts'

export function installHeatmap(
  game: GameSession,
  layers: Layers,
  playerHeatmap: PlayerHeatmapLayer,
): ImportedHeatmapLayer {
  const heatmap = game.features.add(new ImportedHeatmapLayer(game, layers, playerHeatmap))
  game.addToSlot('layers-menu', HeatmapSection)
  return heatmap
}
