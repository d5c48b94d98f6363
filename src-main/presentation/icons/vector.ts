/** In model space, x points forward, y up and z to the model's right. */
export type Vector = readonly [x: number, y: number, z: number]

export const addVectors = (a: Vector, b: Vector, scale = 1): Vector => [
  a[0] + scale * b[0],
  a[1] + scale * b[1],
  a[2] + scale * b[2],
]

export const subtractVectors = (a: Vector, b: Vector): Vector => addVectors(a, b, -1)

export const computeDotProduct = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]

export const computeCrossProduct = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
]

export const normalizeVector = (vector: Vector): Vector => addVectors([0, 0, 0], vector, 1 / Math.hypot(...vector))

/** Returns the unit normal of a polygon whose vertices are in counterclockwise order. It is NaN without an area. */
export const computeNormal = (vertices: readonly Vector[]): Vector =>
  normalizeVector(
    vertices.reduce<Vector>(
      (sum, vertex, index) => addVectors(sum, computeCrossProduct(vertex, vertices[(index + 1) % vertices.length])),
      [0, 0, 0],
    ),
  )
