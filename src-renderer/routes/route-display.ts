import type { LegendEntry } from '../../src-main/presentation/color-scales/legend.ts'
import type { Shape } from '../../src-main/presentation/display-list/shapes.ts'
import type { Viewport } from '../../src-main/presentation/display-list/viewport.ts'
import {
  createRouteComparisonMarks,
  createRouteHandleMarks,
  createTravelerMarks,
  createWaitMarks,
  createZoneMarks,
  ROUTE_COLORS,
} from '../../src-main/presentation/marks/route-marks.ts'
import { createWhatIfMarks } from '../../src-main/presentation/marks/unit-marks.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText, formatName } from '../ui/format-text.ts'
import { getSafeRouteTitle, createRouteLegend } from './route-legend.ts'
import type { Routes } from './routes.svelte.ts'

export function createPlannedRouteMarks({ safeRoute, shortestRoute, suggestion, zones }: Routes): Shape[] {
  const [safe, baseline] = safeRoute ? [safeRoute, shortestRoute] : [suggestion?.safe, suggestion?.went]
  return [...createZoneMarks(zones), ...createRouteComparisonMarks(safe, baseline)]
}

/** Marks the waits of the safe route and, during playback, where the unit is on it and on the shortest route. */
export function createTripMarks({ clock, rules }: GameSession, routes: Routes): Shape[] {
  const { safeRoute, shortestRoute, suggestion, departure } = routes
  const route = safeRoute ?? suggestion?.safe
  if (!route) return []
  const isTripInProgress = safeRoute && shortestRoute && clock.frame > departure.frame
  return [
    ...createWaitMarks(route, rules.framesPerSecond, isTripInProgress ? clock.frame : undefined),
    ...(isTripInProgress ? createTravelerMarks(shortestRoute, clock.frame, ROUTE_COLORS.short) : []),
    ...(isTripInProgress ? createTravelerMarks(safeRoute, clock.frame, ROUTE_COLORS.safe) : []),
  ]
}

export const createRouteRequestMarks = (viewport: Viewport, { rules }: GameSession, routes: Routes): Shape[] => [
  ...createWhatIfMarks(viewport, rules.units, routes.whatIf),
  ...createRouteHandleMarks(routes, routes.safeRoute),
]

export function createPlannedRouteLegend(game: GameSession, routes: Routes): LegendEntry[] {
  const { safeRoute, shortestRoute, suggestion } = routes
  const { safe, short, other } = ROUTE_COLORS
  if (safeRoute && shortestRoute)
    return createRouteLegend(game, formatName(game.rules.units[routes.unit].label), [
      { name: getSafeRouteTitle(safeRoute), color: safe, figures: safeRoute },
      { name: formatText('label.shortestRoute'), color: short, isDashed: true, figures: shortestRoute },
      ...safeRoute.alternatives.map((figures, index) => ({
        name: formatText('label.otherWayNumber', { number: index + 1 }),
        color: other,
        figures,
      })),
    ])
  if (!suggestion) return []
  return createRouteLegend(game, formatName(game.rules.units[suggestion.move.type].label), [
    { name: formatText('label.suggested'), color: safe, figures: suggestion.safe },
    { name: formatText('routePanel.wayGoes'), color: short, isDashed: true, figures: suggestion.went },
  ])
}
