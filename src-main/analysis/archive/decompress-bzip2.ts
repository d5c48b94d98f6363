import { InputError } from '../input-error.ts'
import { createMessage } from '../model/message.ts'
import { Bzip2BitReader, decodeBzip2Block } from './bzip2-block.ts'

/** "BZh". The digit that follows gives the maximum block size. */
const STREAM_SIGNATURE = 0x425a68
const BLOCK_BYTES_PER_LEVEL = 100_000
const BLOCK_SIGNATURE = 0x314159265359
const END_SIGNATURE = 0x177245385090
/** This many equal bytes are followed by a count of further copies. */
const RUN_PREFIX_BYTES = 4

/** The CRC-32 of bzip2 takes bits from the most significant, unlike that of zlib. */
const CRC_TABLE = new Int32Array(256).map((_, byte) => {
  let crc = byte << 24
  for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ ((crc >> 31) & 0x04c11db7)
  return crc
})

/**
 * Decompresses a bzip2 stream into `output` and returns the number of bytes written. Throws an `InputError` if the
 * stream is corrupt or exceeds `output.length`.
 */
export function decompressBzip2(input: Uint8Array, output: Uint8Array): number {
  try {
    return decodeStream(new Bzip2BitReader(input), output)
  } catch (cause) {
    throw new InputError(
      createMessage('archive.invalidStream', { format: 'bzip2', byteCount: input.length, outputLength: output.length }),
      { cause },
    )
  }
}

function decodeStream(reader: Bzip2BitReader, output: Uint8Array): number {
  const signature = reader.readBits(24)
  const level = reader.readBits(8) - '0'.charCodeAt(0)
  if (signature !== STREAM_SIGNATURE || level < 1 || level > 9) throw new RangeError('Invalid stream header')
  // Run-length encoding adds at most one byte to every four.
  const column = new Uint8Array(Math.min(level * BLOCK_BYTES_PER_LEVEL, output.length + (output.length >> 2)))
  const links = new Int32Array(column.length)
  for (let bytesWritten = 0, streamCrc = 0; ;) {
    const blockSignature = reader.readBits(24) * 2 ** 24 + reader.readBits(24)
    const expectedCrc = (reader.readBits(16) << 16) | reader.readBits(16)
    if (blockSignature === END_SIGNATURE && expectedCrc === streamCrc) return bytesWritten
    // The next bit marks a randomized block, which bzip2 has not written since version 0.9.5.
    if (blockSignature !== BLOCK_SIGNATURE || reader.readBits(1)) throw new RangeError('Invalid block header')
    const firstRow = reader.readBits(24)
    const length = decodeBzip2Block(reader, column)
    if (firstRow >= length) throw new RangeError(`Row ${firstRow} exceeds the block length ${length}`)

    const block = column.subarray(0, length)
    linkRows(block, findFirstRows(block), links)
    followLinks(links, firstRow, block)
    const end = expandRuns(block, output, bytesWritten)
    if (computeCrc(output.subarray(bytesWritten, end)) !== expectedCrc) throw new RangeError('Block checksum mismatch')
    streamCrc = ((streamCrc << 1) | (streamCrc >>> 31)) ^ expectedCrc
    bytesWritten = end
  }
}

// The next three functions invert the Burrows-Wheeler transform.

/** Returns, for each byte value, the first of the sorted rows that start with it. */
function findFirstRows(column: Uint8Array): Int32Array {
  const firstRows = new Int32Array(257)
  for (let row = 0, { length } = column; row < length; row++) firstRows[column[row] + 1]++
  for (let value = 1; value < 256; value++) firstRows[value] += firstRows[value - 1]
  return firstRows
}

/** Sets the link of each row to `(nextRow << 8) | firstByte`. */
function linkRows(column: Uint8Array, firstRows: Int32Array, links: Int32Array): void {
  for (let row = 0, { length } = column; row < length; row++) links[firstRows[column[row]]++] = (row << 8) | column[row]
}

function followLinks(links: Int32Array, firstRow: number, block: Uint8Array): void {
  for (let index = 0, link = firstRow << 8, { length } = block; index < length; index++)
    block[index] = link = links[link >> 8]
}

/** Writes `block` to `output` at `offset` with its runs expanded, and returns the end offset. */
function expandRuns(block: Uint8Array, output: Uint8Array, offset: number): number {
  for (let index = 0, previous = 0, runLength = 0, { length } = block; index < length; index++) {
    const byte = block[index]
    if (runLength === RUN_PREFIX_BYTES) {
      output.fill(previous, offset, (offset += byte))
      runLength = 0
    } else {
      runLength = (runLength & (((byte ^ previous) - 1) >> 31)) + 1
      output[offset++] = previous = byte
    }
  }
  if (offset > output.length) throw new RangeError(`Decompressed data exceeds ${output.length} bytes`)
  return offset
}

function computeCrc(bytes: Uint8Array): number {
  let crc = -1
  for (let index = 0, { length } = bytes; index < length; index++)
    crc = (crc << 8) ^ CRC_TABLE[(crc >>> 24) ^ bytes[index]]
  return ~crc
}
