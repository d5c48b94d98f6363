import Users from '@lucide/svelte/icons/users'
import type { OpenedGame } from '../../src-preload/contract/index.ts'
import { installEconomy } from '../economy/install-economy.ts'
import { installHeatmap } from '../heatmap/install-heatmap.ts'
import { installLayers } from '../layers/install-layers.ts'
import { installLessons } from '../lessons/install-lessons.ts'
import { installMoments } from '../moments/install-moments.ts'
import { installMechanics } from '../mechanics/install-mechanics.ts'
import { installNotes } from '../notes/install-notes.ts'
import { installObserver } from '../observer/install-observer.ts'
import { installPlayerHeatmap } from '../player-heatmap/install-player-heatmap.ts'
import { installReview } from '../review/install-review.ts'
import { installRecording } from '../recording/install-recording.ts'
import { installRoutes } from '../routes/install-routes.ts'
import { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { installUnits } from '../units/install-units.ts'
import { installWalls } from '../walls/install-walls.ts'
import { installWinProbability } from '../win-probability/install-win-probability.ts'
import GamePanel from './GamePanel.svelte'
import { installDrills } from '../drills/install-drills.ts'

/**
 * Creates the session of an opened replay or map and installs every feature, each after those that it depends on. Map
 * tools and shortcuts of a later feature receive input first. Must be called inside an effect root.
 */
export function createGame(overview: OpenedGame, frame: number): GameSession {
  const game = new GameSession(overview, frame)
  game.addPanel({
    name: 'game',
    icon: Users,
    title: formatText('gamePanel.game'),
    keys: 'I',
    group: 'study',
    order: 10,
    component: GamePanel,
    mapMode: 'inspect',
  })
  installEconomy(game)
  installWinProbability(game)
  installMechanics(game)
  const layers = installLayers(game)
  const routes = installRoutes(game, layers)
  installUnits(game, layers)
  const moments = installMoments(game, layers, routes)
  installWalls(game, layers, moments)
  const playerHeatmap = installPlayerHeatmap(game, layers)
  installHeatmap(game, layers, playerHeatmap)
  installNotes(game, layers, routes, moments)
  installRecording(game)
  installLessons(game)
  installObserver(game, layers)
  installReview(game, layers, moments)
  installDrills(game, layers)
  return game
}
