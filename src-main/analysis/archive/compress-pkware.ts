import {
  DISTANCE_CODE_BITS,
  END_OF_STREAM_LENGTH,
  LENGTH_BASES,
  LENGTH_CODE_BITS,
  LENGTH_EXTRA_BITS,
  LITERAL_CODE_BITS,
  buildPrefixCodes,
} from './implode-codes.ts'

const LENGTH_TABLE = buildPrefixCodes(LENGTH_CODE_BITS)
const DISTANCE_TABLE = buildPrefixCodes(DISTANCE_CODE_BITS)
const LITERAL_TABLE = buildPrefixCodes(LITERAL_CODE_BITS)

/**
 * Compresses `input` in PKWARE's implode format. At each offset it tries one match: the most recent occurrence of the
 * same two bytes.
 */
export function compressPkware(input: Uint8Array, { windowBits = 4, codedLiterals = false } = {}): Uint8Array {
  const output = [codedLiterals ? 1 : 0, windowBits]
  let bitOffset = 0
  const writeBits = ({ code, bits }: { code: number; bits: number }): void => {
    for (let bit = 0; bit < bits; bit++, bitOffset = (bitOffset + 1) % 8) {
      if (bitOffset === 0) output.push(0)
      output[output.length - 1] |= ((code >> bit) & 1) << bitOffset
    }
  }
  const writeLength = (length: number): void => {
    const symbol = LENGTH_BASES.findIndex(
      (base, index) => length >= base && length < base + (1 << LENGTH_EXTRA_BITS[index]),
    )
    writeBits({ code: 1, bits: 1 })
    writeBits(LENGTH_TABLE[symbol])
    writeBits({ code: length - LENGTH_BASES[symbol], bits: LENGTH_EXTRA_BITS[symbol] })
  }

  const lastOffsetByPair = new Map<number, number>()
  for (let offset = 0; offset < input.length;) {
    const pair = input[offset] | (input[offset + 1] << 8)
    const matchOffset = lastOffsetByPair.get(pair) ?? -1
    lastOffsetByPair.set(pair, offset)
    let length = 0
    while (
      matchOffset >= 0 &&
      length < END_OF_STREAM_LENGTH - 1 &&
      input[matchOffset + length] === input[offset + length]
    )
      length++
    const lowBits = length === 2 ? 2 : windowBits
    const encodedDistance = offset - matchOffset - 1
    if (length >= 2 && encodedDistance >> lowBits < DISTANCE_TABLE.length) {
      writeLength(length)
      writeBits(DISTANCE_TABLE[encodedDistance >> lowBits])
      writeBits({ code: encodedDistance, bits: lowBits })
      offset += length
    } else {
      writeBits({ code: 0, bits: 1 })
      writeBits(codedLiterals ? LITERAL_TABLE[input[offset]] : { code: input[offset], bits: 8 })
      offset++
    }
  }
  writeLength(END_OF_STREAM_LENGTH)
  return Uint8Array.from(output)
}
