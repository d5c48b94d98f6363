import { Encoder } from 'cbor-x'

// CBOR preserves typed arrays over a WebSocket. `copyBuffers` keeps them aligned, and prevents a small array from
// retaining the buffer of a large message.
const codec = new Encoder({ useRecords: false, mapsAsObjects: true, tagUint8Array: true, copyBuffers: true })

export const encodeMessage = (message: unknown): Uint8Array<ArrayBuffer> =>
  codec.encode(message) as Uint8Array<ArrayBuffer>
export const decodeMessage = (bytes: Uint8Array): unknown => codec.decode(bytes)
/** Replaces the encoder's buffer, which grows to four times the largest message and never shrinks. */
export const setEncoderBuffer = (buffer: Uint8Array): void =>
  // cbor-x documents `useBuffer`, but does not declare it.
  (codec as Encoder & { useBuffer(buffer: Uint8Array): void }).useBuffer(buffer)
