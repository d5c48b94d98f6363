// Builds polygons from the model notation, which docs/internals/drawing.md describes.
import { addVectors, computeCrossProduct, normalizeVector, subtractVectors, type Vector } from './vector.ts'

const MATERIALS = ['team', 'hull', 'dark', 'light', 'glow', 'fire', 'violet', 'green'] as const
export type Material = (typeof MATERIALS)[number]

/** A convex polygon, counterclockwise when seen from outside. */
export interface Face {
  readonly vertices: readonly Vector[]
  readonly material: Material
}

type Polygon = readonly Vector[]

/** Joins consecutive `rings` with quadrilaterals and closes both ends. A ring of one vertex is an apex. */
function loftRings(rings: readonly Polygon[]): Polygon[] {
  const sides = rings.slice(1).flatMap((upper, ringIndex) => {
    const lower = rings[ringIndex]
    return Array.from({ length: Math.max(lower.length, upper.length) }, (_, side) => [
      ...new Set([
        lower[side % lower.length],
        lower[(side + 1) % lower.length],
        upper[(side + 1) % upper.length],
        upper[side % upper.length],
      ]),
    ])
  })
  return [...sides, rings[0].toReversed(), rings[rings.length - 1]].filter(({ length }) => length >= 3)
}

/** Returns a regular polygon around `center` in the plane of the axes `u` and `v`. Its normal is u × v. */
function createRing(center: Vector, u: Vector, v: Vector, radius: number, sideCount: number): Polygon {
  if (radius === 0) return [center]
  return Array.from({ length: sideCount }, (_, side) => {
    const angle = (2 * Math.PI * (side + 0.5)) / sideCount
    return addVectors(addVectors(center, u, radius * Math.cos(angle)), v, radius * Math.sin(angle))
  })
}

const groupPoints = (coordinates: readonly number[]): Vector[] =>
  Array.from({ length: coordinates.length / 3 }, (_, index) => coordinates.slice(3 * index, 3 * index + 3) as never)

const PRIMITIVES: Record<string, (values: readonly number[]) => Polygon[]> = {
  box: ([x, y, z, length, height, width, topScale = 1]) =>
    loftRings(
      [1, topScale].map((scale, level) =>
        createRing([x, y + level * height, z], [0, 0, width], [length, 0, 0], scale * Math.SQRT1_2, 4),
      ),
    ),
  cylinder: ([x, y, z, radius, height, topRadius = radius]) =>
    loftRings(
      [radius, topRadius].map((ringRadius, level) =>
        createRing([x, y + level * height, z], [0, 0, 1], [1, 0, 0], ringRadius, radius < 3 ? 5 : 8),
      ),
    ),
  ball([x, y, z, radiusX, radiusY = radiusX, radiusZ = radiusX]) {
    const size = Math.max(radiusX, radiusY, radiusZ)
    const [bandCount, sideCount] = size < 1.6 ? [2, 4] : size < 5 ? [4, 6] : [5, 8]
    return loftRings(
      Array.from({ length: bandCount + 1 }, (_, band) => {
        const angle = (Math.PI * band) / bandCount
        const radius = band % bandCount === 0 ? 0 : 1.08 * Math.sin(angle)
        return createRing([x, y - radiusY * Math.cos(angle), z], [0, 0, radiusZ], [radiusX, 0, 0], radius, sideCount)
      }),
    )
  },
  rod([startRadius, endRadius, ...coordinates]) {
    const points = groupPoints(coordinates)
    const lastIndex = points.length - 1
    const sideCount = Math.max(startRadius, endRadius) < 2 ? 4 : 6
    // Parallel transport of `u` along the rod keeps the rings from twisting.
    let u: Vector = [0.001, 0.002, 1]
    return loftRings(
      points.map((point, index) => {
        const tangent = subtractVectors(points[Math.min(lastIndex, index + 1)], points[Math.max(0, index - 1)])
        const v = normalizeVector(computeCrossProduct(tangent, u))
        u = normalizeVector(computeCrossProduct(v, tangent))
        return createRing(point, u, v, endRadius + (startRadius - endRadius) * (1 - index / lastIndex), sideCount)
      }),
    )
  },
  fin(coordinates) {
    const [hub, ...rim] = groupPoints(coordinates)
    return rim.slice(1).flatMap((point, index) => [
      [hub, rim[index], point],
      [hub, point, rim[index]],
    ])
  },
}

const mirrorPolygon = (polygon: Polygon): Polygon => polygon.map(([x, y, z]): Vector => [x, y, -z]).reverse()

function rotatePolygon(polygon: Polygon, radians: number): Polygon {
  const [sin, cos] = [Math.sin(radians), Math.cos(radians)]
  return polygon.map(([x, y, z]) => [x * cos - z * sin, y, x * sin + z * cos])
}

function parsePart(part: string): Face[] {
  const [, primitive = '', mirrorFlag, copyCount = 1, material, valueText] =
    /^([a-z]+)(\|)?(?:\*(\d+))? ([a-z]+) ([-\d.\s]+)$/.exec(part) ?? []
  if (!Object.hasOwn(PRIMITIVES, primitive) || !MATERIALS.includes(material as Material))
    throw new Error(`Model part "${part}" has an unknown primitive or material`)
  const polygons = PRIMITIVES[primitive](valueText.split(/\s+/).map(Number))
  const halves = mirrorFlag ? [...polygons, ...polygons.map(mirrorPolygon)] : polygons
  return Array.from({ length: Number(copyCount) }, (_, copy) => (2 * Math.PI * copy) / Number(copyCount)).flatMap(
    (radians) =>
      halves.map((polygon) => ({ vertices: rotatePolygon(polygon, radians), material: material as Material })),
  )
}

export const parseModel = (source: string): Face[] => source.split(',').flatMap((part) => parsePart(part.trim()))
