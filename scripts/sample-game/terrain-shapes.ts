// The sample map's terrain, in tile coordinates. Only one half is defined; the other half is its 180° rotation.

export const [WIDTH_TILES, HEIGHT_TILES] = [128, 112]

export interface GroundProperties {
  readonly walkable: boolean
  readonly buildable: boolean
  readonly level: number
}

/** Returns the distance in tiles from the shape's boundary, negative inside. */
type SignedDistanceFunction = (x: number, y: number) => number
type TerrainFeature = (x: number, y: number) => GroundProperties | null
type ControlPoint = readonly [x: number, y: number, radius: number]

const createBuildableGround = (level: number): GroundProperties => ({ walkable: true, buildable: true, level })
const createUnbuildableGround = (level: number): GroundProperties => ({ walkable: true, buildable: false, level })
const createObstacle = (level: number): GroundProperties => ({ walkable: false, buildable: false, level })
const WATER = createObstacle(0)
const CLIFF_WIDTH_TILES = 1.7
const MAX_WARP_TILES = 1.6

/** Creates a polyline whose radius is interpolated between those of `controlPoints`. */
function createPolylineShape(...controlPoints: ControlPoint[]): SignedDistanceFunction {
  return (x, y) =>
    controlPoints.reduce((minDistance, [ax, ay, startRadius], index) => {
      const [bx, by, endRadius] = controlPoints[index + 1] ?? controlPoints[index]
      const projection = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1)
      const t = Math.min(Math.max(projection, 0), 1)
      return Math.min(
        minDistance,
        Math.hypot(x - ax - (bx - ax) * t, y - ay - (by - ay) * t) - startRadius - (endRadius - startRadius) * t,
      )
    }, Infinity)
}

/** Creates a polyline shape with an irregular outline, by sinusoidal domain warping. */
function createWarpedShape(...controlPoints: ControlPoint[]): SignedDistanceFunction {
  const getSignedDistance = createPolylineShape(...controlPoints)
  const computeWarp = (a: number, b: number) =>
    0.9 * Math.sin(0.27 * a + 0.13 * b) + 0.5 * Math.sin(0.63 * a - 0.31 * b) + 0.2 * Math.sin(1.3 * a + 0.7 * b)
  const computeBound = (axis: 0 | 1, sign: number) =>
    sign *
    Math.max(
      ...controlPoints.map(
        (controlPoint) => sign * controlPoint[axis] + controlPoint[2] + CLIFF_WIDTH_TILES + MAX_WARP_TILES,
      ),
    )
  const getBoundsDistance = createBoxShape(
    computeBound(0, -1),
    computeBound(1, -1),
    computeBound(0, 1),
    computeBound(1, 1),
  )
  return (x, y) =>
    getBoundsDistance(x, y) > 0
      ? Infinity
      : getSignedDistance(
          x + computeWarp(y - HEIGHT_TILES / 2, x - WIDTH_TILES / 2),
          y + computeWarp(x - WIDTH_TILES / 2, HEIGHT_TILES / 2 - y),
        )
}

const createBoxShape =
  (left: number, top: number, right: number, bottom: number): SignedDistanceFunction =>
  (x, y) =>
    Math.max(left - x, x - right, top - y, y - bottom)

const fillShape =
  (ground: GroundProperties, getSignedDistance: SignedDistanceFunction): TerrainFeature =>
  (x, y) =>
    getSignedDistance(x, y) < 0 ? ground : null

const createPlateau = (getSignedDistance: SignedDistanceFunction): TerrainFeature[] => [
  fillShape(createObstacle(1), (x, y) => getSignedDistance(x, y) - CLIFF_WIDTH_TILES),
  fillShape(createBuildableGround(1), getSignedDistance),
]

/**
 * Creates a ramp with an obstacle along each side, from middle ground at the first point to low ground at the second.
 */
function createRamp([ax, ay]: readonly number[], [bx, by]: readonly number[], width: number): TerrainFeature {
  const length = Math.hypot(bx - ax, by - ay)
  return (x, y) => {
    const axialDistance = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / length
    const lateralDistance = Math.abs((x - ax) * (by - ay) - (y - ay) * (bx - ax)) / length
    if (axialDistance < 0 || axialDistance > length || lateralDistance > width / 2 + 1) return null
    const level = axialDistance < length / 2 ? 1 : 0
    if (lateralDistance < width / 2) return createUnbuildableGround(level)
    return axialDistance > 1 && axialDistance < length - 1 ? createObstacle(level) : null
  }
}

