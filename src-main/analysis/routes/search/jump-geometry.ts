// In jump point search, a position is `(y << 16) | x`. The grid is padded with a border of closed cells, so both
// coordinates are offset by 1.
import { getOctileDistance } from '../../grid/distances.ts'

// A direction has bit 0 set if it leads to lower coordinates, and bit 1 if it is vertical.
export const EAST = 0
export const WEST = 1
export const SOUTH = 2
export const NORTH = 3

/** A quadrant is 0 for south-east, plus 1 for west and 2 for north. A set of them is a bitmask. */
export const ALL_QUADRANTS = 0b1111

export const getDirectDistance = (from: number, to: number): number =>
  getOctileDistance((to & 0xffff) - (from & 0xffff), (to >> 16) - (from >> 16))

/** Returns the quadrants of `origin` that contain `position`: two if it lies in the same row or column. */
export function getFacingQuadrants(origin: number, position: number): number {
  const dx = (position & 0xffff) - (origin & 0xffff)
  const dy = (position >> 16) - (origin >> 16)
  return ((dx >= 0 ? 0b0101 : 0) | (dx <= 0 ? 0b1010 : 0)) & ((dy >= 0 ? 0b0011 : 0) | (dy <= 0 ? 0b1100 : 0))
}

/** Returns the direction in which a jump from `origin` ends at `position`: that of its longer axis. */
export function getArrivalDirection(origin: number, position: number): number {
  const dx = (position & 0xffff) - (origin & 0xffff)
  const dy = (position >> 16) - (origin >> 16)
  const verticalMask = (Math.imul(dx, dx) - Math.imul(dy, dy)) >> 31
  return (verticalMask & 2) | (((dx & ~verticalMask) | (dy & verticalMask)) >>> 31)
}
