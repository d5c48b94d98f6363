const ARRAY_TYPE_BY_DTYPE = { '|u1': Uint8Array, '<i2': Int16Array, '<f4': Float32Array }

export function readNpy(bytes) {
  const file = Buffer.from(bytes)
  const dataOffset = 10 + file.readUInt16LE(8)
  const [, descriptor, shape] = /'descr': '(.+?)'.*\((.+)\)/.exec(file.toString('latin1', 10, dataOffset))
  return {
    shape: shape.split(', ').map(Number),
    values: new ARRAY_TYPE_BY_DTYPE[descriptor](new Uint8Array(file.subarray(dataOffset)).buffer),
  }
}
