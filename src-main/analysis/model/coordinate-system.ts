import { CELLS_PER_TILE, TILE_SIZE, type Pixel, type Tile, type WalkCell } from '../grid/coordinates.ts'
import type { GameRules } from './rules.ts'

type Pair = readonly [number, number]

/**
 * Converts positions and lengths to and from the units shown to users and bots. Internal coordinates are always pixels
 * from the top left.
 */
export interface CoordinateSystem {
  /** True if coordinates are cells (tiles) from the bottom left, as in python-sc2. */
  readonly usesCells: boolean
  toPoint(pixel: Pixel): Pair
  /** Formats `pixel` as, for example, `640,1200` or `20,90.5`. */
  formatPoint(pixel: Pixel): string
  /** The inverse of `toPoint`. */
  toPixel(point: Pair): Pixel
  /** `convertTile` and `convertWalkCell` are their own inverses. */
  convertTile(tile: Pair): Tile
  convertWalkCell(cell: Pair): WalkCell
  convertLength(pixels: number): number
  /** The inverse of `convertLength`. */
  toPixelLength(length: number): number
}

export const PIXEL_COORDINATES: CoordinateSystem = {
  usesCells: false,
  toPoint: (pixel) => pixel,
  formatPoint: (pixel) => pixel.map(Math.round).join(),
  toPixel: (point) => point,
  convertTile: (tile) => tile,
  convertWalkCell: (cell) => cell,
  convertLength: (pixels) => pixels,
  toPixelLength: (length) => length,
}

/** Creates the game's native coordinate system for a map that is `height` tiles high. */
export function createCoordinateSystem(
  rules: Pick<GameRules, 'countsInTiles'>,
  { height }: { height: number },
): CoordinateSystem {
  if (!rules.countsInTiles) return PIXEL_COORDINATES
  const toPoint = ([x, y]: Pixel): Pair => [x / TILE_SIZE, height - y / TILE_SIZE]
  return {
    usesCells: true,
    toPoint,
    formatPoint: (pixel) =>
      toPoint(pixel)
        .map((cells) => +cells.toFixed(2))
        .join(),
    toPixel: ([x, y]) => [x * TILE_SIZE, (height - y) * TILE_SIZE],
    convertTile: ([x, y]) => [x, height - 1 - y],
    convertWalkCell: ([x, y]) => [x, height * CELLS_PER_TILE - 1 - y],
    convertLength: (pixels) => pixels / TILE_SIZE,
    toPixelLength: (cells) => cells * TILE_SIZE,
  }
}
