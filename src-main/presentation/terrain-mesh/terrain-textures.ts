import type { MapData } from '../../analysis/model/map-data.ts'
import { CELL_SIZE, CELLS_PER_TILE } from '../../analysis/grid/coordinates.ts'
import { applyBoxBlur } from './box-blur.ts'
import { forEachRow, type GridSize } from './grid-rows.ts'
import { fillGroundCover, listCoverColors } from './ground-cover-colors.ts'
import { generateHashNoise } from './hash-noise.ts'
import { smoothStep, lerp } from './interpolation.ts'
import { getPalette, type Rgb } from './palettes.ts'
import type { TerrainSurface } from './terrain-surface.ts'

/**
 * Two RGBA textures with baked lighting, one texel per walk cell. Every cell has both a ground color and an obstacle
 * color, so that the renderer can keep the boundary between them sharp at any zoom.
 */
export interface TerrainTextures extends GridSize {
  /** Alpha is above 0.5 where the cell is walkable. */
  readonly ground: Uint8Array
  /** Alpha is above 0.5 over water or void. */
  readonly obstacle: Uint8Array
}

/** The height that a shadow loses for each diagonal cell that it extends. */
const SHADOW_DROP_PIXELS_PER_CELL = 4.5
/** How far noise of 1 displaces the border between two ground covers, which would otherwise follow the tiles. */
const COVER_JITTER_CELLS = 7
const BORDER_BRIGHTNESS = 0.45
const BORDER_FADE_PIXELS = 192

/**
 * Returns a brightness multiplier per cell for a directional light from the north-west: hillshading plus cast shadows.
 */
function computeLighting(surface: TerrainSurface): Float32Array {
  const { width, elevation } = surface
  const shadowHeight = new Float32Array(elevation)
  const shadow = new Float32Array(elevation.length)
  forEachRow(surface, (start, end) => {
    for (let cell = start + 1; start > 0 && cell < end; cell++) {
      shadowHeight[cell] = Math.max(elevation[cell], shadowHeight[cell - width - 1] - SHADOW_DROP_PIXELS_PER_CELL)
      shadow[cell] = smoothStep(0, 10, shadowHeight[cell] - elevation[cell])
    }
  })
  const light = applyBoxBlur(shadow, surface, 1)
  forEachRow(surface, (start, end) => {
    const northOffset = Math.min(width, start)
    const southOffset = Math.min(width, elevation.length - end)
    for (let cell = start; cell < end; cell++) {
      const northWestElevation = elevation[Math.max(start, cell - 1) - northOffset]
      const southEastElevation = elevation[Math.min(end - 1, cell + 1) + southOffset]
      const slope = (southEastElevation - northWestElevation) / (2 * CELL_SIZE)
      light[cell] = (1 + (0.42 * slope) / (1 + 0.6 * Math.abs(slope))) * (1 - 0.26 * light[cell])
    }
  })
  return light
}

/** Darkens `light` outside the playable area, so that the map's outline stands out from the scenery around it. */
function darkenBorder(light: Float32Array, { playable }: MapData, { width, height }: GridSize): void {
  if (!playable) return
  const [[left, top], [right, bottom]] = playable
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const distance = Math.max(
        left - x * CELL_SIZE,
        x * CELL_SIZE - right,
        top - y * CELL_SIZE,
        y * CELL_SIZE - bottom,
      )
      if (distance > 0)
        light[y * width + x] *= 1 - (1 - BORDER_BRIGHTNESS) * smoothStep(0, BORDER_FADE_PIXELS, distance)
    }
  }
}

function computeUnbuildableMask(map: MapData, size: GridSize): Float32Array {
  const mask = new Float32Array(size.width * size.height)
  for (let y = 0; y < size.height; y++) {
    const tileRowOffset = Math.floor(y / CELLS_PER_TILE) * map.width
    for (let x = 0; x < size.width; x++) {
      mask[y * size.width + x] = 1 - map.buildable[tileRowOffset + Math.floor(x / CELLS_PER_TILE)]
    }
  }
  return applyBoxBlur(mask, size, 2)
}

