// Synchronous random access to a zip archive, so that reading one entry does not load the others.
// Format: https://pkware.cachefly.net/webdocs/casestudies/APPNOTE.TXT
import { closeSync, fstatSync, openSync, readSync, type PathLike } from 'node:fs'
import { crc32, inflateRawSync } from 'node:zlib'
import { OEM_CODE_PAGES } from '../../analysis/code-pages.ts'
import { createInputError } from '../../analysis/input-error.ts'
import { decodeFileName, indexByDecodedName } from './file-names.ts'

const MAX_ENTRY_COUNT = 200_000
const MAX_DIRECTORY_BYTES = 64 * 2 ** 20

const END_SIGNATURE = 'PK\x05\x06'
const END_BYTES = 22
const MAX_COMMENT_BYTES = 0xffff
const ZIP64_LOCATOR_SIGNATURE = 0x07064b50
const ZIP64_LOCATOR_BYTES = 20
const ZIP64_END_BYTES = 56
const EXTRA_HEADER_BYTES = 4
const UNICODE_PATH_EXTRA_ID = 0x7075
/** The name follows a version byte and the CRC-32 of the header's name. */
const UNICODE_PATH_OFFSET = 5
const ZIP64_EXTRA_ID = 1
/** A 32-bit field with this value is stored in the entry's ZIP64 extra field instead. */
const ZIP64_PLACEHOLDER = 0xffffffff
const ENTRY_SIGNATURE = 0x02014b50
const ENTRY_HEADER_BYTES = 46
const LOCAL_HEADER_BYTES = 30
const METHOD_STORED = 0
const METHOD_DEFLATED = 8

export interface ZipEntry {
  readonly name: Buffer
  readonly isEncrypted: boolean
  readonly method: number
  readonly checksum: number
  readonly size: number
  readonly compressedSize: number
  readonly headerOffset: number
}

type ReadRange = (offset: number, length: number) => Buffer

export const isZipFileName = (name: string): boolean => name.toLowerCase().endsWith('.zip')

/** Runs `parse` on the file at `path`. A read out of bounds, or a zlib error, means that the archive is damaged. */
function parseFile<Result>(path: PathLike, parse: (readRange: ReadRange, fileSize: number) => Result): Result {
  const descriptor = openSync(path, 'r')
  try {
    const fileSize = fstatSync(descriptor).size
    return parse((offset, length) => {
      if (offset + length > fileSize) throw new RangeError(`${length} bytes at ${offset} exceed the file`)
      const bytes = Buffer.alloc(length)
      readSync(descriptor, bytes, 0, length, offset)
      return bytes
    }, fileSize)
  } catch (error) {
    const isDamaged = error instanceof RangeError || (error as NodeJS.ErrnoException).code?.startsWith('Z_')
    throw isDamaged ? createInputError('import.zipDamaged') : error
  } finally {
    closeSync(descriptor)
  }
}

function readCentralDirectory(readRange: ReadRange, fileSize: number): Buffer {
  const tailSize = Math.min(fileSize, ZIP64_LOCATOR_BYTES + END_BYTES + MAX_COMMENT_BYTES)
  const tail = readRange(fileSize - tailSize, tailSize)
  const endOffset = tail.lastIndexOf(END_SIGNATURE)
  if (endOffset < 0) throw new RangeError('the end of central directory record is missing')
  let [size, offset] = [tail.readUInt32LE(endOffset + 12), tail.readUInt32LE(endOffset + 16)]
  const locatorOffset = endOffset - ZIP64_LOCATOR_BYTES
  if (locatorOffset >= 0 && tail.readUInt32LE(locatorOffset) === ZIP64_LOCATOR_SIGNATURE) {
    const end = readRange(Number(tail.readBigUInt64LE(locatorOffset + 8)), ZIP64_END_BYTES)
    ;[size, offset] = [Number(end.readBigUInt64LE(40)), Number(end.readBigUInt64LE(48))]
  }
  if (size > MAX_DIRECTORY_BYTES) throw createInputError('import.zipTooManyEntries', { limit: MAX_ENTRY_COUNT })
  return readRange(offset, size)
}

/** Returns the data of the extra field `id`, which is empty if the field is missing. */
function findExtraField(extraFields: Buffer, id: number): Buffer {
  for (let offset = 0; offset + EXTRA_HEADER_BYTES <= extraFields.length;) {
    const endOffset = offset + EXTRA_HEADER_BYTES + extraFields.readUInt16LE(offset + 2)
    if (extraFields.readUInt16LE(offset) === id) return extraFields.subarray(offset + EXTRA_HEADER_BYTES, endOffset)
    offset = endOffset
  }
  return Buffer.alloc(0)
}

