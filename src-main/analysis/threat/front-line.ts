import type { Field } from '../grid/field.ts'
import { LINK_DOWN, LINK_RIGHT, type LinkedGrid } from './grid-solver.ts'

/**
 * Marching squares: returns the zero contour of an influence field as segments (x1, y1, x2, y2) in pixels. A value of
 * exactly 0 means that no influence reaches the cell, such as water on the ground layer, and the contour ends there. If
 * `groundGrid` is given, the contour also ends at its boundaries, where the field is discontinuous rather than
 * contested.
 */
export function traceFrontLine(
  { width, height, cellSize, values }: Field,
  groundGrid: LinkedGrid | null,
): Float32Array {
  const segments: number[] = []
  const crossings: number[] = []
  const isTerrainBoundary = (tile: number, dx: number): boolean => {
    if (!groundGrid) return false
    const { links } = groundGrid
    return (links[tile] | links[tile + (dx || width)]) !== 0 && !(links[tile] & (dx ? LINK_RIGHT : LINK_DOWN))
  }
  const addZeroCrossing = (x: number, y: number, dx: number, dy: number): void => {
    const fromValue = values[y * width + x]
    const toValue = values[(y + dy) * width + x + dx]
    if (fromValue * toValue >= 0 || isTerrainBoundary(y * width + x, dx)) return
    const fraction = fromValue / (fromValue - toValue)
    crossings.push((x + 0.5 + dx * fraction) * cellSize, (y + 0.5 + dy * fraction) * cellSize)
  }
  for (let y = 0; y + 1 < height; y++) {
    for (let x = 0, cell = y * width; x + 1 < width; x++, cell++) {
      const cornerValue = values[cell]
      if (
        cornerValue * values[cell + 1] > 0 &&
        cornerValue * values[cell + width] > 0 &&
        cornerValue * values[cell + width + 1] > 0
      )
        continue
      addZeroCrossing(x, y, 1, 0)
      addZeroCrossing(x + 1, y, 0, 1)
      addZeroCrossing(x, y + 1, 1, 0)
      addZeroCrossing(x, y, 0, 1)
      if (crossings.length >= 4) segments.push(...crossings)
      if (crossings.length > 0) crossings.length = 0
    }
  }
  return Float32Array.from(segments)
}
