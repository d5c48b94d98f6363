import type { GridSize } from './grid-rows.ts'

/** Adds the row of `values` at `enteringOffset` to `sums`, and subtracts the row at `leavingOffset`. */
function slideColumnSums(
  sums: Float64Array,
  values: Float32Array,
  enteringOffset: number,
  leavingOffset: number,
): void {
  for (let x = 0; x < sums.length; x++) sums[x] += values[enteringOffset + x] - values[leavingOffset + x]
}

/** Writes the means over windows of `columnSums` to the row of `result` at `rowOffset`. */
function writeRowMeans(result: Float32Array, rowOffset: number, columnSums: Float64Array, radius: number): void {
  const lastX = columnSums.length - 1
  const scale = 1 / (2 * radius + 1) ** 2
  let sum = 0
  for (let x = -radius; x <= radius; x++) sum += columnSums[Math.min(lastX, Math.max(0, x))]
  for (let x = 0; x <= lastX; x++) {
    result[rowOffset + x] = sum * scale
    sum += columnSums[x + radius < lastX ? x + radius + 1 : lastX] - columnSums[x > radius ? x - radius : 0]
  }
}

/**
 * Separable box blur with running sums: each output is the mean of the (2 × `radius` + 1)² cells around it. Coordinates
 * are clamped to the edge.
 */
export function applyBoxBlur(values: Float32Array, { width, height }: GridSize, radius: number): Float32Array {
  const result = new Float32Array(values.length)
  const getRowOffset = (y: number): number => width * Math.min(height - 1, Math.max(0, y))
  // The window starts above the grid, where it holds only copies of the first row.
  const columnSums = new Float64Array(width).map((_, x) => (2 * radius + 1) * values[x])
  for (let y = -radius; y < height; y++) {
    slideColumnSums(columnSums, values, getRowOffset(y + radius), getRowOffset(y - radius - 1))
    if (y >= 0) writeRowMeans(result, y * width, columnSums, radius)
  }
  return result
}
