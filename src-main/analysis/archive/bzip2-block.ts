// The entropy coding of one bzip2 block: Huffman codes over run lengths and move-to-front indexes.

const MAX_CODE_BITS = 20
/** Codes of up to this length are decoded with one table lookup. */
const LOOKUP_BITS = 10
const SYMBOLS_PER_SELECTOR = 50
const MIN_CODE_COUNT = 2
const MAX_CODE_COUNT = 6

/** Reads bits from the most significant. Throws a `RangeError` at the end of the input. */
export class Bzip2BitReader {
  bitOffset = 0
  readonly view: DataView

  constructor(input: Uint8Array) {
    // The padding lets the last byte be read with a 32-bit load.
    const paddedInput = new Uint8Array(input.length + 3)
    paddedInput.set(input)
    this.view = new DataView(paddedInput.buffer)
  }

  /** `bitCount` must be from 1 to 25. */
  readBits(bitCount: number): number {
    const bits = this.view.getInt32(this.bitOffset >>> 3) << (this.bitOffset & 7)
    this.bitOffset += bitCount
    return bits >>> (32 - bitCount)
  }
}

/** A canonical Huffman code. An entry is `(symbol << 5) | codeLength`. */
interface HuffmanCode {
  /** Indexed by the next `LOOKUP_BITS` bits; 0 for a longer code. */
  readonly shortEntries: Uint16Array
  /** The longer codes in ascending order, and where the range of each ends among the values of `MAX_CODE_BITS` bits. */
  readonly longEntries: number[]
  readonly longEnds: number[]
}

function readHuffmanCode(reader: Bzip2BitReader, symbolCount: number): HuffmanCode {
  const keys = new Int32Array(symbolCount)
  for (let symbol = 0, length = reader.readBits(5); symbol < symbolCount; symbol++) {
    while (reader.readBits(1)) length += reader.readBits(1) ? -1 : 1
    if (length < 1 || length > MAX_CODE_BITS) throw new RangeError(`Invalid code length ${length}`)
    keys[symbol] = (length << 16) | symbol
  }
  const code: HuffmanCode = { shortEntries: new Uint16Array(1 << LOOKUP_BITS), longEntries: [], longEnds: [] }
  keys.sort()
  for (let index = 0, start = 0; index < symbolCount; index++) {
    const length = keys[index] >> 16
    const entry = ((keys[index] & 0xffff) << 5) | length
    const end = start + (1 << (MAX_CODE_BITS - length))
    if (length <= LOOKUP_BITS)
      code.shortEntries.fill(entry, start >> (MAX_CODE_BITS - LOOKUP_BITS), end >> (MAX_CODE_BITS - LOOKUP_BITS))
    else {
      code.longEntries.push(entry)
      code.longEnds.push(end)
    }
    start = end
  }
  return code
}

/** Returns the entry of the long code that `bits` start with, by binary search. */
function findLongEntry({ longEntries, longEnds }: HuffmanCode, bits: number): number {
  let low = 0
  for (let high = longEnds.length; low < high;) {
    const middle = (low + high) >> 1
    if (longEnds[middle] <= bits) low = middle + 1
    else high = middle
  }
  if (low === longEnds.length) throw new RangeError(`No Huffman code matches the bits ${bits}`)
  return longEntries[low]
}

/** Returns the byte values that occur in the block, in ascending order. */
function readAlphabet(reader: Bzip2BitReader): Uint8Array {
  const values: number[] = []
  const rangeBits = reader.readBits(16)
  for (let range = 0; range < 16; range++)
    if ((rangeBits << range) & 0x8000)
      for (let value = 16 * range; value < 16 * range + 16; value++) if (reader.readBits(1)) values.push(value)
  return Uint8Array.from(values)
}

/** Moves `list[index]` to the front and returns it. */
function moveToFront(list: Uint8Array, index: number): number {
  const value = list[index]
  if (index > 32) list.copyWithin(1, 0, index)
  else for (; index > 0; index--) list[index] = list[index - 1]
  return (list[0] = value)
}

/** Returns the index of the Huffman code for each group of `SYMBOLS_PER_SELECTOR` symbols. */
function readSelectors(reader: Bzip2BitReader, codeCount: number): Uint8Array {
  const order = Uint8Array.from({ length: codeCount }, (_, index) => index)
  return new Uint8Array(reader.readBits(15)).map(() => {
    let index = 0
    while (reader.readBits(1)) if (++index === codeCount) throw new RangeError(`Selector exceeds ${codeCount} codes`)
    return moveToFront(order, index)
  })
}

class SymbolDecoder {
  length = 0
  readonly #reader: Bzip2BitReader
  readonly #alphabet: Uint8Array
  readonly #output: Uint8Array
  /** Run lengths are written in bijective base 2. This is the value of the next digit's position. */
  #runWeight = 1

  constructor(reader: Bzip2BitReader, alphabet: Uint8Array, output: Uint8Array) {
    this.#reader = reader
    this.#alphabet = alphabet
    this.#output = output
  }

  /** Decodes the symbols of one selector. Returns true at the end of the block. */
  decodeGroup(code: HuffmanCode): boolean {
    const reader = this.#reader
    const alphabet = this.#alphabet
    const output = this.#output
    for (let count = 0; count < SYMBOLS_PER_SELECTOR; count++) {
      const bits = reader.view.getInt32(reader.bitOffset >>> 3) << (reader.bitOffset & 7)
      const entry = code.shortEntries[bits >>> (32 - LOOKUP_BITS)] || findLongEntry(code, bits >>> (32 - MAX_CODE_BITS))
      const symbol = entry >> 5
      reader.bitOffset += entry & 31
      if (symbol > alphabet.length) return true
      const start = this.length
      const end = (this.length += symbol < 2 ? this.#runWeight << symbol : 1)
      if (end > output.length) throw new RangeError(`Block exceeds ${output.length} bytes`)
      if (symbol < 2) {
        for (let index = start, value = alphabet[0]; index < end; index++) output[index] = value
        this.#runWeight <<= 1
      } else {
        output[start] = moveToFront(alphabet, symbol - 1)
        this.#runWeight = 1
      }
    }
    return false
  }
}

/**
 * Decodes the last column of a block's Burrows-Wheeler transform into `output`, and returns its length. Throws a
 * `RangeError` if the block is corrupt or exceeds `output.length`.
 */
export function decodeBzip2Block(reader: Bzip2BitReader, output: Uint8Array): number {
  const alphabet = readAlphabet(reader)
  const codeCount = reader.readBits(3)
  if (alphabet.length === 0 || codeCount < MIN_CODE_COUNT || codeCount > MAX_CODE_COUNT)
    throw new RangeError(`Invalid block with ${alphabet.length} byte values and ${codeCount} Huffman codes`)
  const selectors = readSelectors(reader, codeCount)
  const codes = Array.from({ length: codeCount }, () => readHuffmanCode(reader, alphabet.length + 2))
  const decoder = new SymbolDecoder(reader, alphabet, output)
  if (!selectors.some((selector) => decoder.decodeGroup(codes[selector])))
    throw new RangeError(`Block does not end within ${selectors.length} selectors`)
  return decoder.length
}
