import { Buffer } from 'node:buffer'

export const encodeUint8 = (...values: number[]): Buffer => Buffer.from(values)
export const encodeUint16 = (...values: number[]): Buffer => Buffer.from(Uint16Array.from(values).buffer)
export { encodeUint32 } from '../../src-main/analysis/archive/encode-uint32.ts'

/** A string is encoded as UTF-8. Use bytes for text in another code page. */
export type TextOrBytes = string | Uint8Array

/** Truncates or zero-pads `text` to `width` bytes. The result is always null-terminated. */
export function encodeFixedString(text: TextOrBytes, width: number): Buffer {
  return Buffer.concat([Buffer.from(text).subarray(0, width - 1)], width)
}
