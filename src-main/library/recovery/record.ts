// SQLite's record format: https://www.sqlite.org/fileformat2.html#record_format
import { isUtf8 } from 'node:buffer'

export type SqlValue = null | number | string | Buffer

/** The body sizes of serial types 0 to 9: null, six integer widths, a double, and the constants 0 and 1. */
const FIXED_SIZES = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0]
const FIRST_VARIABLE_TYPE = 12

/** Returns the varint at `offset` and the offset after it. Throws a `RangeError` if it runs past the end of `bytes`. */
export function readVarint(bytes: Buffer, offset: number): [value: number, nextOffset: number] {
  let value = 0
  for (let index = offset; index < offset + 8; index++) {
    const byte = bytes.readUInt8(index)
    value = value * 128 + (byte & 127)
    if (byte < 128) return [value, index + 1]
  }
  return [value * 256 + bytes.readUInt8(offset + 8), offset + 9]
}

function decodeValue(serialType: number, body: Buffer): SqlValue {
  if (serialType === 0) return null
  if (serialType <= 5) return body.readIntBE(0, body.length)
  if (serialType === 6) return Number(body.readBigInt64BE())
  if (serialType === 7) return body.readDoubleBE()
  if (serialType <= 9) return serialType - 8
  if (serialType % 2 === 0) return body
  if (!isUtf8(body)) throw new RangeError('a text value is not UTF-8')
  return body.toString()
}

/** Decodes the columns of a record. Throws a `RangeError` if `payload` is malformed. */
export function decodeRecord(payload: Buffer): SqlValue[] {
  const [headerSize, firstTypeOffset] = readVarint(payload, 0)
  const values: SqlValue[] = []
  let bodyOffset = headerSize
  for (let offset = firstTypeOffset; offset < headerSize;) {
    const [serialType, nextOffset] = readVarint(payload, offset)
    const size = FIXED_SIZES[serialType] ?? Math.floor((serialType - FIRST_VARIABLE_TYPE) / 2)
    if (size < 0 || bodyOffset + size > payload.length) throw new RangeError(`serial type ${serialType} does not fit`)
    values.push(decodeValue(serialType, payload.subarray(bodyOffset, bodyOffset + size)))
    bodyOffset += size
    offset = nextOffset
  }
  if (values.length === 0 || bodyOffset !== payload.length) throw new RangeError('the values do not fill the payload')
  return values
}
