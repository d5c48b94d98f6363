// Little-endian reads. An out-of-bounds byte reads as 0, so a parser validates a record's length once instead of per
// field.

export const readUint16 = (bytes: Uint8Array, offset: number): number => bytes[offset] | (bytes[offset + 1] << 8)

export const readInt32 = (bytes: Uint8Array, offset: number): number =>
  readUint16(bytes, offset) | (readUint16(bytes, offset + 2) << 16)

export const readUint32 = (bytes: Uint8Array, offset: number): number => readInt32(bytes, offset) >>> 0

/** Reads the four-character code (FourCC) that identifies a section or file type. */
export const readFourCC = (bytes: Uint8Array, offset: number): string =>
  String.fromCharCode(bytes[offset], bytes[offset + 1], bytes[offset + 2], bytes[offset + 3])

export const MEGABYTE = 2 ** 20