/** Returns the UTF-8 name of the Unicode path field, if its checksum shows that it was written for `headerName`. */
function selectEntryName(headerName: Buffer, extraFields: Buffer): Buffer {
  const field = findExtraField(extraFields, UNICODE_PATH_EXTRA_ID)
  const isCurrent = field.length > UNICODE_PATH_OFFSET && field.readUInt32LE(1) === crc32(headerName)
  return isCurrent ? field.subarray(UNICODE_PATH_OFFSET) : headerName
}

/**
 * Uses `/` as the separator, and drops the segments with which a name could point outside the archive. Decodes first,
 * because the second byte of a GBK character can be that of a backslash.
 */
const decodeEntryName = (name: Buffer): string =>
  decodeFileName(name, OEM_CODE_PAGES)
    .split(/[/\\]/)
    .filter((segment) => !/^(\.{0,2}|[A-Za-z]:)$/.test(segment))
    .join('/')

function* parseEntries(directory: Buffer): Generator<ZipEntry> {
  for (let offset = 0; offset < directory.length;) {
    const header = directory.subarray(offset)
    if (header.readUInt32LE(0) !== ENTRY_SIGNATURE) throw new RangeError(`no entry at directory offset ${offset}`)
    const extraOffset = ENTRY_HEADER_BYTES + header.readUInt16LE(28)
    const commentOffset = extraOffset + header.readUInt16LE(30)
    offset += commentOffset + header.readUInt16LE(32)
    const extraFields = header.subarray(extraOffset, commentOffset)
    const name = selectEntryName(header.subarray(ENTRY_HEADER_BYTES, extraOffset), extraFields)
    const isDirectory = /[/\\]$/.test(name.toString('latin1'))
    if (isDirectory) continue

    let zip64FieldCount = 0
    const [size, compressedSize, headerOffset] = [24, 20, 42].map((fieldOffset) => {
      const value = header.readUInt32LE(fieldOffset)
      if (value !== ZIP64_PLACEHOLDER) return value
      const zip64Fields = findExtraField(extraFields, ZIP64_EXTRA_ID)
      return Number(zip64Fields.readBigUInt64LE(8 * zip64FieldCount++))
    })
    yield {
      name,
      isEncrypted: (header.readUInt16LE(8) & 1) !== 0,
      method: header.readUInt16LE(10),
      checksum: header.readUInt32LE(16),
      size,
      compressedSize,
      headerOffset,
    }
  }
}

/** Returns the files in the archive at `path`, by their decoded names. */
export function listZipEntries(path: PathLike): Map<string, ZipEntry> {
  return parseFile(path, (readRange, fileSize) => {
    const entries = parseEntries(readCentralDirectory(readRange, fileSize))
      .take(MAX_ENTRY_COUNT + 1)
      .toArray()
    if (entries.length > MAX_ENTRY_COUNT) throw createInputError('import.zipTooManyEntries', { limit: MAX_ENTRY_COUNT })
    // Entries that share their data could make a small archive take any amount of time to read.
    if (entries.reduce((sum, { compressedSize }) => sum + compressedSize, 0) > fileSize)
      throw new RangeError('the entries overlap')
    const entriesByName = indexByDecodedName(entries, decodeEntryName)
    entriesByName.delete('')
    return entriesByName
  })
}

/** Returns the verified content of `entry`. Never inflates more than `entry.size` bytes. */
export function readZipEntry(path: PathLike, entry: ZipEntry): Buffer {
  const { isEncrypted, method, headerOffset, compressedSize, size, checksum } = entry
  if (isEncrypted) throw createInputError('import.zipEncrypted')
  if (method !== METHOD_STORED && method !== METHOD_DEFLATED) throw createInputError('import.zipMethod', { method })
  return parseFile(path, (readRange) => {
    const header = readRange(headerOffset, LOCAL_HEADER_BYTES)
    const dataOffset = headerOffset + LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28)
    const data = readRange(dataOffset, compressedSize)
    const content = method === METHOD_STORED ? data : inflateRawSync(data, { maxOutputLength: Math.max(1, size) })
    if (content.length !== size || crc32(content) !== checksum) throw new RangeError('the checksum differs')
    return content
  })
}
