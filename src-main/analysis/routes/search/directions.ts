/**
 * Offsets of the eight directions. Indexes 0 to 3 are east, south, west and north; 4 to 7 are the same rotated 45°
 * clockwise.
 */
export const STEP_X = Int8Array.of(1, 0, -1, 0, 1, -1, -1, 1)
export const STEP_Y = Int8Array.of(0, 1, 0, -1, 1, 1, -1, -1)
export const STEP_LENGTH = Float64Array.from(STEP_X, (dx, direction) => Math.hypot(dx, STEP_Y[direction]))
