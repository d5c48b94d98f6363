import { CELLS_PER_TILE, TILE_SIZE, type Pixel, type Tile } from '../../analysis/grid/coordinates.ts'
import type { MapData } from '../../analysis/model/map-data.ts'

/** A rectangle of tiles within a map. */
export interface TileRegion {
  readonly topLeft: Tile
  readonly size: readonly [width: number, height: number]
}

/** Grows `region` by `marginTiles` on each side, clamped to `map`. */
export function expandRegion({ topLeft, size }: TileRegion, marginTiles: number, map: MapData): TileRegion {
  const [left, top] = topLeft.map((tile) => Math.max(0, tile - marginTiles))
  const [right, bottom] = [map.width, map.height].map((limit, axis) =>
    Math.min(limit, topLeft[axis] + size[axis] + marginTiles),
  )
  return { topLeft: [left, top], size: [right - left, bottom - top] }
}

/** Returns `map` with its size, grids and playable area relative to `region`. Other positions are not adjusted. */
export function cropMapGrids(map: MapData, { topLeft: [left, top], size: [width, height] }: TileRegion): MapData {
  /** `extra` is 1 for a grid of tile corners. */
  function cropGrid<Grid extends Uint8Array | Float32Array>(grid: Grid, cellsPerTile: number, extra = 0): Grid {
    const [sourceWidth, columnCount, rowCount] = [map.width, width, height].map((tiles) => tiles * cellsPerTile + extra)
    const cropped = new (grid instanceof Float32Array ? Float32Array : Uint8Array)(columnCount * rowCount) as Grid
    for (let row = 0; row < rowCount; row++) {
      const start = (top * cellsPerTile + row) * sourceWidth + left * cellsPerTile
      cropped.set(grid.subarray(start, start + columnCount), row * columnCount)
    }
    return cropped
  }
  const translatePoint = ([x, y]: Pixel): Pixel => [x - left * TILE_SIZE, y - top * TILE_SIZE]
  return {
    ...map,
    width,
    height,
    walkable: cropGrid(map.walkable, CELLS_PER_TILE),
    level: cropGrid(map.level, CELLS_PER_TILE),
    buildable: cropGrid(map.buildable, 1),
    groundHeight: cropGrid(map.groundHeight, 1),
    groundCover: map.groundCover && cropGrid(map.groundCover, 1),
    playable: map.playable && [translatePoint(map.playable[0]), translatePoint(map.playable[1])],
    heights: map.heights && cropGrid(map.heights, 1, 1),
  }
}
