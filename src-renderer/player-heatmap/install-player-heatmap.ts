import type { Layers } from '../layers/layers.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { PlayerHeatmapLayer } from './player-heatmap-layer.svelte.ts'
import PlayerHeatmapSection from './PlayerHeatmapSection.svelte'

export function installPlayerHeatmap(game: GameSession, layers: Layers): PlayerHeatmapLayer {
  const playerHeatmap = game.features.add(new PlayerHeatmapLayer(game, layers))
  game.addToSlot('game-panel', PlayerHeatmapSection)
  return playerHeatmap
}
