import type { Layers } from '../layers/layers.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { createDrillGridMarks, createDrillMarks } from './drill-marks.ts'
import { DrillMode } from './drill-mode.svelte.ts'

export function installDrills(game: GameSession, layers: Layers): void {
  const mode = game.features.add(new DrillMode(game))
  const { stage } = game
  stage.addMarkProvider('ground', (viewport) =>
    mode.session ? createDrillGridMarks(viewport, game, mode.session) : [],
  )
  stage.addMarkProvider('notes', (viewport) => (mode.session ? createDrillMarks(viewport, game, mode.session) : []))
  stage.addToolProvider(() => mode.session?.tool ?? null)
  // A wall is placed by the terrain, which early in a game is still under the darkest fog.
  layers.closeUp.addProvider(() => mode.session && { hidesUnits: false, hidesFog: mode.session.drill.kind === 'wall' })
}
