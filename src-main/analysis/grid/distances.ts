import { getDistance, type Pixel, type WalkCell } from './coordinates.ts'

/** Squared Euclidean distance between two walk cells, in cells. */
export const getSquaredDistance = (a: WalkCell, b: WalkCell): number => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2
export const getCellDistance = (a: WalkCell, b: WalkCell): number => Math.sqrt(getSquaredDistance(a, b))

/** Length of the vector (dx, dy). Several times faster than `Math.hypot`, for use in inner loops. */
export const getLength = (dx: number, dy: number): number => Math.sqrt(dx * dx + dy * dy)

export const getPolylineLength = (polyline: readonly Pixel[]): number =>
  polyline.reduce((sum, point, index) => sum + (index && getDistance(polyline[index - 1], point)), 0)

/** The smaller of two 32-bit integers. Unlike `Math.min` it compiles to no branch, which random input would mispredict. */
export const getIntegerMin = (a: number, b: number): number => (b + ((a - b) & ((a - b) >> 31))) | 0

/** Length of the shortest 8-connected path over the integer offset (dx, dy) on a grid without obstacles. */
export function getOctileDistance(dx: number, dy: number): number {
  const absoluteX = (dx ^ (dx >> 31)) - (dx >> 31)
  const absoluteY = (dy ^ (dy >> 31)) - (dy >> 31)
  const diagonalSteps = getIntegerMin(absoluteX, absoluteY)
  return absoluteX + absoluteY - diagonalSteps + (Math.SQRT2 - 1) * diagonalSteps
}
