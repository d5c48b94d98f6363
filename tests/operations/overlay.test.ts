import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { OVERLAY_SCALES, encodeOverlay } from '../../src-main/presentation/color-scales/overlay.ts'
import { decodeOverlayLevels, getOverlayLevel } from '../../src-main/presentation/color-scales/overlay.ts'

const VALUES = {
  threat: [0, 0, 0, 0.001, 9.5, 9.6, 399, 5000],
  detection: [0, 0, 1, 2, 9],
  influence: [-9000, -3, 0, 0, 0.001, 250, 9000],
}

test.each(Object.keys(VALUES))('each cell of a %s overlay decodes to a level adjacent to its value', async (scale) => {
  const levelValues = OVERLAY_SCALES[scale]
  const fields = fc.array(fc.constantFrom(...VALUES[scale]), { minLength: 12, maxLength: 12 })
  const assertRoundTrip = (values) => {
    const overlay = encodeOverlay({ width: 4, height: 3, cellSize: 8, values: Float32Array.from(values) }, scale)
    expect(decodeOverlayLevels(overlay, new Uint8Array(12).fill(9))).toEqual(decodeOverlayLevels(overlay))
    decodeOverlayLevels(overlay).forEach((level, cell) => {
      expect(getOverlayLevel(overlay, cell)).toBe(level)
      expect(values[cell]).toBeGreaterThan(levelValues[level - 1] ?? -Infinity)
      expect(values[cell]).toBeLessThan(levelValues[level + 1] ?? Infinity)
      if (scale !== 'influence') expect(level > 0).toBe(values[cell] > 0)
    })
  }
  await fc.assert(fc.property(fields, assertRoundTrip), { seed: 1 })
})
