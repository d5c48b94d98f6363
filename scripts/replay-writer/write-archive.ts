import { Buffer } from 'node:buffer'
import { applyCipher, hashName } from '../../src-main/analysis/archive/mpq-cipher.ts'
import { compressPkware } from '../../src-main/analysis/archive/compress-pkware.ts'
import { HEADER_BYTES, ENTRY_BYTES } from '../../src-main/analysis/archive/mpq.ts'
import { encodeUint8, encodeUint32, encodeUint16 } from './encode-fields.ts'
import { writeChk, type MapSpec } from './write-chk.ts'

export interface ArchiveMember {
  readonly name: string
  readonly bytes: Uint8Array
  readonly locale?: number
  /** Block flags to set besides the usual ones, as map protectors do. They do not change the encoding. */
  readonly extraFlags?: number
  /** Omits each sector's trailing zeros before compression, as map protectors do. */
  readonly trimsSectors?: boolean
}

const SECTOR_SHIFT = 3
const SECTOR_BYTES = 512 << SECTOR_SHIFT
const HASH_ENTRY_COUNT = 16
const EXISTS_ENCRYPTED_COMPRESSED_FLAGS = 0x80010200
const IMPLODE_COMPRESSION_FLAG = 8

function encodeMember({ name, bytes, trimsSectors }: ArchiveMember): Buffer {
  const key = hashName(name.slice(name.lastIndexOf('\\') + 1), 'key')
  const sectors = Array.from({ length: Math.ceil(bytes.length / SECTOR_BYTES) }, (_, index) => {
    const uncompressed = bytes.subarray(index * SECTOR_BYTES, (index + 1) * SECTOR_BYTES)
    const content = trimsSectors ? uncompressed.subarray(0, uncompressed.findLastIndex(Boolean) + 1) : uncompressed
    const compressed = Buffer.concat([encodeUint8(IMPLODE_COMPRESSION_FLAG), compressPkware(content)])
    return applyCipher(compressed.length < uncompressed.length ? compressed : uncompressed, key + index, 'encipher')
  })
  const sectorOffsets = [(sectors.length + 1) * 4]
  sectors.forEach(({ length }, index) => sectorOffsets.push(sectorOffsets[index] + length))
  return Buffer.concat([applyCipher(encodeUint32(...sectorOffsets), key - 1, 'encipher'), ...sectors])
}

/** Writes an MPQ archive of up to `HASH_ENTRY_COUNT` members, compressed and encrypted as by the game's map editor. */
export function writeArchive(members: readonly ArchiveMember[]): Buffer {
  const encodedMembers = members.map(encodeMember)
  const hashTable = Buffer.alloc(HASH_ENTRY_COUNT * ENTRY_BYTES, 0xff)
  let dataEndOffset = HEADER_BYTES
  const blocks = members.map(({ name, bytes, locale = 0, extraFlags = 0 }, blockIndex) => {
    let entryIndex = hashName(name, 'position') & (HASH_ENTRY_COUNT - 1)
    while (hashTable.readInt32LE(entryIndex * ENTRY_BYTES + 12) !== -1) entryIndex = (entryIndex + 1) % HASH_ENTRY_COUNT
    hashTable.set(
      encodeUint32(hashName(name, 'checkA'), hashName(name, 'checkB'), locale, blockIndex),
      entryIndex * ENTRY_BYTES,
    )
    const offset = dataEndOffset
    dataEndOffset += encodedMembers[blockIndex].length
    return encodeUint32(
      offset,
      encodedMembers[blockIndex].length,
      bytes.length,
      (EXISTS_ENCRYPTED_COMPRESSED_FLAGS | extraFlags) >>> 0,
    )
  })
  const blockTableOffset = dataEndOffset + hashTable.length
  return Buffer.concat([
    Buffer.from('MPQ\x1a'),
    encodeUint32(HEADER_BYTES, blockTableOffset + blocks.length * ENTRY_BYTES),
    encodeUint16(0, SECTOR_SHIFT),
    encodeUint32(dataEndOffset, blockTableOffset, HASH_ENTRY_COUNT, blocks.length),
    ...encodedMembers,
    applyCipher(hashTable, hashName('(hash table)', 'key'), 'encipher'),
    applyCipher(Buffer.concat(blocks), hashName('(block table)', 'key'), 'encipher'),
  ])
}

/** Writes an .scx file from a `MapSpec` or from CHK bytes. */
export function writeMapFile(map: MapSpec | Uint8Array = {}): Buffer {
  return writeArchive([{ name: 'staredit\\scenario.chk', bytes: map instanceof Uint8Array ? map : writeChk(map) }])
}
