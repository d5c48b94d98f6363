// Images that cover the whole map: the command line's counterpart of the window's terrain shader.
import { createCanvas, ImageData, type Canvas } from '@napi-rs/canvas'
import type { MapData } from '../../analysis/model/map-data.ts'
import type { Tint } from '../color-scales/tint.ts'
import { buildTerrainSurface } from '../terrain-mesh/terrain-surface.ts'
import { generateTerrainTextures } from '../terrain-mesh/terrain-textures.ts'

const OBSTACLE_BRIGHTNESS = 0.8
const TINT_OUTLINE_ALPHA = 217

function createImage(width: number, height: number, rgba: Uint8ClampedArray): Canvas {
  const canvas = createCanvas(width, height)
  canvas.getContext('2d').putImageData(new ImageData(rgba, width, height), 0, 0)
  return canvas
}

/** Renders one pixel per walk cell, so that the boundary of the walkable area is exact. */
export function renderTerrainImage(map: MapData): Canvas {
  const { width, height, ground, obstacle } = generateTerrainTextures(map, buildTerrainSurface(map))
  const { walkable } = map
  const rgba = new Uint8ClampedArray(ground)
  for (let cell = 0; cell < walkable.length; cell++) {
    rgba[4 * cell + 3] = 255
    if (walkable[cell]) continue
    for (let offset = 4 * cell; offset < 4 * cell + 3; offset++) rgba[offset] = obstacle[offset] * OBSTACLE_BRIGHTNESS
  }
  return createImage(width, height, rgba)
}

/** Renders one pixel per cell of a tint. Contour lines are not drawn. */
export function renderTintImage({ width, height, levels, ramp, style }: Tint): Canvas {
  const rgba = new Uint8ClampedArray(4 * levels.length)
  const [pixels, colors] = [new Uint32Array(rgba.buffer), new Uint32Array(ramp.slice().buffer)]
  const isOutlined = style === 'outlined'
  for (let cell = 0; cell < levels.length; cell++) {
    if (isOutlined && levels[cell] === 0) continue
    pixels[cell] = colors[levels[cell]]
    if (!isOutlined) continue
    const x = cell % width
    const isOnBorder =
      (x > 0 && levels[cell - 1] === 0) ||
      (x < width - 1 && levels[cell + 1] === 0) ||
      levels[cell - width] === 0 ||
      levels[cell + width] === 0
    if (isOnBorder) rgba[4 * cell + 3] = TINT_OUTLINE_ALPHA
  }
  return createImage(width, height, rgba)
}
