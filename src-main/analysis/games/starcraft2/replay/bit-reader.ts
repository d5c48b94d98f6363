import { createInputError } from '../../../input-error.ts'

/**
 * Reads the bits of each byte from the least significant. In a value that spans bytes, earlier bytes are more
 * significant.
 */
export class BitReader {
  readonly #bytes: Uint8Array
  readonly #bitLength: number
  #bitOffset = 0

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes
    this.#bitLength = bytes.length * 8
  }

  get isAtEnd(): boolean {
    return this.#bitOffset >= this.#bitLength
  }

  get byteOffset(): number {
    return this.#bitOffset >>> 3
  }

  /** Reads an unsigned integer. `bitCount` must be at most 32. */
  readBits(bitCount: number): number {
    let bitOffset = this.#bitOffset
    this.skipBits(bitCount)
    let value = 0
    while (bitCount > 0) {
      const bitInByte = bitOffset & 7
      const chunkBits = Math.min(bitCount, 8 - bitInByte)
      value = (value << chunkBits) | ((this.#bytes[bitOffset >>> 3] >> bitInByte) & ((1 << chunkBits) - 1))
      bitOffset += chunkBits
      bitCount -= chunkBits
    }
    return value >>> 0
  }

  skipBits(bitCount: number): void {
    this.#bitOffset += bitCount
    if (this.#bitOffset > this.#bitLength)
      throw createInputError('starcraft2.truncatedBits', { offset: this.#bitOffset, length: this.#bitLength })
  }

  /** Advances to the next byte boundary, unless already on one. */
  alignToByte(): void {
    this.#bitOffset = (this.#bitOffset + 7) & ~7
  }
}
