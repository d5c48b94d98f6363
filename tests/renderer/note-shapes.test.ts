import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { interpolatePoints, slicePolyline } from '../../src-main/analysis/grid/polylines.ts'
import { findNearestSegment } from '../../src-preload/contract/shared-values.ts'
import { translateNote } from '../../src-renderer/notes/note-shapes.ts'
import { createNote } from '../support/notes.ts'

const pointArbitrary = fc.tuple(fc.nat(199), fc.nat(199))
const polylineArbitrary = fc.array(pointArbitrary, { minLength: 1, maxLength: 6 })
const assertProperty = (...property) => fc.assert(fc.property(...property), { seed: 1 })
const measureDistance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1])

/** Brute-force reference: samples 1000 points per segment, each with its cumulative arc length. */
function sampleDensely(points) {
  const samples = [{ position: points[0], length: 0 }]
  for (let segmentIndex = 1; segmentIndex < points.length; segmentIndex++)
    for (let step = 1; step <= 1000; step++) {
      const position = points[segmentIndex - 1].map(
        (start, axis) => start + ((points[segmentIndex][axis] - start) * step) / 1000,
      )
      samples.push({ position, length: samples.at(-1).length + measureDistance(position, samples.at(-1).position) })
    }
  return samples
}

test('the distance to the nearest segment equals the minimum distance to densely sampled points', () =>
  assertProperty(polylineArbitrary, pointArbitrary, (points, queryPoint) => {
    const expectedDistance = Math.min(
      ...sampleDensely(points).map(({ position }) => measureDistance(position, queryPoint)),
    )
    expect(findNearestSegment(points, queryPoint).distance).toBeCloseTo(expectedDistance, 0)
  }))

test('interpolatePoints is within 0.5 pixels of the sampled point at each arc length fraction', () =>
  assertProperty(polylineArbitrary, fc.array(fc.nat(100), { maxLength: 5 }), (points, percents) => {
    const [samples, fractions] = [sampleDensely(points), percents.map((percent) => percent / 100).sort()]
    for (const [index, actualPoint] of interpolatePoints(points, fractions).entries())
      expect(
        measureDistance(
          actualPoint,
          samples.find(({ length }) => length >= fractions[index] * samples.at(-1).length).position,
        ),
      ).toBeLessThan(0.5)
  }))

test('slicePolyline returns a polyline whose length is the requested fraction of the total', () =>
  assertProperty(polylineArbitrary, fc.nat(100), fc.nat(100), (points, firstPercent, secondPercent) => {
    const percents = [firstPercent, secondPercent]
    const [startFraction, endFraction] = [Math.min(...percents) / 100, Math.max(...percents) / 100]
    const measureLength = (polyline) =>
      polyline.slice(1).reduce((sum, end, segmentIndex) => sum + measureDistance(polyline[segmentIndex], end), 0)
    expect(measureLength(slicePolyline(points, startFraction, endFraction))).toBeCloseTo(
      (endFraction - startFraction) * measureLength(points),
      6,
    )
  }))

test('translateNote preserves distances between points and keeps them within the map', () =>
  assertProperty(polylineArbitrary, pointArbitrary, (points, [x, y]) => {
    const translatedPoints = translateNote(
      createNote('note', { kind: 'stroke', points }),
      [3 * x - 300, 3 * y - 300],
      [200, 200],
    ).points
    expect(translatedPoints.flat().filter((value) => value < 0 || value > 199)).toEqual([])
    expect(translatedPoints.map((position) => measureDistance(position, translatedPoints[0]))).toEqual(
      points.map((position) => measureDistance(position, points[0])),
    )
  }))
