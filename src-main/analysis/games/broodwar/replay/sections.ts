// A replay is a sequence of sections. Each has a checksum, a chunk count and the chunks, which decompress to 8 KB each.
import { crc32 } from 'node:zlib'
import { readFourCC, MEGABYTE, readInt32, readUint32 } from '../../../archive/bytes.ts'
import { decompressPkware } from '../../../archive/decompress-pkware.ts'
import { decompressZlib } from '../../../archive/decompress-zlib.ts'
import { createInputError } from '../../../input-error.ts'
import { createMessage, type Message } from '../../../model/message.ts'
import { LIMITS } from './limits.ts'

export type FormatGeneration = '1.16 or earlier' | '1.18 to 1.20' | '1.21 or later'

export interface ReplaySections {
  readonly generation: FormatGeneration
  readonly header: Uint8Array
  readonly commands: Uint8Array
  /** The start and end offsets of the encoded `commands` in the file. */
  readonly commandsRange: readonly [number, number]
  readonly chk: Uint8Array
  /** The sections that differ from their checksums. */
  readonly damagedSections: readonly Message[]
  /** This and the following sections exist from 1.18 on. */
  readonly longNames: Uint8Array | null
  readonly limits: Uint8Array | null
  readonly colors: Uint8Array | null
}

export const CHUNK_BYTES = 8192
export const SECTION_BYTES = { header: 0x279, longNames: 0x480, LMTS: 0x1c, CCLR: 0xc0 }

const SIGNATURE_OFFSET = 12
export const TAGGED_SECTIONS_POINTER_OFFSET = 16
const SIZE_SECTION_BYTES = 16
const ZLIB_HEADER_BYTE = 0x78

/** Every replay starts with its signature section, which has one chunk of four bytes. */
export const hasReplayPrefix = (file: Uint8Array): boolean => readUint32(file, 4) === 1 && readUint32(file, 8) === 4

type SectionName = 'header' | 'commands' | 'map' | 'playerNames' | 'settings'

const describeSection = (section: SectionName): Message => createMessage('broodwar.sectionName', { section })

class SectionReader {
  readonly file: Uint8Array
  offset: number
  hasZlibChunk = false
  readonly damagedSections: Message[] = []
  /** The offset at which the last section that was read starts. */
  sectionOffset = 0

  constructor(file: Uint8Array, offset: number) {
    this.file = file
    this.offset = offset
  }

  readBytes(length: number, sectionName: SectionName): Uint8Array {
    if (this.offset + length > this.file.length)
      throw createInputError('broodwar.truncatedSection', { section: describeSection(sectionName) })
    return this.file.subarray(this.offset, (this.offset += length))
  }

  readSection(size: number, sectionName: SectionName): Uint8Array {
    this.sectionOffset = this.offset
    if (size === 0) return new Uint8Array()
    const sectionHeader = this.readBytes(8, sectionName)
    const chunkCount = readUint32(sectionHeader, 4)
    if (chunkCount !== Math.ceil(size / CHUNK_BYTES))
      throw createInputError('broodwar.invalidChunkCount', { section: describeSection(sectionName), size, chunkCount })
    // Locating all chunks first rejects a truncated file before any decompression.
    const chunks: Uint8Array[] = []
    while (chunks.length < chunkCount)
      chunks.push(this.readBytes(readUint32(this.readBytes(4, sectionName), 0), sectionName))
    const section = new Uint8Array(size)
    chunks.forEach((input, chunkIndex) => {
      const output = section.subarray(chunkIndex * CHUNK_BYTES, (chunkIndex + 1) * CHUNK_BYTES)
      if (input.length === output.length) return output.set(input)
      const isZlib = input[0] === ZLIB_HEADER_BYTE
      this.hasZlibChunk ||= isZlib
      const length = (isZlib ? decompressZlib : decompressPkware)(input, output)
      if (length !== output.length)
        throw createInputError('broodwar.chunkLengthMismatch', {
          section: describeSection(sectionName),
          chunkIndex,
          length,
          expected: output.length,
        })
    })
    // A zlib stream has its own checksum, which decompression verifies.
    if (!this.hasZlibChunk && ~crc32(section) !== readInt32(sectionHeader, 0))
      this.damagedSections.push(describeSection(sectionName))
    return section
  }

  /**
   * Reads a section whose size is stored in a preceding four-byte section. Throws an `InputError` if the size exceeds
   * `maxBytes`.
   */
  readSizedSection(maxBytes: number, sectionName: SectionName): Uint8Array {
    const size = readUint32(this.readSection(4, sectionName), 0)
    if (size > maxBytes)
      throw createInputError('broodwar.sectionTooLarge', {
        megabytes: maxBytes / MEGABYTE,
        section: describeSection(sectionName),
      })
    return this.readSection(size, sectionName)
  }
}

/**
 * Reads the trailing sections of 1.18 and later, each with a FourCC and a length. Skips third-party sections such as
 * `Sbat`.
 */
function readTaggedSections(reader: SectionReader): Pick<ReplaySections, 'limits' | 'colors'> {
  const sectionsByName: Partial<Record<string, Uint8Array>> = {}
  while (reader.offset + 8 <= reader.file.length) {
    const sectionHeader = reader.readBytes(8, 'settings')
    const name = readFourCC(sectionHeader, 0)
    if (name === 'LMTS' || name === 'CCLR') {
      const body = reader.readBytes(readUint32(sectionHeader, 4), 'settings')
      sectionsByName[name] ??= new SectionReader(body, 0).readSection(SECTION_BYTES[name], 'settings')
    } else {
      reader.offset += readUint32(sectionHeader, 4)
    }
  }
  return { limits: sectionsByName.LMTS ?? null, colors: sectionsByName.CCLR ?? null }
}

export function readSections(file: Uint8Array): ReplaySections {
  const reader = new SectionReader(file, SIGNATURE_OFFSET)
  const signature = readFourCC(reader.readBytes(4, 'header'), 0)
  if (signature !== 'reRS' && signature !== 'seRS') {
    throw createInputError('broodwar.unknownSignature', { signature: JSON.stringify(signature) })
  }
  // From 1.21 on, the signature is followed by the offset of the tagged sections.
  if (signature === 'seRS') reader.readBytes(4, 'header')

  const header = reader.readSection(SECTION_BYTES.header, 'header')
  const commands = reader.readSizedSection(LIMITS.commandBytes, 'commands')
  const commandsRange = [reader.sectionOffset, reader.offset] as const
  if (reader.offset + SIZE_SECTION_BYTES > file.length) throw createInputError('broodwar.truncatedBeforeMap')
  const chk = reader.readSizedSection(LIMITS.mapBytes, 'map')
  if (chk.length === 0) throw createInputError('broodwar.missingMap')

  const generation = signature === 'seRS' ? '1.21 or later' : reader.hasZlibChunk ? '1.18 to 1.20' : '1.16 or earlier'
  const hasExtraSections = generation !== '1.16 or earlier' && reader.offset < file.length
  const longNames = hasExtraSections ? reader.readSection(SECTION_BYTES.longNames, 'playerNames') : null
  const taggedSections = hasExtraSections ? readTaggedSections(reader) : { limits: null, colors: null }
  const { damagedSections } = reader
  return { generation, header, commands, commandsRange, chk, damagedSections, longNames, ...taggedSections }
}
