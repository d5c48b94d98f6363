// A copy of a replay without its chat ends with a trailer that holds the id of the original, so that a library treats
// both as one game. The trailer has the form of a Brood War tagged section: a FourCC, a length, the original's id, and
// the SHA-256 of all preceding bytes.
import { encodeUint32 } from './archive/encode-uint32.ts'
import { computeSha256 } from './digests.ts'

const DIGEST_BYTES = 32
const TRAILER_HEADER = Buffer.concat([Buffer.from('HGid'), encodeUint32(2 * DIGEST_BYTES)])
const TRAILER_BYTES = TRAILER_HEADER.length + 2 * DIGEST_BYTES

const hasCopyTrailer = (file: Uint8Array): boolean =>
  TRAILER_HEADER.equals(file.subarray(-TRAILER_BYTES, -2 * DIGEST_BYTES))

export const stripCopyTrailer = (file: Uint8Array): Uint8Array =>
  hasCopyTrailer(file) ? file.subarray(0, -TRAILER_BYTES) : file

export function appendCopyTrailer(file: Uint8Array, originalId: string): Uint8Array {
  const contents = Buffer.concat([file, TRAILER_HEADER, Buffer.from(originalId, 'hex')])
  return Buffer.concat([contents, Buffer.from(computeSha256(contents), 'hex')])
}

/** Returns the id in the trailer of `file`, or null if it has no trailer or its checksum does not match. */
export function readOriginalId(file: Uint8Array): string | null {
  if (!hasCopyTrailer(file)) return null
  const digests = Buffer.from(file.subarray(-2 * DIGEST_BYTES))
  const isIntact = digests.toString('hex', DIGEST_BYTES) === computeSha256(file.subarray(0, -DIGEST_BYTES))
  return isIntact ? digests.toString('hex', 0, DIGEST_BYTES) : null
}
