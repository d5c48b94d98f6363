import { getDistance, type Pixel } from './coordinates.ts'

/**
 * Returns the point and segment index at each of `fractions` of the polyline's arc length. `fractions` must be in
 * ascending order.
 */
function samplePolyline(
  polyline: readonly Pixel[],
  fractions: readonly number[],
): { point: Pixel; segmentIndex: number }[] {
  const segmentLengths = polyline.slice(1).map((end, index) => getDistance(polyline[index], end))
  const totalLength = segmentLengths.reduce((sum, length) => sum + length, 0)
  let [segmentIndex, segmentStartDistance] = [0, 0]
  return fractions.map((fraction) => {
    while (
      segmentIndex < segmentLengths.length - 1 &&
      segmentStartDistance + segmentLengths[segmentIndex] < fraction * totalLength
    )
      segmentStartDistance += segmentLengths[segmentIndex++]
    const segmentFraction = (fraction * totalLength - segmentStartDistance) / (segmentLengths[segmentIndex] || 1)
    const [[x, y], [toX, toY]] = [polyline[segmentIndex], polyline[segmentIndex + 1] ?? polyline[segmentIndex]]
    return { point: [x + (toX - x) * segmentFraction, y + (toY - y) * segmentFraction], segmentIndex }
  })
}

/** Returns the point at each of `fractions` of the polyline's arc length. `fractions` must be in ascending order. */
export const interpolatePoints = (polyline: readonly Pixel[], fractions: readonly number[]): Pixel[] =>
  samplePolyline(polyline, fractions).map(({ point }) => point)

/** Returns the part of `polyline` between two fractions of its arc length. */
export function slicePolyline(polyline: readonly Pixel[], startFraction: number, endFraction: number): Pixel[] {
  const [start, end] = samplePolyline(polyline, [startFraction, endFraction])
  return [start.point, ...polyline.slice(start.segmentIndex + 1, end.segmentIndex + 1), end.point]
}
