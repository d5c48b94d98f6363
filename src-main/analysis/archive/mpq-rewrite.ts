import { hash } from 'node:crypto'
import { crc32, deflateSync } from 'node:zlib'
import { createInputError } from '../input-error.ts'
import { MEGABYTE, readUint32 } from './bytes.ts'
import { encodeUint32 } from './encode-uint32.ts'
import { applyCipher, hashName } from './mpq-cipher.ts'
import {
  ENTRY_BYTES,
  FLAG_COMPRESSED,
  FLAG_EXISTS,
  FLAG_OFFSET_ADJUSTED_KEY,
  FLAG_SINGLE_UNIT,
  HEADER_BYTES,
  type Archive,
} from './mpq.ts'

const ZLIB_COMPRESSION = 0x02
const REPLACED_FLAGS = FLAG_EXISTS | FLAG_SINGLE_UNIT | FLAG_COMPRESSED
const ATTRIBUTES_NAME = '(attributes)'
const ATTRIBUTES_HEADER_BYTES = 8
const [HAS_CRC32, HAS_FILE_TIME, HAS_MD5] = [1, 2, 4]

/** Updates the checksums of `members`, keyed by block index, in `attributes`, which has one array per flag. */
function updateAttributes(attributes: Uint8Array, blockCount: number, members: ReadonlyMap<number, Uint8Array>): void {
  const flags = readUint32(attributes, 4)
  const md5Offset = ATTRIBUTES_HEADER_BYTES + blockCount * ((flags & HAS_CRC32 && 4) + (flags & HAS_FILE_TIME && 8))
  const writeField = (field: Uint8Array, offset: number): void =>
    void Buffer.from(field).copy(attributes.subarray(offset))
  for (const [index, bytes] of members) {
    if (flags & HAS_CRC32) writeField(encodeUint32(crc32(bytes)), ATTRIBUTES_HEADER_BYTES + index * 4)
    if (flags & HAS_MD5) writeField(hash('md5', bytes, 'buffer'), md5Offset + index * 16)
  }
}

function compressMember(bytes: Uint8Array): Uint8Array {
  const compressed = Buffer.concat([Uint8Array.of(ZLIB_COMPRESSION), deflateSync(bytes)])
  return compressed.length < bytes.length ? compressed : bytes
}

/**
 * Returns the file of `archive` with the existing members named in `replacements` replaced. The blocks are repacked, so
 * no byte of a replaced member remains. The result has the first format version, whose header needs no other tables.
 */
export function replaceMembers(archive: Archive, replacements: ReadonlyMap<string, Uint8Array>): Uint8Array {
  const { file, headerOffset, hashTable, blockTable, findBlockOffset } = archive.layout
  const blockCount = Math.floor(blockTable.length / ENTRY_BYTES)
  const getBlockIndex = (name: string): number => (findBlockOffset(name) as number) / ENTRY_BYTES
  const members = new Map([...replacements].map(([name, bytes]) => [getBlockIndex(name), bytes]))
  const attributes = archive.readMember(ATTRIBUTES_NAME, MEGABYTE)
  if (attributes) {
    updateAttributes(attributes, blockCount, members)
    members.set(getBlockIndex(ATTRIBUTES_NAME), attributes)
  }

  const blocks: Uint8Array[] = []
  const entries: Uint8Array[] = []
  let [endOffset, copiedBytes] = [HEADER_BYTES, 0]
  for (let index = 0; index < blockCount; index++) {
    const [offset, storedSize, size, flags] = [0, 4, 8, 12].map((field) =>
      readUint32(blockTable, index * ENTRY_BYTES + field),
    )
    const member = members.get(index)
    const block = member ? compressMember(member) : file.subarray(headerOffset + offset).subarray(0, storedSize)
    copiedBytes += member ? 0 : block.length
    // No game writes blocks that overlap, or whose cipher key depends on their offset, into a replay.
    if (copiedBytes > file.length || flags & FLAG_OFFSET_ADJUSTED_KEY)
      throw createInputError('archive.immovableBlock', { index })
    entries.push(encodeUint32(endOffset, block.length, member?.length ?? size, member ? REPLACED_FLAGS : flags))
    blocks.push(block)
    endOffset += block.length
  }

  const blockTableOffset = endOffset + hashTable.length
  const sectorShift = file[headerOffset + 14]
  return Buffer.concat([
    file.subarray(0, headerOffset + 4),
    encodeUint32(HEADER_BYTES, blockTableOffset + blockCount * ENTRY_BYTES, sectorShift << 16),
    encodeUint32(endOffset, blockTableOffset, hashTable.length / ENTRY_BYTES, blockCount),
    ...blocks,
    applyCipher(hashTable, hashName('(hash table)', 'key'), 'encipher'),
    applyCipher(Buffer.concat(entries), hashName('(block table)', 'key'), 'encipher'),
  ])
}
