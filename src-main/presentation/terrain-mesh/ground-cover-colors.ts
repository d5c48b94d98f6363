import { GROUND_COVERS, type GroundCover, type MapData } from '../../analysis/model/map-data.ts'
import { parseColor, type Palette, type Rgb } from './palettes.ts'

/**
 * The hue of each cover, and its brightness relative to the usual ground. The brightness varies less than that of two
 * levels, so higher ground is lighter whatever covers it.
 */
const COVER_STYLES: Partial<Record<GroundCover, readonly [hue: string, brightness: number]>> = {
  soil: ['82785c', 1],
  vegetation: ['688450', 0.97],
  sand: ['d6b26e', 1.05],
  ice: ['7ba9d0', 0.95],
  rock: ['787066', 0.93],
  paving: ['8a8a88', 1.05],
  rust: ['93634c', 0.95],
}
const DARK_COVER_BRIGHTNESS = 0.9

const getLuma = ([red, green, blue]: Rgb): number => 0.3 * red + 0.59 * green + 0.11 * blue

/** Returns the colors of low, middle and high ground for each of `GROUND_COVERS`. */
export const listCoverColors = ({ levels }: Palette): Rgb[][] =>
  GROUND_COVERS.map((cover) =>
    levels.map((levelColor): Rgb => {
      const style = COVER_STYLES[cover]
      const hue = style ? parseColor(style[0]) : levelColor
      const brightness = style?.[1] ?? (cover === 'dark' ? DARK_COVER_BRIGHTNESS : 1)
      const scale = (brightness * getLuma(levelColor)) / getLuma(hue)
      return [scale * hue[0], scale * hue[1], scale * hue[2]]
    }),
  )

/** Returns the cover of each tile, where an unknown or liquid one takes that of the nearest ground. */
export function fillGroundCover({ groundCover, width, height }: MapData): Uint8Array {
  const covers = new Uint8Array(width * height)
  const liquid = GROUND_COVERS.indexOf('liquid')
  const queue = new Int32Array(covers.length)
  let queueLength = 0
  function visitTile(tile: number, cover: number): void {
    if (covers[tile] !== 0 || cover === 0 || cover === liquid) return
    covers[tile] = cover
    queue[queueLength++] = tile
  }
  groundCover?.forEach((cover, tile) => visitTile(tile, cover))
  for (let index = 0; index < queueLength; index++) {
    const tile = queue[index]
    if (tile % width > 0) visitTile(tile - 1, covers[tile])
    if (tile % width < width - 1) visitTile(tile + 1, covers[tile])
    if (tile >= width) visitTile(tile - width, covers[tile])
    if (tile + width < covers.length) visitTile(tile + width, covers[tile])
  }
  return covers
}
