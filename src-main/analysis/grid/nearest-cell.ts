import type { WalkCell } from './coordinates.ts'

/**
 * Returns the cell nearest to `from` that satisfies `isAccepted`, or null if there is none within `radius`
 * cells along each axis. The origin is first clamped to the grid.
 */
export function findNearestCell(
  { width, height }: { readonly width: number; readonly height: number },
  from: WalkCell,
  isAccepted: (x: number, y: number) => boolean,
  radius = Math.max(width, height),
): WalkCell | null {
  const originX = Math.min(Math.max(from[0], 0), width - 1)
  const originY = Math.min(Math.max(from[1], 0), height - 1)
  let nearestCell: WalkCell | null = null
  let minSquaredDistance = Infinity
  for (let ring = 0; ring <= radius && ring * ring < minSquaredDistance; ring++) {
    for (let y = Math.max(originY - ring, 0); y <= Math.min(originY + ring, height - 1); y++) {
      const step = Math.abs(y - originY) === ring ? 1 : 2 * ring
      for (let x = originX - ring; x <= originX + ring; x += step) {
        const squaredDistance = (x - originX) * (x - originX) + (y - originY) * (y - originY)
        if (squaredDistance >= minSquaredDistance || x < 0 || x >= width || !isAccepted(x, y)) continue
        minSquaredDistance = squaredDistance
        nearestCell = [x, y]
      }
    }
  }
  return nearestCell
}
