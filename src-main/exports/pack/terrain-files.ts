import type { Match } from '../../analysis/model/match.ts'
import { getBuildingTile } from '../../analysis/model/unit-types.ts'
import { CELL_SIZE, CELLS_PER_TILE, getCellCenter, TILE_SIZE, type WalkCell } from '../../analysis/grid/coordinates.ts'
import { toBwapiPoint } from '../conventions/conventions.ts'
import { roundToDecimals } from '../encoding/round-to-decimals.ts'
import type { MapKey } from '../schemas/pack.ts'
import { serializePackDocument, createGridFile, type PackFile } from './pack-file.ts'

/** Creates the grids that python-sc2 and SC2MapAnalysis accept, with one value per StarCraft II cell (one tile). */
function createCellGridFiles(match: Match): PackFile[] {
  const { map, width } = match.terrain
  const cornerOffsets = [0, 3, 3 * width, 3 * width + 3]
  const pathing = map.buildable.map((_, tile) => {
    const firstCell = (Math.floor(tile / map.width) * width + (tile % map.width)) * CELLS_PER_TILE
    return Number(cornerOffsets.every((offset) => map.walkable[firstCell + offset]))
  })
  const cost = Float32Array.from(pathing, (isPathable) => 1 / isPathable)
  for (const { type, position } of map.neutrals) {
    const neutralType = match.rules.units[type]
    const [left, top] = getBuildingTile(neutralType, position)
    const [tileWidth, tileHeight] = neutralType.tiles
    for (let y = top; y < top + tileHeight; y++)
      cost.fill(Infinity, y * map.width + left, y * map.width + left + tileWidth)
  }
  const grids = [
    ['pathing', { values: pathing, units: '1 where units can walk, leaving neutrals aside' }],
    // SC2MapAnalysis transposes python-sc2's grids, and blocks minerals, geysers, rocks and watchtowers.
    [
      'cost',
      { values: cost, units: '1 for free ground, infinity for blocked ground and neutrals', isTransposed: true },
    ],
  ] as const
  return grids.map(([name, grid]) =>
    createGridFile(
      match,
      { path: `grids/${name}.npy`, holds: name, source: 'computed' },
      { ...grid, width: map.width, cellSize: TILE_SIZE },
    ),
  )
}

function createTerrainGridFiles(match: Match): PackFile[] {
  const { map, width, altitude, areaId } = match.terrain
  const walkCellGrid = { width, cellSize: CELL_SIZE }
  const tileGrid = { width: map.width, cellSize: TILE_SIZE }
  const grids = [
    ['walkable', 'recorded', walkCellGrid, map.walkable, '1 where units can walk, leaving neutrals aside'],
    ['level', 'recorded', walkCellGrid, map.level, 'ground level, from 0 for the lowest'],
    ['buildable', 'recorded', tileGrid, map.buildable, '1 where the game allows building'],
    ['ground-height', 'recorded', tileGrid, map.groundHeight, 'twice the ground level, plus 1 if it blocks sight'],
    ['altitude', 'computed', walkCellGrid, altitude, 'pixels to the nearest large obstacle'],
    ['area-id', 'computed', walkCellGrid, areaId, "the area's id; 0 or less outside every area"],
  ] as const
  return grids.map(([name, source, size, values, units]) =>
    createGridFile(match, { path: `grids/${name}.npy`, holds: name, source }, { ...size, values, units }),
  )
}

export function createTerrainFiles(match: Match, mapKey: MapKey): PackFile[] {
  const { units } = match.rules
  const { map, areas, chokes, bases, starts } = match.terrain
  const cellToBwapiPoint = (cell: WalkCell) => toBwapiPoint(getCellCenter(cell))
  const content = serializePackDocument(match, 'terrain', {
    source: 'computed',
    map: mapKey,
    neutrals: map.neutrals.map(({ type, position, resources }) => ({
      type: units[type].name,
      centre: toBwapiPoint(position),
      tile: getBuildingTile(units[type], position),
      resources,
    })),
    areas: areas.map(({ id, top, cells, highestAltitude, level }) => ({
      id,
      top: cellToBwapiPoint(top),
      walkCells: cells,
      highestAltitude,
      level,
    })),
    chokes: chokes.map(({ id, areas, center, ends, width, ramp, blockedBy }) => ({
      id,
      areas,
      centre: cellToBwapiPoint(center),
      ends: ends.map(cellToBwapiPoint),
      width: roundToDecimals(width),
      ramp,
      blockedBy,
    })),
    bases: bases.map(({ id, tile, position, area, start, minerals, geysers }) => ({
      id,
      tile,
      centre: toBwapiPoint(position),
      area,
      start,
      minerals,
      geysers,
    })),
    starts,
  })
  // A placeholder map has the replay's real bases and rocks, but its grids would be wrong.
  const grids = map.isPlaceholder
    ? []
    : [...createTerrainGridFiles(match), ...(match.rules.countsInTiles ? createCellGridFiles(match) : [])]
  return [{ path: 'terrain.json', holds: 'terrain', source: 'computed', content }, ...grids]
}
