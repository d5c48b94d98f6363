// Reader for Blizzard's MPQ archives. It uses the hash and block tables, which every format version has. Map protectors
// falsify every field that the games do not read, so the version and archive size are ignored, tables may extend past
// the end of the file, and offsets wrap at 32 bits.
import { createInputError } from '../input-error.ts'
import { decompressBzip2 } from './decompress-bzip2.ts'
import { readFourCC, readInt32, MEGABYTE, readUint16, readUint32 } from './bytes.ts'
import { decompressPkware } from './decompress-pkware.ts'
import { decompressZlib } from './decompress-zlib.ts'
import { applyCipher, hashName } from './mpq-cipher.ts'

/** An archive's decrypted tables and their position, for rewriting it. */
interface ArchiveLayout {
  readonly file: Uint8Array
  readonly headerOffset: number
  readonly hashTable: Uint8Array
  readonly blockTable: Uint8Array
  readonly findBlockOffset: (name: string) => number | undefined
}

export interface Archive {
  readonly layout: ArchiveLayout
  hasMember(name: string): boolean
  /**
   * Returns the contents of member `name`, or null if there is none. Throws an `InputError` if its decompressed size
   * exceeds `maxBytes`.
   */
  readMember(name: string, maxBytes: number): Uint8Array | null
}

/**
 * Brood War's `classic` reader predates the single-unit flag and never checks how many bytes a sector decompresses to.
 * Protectors rely on both.
 */
export type ArchiveDialect = 'classic' | 'modern'

/** Decompresses `input` into `output` and returns the number of bytes written. */
type Decompressor = (input: Uint8Array, output: Uint8Array) => number

export const HEADER_BYTES = 32
const HEADER_ALIGNMENT_BYTES = 512
export const ENTRY_BYTES = 16
const EMPTY_HASH_ENTRY = -1
const NEUTRAL_LOCALE = 0
const US_ENGLISH_LOCALE = 0x409

const FLAG_IMPLODED = 0x100
export const FLAG_COMPRESSED = 0x200
const FLAG_ENCRYPTED = 0x10000
export const FLAG_OFFSET_ADJUSTED_KEY = 0x20000
export const FLAG_SINGLE_UNIT = 0x1000000
export const FLAG_EXISTS = 0x80000000

/** Keyed by compression type, the first byte of a compressed sector. */
const DECOMPRESSORS: Readonly<Record<number, Decompressor | undefined>> = {
  0x02: decompressZlib,
  0x08: decompressPkware,
  0x10: decompressBzip2,
}

function findHeaderOffset(file: Uint8Array): number {
  for (let offset = 0; offset + HEADER_BYTES <= file.length; offset += HEADER_ALIGNMENT_BYTES) {
    // The games skip a header that declares less than `HEADER_BYTES`, so protectors put such a decoy first.
    if (readFourCC(file, offset) === 'MPQ\x1a' && readUint32(file, offset + 4) >= HEADER_BYTES) return offset
  }
  return -1
}