const getJitteredTile = (cellCoordinate: number, noise: number, tileCount: number): number =>
  Math.min(tileCount - 1, Math.max(0, Math.floor((cellCoordinate + COVER_JITTER_CELLS * noise) / CELLS_PER_TILE)))

export function generateTerrainTextures(map: MapData, surface: TerrainSurface): TerrainTextures {
  const { width, height, walkableMask, level, waterMask } = surface
  const palette = getPalette(map.tileset)
  const { ramp, unbuildable, rock, shallowWater, deepWater } = palette
  const [covers, coverColors] = [fillGroundCover(map), listCoverColors(palette)]
  const light = computeLighting(surface)
  darkenBorder(light, map, surface)
  const unbuildableMask = computeUnbuildableMask(map, surface)
  const fineNoise = applyBoxBlur(generateHashNoise(walkableMask.length), surface, 1)
  const coarseNoise = applyBoxBlur(applyBoxBlur(fineNoise, surface, 5), surface, 5)
  const waterDepth = applyBoxBlur(waterMask, surface, 9)
  const openness = applyBoxBlur(walkableMask, surface, 4)
  const ground = new Uint8ClampedArray(walkableMask.length * 4)
  const obstacle = new Uint8ClampedArray(walkableMask.length * 4)

  forEachRow(surface, (start, end) => {
    for (let cell = start; cell < end; cell++) {
      const tileX = getJitteredTile(cell - start, fineNoise[cell], map.width)
      const tileY = getJitteredTile(start / width, fineNoise[fineNoise.length - 1 - cell], map.height)
      const levels = coverColors[covers[tileY * map.width + tileX]]
      const lowerLevel = Math.min(1, Math.max(0, Math.floor(level[cell])))
      const levelFraction = level[cell] - lowerLevel
      const lowerColor: Rgb = levels[lowerLevel]
      const upperColor: Rgb = levels[lowerLevel + 1]
      const rampWeight = 0.8 * smoothStep(0.04, 0.25, Math.min(levelFraction, 1 - levelFraction))
      const unbuildableWeight = 0.42 * smoothStep(0.3, 0.9, unbuildableMask[cell] + fineNoise[cell] * 0.5)
      const waterWeight = smoothStep(0.45, 0.7, waterMask[cell])
      const deepWaterWeight = smoothStep(0.45, 1.05, waterDepth[cell] + coarseNoise[cell] * 2)
      const groundLight =
        light[cell] *
        (0.8 + 0.2 * openness[cell] + coarseNoise[cell] * 0.9 + fineNoise[cell] * (0.04 + unbuildableWeight * 0.3))
      const rockLight = light[cell] * (0.9 + 0.14 * level[cell] + fineNoise[cell] * 0.32)
      const waterLight = lerp(1, light[cell], 0.35) + fineNoise[cell] * 0.04
      for (let channel = 0; channel < 3; channel++) {
        const levelColor = lerp(lowerColor[channel], upperColor[channel], levelFraction)
        ground[cell * 4 + channel] =
          lerp(lerp(levelColor, unbuildable[channel], unbuildableWeight), ramp[channel], rampWeight) * groundLight
        const waterColor = lerp(shallowWater[channel], deepWater[channel], deepWaterWeight) * waterLight
        obstacle[cell * 4 + channel] = lerp(rock[channel] * rockLight, waterColor, waterWeight)
      }
      // Blend the smoothed mask with the exact one. The exact weight exceeds 0.5, so each cell's center stays on its
      // correct side of the threshold.
      ground[cell * 4 + 3] = 255 * (0.48 * walkableMask[cell] + 0.52 * map.walkable[cell])
      obstacle[cell * 4 + 3] = 255 * waterWeight
    }
  })
  return { width, height, ground: new Uint8Array(ground.buffer), obstacle: new Uint8Array(obstacle.buffer) }
}
