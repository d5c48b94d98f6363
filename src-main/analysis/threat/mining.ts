import type { Pixel } from '../grid/coordinates.ts'

/** Distance from a town hall's center to the far side of its mineral line. */
const MINING_RADIUS_PIXELS = 288

/**
 * Whether a worker at (x, y) is near one of its side's `townHalls`, in which case it is assumed to be mining rather
 * than fighting.
 */
export function isMining(x: number, y: number, townHalls: readonly Pixel[]): boolean {
  for (const townHall of townHalls) {
    const dx = townHall[0] - x
    const dy = townHall[1] - y
    if (dx * dx + dy * dy <= MINING_RADIUS_PIXELS * MINING_RADIUS_PIXELS) return true
  }
  return false
}
