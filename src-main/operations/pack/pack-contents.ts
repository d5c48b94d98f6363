import { getDataSource } from '../../exports/conventions/conventions.ts'
import { findUnitType, hasTrait } from '../../analysis/model/unit-types.ts'
import { getDistance } from '../../analysis/grid/coordinates.ts'
import type { Base } from '../../analysis/terrain/terrain.ts'
import type { Viewpoint } from '../../analysis/model/threat-query.ts'
import { INFLUENCE_UNITS, getThreatUnits } from '../../exports/reports/field-report.ts'
import type { BaseRoute, MapKey } from '../../exports/schemas/pack.ts'
import { serializePackDocument, createGridFile, type PackFile } from '../../exports/pack/pack-file.ts'
import { createRouteFiles } from '../../exports/pack/route-files.ts'
import {
  createMeasuredPathReport,
  createRouteResultReport,
  createWhatIfReport,
} from '../../exports/reports/route-report.ts'
import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import { computeInfluenceField, computeThreatField } from '../fields.ts'
import type { ViewpointRequest } from './pack-plan.ts'
import type { AnnotatedRoute } from './pack-request.ts'

/**
 * Plans a route from the base `from` to every other base: the safest if `viewpoint` is given, otherwise the shortest.
 */
export function planRoutesFromBase(
  { terrain, rules, planner }: GameAnalysis,
  from: Base,
  unit: number,
  viewpoint?: Viewpoint,
): BaseRoute[] {
  return terrain.bases
    .filter((to) => to !== from)
    .map((to) => {
      const route = planner.planRoute({
        from: from.position,
        to: to.position,
        unit,
        viewpoint,
        planner: viewpoint ? 'safest' : 'shortest',
      })
      return {
        unit: rules.units[unit].name,
        fromBase: from.id,
        toBase: to.id,
        ...createRouteResultReport({ rules }, route),
      }
    })
}

/** Returns the start base of `player`, or every start base if there is no player. */
function listStartBases({ info, terrain }: GameAnalysis, player: number | null): Base[] {
  if (player === null) return terrain.bases.filter(({ start }) => start)
  const start = info.players.find(({ slot }) => slot === player)?.start
  return start
    ? terrain.bases.toSorted((a, b) => getDistance(a.position, start) - getDistance(b.position, start)).slice(0, 1)
    : []
}

/**
 * Creates the threat and influence grids of one viewpoint, and the safest routes from its player's start base. A
 * viewpoint without a player has only what-if enemies, and no influence.
 */
export function createFrameFiles(
  analysis: GameAnalysis,
  { map, viewpoint, units, target, spread }: ViewpointRequest,
): PackFile[] {
  const { match, rules } = analysis
  const { player } = viewpoint
  const frame = player === null ? null : viewpoint.frame
  const source = getDataSource(match, viewpoint)
  const directory = player === null ? 'what-if/' : `frames/${frame}/player-${player}/`
  const createManifestEntry = (contentKind: string, layer: string) => ({
    path: `${directory}${contentKind}-${layer}.npy`,
    holds: contentKind,
    source,
    frame: frame ?? undefined,
    player: player ?? undefined,
    layer,
  })
  const enemies = { view: viewpoint.view ?? 'everything', whatIf: createWhatIfReport(match, viewpoint.whatIf) }
  const threatFiles = (['ground', 'air', 'detection'] as const).map((layer) => {
    const appliesToTarget =
      target !== undefined && (layer === 'detection' || hasTrait(rules.units[target], 'flyer') === (layer === 'air'))
    const query = { ...viewpoint, layer, unit: appliesToTarget ? target : undefined }
    const unit = analysis.threat.getTargetType(query).name
    return createGridFile(
      match,
      { ...createManifestEntry('threat', layer), unit, ...enemies },
      { ...computeThreatField(analysis, query), units: getThreatUnits(layer) },
    )
  })
  const influenceFiles = (['ground', 'air', 'general'] as const).flatMap((layer) =>
    player === null
      ? []
      : createGridFile(
          match,
          { ...createManifestEntry('influence', layer), view: enemies.view },
          {
            ...computeInfluenceField(analysis, { ...viewpoint, player, layer, ...spread }),
            units: INFLUENCE_UNITS,
          },
        ),
  )
  const startBases = listStartBases(analysis, player)
  const routes = units.flatMap((unit) =>
    startBases.flatMap((base) => planRoutesFromBase(analysis, base, unit, viewpoint)),
  )
  return [
    ...threatFiles,
    ...influenceFiles,
    ...createRouteFiles(match, directory, { source, map, planner: 'safest', frame, player, ...enemies, routes }),
  ]
}

export function createAnnotationFile(
  { match, rules, planner }: GameAnalysis,
  map: MapKey,
  annotatedRoutes: readonly AnnotatedRoute[],
): PackFile {
  const routes = annotatedRoutes.map(({ text, unit, waypoints, remarks, fromFrame, toFrame }) => {
    const { exposure, ...line } = createMeasuredPathReport(
      waypoints,
      planner.measurePolyline(waypoints, findUnitType(rules, unit).id),
    )
    return { text, unit, remarks, fromFrame, toFrame, ...line }
  })
  const content = serializePackDocument(match, 'annotations', { source: 'drawn', map, routes })
  return { path: 'annotations.json', holds: 'annotations', source: 'drawn', content }
}
