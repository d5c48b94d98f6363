import { Buffer } from 'node:buffer'
import type { Terrain } from '../../analysis/terrain/terrain.ts'
import { computeBaseDistances } from '../../analysis/terrain/ground-distance/ground-paths.ts'
import { formatMessage } from '../../presentation/messages/format-message.ts'

const encodeAsDigits = (grid: Uint8Array): string => Buffer.from(grid.map((value) => value + 48)).toString('latin1')

function createGridsReport({ map, walkable, altitude, areaId }: Terrain) {
  return {
    engineWalkable: encodeAsDigits(map.walkable),
    walkable: encodeAsDigits(walkable),
    buildable: encodeAsDigits(map.buildable),
    groundHeight: encodeAsDigits(map.groundHeight),
    altitude: Array.from(altitude),
    areaId: Array.from(areaId),
  }
}

function createSummaryReport(terrain: Terrain) {
  const { map, areas, chokes, bases, starts } = terrain
  const distances = Array.from(computeBaseDistances(terrain), (length) =>
    length < Infinity ? Math.round(length) : null,
  )
  return {
    map: map.name,
    width: map.width,
    height: map.height,
    startLocations: map.starts.map(({ tile }) => tile),
    neutrals: map.neutrals.map(({ type, position, resources }) => [type, ...position, resources]),
    areas: areas.map(({ cells, ...area }) => ({ ...area, miniTiles: cells })),
    chokes: chokes.map((choke) => ({ ...choke, blocked: choke.blockedBy.length > 0 })),
    bases: bases.map((base) => ({ ...base, minerals: base.minerals.length, geysers: base.geysers.length })),
    starts,
    /** Ground distances in pixels, with one row and one column per base. Null if no path exists. */
    baseDistances: bases.map(({ id }) => distances.slice(id * bases.length, (id + 1) * bases.length)),
    warnings: map.warnings.map(formatMessage),
  }
}

export type TerrainReport = ReturnType<typeof createSummaryReport> & Partial<ReturnType<typeof createGridsReport>>

/**
 * Converts a terrain analysis to plain JSON in BWEM's units: areas and chokes in walk cells, bases and starts as
 * top-left tiles.
 */
export function createTerrainReport(terrain: Terrain, { grids = false }: { grids?: boolean } = {}): TerrainReport {
  return { ...createSummaryReport(terrain), ...(grids ? createGridsReport(terrain) : {}) }
}
