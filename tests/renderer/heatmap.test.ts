import { describe, expect, test } from 'vitest'
import { computeHeatScale, formatNumber } from '../../src-main/presentation/color-scales/heat-scale.ts'
import { alignGrid, isXFirstRequired } from '../../src-renderer/heatmap/align-grid.ts'
import { readJsonGrid, readNpyGrid } from '../../src-renderer/heatmap/read-grid.ts'

/** Encodes an array in the `.npy` 1.0 format, as `numpy.save` does. */
function encodeNpy(descr, shape, values, fortranOrder = 'False') {
  const header = `{'descr': '${descr}', 'fortran_order': ${fortranOrder}, 'shape': (${shape}), }`.padEnd(117)
  return new Uint8Array([
    ...Buffer.from(`\x93NUMPY\x01\x00v\x00${header}\n`, 'latin1'),
    ...new Uint8Array(values.buffer),
  ])
}
const encodeText = (content) => new Uint8Array(Buffer.from(content))
const SAMPLE_VALUES = [1, 2, 3, 4, 5, 6]

describe('grid file parsing', () => {
  test.each([
    ['doubles', encodeNpy('<f8', '2, 3', Float64Array.from(SAMPLE_VALUES))],
    ['64-bit integers', encodeNpy('<i8', '2, 3', BigInt64Array.from(SAMPLE_VALUES, BigInt))],
    ['half floats', encodeNpy('<f2', '2, 3', Uint16Array.of(0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600))],
    ['bytes with singleton batch and channel axes', encodeNpy('|u1', '1, 2, 3, 1', Uint8Array.from(SAMPLE_VALUES))],
    ['16-bit integers in Fortran order', encodeNpy('<i2', '2, 3', Int16Array.of(1, 4, 2, 5, 3, 6), 'True')],
  ])('parses a .npy array of %s as a 2 × 3 grid', (_, bytes) => {
    expect(readNpyGrid(bytes)).toEqual({ rows: 2, columns: 3, values: Float64Array.from(SAMPLE_VALUES) })
  })

  test('parses a boolean array as ones and zeros', () => {
    expect([...readNpyGrid(encodeNpy('|b1', '2, 2', Uint8Array.of(1, 0, 0, 1))).values]).toEqual([1, 0, 0, 1])
  })

  test('parses JSON metadata and converts null, NaN and -Infinity to NaN', () => {
    const metadata = '"source": "estimated", "units": "NaN or not", "conventions": {"origin": "bottom left"}'
    const json = `{"width": 2, "height": 2, ${metadata}, "values": [1.5, null, NaN, -Infinity]}`
    expect(readJsonGrid(json)).toMatchObject({
      values: Float64Array.of(1.5, NaN, NaN, NaN),
      source: 'estimated',
      units: 'NaN or not',
      hasBottomOrigin: true,
    })
  })

  test.each([
    ['not a NumPy array', encodeText('')],
    ['not a NumPy array', encodeText('a text of some length')],
    ['it has 5 values for 2 × 3 cells', encodeNpy('|u1', '2, 3', new Uint8Array(5))],
    ['its shape is (2, 3, 2)', encodeNpy('|u1', '2, 3, 2', new Uint8Array(12))],
    ['its shape is (6)', encodeNpy('|u1', '6,', new Uint8Array(6))],
    ['not real numbers', encodeNpy('<c8', '2, 3', new Float32Array(12))],
    ['save it with astype', encodeNpy('>f4', '2, 3', new Float32Array(6))],
  ])('rejects an invalid .npy file with "%s"', (message, bytes) => {
    expect(() => readNpyGrid(bytes)).toThrow(message)
  })

  test.each([
    ['one flat list', '{"width": 1, "height": 1, "values": [[1]]}'],
    ['not valid JSON', '{"width": 1'],
    ['it has 1 values for 2 × 2 cells', '{"width": 2, "height": 2, "values": [1]}'],
  ])('rejects invalid JSON with "%s"', (message, json) => {
    expect(() => readJsonGrid(json)).toThrow(message)
  })
})

describe('grid alignment on a map of 3 × 2 tiles', () => {
  const map = { width: 3, height: 2 }
  const createGrid = (rows, columns) => ({
    rows,
    columns,
    values: new Float64Array(rows * columns).map((_, cell) => cell + 1),
  })

  test('infers cell size and axis order from the shape, and throws on a mismatch', () => {
    const shapes = [createGrid(2, 3), createGrid(3, 2), createGrid(8, 12), createGrid(12, 8)]
    expect(shapes.map((file) => isXFirstRequired(file, map))).toEqual([false, true, false, true])
    expect(alignGrid(createGrid(12, 8), map, { isXFirst: true })).toMatchObject({ width: 12, height: 8, cellSize: 8 })
    expect(() => isXFirstRequired(createGrid(4, 6), map)).toThrow('needs 2 by 3 for tiles or 8 by 12 for walk cells')
  })

  test('converts each orientation to row-major order from the top left', () => {
    const getAlignedValues = (file, orientation) => [...alignGrid(file, map, orientation).values]
    expect(getAlignedValues(createGrid(2, 3), { hasBottomOrigin: true })).toEqual([4, 5, 6, 1, 2, 3])
    expect(getAlignedValues(createGrid(3, 2), { isXFirst: true })).toEqual([1, 3, 5, 2, 4, 6])
    expect(getAlignedValues(createGrid(3, 2), { isXFirst: true, hasBottomOrigin: true })).toEqual([2, 4, 6, 1, 3, 5])
  })
})

test.each([
  { values: [0, 5, 10, Infinity, NaN], min: 0, max: 10, levels: [0, 128, 255, 0, 0] },
  { values: [-10, -5, 0], min: -10, max: 0, levels: [1, 128, 0] },
  { values: [-1, 0.001, 127], min: -127, max: 127, levels: [127, 128, 255] },
  { values: [-1.7e308, 1.7e308], min: -1.7e308, max: 1.7e308, levels: [1, 255] },
])('computeHeatScale maps $values to the range $min to $max', ({ values, min, max, levels }) => {
  expect(computeHeatScale(Float64Array.from(values))).toMatchObject({ min, max, levels: Uint8Array.from(levels) })
})

test('formatNumber rounds to 3 significant digits and uses scientific notation for extreme magnitudes', () => {
  expect([0, 0.01234, 12345, 2 ** 31, 1e-9].map((value) => formatNumber(value, 3))).toEqual([
    '0',
    '0.0123',
    '12,300',
    '2.15E9',
    '1E-9',
  ])
})

test('a JSON heatmap reports a syntax error with its cause, and its source in any letter case', () => {
  expect(() => readJsonGrid('{"width": 1,}')).toThrow(/not valid JSON \(.*position 12/)
  expect(readJsonGrid('{"width": 1, "height": 1, "values": [1], "source": " Estimated"}').source).toBe('estimated')
})
