/**
 * The angles from the vertical, in degrees, at which the next hour begins. A corner lies at 45°, halfway between two
 * hours, and players always call it 1, 5, 7 or 11 o'clock, so the sector of those hours extends past it.
 */
const HOUR_BOUNDARIES_DEGREES = [15, 52.5, 75]

/** Returns the hour, from 1 to 12, by which players name the direction (x, y) from a map's center. `y` points down. */
export function toClockHour(x: number, y: number): number {
  const degrees = (Math.atan2(Math.abs(x), Math.abs(y)) * 180) / Math.PI
  const hoursFromVertical = HOUR_BOUNDARIES_DEGREES.filter((boundary) => degrees >= boundary).length
  const rightHalfHour = y < 0 ? hoursFromVertical : 6 - hoursFromVertical
  return (x < 0 ? 12 - rightHalfHour : rightHalfHour) || 12
}
