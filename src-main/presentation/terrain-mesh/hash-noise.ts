/** Returns white noise from -1 to 1, which is the same for every call. */
export function generateHashNoise(cellCount: number): Float32Array {
  const values = new Float32Array(cellCount)
  for (let cell = 0; cell < cellCount; cell++) {
    let hash = Math.imul(cell ^ (cell >>> 9), 0x85ebca6b)
    hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35)
    values[cell] = (hash ^ (hash >>> 13)) / 2 ** 31
  }
  return values
}
