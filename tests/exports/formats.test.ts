import { readFileSync } from 'node:fs'
import { parse } from 'csv-parse/sync'
import { expect, test, describe } from 'vitest'
import { BROOD_WAR } from '../../src-main/analysis/games/broodwar/rules.ts'
import { formatEconomyCsv } from '../../src-main/exports/economy-files.ts'
import { FORMAT_NAMES, serializeJsonSchema } from '../../src-main/exports/schemas/json-schemas.ts'
import { encodeNpy } from '../../src-main/exports/encoding/npy.ts'
import { createRouteFiles } from '../../src-main/exports/pack/route-files.ts'

test.each(FORMAT_NAMES)('the committed %s schema equals the output of `npm run write:schemas`', (name) => {
  expect(readFileSync(new URL(`../../resources/schemas/${name}.schema.json`, import.meta.url), 'utf8')).toBe(
    serializeJsonSchema(name),
  )
})

test('encodeNpy produces the same bytes as numpy.save', () => {
  const header = "{'descr': '<i2', 'fortran_order': False, 'shape': (2, 3), }".padEnd(117)
  const values = new Int16Array([9, 1, 2, 3, 4, 5, -1]).subarray(1)
  expect(Buffer.from(encodeNpy(values, [2, 3])).toString('latin1')).toBe(
    `\x93NUMPY\x01\x00v\x00${header}\n\x01\x00\x02\x00\x03\x00\x04\x00\x05\x00\xff\xff`,
  )
})

describe.each([
  ['=1+1', "'=1+1"],
  ['+A1', "'+A1"],
  ['-x, "y"', `'-x, "y"`],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['a;=1+1;', "a;'=1+1;"],
  ['a\t@A1\n+1', "a\t'@A1\n'+1"],
  ['a;b=1', 'a;b=1'],
])('the name %j cannot become a formula', (name, expected) => {
  // LibreOffice splits at all three delimiters by default.
  const parseCsv = (text) => parse(text, { bom: true, columns: true, delimiter: [',', ';', '\t'] })

  test('in the routes', () => {
    const route = { unit: 'Terran_SCV', fromBase: 0, toBase: 1, status: 'none', length: 0, frames: 0, waypoints: [] }
    const [, csv] = createRouteFiles({ rules: BROOD_WAR, terrain: { map: { width: 64, height: 64 } } }, '', {
      map: { name },
      source: 'computed',
      routes: [route],
    })
    expect(parseCsv(csv.content)).toMatchObject([{ map: expected, status: 'none', x_px: '' }])
  })

  test('in the economy', () => {
    const series = { minerals: { source: 'recorded', values: Float32Array.of(50) } }
    const csv = formatEconomyCsv({
      info: { frames: 0, players: [{ slot: 0, name }] },
      rules: BROOD_WAR,
      economy: { sampleFrames: Int32Array.of(0), players: [{ slot: 0, series }] },
      stepFrames: 24,
    })
    expect(parseCsv(csv)).toMatchObject([{ name: expected, minerals: '50' }])
  })
})
