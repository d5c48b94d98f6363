import { TILE_SIZE, type Pixel } from '../grid/coordinates.ts'
import type { MapData } from './map-data.ts'

/** Returns the top-left and bottom-right corners of the playable area, in pixels. */
export const getPlayableExtent = ({ playable, width, height }: MapData): readonly [Pixel, Pixel] =>
  playable ?? [
    [0, 0],
    [width * TILE_SIZE, height * TILE_SIZE],
  ]
