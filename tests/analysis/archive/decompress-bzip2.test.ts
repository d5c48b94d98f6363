import { execFileSync } from 'node:child_process'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { decompressBzip2 } from '../../../src-main/analysis/archive/decompress-bzip2.ts'
import { InputError } from '../../../src-main/analysis/input-error.ts'
import { createSeededRandom } from '../../support/random.ts'

const COMPRESS_SCRIPT = 'import bz2, sys\nfor line in sys.stdin: print(bz2.compress(bytes.fromhex(line), 1).hex())'

/** Compresses with libbzip2 in blocks of 100,000 bytes. */
const compressAll = (inputs) =>
  execFileSync('python3', ['-c', COMPRESS_SCRIPT], {
    input: inputs.map((bytes) => `${bytes.toString('hex')}\n`).join(''),
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  })
    .trim()
    .split(/\s+/)
    .map((hex) => Buffer.from(hex, 'hex'))

function decompressToBytes(compressed, size) {
  const output = Buffer.alloc(size)
  return output.subarray(0, decompressBzip2(compressed, output))
}

function expectRoundTrips(originals) {
  const streams = compressAll(originals)
  originals.forEach((original, index) =>
    expect(original.equals(decompressToBytes(streams[index], original.length)), `input ${index}`).toBe(true),
  )
}

test('decompresses arbitrary runs and repeats', async () => {
  const runsArbitrary = fc.array(fc.tuple(fc.uint8Array({ maxLength: 6 }), fc.integer({ min: 1, max: 600 })))
  const samples = await fc.sample(runsArbitrary, { seed: 1, numRuns: 200 })
  expectRoundTrips(samples.map((runs) => Buffer.concat(runs.flatMap(([bytes, count]) => Array(count).fill(bytes)))))
})

test('decompresses no data, runs of exactly four bytes, and several blocks with long codes', () => {
  const random = createSeededRandom(1)
  const createBytes = (length, getByte) => Buffer.from(Array.from({ length }, (_, index) => getByte(index)))
  expectRoundTrips([
    Buffer.alloc(0),
    createBytes(4000, (index) => index >> 2),
    createBytes(250_000, () => -6 * Math.log2(random())),
    createBytes(20_000, () => 256 * random()),
  ])
})

test('rejects a stream that is truncated, has a flipped bit or exceeds the output', () => {
  const original = Buffer.from('Spawn more overlords. You must construct additional pylons!!!!!!!! '.repeat(20))
  const [stream] = compressAll([original])
  expect(() => decompressToBytes(stream, original.length - 1)).toThrow(InputError)
  for (let length = 0; length < stream.length - 3; length++)
    expect(() => decompressToBytes(stream.subarray(0, length), original.length)).toThrow(InputError)
  for (let bit = 0; bit < 8 * stream.length; bit++) {
    const damaged = stream.with(bit >> 3, stream[bit >> 3] ^ (1 << (bit & 7)))
    // A flip in an unused Huffman code or in the padding changes nothing.
    let result = original
    try {
      result = decompressToBytes(damaged, original.length)
    } catch (error) {
      expect(error).toBeInstanceOf(InputError)
    }
    expect(result.equals(original), `bit ${bit}`).toBe(true)
  }
})
