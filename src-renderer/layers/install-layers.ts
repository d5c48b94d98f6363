import { createCastLabels, createCastMarks } from '../../src-main/presentation/marks/cast-marks.ts'
import {
  createAreaMarks,
  createBaseMarks,
  createChokeMarks,
  createFrontLineMark,
} from '../../src-main/presentation/marks/terrain-marks.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { Layers } from './layers.svelte.ts'

export function installLayers(game: GameSession): Layers {
  const layers = game.features.add(new Layers(game))
  const { terrain } = game.overview
  game.stage.addMarkProvider('ground', (viewport) => [
    ...(layers.frontLine && layers.view?.frontLine ? [createFrontLineMark(layers.view.frontLine)] : []),
    ...(layers.chokes ? createChokeMarks(viewport, terrain, game.rules) : []),
    ...(layers.bases ? createBaseMarks(terrain) : []),
    ...(layers.terrain === 'areas' ? createAreaMarks(terrain) : []),
    ...createCastMarks(layers.casts),
  ])
  game.stage.addMarkProvider('labels', (viewport) => createCastLabels(viewport, layers.casts))
  return layers
}
