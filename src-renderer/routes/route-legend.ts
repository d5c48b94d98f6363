import type { LegendEntry, LegendKind } from '../../src-main/presentation/color-scales/legend.ts'
import { hasMarkedDanger, ROUTE_COLORS } from '../../src-main/presentation/marks/route-marks.ts'
import type { RouteMeasures } from '../../src-preload/contract/index.ts'
import { TILE_SIZE } from '../../src-preload/contract/shared-values.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { formatInteger } from '../ui/format.ts'

type RouteFigures = Pick<RouteMeasures, 'frames' | 'exposure'> &
  Partial<Pick<RouteMeasures, 'length' | 'gaps' | 'danger'>> & { readonly status?: string }

export interface LegendRoute {
  readonly name: string
  readonly color: string
  readonly isDashed?: boolean
  readonly figures: RouteFigures
}

/** A route is called safe only if every enemy is known. */
export const getSafeRouteTitle = ({ gaps }: RouteMeasures): string =>
  formatText('route.safeTitle', { hasGaps: gaps.length > 0 })

/** Formats a route's time, length and exposure as, for example, `0:38, 157 tiles, 8 HP lost`. */
export function formatRouteFigures(
  game: GameSession,
  { status, frames, length, exposure, gaps }: RouteFigures,
): string {
  if (status === 'none') return formatText('routePanel.noWayThere')
  return [
    ...(status === 'partial' ? [formatText('routePanel.partWay')] : []),
    game.formatDuration(frames),
    ...(length === undefined
      ? []
      : [
          formatText('routePanel.tileCount', {
            count: formatInteger(length / TILE_SIZE),
            usesCells: Boolean(game.rules.countsInTiles),
          }),
        ]),
    gaps?.length
      ? formatText('coverage.unknownExposure')
      : formatText('routePanel.exposureHpLost', { exposure: formatInteger(exposure) }),
  ].join(', ')
}

/** Lists each of `routes` with its figures. Returns no entry if there are no routes. */
export function createRouteLegend(game: GameSession, title: string, routes: readonly LegendRoute[]): LegendEntry[] {
  const kinds = routes.map(({ name, color, isDashed, figures }): LegendKind => [
    color,
    `${name}: ${formatRouteFigures(game, figures)}`,
    isDashed ? 'dashed' : 'line',
  ])
  if (routes.some(({ figures }) => hasMarkedDanger(figures)))
    kinds.push([ROUTE_COLORS.danger, formatText('label.underThreat'), 'line'])
  return routes.length > 0 ? [{ title, kinds }] : []
}
