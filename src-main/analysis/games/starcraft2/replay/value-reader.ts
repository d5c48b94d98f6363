// The self-describing encoding of the header, the details and the tracker events. Every value starts with a type byte,
// so decoding does not depend on the build.
import { createInputError } from '../../../input-error.ts'
import { decodeUtf8 } from '../members.ts'

/** A record is decoded as a sparse array indexed by field number. */
export type Value = number | Uint8Array | null | undefined | readonly Value[]

export const VALUE_KIND = {
  list: 0,
  bits: 1,
  bytes: 2,
  choice: 3,
  optional: 4,
  record: 5,
  oneByte: 6,
  fourBytes: 7,
  eightBytes: 8,
  integer: 9,
}

const MAX_DEPTH = 16
const MAX_FIELDS = 256
/** Per top-level value. The largest in real games, a unit positions event, has about 1,000. */
const MAX_VALUES = 8192
const EMPTY_LIST: readonly Value[] = []

export class ValueReader {
  readonly #bytes: Uint8Array
  #offset = 0
  #valueCount = 0

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes
  }

  get isAtEnd(): boolean {
    return this.#offset >= this.#bytes.length
  }

  readValue(depth = 0): Value {
    this.#valueCount = depth === 0 ? 1 : this.#valueCount + 1
    if (depth > MAX_DEPTH) throw createInputError('starcraft2.valueTooDeep', { offset: this.#offset, limit: MAX_DEPTH })
    if (this.#valueCount > MAX_VALUES)
      throw createInputError('starcraft2.tooManyValues', { offset: this.#offset, limit: MAX_VALUES })
    const kind = this.#readByte()
    switch (kind) {
      case VALUE_KIND.integer:
        return this.#readVarint()
      case VALUE_KIND.record: {
        const fields: Value[] = []
        for (let remaining = this.#readCount(MAX_FIELDS); remaining > 0; remaining--) {
          const fieldIndex = this.#readVarint()
          const value = this.readValue(depth + 1)
          if (fieldIndex >= 0 && fieldIndex < MAX_FIELDS) fields[fieldIndex] = value
        }
        return fields
      }
      case VALUE_KIND.list: {
        const items: Value[] = []
        for (let remaining = this.#readCount(MAX_VALUES); remaining > 0; remaining--)
          items.push(this.readValue(depth + 1))
        return items
      }
      case VALUE_KIND.choice:
        this.#readVarint()
        return this.readValue(depth + 1)
      case VALUE_KIND.optional:
        return this.#readByte() ? this.readValue(depth + 1) : null
      case VALUE_KIND.oneByte:
        return this.#readByte()
      case VALUE_KIND.bytes:
        return this.#readBytes(this.#readCount(Infinity))
      case VALUE_KIND.bits:
        return this.#readBytes(Math.ceil(this.#readCount(Infinity) / 8))
      case VALUE_KIND.fourBytes:
        return this.#readBytes(4)
      case VALUE_KIND.eightBytes:
        return this.#readBytes(8)
      default:
        throw createInputError('starcraft2.unknownValueKind', { kind, offset: this.#offset - 1 })
    }
  }

  #readByte(): number {
    if (this.isAtEnd)
      throw createInputError('starcraft2.truncatedValue', { expected: this.#offset + 1, length: this.#bytes.length })
    return this.#bytes[this.#offset++]
  }

  #readBytes(length: number): Uint8Array {
    if (length > this.#bytes.length - this.#offset)
      throw createInputError('starcraft2.truncatedValue', {
        expected: this.#offset + length,
        length: this.#bytes.length,
      })
    return this.#bytes.subarray(this.#offset, (this.#offset += length))
  }

  #readCount(maxCount: number): number {
    const count = this.#readVarint()
    if (count < 0 || count > maxCount)
      throw createInputError('starcraft2.invalidCount', { count, maxCount, offset: this.#offset })
    return count
  }

  /** Reads a varint: 7 bits per byte, least significant first, with the sign in the lowest bit. */
  #readVarint(): number {
    let byte = this.#readByte()
    const signBit = byte & 1
    let value = (byte >> 1) & 0x3f
    for (let scale = 64; byte & 0x80; scale *= 128) {
      if (scale > 2 ** 64) throw createInputError('starcraft2.integerTooLarge', { offset: this.#offset })
      byte = this.#readByte()
      value += (byte & 0x7f) * scale
    }
    return signBit ? -value : value
  }
}

// A value of an unexpected type converts to 0 or empty, so that a patch that changes a field's type does not prevent
// loading a replay.
export const toNumber = (value: Value): number => (typeof value === 'number' ? value : 0)
export const toList = (value: Value): readonly Value[] => (Array.isArray(value) ? value : EMPTY_LIST)
export const toText = (value: Value): string => (value instanceof Uint8Array ? decodeUtf8(value) : '')
