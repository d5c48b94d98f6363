import { rgb } from 'd3-color'
import type { LegendEntry } from './legend.ts'

/** An indexed-color image that covers the map: one byte per cell in `levels`, mapped to colors by `ramp`. */
export interface Tint {
  readonly width: number
  readonly height: number
  readonly levels: Uint8Array
  /** A lookup table of 256 RGBA colors. */
  readonly ramp: Uint8Array
  /** `flat` uses nearest-neighbor sampling. `outlined` draws a border around the cells above level 0. */
  readonly style: 'flat' | 'smooth' | 'contoured' | 'outlined'
  /** For `contoured`: the number of contour lines between levels 0 and 255. */
  readonly contours?: number
}

export interface LabeledTint {
  readonly tint: Tint
  readonly legend: LegendEntry
}

/** Builds a lookup table of 256 RGBA colors from the CSS color and opacity that `getLevelColor` returns. */
export function createColorRamp(
  getLevelColor: (level: number) => readonly [color: string, opacity: number],
): Uint8Array {
  const ramp = new Uint8Array(4 * 256)
  for (let level = 0; level < 256; level++) {
    const [color, opacity] = getLevelColor(level)
    const { r, g, b } = rgb(color)
    ramp.set([r, g, b, 255 * opacity], 4 * level)
  }
  return ramp
}
