import { expect, test } from 'vitest'
import { applyBoxBlur } from '../../src-main/presentation/terrain-mesh/box-blur.ts'
import { createSeededRandom } from '../support/random.ts'

function computeWindowMean(values, { width, height }, radius, cell) {
  const clamp = (value, length) => Math.min(length - 1, Math.max(0, value))
  let sum = 0
  for (let dy = -radius; dy <= radius; dy++)
    for (let dx = -radius; dx <= radius; dx++)
      sum += values[clamp(Math.floor(cell / width) + dy, height) * width + clamp((cell % width) + dx, width)]
  return sum / (2 * radius + 1) ** 2
}

test('applyBoxBlur equals the mean of each clamped window, also for a radius larger than the grid', () => {
  const random = createSeededRandom(1)
  for (let run = 0; run < 100; run++) {
    const [width, height, radius] = [12, 12, 8].map((limit) => 1 + Math.floor(limit * random()))
    const size = { width, height }
    const values = Float32Array.from({ length: width * height }, random)
    const errors = applyBoxBlur(values, size, radius).map((mean, cell) =>
      Math.abs(mean - computeWindowMean(values, size, radius, cell)),
    )
    expect(Math.max(...errors)).toBeLessThan(1e-5)
  }
})
