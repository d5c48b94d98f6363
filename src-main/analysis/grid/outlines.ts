import type { Box, Pixel } from './coordinates.ts'

/** A box whose corners are cut at 45 degrees, `cornerCut` pixels along each side. */
export interface Outline extends Box {
  readonly cornerCut?: number
}

/** Returns the free pixels between two boxes along the x axis; negative if their x ranges overlap. */
export const getGapX = (a: Box, b: Box): number => Math.max(a.left - b.right, b.left - a.right) - 1
export const getGapY = (a: Box, b: Box): number => Math.max(a.top - b.bottom, b.top - a.bottom) - 1

/**
 * Returns the shortest vector between two outlines that face each other corner to corner, without its signs. That is the
 * vector to (`gapX`, `gapY`) from the cut corner of their Minkowski difference, the segment from (-`cornerCut`, 0) to
 * (0, -`cornerCut`), where `cornerCut` is the sum of theirs. Returns null if a side is nearer, or if they overlap.
 */
export function findCornerGap(gapX: number, gapY: number, cornerCut: number): Pixel | null {
  if (gapX <= -cornerCut || gapY <= -cornerCut || gapX + gapY <= -cornerCut) return null
  const offset = Math.max(0, Math.min(cornerCut, (cornerCut + gapX - gapY) / 2))
  return [gapX + cornerCut - offset, gapY + offset]
}
