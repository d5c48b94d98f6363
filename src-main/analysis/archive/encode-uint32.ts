/** Encodes each of `values` in four little-endian bytes. A negative value is written in two's complement. */
export const encodeUint32 = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer)
