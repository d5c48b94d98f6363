import type { Field } from '../../analysis/grid/field.ts'
import type { Message } from '../../analysis/model/message.ts'

/**
 * A field quantized to 256 levels, which index its scale, and run-length encoded. Sending a full grid for every frame
 * would cause garbage collection in each process that relays it, and scrubbing would stutter.
 */
export interface Overlay extends Omit<Field, 'values'> {
  readonly scale: keyof typeof OVERLAY_SCALES
  /** In row-major order. Each run is `endCell * 256 + level`, where `endCell` is exclusive. */
  readonly runs: Uint32Array
  /** Why the cells that have the level of 0 are unknown instead. */
  readonly gaps: readonly Message[]
}

// The scales are fixed, so a color has the same value in every frame of every game. Nonlinear quantization keeps one
// marine visible next to a tank line.
const MAX_DAMAGE_PER_SECOND = 400
const MAX_STRENGTH = 1600
const MAX_DETECTOR_COUNT = 4
const ZERO_INFLUENCE_LEVEL = 128

const createScale = (getValue: (level: number) => number): number[] =>
  Array.from({ length: 256 }, (_, level) => getValue(level))

/** For each scale, the field value of each level. */
export const OVERLAY_SCALES = {
  threat: createScale((level) => MAX_DAMAGE_PER_SECOND * (level / 255) ** 2),
  detection: createScale((level) => (level / 255) * MAX_DETECTOR_COUNT),
  influence: createScale(
    (level) => MAX_STRENGTH * ((level - ZERO_INFLUENCE_LEVEL) / (255 - ZERO_INFLUENCE_LEVEL)) ** 3,
  ),
}

/** Maps a field value to an unrounded level. Any nonzero threat maps to at least 1. */
const QUANTIZERS: Record<Overlay['scale'], (value: number) => number> = {
  threat: (value) => value && Math.max(1, 255 * Math.sqrt(value / MAX_DAMAGE_PER_SECOND)),
  detection: (value) => (255 * value) / MAX_DETECTOR_COUNT,
  influence: (value) => ZERO_INFLUENCE_LEVEL + (255 - ZERO_INFLUENCE_LEVEL) * Math.cbrt(value / MAX_STRENGTH),
}

let runBuffer = new Uint32Array(0)

/** Returns the index after the run of equal values that starts at `cell`. Most cells are in long runs of 0. */
function findRunEnd(bits: Int32Array, cell: number): number {
  const value = bits[cell++]
  if (value === 0)
    for (const lastCell = bits.length - 8; cell <= lastCell; cell += 8) {
      const firstHalf = bits[cell] | bits[cell + 1] | bits[cell + 2] | bits[cell + 3]
      if (firstHalf | bits[cell + 4] | bits[cell + 5] | bits[cell + 6] | bits[cell + 7]) break
    }
  while (cell < bits.length && bits[cell] === value) cell++
  return cell
}

/** Unknown cells, which are NaN, get the level of 0. */
export function encodeOverlay(
  { values, gaps = [], ...size }: Field & Partial<Pick<Overlay, 'gaps'>>,
  scale: Overlay['scale'],
): Overlay {
  const quantizeValue = QUANTIZERS[scale]
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length)
  if (runBuffer.length < values.length) runBuffer = new Uint32Array(values.length)
  const runs = runBuffer
  let runCount = 0
  for (let cell = 0, previousLevel = -1; cell < values.length;) {
    const level = Math.max(0, Math.min(255, (quantizeValue(values[cell] || 0) + 0.5) | 0))
    cell = findRunEnd(bits, cell)
    if (level !== previousLevel) runCount++
    runs[runCount - 1] = cell * 256 + level
    previousLevel = level
  }
  return { ...size, scale, gaps, runs: runs.slice(0, runCount) }
}

/**
 * Expands the run-length encoded overlay to one level per cell. Each run packs its exclusive end cell above the low 8
 * bits, which hold its level. Overwrites and returns `buffer` if it has the overlay's size.
 */
export function decodeOverlayLevels({ width, height, runs }: Overlay, buffer?: Uint8Array): Uint8Array {
  const levels = buffer?.length === width * height ? buffer.fill(0) : new Uint8Array(width * height)
  for (let runIndex = 0, cell = 0; runIndex < runs.length; runIndex++) {
    const level = runs[runIndex] & 255
    const endCell = runs[runIndex] >>> 8
    // Runs above level 0 are short, and a loop is faster for them than `fill`.
    if (level === 0) cell = endCell
    else while (cell < endCell) levels[cell++] = level
  }
  return levels
}

export const getOverlayLevel = ({ runs }: Overlay, cell: number): number =>
  (runs.find((run) => run >>> 8 > cell) ?? 0) & 255
