/** Returns a zero-padded copy of `array` with twice its length. */
export function doubleCapacity<
  T extends Uint8Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | Int32Array<ArrayBuffer> | Float64Array<ArrayBuffer>,
>(array: T): T {
  const resized = new (array.constructor as new (length: number) => T)(2 * array.length)
  resized.set(array)
  return resized
}
