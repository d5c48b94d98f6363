import RouteIcon from '@lucide/svelte/icons/route'
import type { Layers } from '../layers/layers.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import {
  createPlannedRouteLegend,
  createPlannedRouteMarks,
  createRouteRequestMarks,
  createTripMarks,
} from './route-display.ts'
import { getActiveRouteTool } from './route-tool.ts'
import RoutePanel from './RoutePanel.svelte'
import { Routes } from './routes.svelte.ts'

export function installRoutes(game: GameSession, layers: Layers): Routes {
  const routes = game.features.add(new Routes(game, layers))
  game.addPanel({
    name: 'route',
    icon: RouteIcon,
    title: formatText('label.route'),
    keys: 'R',
    group: 'plan',
    order: 30,
    component: RoutePanel,
  })
  layers.threatRequest.addProvider(() =>
    game.panel === 'route' || routes.to || routes.whatIf.length > 0 || routes.displayedMoment.value?.costlyMove
      ? true
      : null,
  )
  // Routes are hidden while the Wall tab is active.
  const isVisible = (): boolean => game.panel !== 'wall'
  game.stage.addMarkProvider('routes', () => (isVisible() ? createPlannedRouteMarks(routes) : []))
  game.stage.addMarkProvider('labels', () => (isVisible() ? createTripMarks(game, routes) : []))
  game.stage.addMarkProvider('handles', (viewport) =>
    isVisible() ? createRouteRequestMarks(viewport, game, routes) : [],
  )
  game.stage.addLegendProvider(() => (isVisible() ? createPlannedRouteLegend(game, routes) : []))
  game.stage.addToolProvider(() => getActiveRouteTool(game, routes))
  return routes
}
