import { type MapData, MAX_GROUND_LEVEL } from '../model/map-data.ts'
import { CELLS_PER_TILE, getDistance, TILE_SIZE, type Pixel, toTile } from '../grid/coordinates.ts'
import { getPlayableExtent } from '../model/map-extent.ts'

/** Maps (x, y) to (a·x + b·y + c, d·x + e·y + f), in pixels. */
export type AffineTransform = readonly [a: number, b: number, c: number, d: number, e: number, f: number]

export interface Symmetry {
  readonly transform: AffineTransform
  /** Cohen's kappa between the terrain and its transform: 1 for identical, 0 for chance level. */
  readonly agreement: number
}

export const IDENTITY_SYMMETRY: Symmetry = { transform: [1, 0, 0, 0, 1, 0], agreement: 1 }

const MIN_AGREEMENT = 0.4
const TILE_CLASS_COUNT = MAX_GROUND_LEVEL + 2
const MINING_RANGE_PIXELS = 10 * TILE_SIZE
/** Maximum distance between a transformed start and its target start, as a fraction of the map's longer side. */
const START_TOLERANCE_FRACTION = 0.12

export const applyTransform = ([a, b, c, d, e, f]: AffineTransform, [x, y]: Pixel): Pixel => [
  a * x + b * y + c,
  d * x + e * y + f,
]

/**
 * Returns the four reflections and five rotations of the playable area about its center. On most StarCraft II maps that
 * is not the center of the map.
 */
function createCenteredTransforms(map: MapData): AffineTransform[] {
  const [[left, top], [right, bottom]] = getPlayableExtent(map)
  const [width, height, centerX, centerY] = [right - left, bottom - top, (left + right) / 2, (top + bottom) / 2]
  const createTransform = (a: number, b: number, d: number, e: number): AffineTransform => {
    const [scaledB, scaledD] = [(b * width) / height, (d * height) / width]
    return [a, scaledB, centerX * (1 - a) - scaledB * centerY, scaledD, e, centerY * (1 - e) - scaledD * centerX]
  }
  const rotations = [1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4].map((revolutions) => {
    const [cos, sin] = [Math.cos(2 * Math.PI * revolutions), Math.sin(2 * Math.PI * revolutions)]
    return createTransform(cos, -sin, sin, cos)
  })
  return [
    createTransform(-1, 0, 0, 1),
    createTransform(1, 0, 0, -1),
    createTransform(0, 1, 1, 0),
    createTransform(0, -1, -1, 0),
    ...rotations,
  ]
}

/**
 * Returns the affine transform that maps p to q, q to r and r to p. Three-player maps are distorted to fit a square, so
 * a pure rotation does not align their starts.
 */
function createCyclicTransform(p: Pixel, q: Pixel, r: Pixel): AffineTransform {
  const determinant = (q[0] - p[0]) * (r[1] - p[1]) - (r[0] - p[0]) * (q[1] - p[1])
  const solveRow = (axis: 0 | 1): [number, number, number] => {
    const [offsetR, offsetP] = [r[axis] - q[axis], p[axis] - q[axis]]
    const xCoefficient = (offsetR * (r[1] - p[1]) - offsetP * (q[1] - p[1])) / determinant
    const yCoefficient = (offsetP * (q[0] - p[0]) - offsetR * (r[0] - p[0])) / determinant
    return [xCoefficient, yCoefficient, q[axis] - xCoefficient * p[0] - yCoefficient * p[1]]
  }
  return [...solveRow(0), ...solveRow(1)]
}

/** Returns the start positions that have resources nearby, which excludes observer starts. */
const getPlayerStarts = ({ starts, neutrals }: MapData): Pixel[] =>
  starts
    .map(({ position }) => position)
    .filter((start) =>
      neutrals.some(({ position, resources }) => resources > 0 && getDistance(position, start) <= MINING_RANGE_PIXELS),
    )

/**
 * Computes Cohen's kappa between the playable area and its transform. A tile's class is unwalkable, or its ground level.
 */
function computeAgreement(map: MapData, transform: AffineTransform): number {
  const { width, walkable, level } = map
  const [[left, top], [right, bottom]] = getPlayableExtent(map).map(toTile)
  const getTileClass = (x: number, y: number): number => {
    const cell = ((y + 0.5) * width * CELLS_PER_TILE + x + 0.5) * CELLS_PER_TILE
    return walkable[cell] ? 1 + level[cell] : 0
  }
  const sourceCounts = new Array<number>(TILE_CLASS_COUNT).fill(0)
  const targetCounts = new Array<number>(TILE_CLASS_COUNT).fill(0)
  let matchCount = 0
  let tileCount = 0
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const [targetX, targetY] = toTile(applyTransform(transform, [(x + 0.5) * TILE_SIZE, (y + 0.5) * TILE_SIZE]))
      if (!(targetX >= left && targetY >= top && targetX < right && targetY < bottom)) continue
      const [sourceClass, targetClass] = [getTileClass(x, y), getTileClass(targetX, targetY)]
      sourceCounts[sourceClass]++
      targetCounts[targetClass]++
      tileCount++
      if (sourceClass === targetClass) matchCount++
    }
  }
  const chanceAgreement =
    sourceCounts.reduce((sum, count, tileClass) => sum + count * targetCounts[tileClass], 0) / tileCount ** 2
  return chanceAgreement === 1 ? 1 : (matchCount / tileCount - chanceAgreement) / (1 - chanceAgreement)
}

/** Returns the transforms that map the terrain onto itself with at least `MIN_AGREEMENT`, highest agreement first. */
export function findSymmetries(map: MapData): Symmetry[] {
  const starts = getPlayerStarts(map)
  const [p, q, r] = starts
  return [
    ...createCenteredTransforms(map),
    ...(starts.length === 3 ? [createCyclicTransform(p, q, r), createCyclicTransform(p, r, q)] : []),
  ]
    .map((transform) => ({ transform, agreement: computeAgreement(map, transform) }))
    .filter(({ agreement }) => agreement >= MIN_AGREEMENT)
    .sort((a, b) => b.agreement - a.agreement)
}

/**
 * Returns the symmetry with the highest agreement that maps the start `from` to the start `to`, or null if none does. On
 * a flat placeholder map all agree equally, so ties go to the one that maps `from` nearest to `to`.
 */
export function findSymmetryBetween(
  map: MapData,
  symmetries: readonly Symmetry[],
  from: Pixel,
  to: Pixel,
): Symmetry | null {
  if (getDistance(from, to) <= TILE_SIZE) return IDENTITY_SYMMETRY
  const tolerancePixels = Math.min(
    START_TOLERANCE_FRACTION * Math.max(map.width, map.height) * TILE_SIZE,
    getDistance(from, to) / 2,
  )
  const getOffset = ({ transform }: Symmetry): number => getDistance(applyTransform(transform, from), to)
  const candidates = symmetries.filter((symmetry) => getOffset(symmetry) <= tolerancePixels)
  return candidates.sort((a, b) => b.agreement - a.agreement || getOffset(a) - getOffset(b)).at(0) ?? null
}