/** Opens `file` as an MPQ archive. Returns null if it has no MPQ header. */
export function openArchive(file: Uint8Array, dialect: ArchiveDialect = 'modern'): Archive | null {
  const headerOffset = findHeaderOffset(file)
  if (headerOffset < 0) return null
  const sectorSize = 512 << file[headerOffset + 14]

  const sliceArchive = (offset: number, length: number): Uint8Array => {
    const start = (headerOffset + offset) >>> 0
    return file.subarray(start, start + length)
  }
  const readTable = (name: string, offsetField: number, entryCount: number): Uint8Array => {
    const bytes = sliceArchive(readInt32(file, headerOffset + offsetField), entryCount * ENTRY_BYTES)
    if (bytes.length < Math.min(entryCount, 1) * ENTRY_BYTES)
      throw createInputError('archive.tableOutsideFile', { name: name.slice(1, -1), fileLength: file.length })
    return applyCipher(bytes, hashName(name, 'key'), 'decipher')
  }
  // The games multiply the entry count by the entry size in 32 bits, which discards its top four bits.
  const hashEntryCount = readUint32(file, headerOffset + 24) & 0x0fffffff
  const hashTable = readTable('(hash table)', 16, hashEntryCount)
  const blockTable = readTable('(block table)', 20, readUint32(file, headerOffset + 28))

  /**
   * Returns the byte offset of the member's block table entry, found by linear probing. Protectors add decoy entries
   * with the same name, either under other locales or earlier in the probe sequence.
   */
  function findBlockOffset(name: string): number | undefined {
    const checkA = hashName(name, 'checkA')
    const checkB = hashName(name, 'checkB')
    const storedEntryCount = Math.floor(hashTable.length / ENTRY_BYTES)
    const startIndex = hashName(name, 'position') & (hashEntryCount - 1)
    const blockOffsetsByLocale = new Map<number, number>()
    for (let probe = 0; probe < storedEntryCount; probe++) {
      const entryOffset = ((startIndex + probe) % storedEntryCount) * ENTRY_BYTES
      if (readInt32(hashTable, entryOffset + 12) === EMPTY_HASH_ENTRY) break
      const blockOffset = (readInt32(hashTable, entryOffset + 12) * ENTRY_BYTES) >>> 0
      const isNameMatch =
        readInt32(hashTable, entryOffset) === checkA && readInt32(hashTable, entryOffset + 4) === checkB
      if (isNameMatch && readInt32(blockTable, blockOffset + 12) & FLAG_EXISTS)
        blockOffsetsByLocale.set(readUint16(hashTable, entryOffset + 8), blockOffset)
    }
    return (
      blockOffsetsByLocale.get(US_ENGLISH_LOCALE) ??
      blockOffsetsByLocale.get(NEUTRAL_LOCALE) ??
      blockOffsetsByLocale.values().next().value
    )
  }

  function readMember(name: string, maxBytes: number): Uint8Array | null {
    const blockOffset = findBlockOffset(name)
    if (blockOffset === undefined) return null
    const [offset, storedSize, size, flags] = [0, 4, 8, 12].map((fieldOffset) =>
      readUint32(blockTable, blockOffset + fieldOffset),
    )
    if (size > maxBytes) throw createInputError('archive.memberTooLarge', { megabytes: maxBytes / MEGABYTE })

    const nameKey = hashName(name.slice(name.lastIndexOf('\\') + 1), 'key')
    const key = flags & FLAG_OFFSET_ADJUSTED_KEY ? (nameKey + offset) ^ size : nameKey
    const readStoredBytes = (relativeOffset: number, length: number, sectorIndex: number): Uint8Array => {
      const bytes = sliceArchive(offset + relativeOffset, length)
      if (bytes.length !== length)
        throw createInputError('archive.sectorOutsideFile', {
          name,
          length,
          offset: headerOffset + offset + relativeOffset,
          fileLength: file.length,
        })
      return flags & FLAG_ENCRYPTED ? applyCipher(bytes, (key + sectorIndex) | 0, 'decipher') : bytes
    }

    const isSingleUnit = dialect === 'modern' && (flags & FLAG_SINGLE_UNIT) !== 0
    const memberSectorSize = isSingleUnit ? size : sectorSize
    if (size > 0 && memberSectorSize <= 0) throw createInputError('archive.invalidSectorSize', { sectorSize })
    const sectorCount = size && Math.ceil(size / memberSectorSize)
    const isCompressed = (flags & (FLAG_IMPLODED | FLAG_COMPRESSED)) !== 0
    const sectorOffsets = isCompressed && !isSingleUnit ? readStoredBytes(0, (sectorCount + 1) * 4, -1) : null
    const member = new Uint8Array(size)
    for (let sectorIndex = 0; sectorIndex < sectorCount; sectorIndex++) {
      const output = member.subarray(sectorIndex * memberSectorSize, (sectorIndex + 1) * memberSectorSize)
      const relativeOffset = sectorOffsets ? readInt32(sectorOffsets, sectorIndex * 4) : sectorIndex * memberSectorSize
      const length = sectorOffsets
        ? readInt32(sectorOffsets, sectorIndex * 4 + 4) - relativeOffset
        : isCompressed
          ? storedSize
          : output.length
      decompressSector(
        readStoredBytes(relativeOffset, Math.min(length, output.length), sectorIndex),
        output,
        flags,
        dialect,
      )
    }
    return member
  }

  const layout = { file, headerOffset, hashTable, blockTable, findBlockOffset }
  return { layout, hasMember: (name) => findBlockOffset(name) !== undefined, readMember }
}

function decompressSector(input: Uint8Array, output: Uint8Array, flags: number, dialect: ArchiveDialect): void {
  if (input.length === output.length) return output.set(input)
  const decompress = flags & FLAG_IMPLODED ? decompressPkware : DECOMPRESSORS[input[0]]
  if (!decompress) throw createInputError('archive.unknownCompression', { compression: input[0] })
  const length = decompress(flags & FLAG_IMPLODED ? input : input.subarray(1), output)
  if (length !== output.length && dialect === 'modern')
    throw createInputError('archive.sectorLengthMismatch', { length, expected: output.length })
  // A decompressor may have written past `length`.
  output.fill(0, length)
}
