import type { Box, Pixel } from '../../analysis/grid/coordinates.ts'

export function getBoundingBox(points: readonly Pixel[], margin = 0): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity }
  for (const point of points) {
    box.left = Math.min(box.left, point[0] - margin)
    box.top = Math.min(box.top, point[1] - margin)
    box.right = Math.max(box.right, point[0] + margin)
    box.bottom = Math.max(box.bottom, point[1] + margin)
  }
  return box
}
