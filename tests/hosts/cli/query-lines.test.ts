import { PassThrough, Readable } from 'node:stream'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { MAX_LINE_LENGTH, readQueryLines } from '../../../src-main/hosts/cli/queries/query-lines.ts'
import { readQueryRows } from '../../../src-main/hosts/cli/queries/query-rows.ts'

test('lines do not depend on where the chunks end', async () => {
  const chunkArbitrary = fc.string({ unit: fc.constantFrom('a', '가', '\r', '\n'), minLength: 1, maxLength: 4 })
  const property = fc.asyncProperty(fc.array(chunkArbitrary), async (chunks) => {
    const expectedLines = chunks.join('').split(/\r\n?|\n/)
    if (expectedLines.at(-1) === '') expectedLines.pop()
    const lines = readQueryLines(Readable.from(chunks.map((chunk) => Buffer.from(chunk))))
    expect(await Array.fromAsync(lines)).toEqual(expectedLines)
  })
  await fc.assert(property, { seed: 1 })
})

test('an over-long line is refused before it ends, and the next line is read', async () => {
  const input = new PassThrough()
  const rows = readQueryRows(readQueryLines(input))
  input.write('x'.repeat(MAX_LINE_LENGTH + 1))
  expect((await rows.next()).value).toEqual({ line: 1, error: expect.stringContaining('longer than') })
  input.end('xxx\n{"id": 1}\n')
  expect(await Array.fromAsync(rows)).toEqual([{ line: 2, values: new Map([['id', 1]]) }])
})

test.each(['9007199254740993', '-18446744073709551615', '0.10000000000000000001', '1e999', '[9007199254740993]', '7'])(
  'the id %s is echoed as written',
  async (id) => {
    const [{ values }] = await Array.fromAsync(readQueryRows([`{"ID": ${id}, "caution": 0.5}`]))
    expect([JSON.stringify(values.get('id')), values.get('caution')]).toEqual([id, 0.5])
  },
)
