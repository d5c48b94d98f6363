import type { Box } from './coordinates.ts'

/** A rectangle in tiles or walk cells. All four bounds are inclusive. */
export type Rectangle = Box

/** Creates a rectangle from its top-left `corner` and its `size`. */
export const createRectangle = (corner: readonly [number, number], size: readonly [number, number]): Rectangle => ({
  left: corner[0],
  top: corner[1],
  right: corner[0] + size[0] - 1,
  bottom: corner[1] + size[1] - 1,
})

export const hasOverlap = (a: Rectangle, b: Rectangle): boolean =>
  a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom

/** Converts a rectangle in tiles to the same area in walk cells. */
export const toCellRectangle = ({ left, top, right, bottom }: Rectangle): Rectangle => ({
  left: left * 4,
  top: top * 4,
  right: right * 4 + 3,
  bottom: bottom * 4 + 3,
})

/** Expands `rectangle` by `margin` on every side and clips it to `grid`. */
export function expandRectangle(
  rectangle: Rectangle,
  margin: number,
  grid: { width: number; height: number },
): Rectangle {
  return {
    left: Math.max(rectangle.left - margin, 0),
    top: Math.max(rectangle.top - margin, 0),
    right: Math.min(rectangle.right + margin, grid.width - 1),
    bottom: Math.min(rectangle.bottom + margin, grid.height - 1),
  }
}

/** Returns the row-major indexes of the cells that a rectangle covers on a grid of the given `width`. */
export function listCellIndexes({ left, top, right, bottom }: Rectangle, width: number): number[] {
  const indexes: number[] = []
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) indexes.push(y * width + x)
  return indexes
}

export function fillRectangle(
  grid: Uint8Array,
  width: number,
  { left, top, right, bottom }: Rectangle,
  value: number,
): void {
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) grid[y * width + x] = value
}
