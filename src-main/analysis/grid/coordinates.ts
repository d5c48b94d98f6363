// All positions have their origin at the top left of the map. The optional `unit` brand exists only at compile time: a
// literal is assignable to any of these types, but they are not assignable to each other.

export type Pixel = readonly [x: number, y: number] & { readonly unit?: 'pixel' }
export type WalkCell = readonly [x: number, y: number] & { readonly unit?: 'walk cell' }
export type Tile = readonly [x: number, y: number] & { readonly unit?: 'tile' }

/** A frame number, counted in the game's simulation steps. */
export type Frame = number & { readonly unit?: 'frame' }

/** An axis-aligned box in pixels. All four bounds are inclusive. */
export interface Box {
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
}

/** Side length of a walk cell, in pixels. */
export const CELL_SIZE = 8
/** Side length of a tile, in pixels. */
export const TILE_SIZE = 32
export const CELLS_PER_TILE = TILE_SIZE / CELL_SIZE

export const toCell = (point: Pixel): WalkCell => [Math.floor(point[0] / CELL_SIZE), Math.floor(point[1] / CELL_SIZE)]
export const toTile = (point: Pixel): Tile => [Math.floor(point[0] / TILE_SIZE), Math.floor(point[1] / TILE_SIZE)]
export const getCellCenter = (cell: WalkCell): Pixel => [(cell[0] + 0.5) * CELL_SIZE, (cell[1] + 0.5) * CELL_SIZE]
export function getDistance(a: Pixel, b: Pixel): number {
  // Several times faster than `Math.hypot`.
  const dx = a[0] - b[0]
  const dy = a[1] - b[1]
  return Math.sqrt(dx * dx + dy * dy)
}

export const interpolatePoint = (from: Pixel, to: Pixel, fraction: number): Pixel => [
  from[0] + (to[0] - from[0]) * fraction,
  from[1] + (to[1] - from[1]) * fraction,
]

export const isSameTile = (a: Tile, b: Tile): boolean => a[0] === b[0] && a[1] === b[1]
