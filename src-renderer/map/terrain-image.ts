import type { TerrainTextures } from '../../src-preload/contract/index.ts'
import { memoizeByObject } from '../../src-preload/contract/shared-values.ts'

/** Returns the terrain from above, with one pixel per walk cell. */
export const getTerrainImage = memoizeByObject(({ width, height, ground, obstacle }: TerrainTextures) => {
  const [groundPixels, obstaclePixels] = [ground, obstacle].map(
    ({ buffer, byteOffset, length }) => new DataView(buffer, byteOffset, length),
  )
  const image = new ImageData(width, height)
  const pixels = new DataView(image.data.buffer)
  for (let offset = 0; offset < ground.length; offset += 4)
    pixels.setUint32(offset, (ground[offset + 3] > 127 ? groundPixels : obstaclePixels).getUint32(offset) | 0xff)
  const canvas = new OffscreenCanvas(width, height)
  canvas.getContext('2d')?.putImageData(image, 0, 0)
  return canvas
})
