import { Buffer } from 'node:buffer'

export type GridValues = Uint8Array | Int16Array | Int32Array | Float32Array

export function getDtype(values: GridValues): 'uint8' | 'int16' | 'int32' | 'float32' {
  if (values instanceof Float32Array) return 'float32'
  return values instanceof Int32Array ? 'int32' : values instanceof Int16Array ? 'int16' : 'uint8'
}

const DESCRIPTORS = { uint8: '|u1', int16: '<i2', int32: '<i4', float32: '<f4' }
const MAGIC = '\x93NUMPY\x01\x00'
/** NumPy pads the header to this alignment so that the values can be memory-mapped. */
const ALIGNMENT_BYTES = 64

/** Encodes a grid in NumPy's .npy format 1.0, in C order. */
export function encodeNpy(values: GridValues, shape: readonly [number, number, ...number[]]): Uint8Array {
  const headerText = `{'descr': '${DESCRIPTORS[getDtype(values)]}', 'fortran_order': False, 'shape': (${shape.join(', ')}), }`
  const preambleLength = MAGIC.length + 2
  const headerLength =
    Math.ceil((preambleLength + headerText.length + 1) / ALIGNMENT_BYTES) * ALIGNMENT_BYTES - preambleLength
  const header = Buffer.from(`${MAGIC}..${headerText.padEnd(headerLength - 1)}\n`, 'latin1')
  header.writeUInt16LE(headerLength, MAGIC.length)
  return Buffer.concat([header, new Uint8Array(values.buffer, values.byteOffset, values.byteLength)])
}
