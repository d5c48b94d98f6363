import type { Pixel, Tile } from '../grid/coordinates.ts'
import type { Message } from './message.ts'
import type { GameId } from './rules.ts'

/** The highest level whose `groundHeight` is one digit, as exports write it. */
export const MAX_GROUND_LEVEL = 4

/** What a tile looks like. `base` is the tileset's usual ground, and `unknown` is a cliff, a ramp or a transition. */
export const GROUND_COVERS = [
  'unknown',
  'base',
  'liquid',
  'soil',
  'vegetation',
  'sand',
  'ice',
  'rock',
  'paving',
  'rust',
  'dark',
] as const
export type GroundCover = (typeof GROUND_COVERS)[number]

export interface StartLocation {
  readonly slot: number
  /** The town hall's center and its top-left tile. */
  readonly position: Pixel
  readonly tile: Tile
}

/** A mineral field, geyser or neutral building that exists at the start of the game. */
export interface Neutral {
  readonly type: number
  readonly position: Pixel
  readonly resources: number
  /**
   * A non-rectangular rock is stored as several rectangles. Each holds the index of the first, and all are destroyed
   * together.
   */
  readonly partOf?: number
}

/** The contents of a map file. Grids are row-major from the top left. */
export interface MapData {
  readonly game: GameId
  /**
   * Hash of the map's content, in hex: SHA-1 for Brood War and SHA-256 for StarCraft II. Replays of the same map share
   * it.
   */
  readonly hash: string
  readonly name: string
  /** The map's tileset, such as `jungle`. */
  readonly tileset: string
  /** `width` and `height` are in tiles. */
  readonly width: number
  readonly height: number
  /** Per walk cell: 1 if the terrain is walkable. Neutrals are not included. */
  readonly walkable: Uint8Array
  /** `walkable` with the cliffs that some ground units cross. Only for games that have such units. */
  readonly cliffWalkable?: Uint8Array
  /** Per walk cell: the ground level, 0 low, 1 middle, 2 high, and up to `MAX_GROUND_LEVEL` above that. */
  readonly level: Uint8Array
  /** Per tile: the game's buildable flag. Placement also requires all 16 walk cells of the tile to be walkable. */
  readonly buildable: Uint8Array
  /** Per tile: 2 × ground level, plus 1 if the tile blocks vision. */
  readonly groundHeight: Uint8Array
  /** The row-major indexes of the tiles, as under trees, on which shots miss a ground unit as if it were uphill. */
  readonly coverTiles?: readonly number[]
  /**
   * The height of each tile corner in pixels, as a (width + 1) × (height + 1) grid. Only for games with a height map.
   */
  readonly heights?: Float32Array
  /** Per tile: an index into `GROUND_COVERS`, for drawing only. Only for games whose tiles have a terrain type. */
  readonly groundCover?: Uint8Array
  /** Per tile: 1 where a bot reports creep. Only in the live state of a running game. */
  readonly creep?: Uint8Array
  /** The top-left and bottom-right corners of the playable area. Only for maps with a wide unplayable border. */
  readonly playable?: readonly [Pixel, Pixel]
  /**
   * Set on the flat placeholder map that is used when the map file is unavailable. It supports no ground routes or
   * walls.
   */
  readonly isPlaceholder?: true
  readonly starts: readonly StartLocation[]
  /** Obstacles only: no mobile units and no disabled doors. */
  readonly neutrals: readonly Neutral[]
  /** Destructible objects that prevent building, but not movement. `tiles` become buildable without them. */
  readonly plates?: readonly { readonly position: Pixel; readonly tiles: readonly number[] }[]
  /** User-facing messages about data that could not be read. */
  readonly warnings: readonly Message[]
}