/** Later features override earlier ones. */
const FEATURES: readonly TerrainFeature[] = [
  // Low ground: the natural, the open area in front of it, and the shores leading to the crossings.
  fillShape(createBuildableGround(0), createWarpedShape([46, 18, 9], [54, 14, 11], [56, 32, 8])),
  fillShape(
    createBuildableGround(0),
    createWarpedShape([14, 45, 9], [30, 44, 8], [46, 38, 9], [64, 37, 10], [84, 34, 10], [100, 40, 11], [115, 43, 7]),
  ),
  fillShape(createBuildableGround(0), createWarpedShape([84, 32, 8], [84, 15, 11])),
  fillShape(createUnbuildableGround(0), createWarpedShape([56, 30, 3], [60, 37, 3.5], [61, 42, 3])),
  fillShape(createUnbuildableGround(0), createWarpedShape([28, 49, 2.5], [36, 43, 2], [46, 40, 1.5], [58, 36, 2])),
  fillShape(createUnbuildableGround(0), createWarpedShape([60, 36, 2], [76, 35, 1.5], [92, 39, 2], [100, 48, 2.5])),
  fillShape(WATER, createWarpedShape([44, 55, 6], [37, 57, 5], [27, 57, 3], [16, 59, 4], [0, 62, 4])),
  fillShape(WATER, createWarpedShape([69, 2, 3], [69, 14, 2.5], [70, 21, 4])),
  // A wide bridge and a narrow ford.
  fillShape(createUnbuildableGround(0), createPolylineShape([29, 50, 3], [28, 57, 2.4], [28, 64, 3])),
  fillShape(createUnbuildableGround(0), createWarpedShape([14, 52, 1.8], [10, 59, 1.5], [12, 67, 1.8])),
  // Ridges that protect the natural and the third base.
  fillShape(createObstacle(1), createWarpedShape([61, 26, 1.8], [66, 25, 2.6], [74, 26, 2.2], [78, 25, 1.6])),
  fillShape(createObstacle(1), createWarpedShape([39, 29, 2.5], [45, 28, 2.6], [50, 27.5, 1.6])),
  fillShape(createObstacle(2), createWarpedShape([64, 25, 0.8], [67, 25, 1.4], [72, 26, 0.8])),
  fillShape(createObstacle(1), createWarpedShape([86, 43, 1.6], [89, 45, 1.3])),
  fillShape(createObstacle(1), createWarpedShape([104, 38, 1.2], [108, 40, 1.8])),
  // The main. Its cliff is straight next to the ramp, so that a Supply Depot above a Barracks forms a closed wall.
  ...createPlateau(createWarpedShape([15, 15, 11.5], [25, 14, 9.5], [27, 24, 8], [15, 24, 9])),
  fillShape(createObstacle(1), createBoxShape(36, 17, 38, 27)),
  fillShape(createBuildableGround(1), createBoxShape(29, 17, 36, 27)),
  createRamp([36, 22.5], [42, 22.5], 3),
  // The high-ground base in the corner.
  ...createPlateau(createWarpedShape([114, 15, 10], [107, 19, 7.5])),
  createRamp([106, 25], [102, 31.5], 4),
  // The central hill, which the shortest path crosses.
  ...createPlateau(createWarpedShape([57, 55, 8], [64, 56, 11])),
  createRamp([62, 47], [61, 40], 5),
  fillShape(createUnbuildableGround(1), createWarpedShape([62, 48, 2], [64, 56, 1.6])),
  fillShape(createObstacle(2), createWarpedShape([50, 52, 1.8], [49, 57, 2.6], [52, 61, 1.6])),
  // Peaks behind the plateaus, and rocks in the water.
  fillShape(createObstacle(2), createWarpedShape([3, 8, 1.8], [4, 4, 2.6], [9, 2.5, 1.6])),
  fillShape(createObstacle(2), createWarpedShape([6, 34, 1.5], [12, 35, 2], [20, 35, 1.5])),
  fillShape(createObstacle(2), createWarpedShape([119, 4, 1.6], [124, 6, 2.6], [125, 10, 1.5])),
  fillShape(createObstacle(1), createWarpedShape([119, 31, 1.6], [122, 32, 1.1])),
  fillShape(createObstacle(1), createWarpedShape([39, 4, 1.3])),
]

export function getGround(x: number, y: number): GroundProperties {
  for (let index = FEATURES.length - 1; index >= 0; index--) {
    const ground = FEATURES[index](x, y) ?? FEATURES[index](WIDTH_TILES - x, HEIGHT_TILES - y)
    if (ground) return ground
  }
  return WATER
}
