import type { Match } from '../../analysis/model/match.ts'
import { TILE_SIZE } from '../../analysis/grid/coordinates.ts'
import type { FlowField } from '../../analysis/routes/route.ts'
import { createExportHeader, getMatchCoordinateSystem } from '../conventions/conventions.ts'
import { formatCsv } from '../encoding/csv.ts'
import type { ExportHeader } from '../schemas/common.ts'
import { PACK_SCHEMAS, type PackDocuments } from '../schemas/pack.ts'
import { convertCoordinates } from '../conventions/convert-coordinates.ts'
import { serializePackDocument, createGridFile, type PackFile } from './pack-file.ts'

type RoutesBody = Omit<PackDocuments['routes'], keyof ExportHeader<'routes'>>

const COLUMNS = [
  ...['origin', 'source', 'unit', 'from_base', 'to_base', 'status', 'length_px', 'frames', 'exposure_hp'],
  ...['step', 'x_px', 'y_px', 'x_walk', 'y_walk', 'x_tile', 'y_tile', 'map'],
]
const EMPTY_WAYPOINT_CELLS = Array<string>(7).fill('')

/** Writes one row per waypoint, or a single row for a route without waypoints. */
function formatRoutesCsv(match: Match, body: RoutesBody): string {
  const coordinateSystem = getMatchCoordinateSystem(match)
  const { conventions, map, source, routes } = convertCoordinates(
    PACK_SCHEMAS.routes,
    { ...createExportHeader('routes', match), ...body },
    coordinateSystem,
  )
  const { origin } = conventions
  const columns = coordinateSystem.usesCells ? COLUMNS.map((name) => name.replace('_px', '_cells')) : COLUMNS
  const rows = routes.flatMap(({ unit, fromBase, toBase, status, length, frames, exposure, ...path }) => {
    const routeCells = [origin, source, unit, fromBase, toBase, status, length, frames, exposure ?? 'unknown']
    const waypointRows = path.waypoints.map((pixel, index) => [
      index,
      ...pixel,
      ...path.walkWaypoints[index],
      ...path.tileWaypoints[index],
    ])
    return (waypointRows.length > 0 ? waypointRows : [EMPTY_WAYPOINT_CELLS]).map((waypointCells) => [
      ...routeCells,
      ...waypointCells,
      map.name,
    ])
  })
  return formatCsv(rows, columns)
}

export function createRouteFiles(match: Match, directoryPrefix: string, routes: RoutesBody): PackFile[] {
  const manifestFields = {
    holds: 'routes',
    source: routes.source,
    frame: routes.frame ?? undefined,
    player: routes.player ?? undefined,
  }
  return [
    {
      path: `${directoryPrefix}routes.json`,
      ...manifestFields,
      content: serializePackDocument(match, 'routes', routes),
    },
    { path: `${directoryPrefix}routes.csv`, ...manifestFields, content: formatRoutesCsv(match, routes) },
  ]
}

export function createFlowFieldFiles(
  match: Match,
  unit: string,
  base: number,
  { width, goal, cost, next }: FlowField,
): PackFile[] {
  const coordinateSystem = getMatchCoordinateSystem(match)
  const nextTiles = new Int16Array(2 * next.length).fill(-1)
  next.forEach(
    (tile, index) =>
      tile >= 0 && nextTiles.set(coordinateSystem.convertTile([tile % width, Math.floor(tile / width)]), 2 * index),
  )
  const createManifestEntry = (holds: string) => ({
    path: `fields/${unit}/base-${base}-${holds}.npy`,
    holds,
    source: 'computed' as const,
    unit,
    base,
    goal,
  })
  const size = { width, cellSize: TILE_SIZE }
  return [
    createGridFile(match, createManifestEntry('cost'), {
      ...size,
      values: cost.map(coordinateSystem.convertLength),
      units: `${coordinateSystem.usesCells ? 'cells' : 'pixels'} to the goal; infinity where there is no way`,
    }),
    createGridFile(match, createManifestEntry('next'), {
      ...size,
      values: nextTiles,
      hasPointValues: true,
      units: 'the tile to go to; -1 at the goal and where there is no way',
    }),
  ]
}
