import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { compressPkware } from '../../../src-main/analysis/archive/compress-pkware.ts'
import { decompressPkware } from '../../../src-main/analysis/archive/decompress-pkware.ts'
import { InputError } from '../../../src-main/analysis/input-error.ts'

function decompressToBytes(compressed, size) {
  const output = new Uint8Array(size)
  return output.subarray(0, decompressPkware(compressed, output))
}

test('decompresses the example from the format description', () => {
  const compressed = Uint8Array.of(0x00, 0x04, 0x82, 0x24, 0x25, 0x8f, 0x80, 0x7f)
  expect(Buffer.from(decompressToBytes(compressed, 100)).toString()).toBe('AIAIAIAIAIAIA')
})

test('round-trips arbitrary data for every window size and literal mode', async () => {
  const runsArbitrary = fc.array(fc.tuple(fc.uint8Array({ maxLength: 40 }), fc.integer({ min: 1, max: 200 })), {
    maxLength: 6,
  })
  const optionsArbitrary = fc.record({ windowBits: fc.constantFrom(4, 5, 6), codedLiterals: fc.boolean() })
  const roundTripProperty = fc.property(runsArbitrary, optionsArbitrary, (runs, options) => {
    const original = Buffer.concat(runs.flatMap(([bytes, repeatCount]) => Array(repeatCount).fill(bytes)))
    return original.equals(decompressToBytes(compressPkware(original, options), original.length + 1))
  })
  await fc.assert(roundTripProperty, { seed: 1, numRuns: 200 })
})

test.each([
  ['an unknown literal mode', [2, 4, 0, 0]],
  ['an unknown window size', [0, 7, 0, 0]],
  ['a match distance before the start of the output', [0, 4, 0xff, 0xff, 0xff]],
  ['a truncated stream', [0, 4, 0x82, 0x24]],
  ['empty input', []],
])('throws an InputError for %s', (_, bytes) => {
  expect(() => decompressToBytes(Uint8Array.from(bytes), 100)).toThrow(InputError)
})
