import { readUint16 } from '../../../archive/bytes.ts'
import type { MapData } from '../../../model/map-data.ts'
import { TILE_SIZE } from '../../../grid/coordinates.ts'
import { computeCliffWalkable } from './cliff-crossings.ts'
import type { MapLayers } from './map-file.ts'
import { listNeutrals, listStarts } from './neutrals.ts'
import { applyFootprints, listPlates, computePathing, CLIFF_UNITS_PER_LEVEL } from './pathing.ts'
import { buildGrids, findLowGroundLevel, flipIndex, toPlayableExtent } from './terrain-grids.ts'

const HEIGHT_UNITS_PER_CELL = 256

export function buildMapData(layers: MapLayers, hash: string): MapData {
  const { name, tileset, width, height } = layers
  const cells = computePathing(layers)
  const plates = listPlates(layers).map((plate) => ({
    position: [plate.x * TILE_SIZE, (height - plate.y) * TILE_SIZE] as const,
    tiles: applyFootprints(layers, [plate], cells).map((cell) => flipIndex(cell, width, height)),
  }))
  const getCliffLevel = (cell: number): number =>
    Math.round(readUint16(layers.cliffs, 2 * cell) / CLIFF_UNITS_PER_LEVEL)
  const lowGroundLevel = findLowGroundLevel(cells, getCliffLevel)
  const starts = layers.points.filter(({ type }) => type === 'StartLoc')
  const grids = buildGrids(cells, width, getCliffLevel, lowGroundLevel)
  return {
    game: 'starcraft2',
    hash,
    name,
    tileset,
    width,
    height,
    ...grids,
    cliffWalkable: computeCliffWalkable(layers, cells, getCliffLevel, grids.walkable),
    playable: toPlayableExtent(layers.playable, height),
    heights: readCornerHeights(layers),
    starts: listStarts(starts, width, height),
    neutrals: listNeutrals(layers.units, width, height),
    plates,
    warnings: [],
  }
}

function readCornerHeights({ width, height, corners }: MapLayers): Float32Array {
  const heights = new Float32Array((width + 1) * (height + 1))
  for (let y = 0; y <= height; y++) {
    for (let x = 0; x <= width; x++) {
      const signedHeight = (readUint16(corners, 4 * ((height - y) * (width + 1) + x)) << 16) >> 16
      heights[y * (width + 1) + x] = (signedHeight * TILE_SIZE) / HEIGHT_UNITS_PER_CELL
    }
  }
  return heights
}
