// The header that every export includes, and helpers for exported positions and numbers.
import type { Match } from '../../analysis/model/match.ts'
import { createCoordinateSystem, type CoordinateSystem } from '../../analysis/model/coordinate-system.ts'
import { CELL_SIZE, toCell, TILE_SIZE, toTile, type Pixel } from '../../analysis/grid/coordinates.ts'
import type { Viewpoint } from '../../analysis/model/threat-query.ts'
import { FORMAT_VERSION } from './format-version.ts'
import type { ExportHeader, BwapiPoint, DataSource } from '../schemas/common.ts'

export function createExportHeader<Name extends string>(
  name: Name,
  { rules }: Pick<Match, 'rules'>,
): ExportHeader<Name> {
  return {
    format: `highground.${name}`,
    version: FORMAT_VERSION,
    game: rules.game,
    conventions: {
      origin: 'top left',
      points: '[x, y]',
      grids: '[y, x]',
      lengths: 'pixels',
      times: 'frames',
      exposure: 'hit points',
      pixelsPerWalkCell: CELL_SIZE,
      pixelsPerTile: TILE_SIZE,
      framesPerSecond: rules.framesPerSecond,
    },
  }
}

/** Returns the coordinate system that bots for the match's game use. */
export const getMatchCoordinateSystem = ({ rules, terrain }: Match): CoordinateSystem =>
  createCoordinateSystem(rules, terrain.map)

/** Converts a pixel to BWAPI's Position, WalkPosition and TilePosition. */
export const toBwapiPoint = (pixel: Pixel): BwapiPoint => ({
  position: [Math.floor(pixel[0]), Math.floor(pixel[1])],
  walk: toCell(pixel),
  tile: toTile(pixel),
})

/**
 * Returns the provenance of a result. Without a player, the result uses none of the game's units, so it is `computed`
 * from the map.
 */
export const getDataSource = (match: Match, viewpoint?: Pick<Viewpoint, 'player'>): DataSource =>
  viewpoint && viewpoint.player !== null ? match.tracks.source : 'computed'
