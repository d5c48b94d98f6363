// The command line's back end: Skia's Canvas 2D for Node.js, with a bundled font.
import { Buffer } from 'node:buffer'
import { createCanvas, GlobalFonts, Path2D } from '@napi-rs/canvas'
import fontUrl from 'pretendard/dist/web/static/woff2-subset/Pretendard-SemiBold.subset.woff2?inline'
import { createTextMeasurer, type Backend } from '../display-list/surface.ts'

/** A name of its own, so that an installed version of the font does not take precedence. */
const FONT_FAMILY = 'Highground Pictures'
GlobalFonts.register(Buffer.from(fontUrl.split(',')[1], 'base64'), FONT_FAMILY)

export const nodeBackend: Backend = {
  pixelRatio: 1,
  getFont: (size) => `600 ${size}px "${FONT_FAMILY}"`,
  createPath: (data) => new Path2D(data),
  createBitmap(size) {
    const canvas = createCanvas(size, size)
    return { context: canvas.getContext('2d'), takeImage: () => canvas }
  },
}

export const measureText = createTextMeasurer(nodeBackend)
