import type { Pixel } from './coordinates.ts'

/**
 * Finds the segment of `polyline` nearest to (x, y). Returns the index of the segment's end point and the distance in
 * pixels.
 */
export function findNearestSegment(
  polyline: readonly Pixel[],
  [x, y]: Pixel,
): { segmentIndex: number; distance: number } {
  let [segmentIndex, minSquaredDistance] = [0, Infinity]
  for (let endIndex = 0; endIndex < polyline.length; endIndex++) {
    const start = polyline[Math.max(0, endIndex - 1)]
    const fromX = start[0] - x
    const fromY = start[1] - y
    const dx = polyline[endIndex][0] - start[0]
    const dy = polyline[endIndex][1] - start[1]
    const fraction = Math.min(1, Math.max(0, -(fromX * dx + fromY * dy) / (dx * dx + dy * dy || 1)))
    const squaredDistance = (fromX + fraction * dx) ** 2 + (fromY + fraction * dy) ** 2
    if (squaredDistance <= minSquaredDistance) [segmentIndex, minSquaredDistance] = [endIndex, squaredDistance]
  }
  return { segmentIndex, distance: Math.sqrt(minSquaredDistance) }
}
