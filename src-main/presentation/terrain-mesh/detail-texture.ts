import { memoizeByObject } from '../../analysis/memoize-by-object.ts'
import { applyBoxBlur } from './box-blur.ts'
import { generateHashNoise } from './hash-noise.ts'
import { smoothStep } from './interpolation.ts'
import type { Palette } from './palettes.ts'

export const DETAIL_TEXTURE_SIZE = 256
const SIZE = { width: DETAIL_TEXTURE_SIZE, height: DETAIL_TEXTURE_SIZE }

/** Noise values around one texel. */
interface NoiseSample {
  readonly x: number
  readonly y: number
  /** `fine` and `coarse` are mostly between -1 and 1. */
  readonly fine: number
  readonly coarse: number
  /** 1 on the border between two Voronoi cells, and 0 inside them. */
  readonly crack: number
  /** From -1 to 1, constant in each Voronoi cell. */
  readonly cellTone: number
  /** From -1 to 1, independent for each texel. */
  readonly white: number
}

const isOnGridLine = ({ x, y }: NoiseSample, period: number): number => Number(x % period === 0 || y % period === 0)
const getPanelTone = ({ x, y }: NoiseSample, period: number): number =>
  Math.sin(12.9 * Math.floor(x / period) ** 2 + 78.2 * Math.floor(y / period))

/** Each pattern returns a relative change in brightness. */
const GROUND_PATTERNS: Record<Palette['ground'], (sample: NoiseSample) => number> = {
  grass: ({ fine, coarse, white }) => 0.05 * fine + 0.035 * coarse + 0.05 * white,
  dirt: ({ fine, coarse, crack, white }) =>
    0.03 * (fine + coarse + white) - 0.13 * crack * smoothStep(-0.2, 0.8, coarse),
  sand: ({ x, y, coarse, white }) => 0.04 * Math.sin(0.3 * x + 0.6 * y + 2.5 * coarse) + 0.025 * white,
  ice: ({ coarse, crack, cellTone, white }) => 0.02 * (coarse + cellTone) + 0.015 * white + 0.07 * crack,
  plates: (sample) => 0.035 * getPanelTone(sample, 32) - 0.15 * isOnGridLine(sample, 32) + 0.015 * sample.fine,
  paving: ({ fine, crack, cellTone }) => 0.025 * fine + 0.035 * cellTone - 0.09 * crack,
}
const LIQUID_PATTERNS: Record<Palette['liquid'], (sample: NoiseSample) => number> = {
  water: ({ y, coarse, fine }) => 0.16 * smoothStep(0.6, 1, Math.sin(0.7 * y + 3 * coarse)) * smoothStep(-0.5, 1, fine),
  lava: ({ crack, coarse }) => crack - 0.25 + 0.12 * coarse,
  space: ({ white }) => Number(white > 0.994),
}

const VORONOI_CELL_TEXELS = 16

/** Returns the crack value and the cell's tone at (x, y), for sites that `noise` displaces from a regular grid. */
function sampleVoronoi(noise: Float32Array, x: number, y: number): [crack: number, cellTone: number] {
  const [cellX, cellY] = [Math.floor(x / VORONOI_CELL_TEXELS), Math.floor(y / VORONOI_CELL_TEXELS)]
  let [nearest, secondNearest, cellTone] = [Infinity, Infinity, 0]
  for (let siteY = cellY - 1; siteY <= cellY + 1; siteY++) {
    for (let siteX = cellX - 1; siteX <= cellX + 1; siteX++) {
      const index = 3 * ((siteY + 2) * DETAIL_TEXTURE_SIZE + siteX + 2)
      const dx = (siteX + 0.5 + noise[index] / 2) * VORONOI_CELL_TEXELS - x
      const dy = (siteY + 0.5 + noise[index + 1] / 2) * VORONOI_CELL_TEXELS - y
      const distance = Math.sqrt(dx * dx + dy * dy)
      secondNearest = Math.min(secondNearest, Math.max(nearest, distance))
      if (distance < nearest) cellTone = noise[index + 2]
      nearest = Math.min(nearest, distance)
    }
  }
  return [smoothStep(2, 0, secondNearest - nearest), cellTone]
}

/**
 * Returns an RGBA texture of brightness factors, where 128 is 1: for ground, rock, liquid and creep. The terrain shader
 * repeats it, mirrored, for detail finer than a walk cell.
 */
export const getDetailTexture = memoizeByObject(({ ground, liquid }: Palette): Uint8Array => {
  const whiteNoise = generateHashNoise(DETAIL_TEXTURE_SIZE ** 2)
  const fineNoise = applyBoxBlur(whiteNoise, SIZE, 1)
  const coarseNoise = applyBoxBlur(applyBoxBlur(fineNoise, SIZE, 5), SIZE, 5)
  const texels = new Uint8ClampedArray(4 * whiteNoise.length)
  whiteNoise.forEach((white, index) => {
    const [x, y] = [index % DETAIL_TEXTURE_SIZE, Math.floor(index / DETAIL_TEXTURE_SIZE)]
    const [crack, cellTone] = sampleVoronoi(whiteNoise, x, y)
    const sample = { x, y, white, crack, cellTone, fine: 4 * fineNoise[index], coarse: 24 * coarseNoise[index] }
    const rockPattern =
      ground === 'plates'
        ? 0.1 * getPanelTone(sample, 16) - 0.25 * isOnGridLine(sample, 16)
        : 0.12 * cellTone - 0.2 * crack + 0.06 * sample.fine
    texels[4 * index] = 128 * (1 + GROUND_PATTERNS[ground](sample))
    texels[4 * index + 1] = 128 * (1 + rockPattern)
    texels[4 * index + 2] = 128 * (1 + LIQUID_PATTERNS[liquid](sample))
    texels[4 * index + 3] = 128 * (1 + 0.1 * sample.coarse + 0.05 * sample.fine - 0.16 * crack)
  })
  return new Uint8Array(texels.buffer)
})
