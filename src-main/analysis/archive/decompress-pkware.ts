// Decompressor for PKWARE's Data Compression Library ("implode"), following Ben Rudiak-Gould's description of the
// format. A two-byte header gives the literal mode and the window size. Each token is a flag bit followed by either a
// literal or an LZ77 (length, distance) pair.
import { createInputError } from '../input-error.ts'
import {
  DISTANCE_CODE_BITS,
  END_OF_STREAM_LENGTH,
  LENGTH_BASES,
  LENGTH_CODE_BITS,
  LENGTH_EXTRA_BITS,
  LITERAL_CODE_BITS,
  buildPrefixCodes,
} from './implode-codes.ts'

/**
 * Builds a Huffman decoding table indexed by the next `indexBits` input bits. Each entry is `(symbol << 4) |
 * codeLength`.
 */
function buildDecodingTable(codeLengths: string, indexBits: number): Uint16Array {
  const table = new Uint16Array(1 << indexBits)
  buildPrefixCodes(codeLengths).forEach(({ code, bits }, symbol) => {
    for (let index = code; index < table.length; index += 1 << bits) table[index] = (symbol << 4) | bits
  })
  return table
}

/** Each entry is `(lengthBase << 8) | (extraBits << 4) | codeLength`, so that a length takes one lookup. */
const LENGTH_TABLE = Int32Array.from(
  buildDecodingTable(LENGTH_CODE_BITS, 7),
  (entry) => (LENGTH_BASES[entry >> 4] << 8) | (LENGTH_EXTRA_BITS[entry >> 4] << 4) | (entry & 15),
)
const DISTANCE_TABLE = buildDecodingTable(DISTANCE_CODE_BITS, 8)
let cachedLiteralTable: Uint16Array | undefined

/** Zero bytes appended to the input, so that the last token can be read with 32-bit loads. */
const PADDING_BYTES = 8

/**
 * Decompresses `input` into `output` and returns the number of bytes written. Throws an `InputError` on corrupt or
 * truncated input.
 */
export function decompressPkware(input: Uint8Array, output: Uint8Array): number {
  const windowBits = input[1]
  if (!(input[0] <= 1 && windowBits >= 4 && windowBits <= 6))
    throw createInputError('archive.invalidPkwareHeader', {
      literalMode: String(input[0]),
      windowBits: String(windowBits),
    })
  const literalTable = input[0] ? (cachedLiteralTable ??= buildDecodingTable(LITERAL_CODE_BITS, 13)) : null
  const paddedInput = new Uint8Array(input.length + PADDING_BYTES)
  paddedInput.set(input)
  const source = new DataView(paddedInput.buffer)
  const target = new DataView(output.buffer, output.byteOffset, output.length)
  const inputBitCount = input.length * 8
  const outputEnd = output.length
  let bitOffset = 16
  let bytesWritten = 0

  // A 32-bit load at any bit offset yields at least 25 valid bits, and each half of a token needs at most 16.
  while (bytesWritten < outputEnd && bitOffset <= inputBitCount) {
    let bits = source.getInt32(bitOffset >>> 3, true) >> (bitOffset & 7)
    if ((bits & 1) === 0) {
      const entry = literalTable ? literalTable[(bits >> 1) & 0x1fff] : ((bits & 0x1fe) << 3) | 8
      output[bytesWritten++] = entry >> 4
      bitOffset = (bitOffset + (entry & 15) + 1) | 0
      continue
    }

    const lengthEntry = LENGTH_TABLE[(bits >> 1) & 0x7f]
    const extraBits = (lengthEntry >> 4) & 15
    const length = (lengthEntry >> 8) + ((bits >> ((lengthEntry & 15) + 1)) & ((1 << extraBits) - 1))
    bitOffset += (lengthEntry & 15) + 1 + extraBits
    if (length === END_OF_STREAM_LENGTH) break

    bits = source.getInt32(bitOffset >>> 3, true) >> (bitOffset & 7)
    const distanceEntry = DISTANCE_TABLE[bits & 0xff]
    // A match of length 2 has two low distance bits. A branch here would be unpredictable.
    const lowBits = windowBits - ((windowBits - 2) & ((length - 3) >> 31))
    const distance = 1 + (((distanceEntry >> 4) << lowBits) | ((bits >> (distanceEntry & 15)) & ((1 << lowBits) - 1)))
    bitOffset += (distanceEntry & 15) + lowBits
    if (distance > bytesWritten) throw createInputError('archive.invalidPkwareDistance', { distance, bytesWritten })

    const end = Math.min(bytesWritten + length, outputEnd)
    if (distance >= 4 && end + 8 <= outputEnd) {
      // Copies 8 bytes per iteration and may write past `end`. Most matches then take one iteration, which suits branch
      // prediction.
      for (let offset = bytesWritten; offset < end; offset += 8) {
        target.setInt32(offset, target.getInt32(offset - distance, true), true)
        target.setInt32(offset + 4, target.getInt32(offset + 4 - distance, true), true)
      }
    } else if (distance === 1 && length > 24) {
      output.fill(output[bytesWritten - 1], bytesWritten, end)
    } else {
      for (let offset = bytesWritten; offset < end; offset++) output[offset] = output[offset - distance]
    }
    bytesWritten = end
  }
  if (bitOffset > inputBitCount) throw createInputError('archive.truncatedPkwareStream', { bitOffset, inputBitCount })
  return bytesWritten
}
