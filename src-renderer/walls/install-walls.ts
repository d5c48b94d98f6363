import BrickWall from '@lucide/svelte/icons/brick-wall'
import type { Layers } from '../layers/layers.svelte.ts'
import type { Moments } from '../moments/moments.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { createWallGridMarks, createWallTabLegend, createWallTabMarks } from './wall-display.ts'
import { WallTabState } from './wall-tab-state.svelte.ts'
import WallPanel from './WallPanel.svelte'

export function installWalls(game: GameSession, layers: Layers, moments: Moments): WallTabState {
  const walls = game.features.add(new WallTabState(game, moments))
  game.addPanel({
    name: 'wall',
    icon: BrickWall,
    title: formatText('label.wall'),
    keys: 'Shift+W',
    group: 'plan',
    order: 40,
    component: WallPanel,
  })
  layers.overlayTintOverride.addProvider(() => walls.tint)
  layers.closeUp.addProvider(() => walls.visibleMode && { hidesUnits: walls.shouldHideUnits })
  const scene = { game, walls, layers }
  game.stage.addMarkProvider('ground', (viewport) => createWallGridMarks(viewport, scene))
  game.stage.addMarkProvider('labels', (viewport) => createWallTabMarks(viewport, scene))
  game.stage.addLegendProvider(() => createWallTabLegend(scene))
  return walls
}
