import type { Layers } from '../layers/layers.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import UnitCard from './UnitCard.svelte'
import UnitLayerSection from './UnitLayerSection.svelte'
import { Units } from './units.svelte.ts'

export function installUnits(game: GameSession, layers: Layers): Units {
  const units = game.features.add(new Units(game, layers))
  game.addToSlot('panel-footer', UnitCard)
  if (game.players.length > 0) game.addToSlot('layer-switches', UnitLayerSection)
  return units
}
