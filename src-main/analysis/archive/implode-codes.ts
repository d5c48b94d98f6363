// The fixed prefix codes of PKWARE's implode format. Each hex digit is the code length of one symbol, in bits.

export const LENGTH_CODE_BITS = '2333444555566677'
export const DISTANCE_CODE_BITS = '2445555' + '6'.repeat(15) + '7'.repeat(26) + '8'.repeat(16)
export const LITERAL_CODE_BITS =
  'bcccccccc87cc7ccccccccccccdccccc4a8caca87789767876777787788cb79b' +
  'c676657886b967667b66679899b8b9c8c566656665b756556a55558788abbccc' +
  'ddddddddddddddddddddddddddddddddddddddddddddddddcccccccccccccccc' +
  'ccccccccccccccccccccccccccccccccdcdddcdddcddddcdddcccddddddddddd'

/** A length symbol decodes to its base plus the value of the `LENGTH_EXTRA_BITS[symbol]` bits that follow it. */
export const LENGTH_BASES = Uint16Array.of(3, 2, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 40, 72, 136, 264)
export const LENGTH_EXTRA_BITS = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8)
export const END_OF_STREAM_LENGTH = 519

/**
 * Returns each symbol's code in stream order: the canonical Huffman code, inverted, with its first bit least
 * significant.
 */
export function buildPrefixCodes(codeLengths: string): { code: number; bits: number }[] {
  const codes = Array.from(codeLengths, (digit) => ({ code: 0, bits: parseInt(digit, 16) }))
  let canonicalCode = 0
  for (let bits = 1; bits <= 13; bits++, canonicalCode <<= 1) {
    for (const symbol of codes) {
      if (symbol.bits !== bits) continue
      for (let bit = 0; bit < bits; bit++) symbol.code = (symbol.code << 1) | ((~canonicalCode >> bit) & 1)
      canonicalCode++
    }
  }
  return codes
}
