// Decoding of user-supplied text files: queries, states and lessons.
import { gunzipSync } from 'node:zlib'
import { decodeBuffer, DecodeStream } from 'encoding-sniffer'

/**
 * UTF-8 unless a byte order mark indicates UTF-16. Only 3 bytes are sniffed, so that reading from a bot's pipe never
 * blocks on more input.
 */
const BOM_SNIFFER_OPTIONS = { defaultEncoding: 'utf-8', maxBytes: 3 }

/**
 * Returns `bytes` unchanged if they are not gzip data. Throws a `RangeError` if the output would exceed
 * `maxOutputLength`.
 */
export const decompressIfGzipped = (bytes: Uint8Array, maxOutputLength: number): Uint8Array =>
  bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes, { maxOutputLength }) : bytes

export const decodeText = (bytes: Uint8Array): string => decodeBuffer(bytes as Buffer, BOM_SNIFFER_OPTIONS)
export const createDecodingStream = (): DecodeStream => new DecodeStream(BOM_SNIFFER_OPTIONS)

/**
 * Whether `text` contains NUL or U+FFFD. A file does not declare its code page, so callers report this where the
 * characters matter.
 */
export const hasDecodingErrors = (text: string): boolean => /[\0\uFFFD]/.test(text)
export const NOT_UTF8_MESSAGE = 'it is not UTF-8 text; save the file as UTF-8'
