export const lerp = (from: number, to: number, fraction: number): number => from + (to - from) * fraction

/** Hermite interpolation from 0 at `edge0` to 1 at `edge1`, as in GLSL. `edge0` may exceed `edge1`. */
export function smoothStep(edge0: number, edge1: number, value: number): number {
  const t = Math.min(1, Math.max(0, (value - edge0) / (edge1 - edge0)))
  return t * t * (3 - 2 * t)
}
