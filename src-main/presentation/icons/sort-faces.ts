import { addVectors, computeDotProduct, subtractVectors, type Vector } from './vector.ts'

interface OrientedPolygon {
  readonly vertices: readonly Vector[]
  /** A unit vector on the viewer's side. */
  readonly normal: Vector
}

/** A vertex this close to a plane, in model units, lies on it. */
const PLANE_TOLERANCE = 0.02

/** Returns the part of a convex polygon where the signed `distances` of its vertices are positive. */
function clipPolygon(vertices: readonly Vector[], distances: readonly number[]): Vector[] {
  return vertices.flatMap((vertex, index) => {
    const nextIndex = (index + 1) % vertices.length
    const [distance, nextDistance] = [distances[index], distances[nextIndex]]
    const insideVertices = distance >= 0 ? [vertex] : []
    if (distance * nextDistance >= 0) return insideVertices
    const edge = subtractVectors(vertices[nextIndex], vertex)
    return [...insideVertices, addVectors(vertex, edge, distance / (distance - nextDistance))]
  })
}

/**
 * Orders `polygons` from back to front for an orthographic view, by binary space partitioning. Polygons that cross a
 * partition plane are split, so intersecting parts are drawn exactly.
 */
export function sortBackToFront<Polygon extends OrientedPolygon>(polygons: readonly Polygon[]): Polygon[] {
  if (polygons.length <= 1) return [...polygons]
  const [partition, ...others] = polygons
  const planeOffset = computeDotProduct(partition.normal, partition.vertices[0])
  const [behind, inFront]: Polygon[][] = [[], []]
  for (const polygon of others) {
    const distances = polygon.vertices.map((vertex) => computeDotProduct(partition.normal, vertex) - planeOffset)
    if (distances.every((distance) => distance > -PLANE_TOLERANCE)) inFront.push(polygon)
    else if (distances.every((distance) => distance < PLANE_TOLERANCE)) behind.push(polygon)
    else {
      inFront.push({ ...polygon, vertices: clipPolygon(polygon.vertices, distances) })
      const negatedDistances = distances.map((distance) => -distance)
      behind.push({ ...polygon, vertices: clipPolygon(polygon.vertices, negatedDistances) })
    }
  }
  return [...sortBackToFront(behind), partition, ...sortBackToFront(inFront)]
}
