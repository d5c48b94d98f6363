import { crc32, deflateSync } from 'node:zlib'
import { encodeUint32 } from '../../../archive/encode-uint32.ts'
import { compressPkware } from '../../../archive/compress-pkware.ts'
import { CHUNK_BYTES, type FormatGeneration } from './sections.ts'

/** Encodes `data` as a section of a replay of `generation`. The inverse of `SectionReader.readSection`. */
export function encodeSection(data: Uint8Array, generation: FormatGeneration): Buffer {
  if (data.length === 0) return Buffer.alloc(0)
  const chunks = Array.from({ length: Math.ceil(data.length / CHUNK_BYTES) }, (_, index) => {
    const uncompressed = data.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES)
    const compressed = generation === '1.16 or earlier' ? compressPkware(uncompressed) : deflateSync(uncompressed)
    const chunk = compressed.length < uncompressed.length ? compressed : uncompressed
    return Buffer.concat([encodeUint32(chunk.length), chunk])
  })
  return Buffer.concat([encodeUint32(~crc32(data), chunks.length), ...chunks])
}
