import { inflateSync } from 'node:zlib'
import { InputError } from '../input-error.ts'
import { createMessage } from '../model/message.ts'

/** Room for the longest match. It keeps zlib in its fast loop to the end, and saves allocating a second chunk. */
const SPARE_OUTPUT_BYTES = 274

/**
 * Decompresses a zlib stream into `output` and returns the number of bytes written. Throws an `InputError` if the
 * stream is corrupt or exceeds `output.length`.
 */
export function decompressZlib(input: Uint8Array, output: Uint8Array): number {
  try {
    const chunkSize = output.length + SPARE_OUTPUT_BYTES
    const decompressed = inflateSync(input, { chunkSize, maxOutputLength: output.length })
    output.set(decompressed)
    return decompressed.length
  } catch (cause) {
    throw new InputError(
      createMessage('archive.invalidStream', { format: 'zlib', byteCount: input.length, outputLength: output.length }),
      { cause },
    )
  }
}
