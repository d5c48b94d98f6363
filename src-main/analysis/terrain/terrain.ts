import type { MapData } from '../model/map-data.ts'
import type { Pixel, Tile, WalkCell } from '../grid/coordinates.ts'
import type { TileMasks } from './tile-masks.ts'

export interface Area {
  /** 1-based: `areas[id - 1]` is the area with this id. */
  readonly id: number
  /** The cell with the highest altitude. */
  readonly top: WalkCell
  readonly cells: number
  readonly highestAltitude: number
  /** The most frequent ground level in the area: 0 low, 1 middle, 2 or more high. */
  readonly level: number
}

export interface Choke {
  /** Index in `Terrain.chokes`. */
  readonly id: number
  readonly areas: readonly [number, number]
  readonly center: WalkCell
  readonly ends: readonly [WalkCell, WalkCell]
  /** Walkable width in pixels from wall to wall, ignoring neutrals. */
  readonly width: number
  readonly ramp: boolean
  /** Indexes into the map's neutrals. Empty for an open choke. */
  readonly blockedBy: readonly number[]
}

export interface Base {
  /** Index in `Terrain.bases`. */
  readonly id: number
  /** The town hall's top-left tile. `position` is its center in pixels. */
  readonly tile: Tile
  readonly position: Pixel
  readonly area: number
  readonly start: boolean
  /** Indexes into the map's neutrals. */
  readonly minerals: readonly number[]
  readonly geysers: readonly number[]
}

/** Ids of the bases and chokes of one start location. Some are null on island maps and unusual layouts. */
export interface StartLayout {
  readonly tile: Tile
  readonly main: number
  readonly natural: number | null
  readonly mainChoke: number | null
  readonly naturalChoke: number | null
}

/** The result of terrain analysis, following BWEM's definitions. Plain data; grids are row-major over walk cells. */
export interface Terrain {
  readonly map: MapData
  /** In walk cells. */
  readonly width: number
  readonly height: number
  /** Walkability with obstacles dilated by one cell, for terrain analysis only. Routes and walls use `map.walkable`. */
  readonly walkable: Uint8Array
  /**
   * Distance in pixels to the nearest sea cell. Sea cells are 0; an unwalkable cell with a positive value is a lake
   * cell.
   */
  readonly altitude: Int16Array
  /**
   * Positive in an area; negative in a zone too small to be an area or under a blocking neutral; 0 in sea and lakes.
   */
  readonly areaId: Int16Array
  readonly areas: readonly Area[]
  readonly chokes: readonly Choke[]
  readonly bases: readonly Base[]
  /** In the same order as `map.starts`. */
  readonly starts: readonly StartLayout[]
  /** Ground distance in pixels from choke a to choke b, at index `a * chokes.length + b`; Infinity if unreachable. */
  readonly chokeDistances: Float32Array
  /**
   * The walk cells that a worker can occupy with all neutrals present. Ground distances are measured over these cells.
   */
  readonly clearance: TileMasks
}

/**
 * Intermediate results: `Topography` precedes area detection, and `PartitionedTerrain` precedes choke and base
 * detection.
 */
export type Topography = Pick<Terrain, 'map' | 'width' | 'height' | 'walkable' | 'altitude'>
export type PartitionedTerrain = Topography & Pick<Terrain, 'areaId' | 'areas' | 'clearance'>
