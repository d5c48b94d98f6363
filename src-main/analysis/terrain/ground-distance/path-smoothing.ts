import type { WalkCell } from '../../grid/coordinates.ts'
import { hasCell, type TileMasks } from '../tile-masks.ts'

/** Whether every cell of the 4-connected Bresenham line between `from` and `to` is in `clearance`. */
export function hasLineOfSight(clearance: TileMasks, from: WalkCell, to: WalkCell): boolean {
  let x = from[0]
  let y = from[1]
  const absoluteX = Math.abs(to[0] - x)
  const absoluteY = Math.abs(to[1] - y)
  const stepX = Math.sign(to[0] - x)
  const stepY = Math.sign(to[1] - y)
  for (
    let remainingSteps = absoluteX + absoluteY, error = absoluteX - absoluteY;
    remainingSteps > 0;
    remainingSteps--
  ) {
    if (error > 0) {
      x += stepX
      error -= 2 * absoluteY
    } else {
      y += stepY
      error += 2 * absoluteX
    }
    if (!hasCell(clearance, x, y)) return false
  }
  return true
}

/** Shortens a `path` of short steps by line-of-sight string pulling, and returns its corner cells. */
export function smoothPath(clearance: TileMasks, path: readonly WalkCell[]): WalkCell[] {
  // A forward pass places each corner past the obstacle that causes it. A backward pass removes that excess length.
  const forwardPass = removeRedundantCorners(clearance, path)
  return forwardPass.length < 3
    ? forwardPass
    : removeRedundantCorners(clearance, resamplePath(forwardPass.reverse(), 2)).reverse()
}

/** Returns cells along `path` about `spacing` cells apart, including all of its corners. */
export function resamplePath(path: readonly WalkCell[], spacing: number): WalkCell[] {
  const samples = [path[0]]
  for (let index = 1; index < path.length; index++) {
    const x = path[index - 1][0]
    const y = path[index - 1][1]
    const dx = path[index][0] - x
    const dy = path[index][1] - y
    const sampleCount = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)) / spacing)
    for (let step = 1; step <= sampleCount; step++)
      samples.push([x + Math.round((dx * step) / sampleCount), y + Math.round((dy * step) / sampleCount)])
  }
  return samples
}

function removeRedundantCorners(clearance: TileMasks, path: readonly WalkCell[]): WalkCell[] {
  const corners = [path[0]]
  for (let anchorIndex = 0; anchorIndex < path.length - 1;) {
    // Galloping search: doubles the stride, then halves it. This needs far fewer line-of-sight tests than a linear
    // scan.
    let visibleIndex = anchorIndex + 1
    for (let stride = 2, isGrowing = true; stride > 0 && visibleIndex < path.length - 1;) {
      const candidateIndex = Math.min(visibleIndex + stride, path.length - 1)
      if (hasLineOfSight(clearance, path[anchorIndex], path[candidateIndex])) visibleIndex = candidateIndex
      else isGrowing = false
      stride = isGrowing ? stride * 2 : stride >> 1
    }
    corners.push(path[(anchorIndex = visibleIndex)])
  }
  return corners
}
