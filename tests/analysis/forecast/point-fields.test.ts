import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { computeLatticeValues, LATTICE_PIXELS } from '../../../src-main/analysis/forecast/lattice.ts'
import {
  computeDensities,
  computeNearbyMaximums,
  computeNearestDistances,
  FAR_PIXELS,
} from '../../../src-main/analysis/forecast/point-fields.ts'

const MAP = { width: 48, height: 32 }
const toCellCenter = (pixel) => (Math.floor(pixel / LATTICE_PIXELS) + 0.5) * LATTICE_PIXELS

function expectField(values, getExpectedValue, tolerance) {
  const expected = computeLatticeValues(MAP, getExpectedValue)
  expect(Math.max(...values.map((value, cell) => Math.abs(value - expected[cell])))).toBeLessThanOrEqual(tolerance)
}

test('each field equals its definition, evaluated for every cell and point', async () => {
  const point = fc.record({ position: fc.tuple(fc.nat(1535), fc.nat(1023)), weight: fc.integer({ min: 1, max: 9 }) })
  await fc.assert(
    fc.property(fc.array(point, { maxLength: 8 }), (points) => {
      const positions = points.map(({ position }) => position)
      const getDistance = ([pointX, pointY], x, y) => Math.hypot(pointX - x, pointY - y)
      expectField(
        computeNearestDistances(MAP, positions),
        (x, y) => Math.min(FAR_PIXELS, ...positions.map((position) => getDistance(position, x, y))),
        0.01,
      )
      expectField(
        computeNearbyMaximums(MAP, points, 300),
        (x, y) =>
          Math.max(0, ...points.map(({ position, weight }) => (getDistance(position, x, y) < 300 ? weight : 0))),
        0,
      )
      expectField(
        computeDensities(MAP, points, 256),
        (x, y) =>
          points.reduce(
            (sum, { position, weight }) =>
              sum + weight / (1 + (getDistance(position.map(toCellCenter), x, y) / 256) ** 4),
            0,
          ),
        0.004 * 9 * points.length,
      )
    }),
    { seed: 1, numRuns: 50 },
  )
})
