import { expect, test } from 'vitest'
import { computeDistanceTransform } from '../../../src-main/analysis/grid/distance-transform.ts'
import { createSeededRandom } from '../../support/random.ts'

function computeBruteForceDistances(open, width, scale) {
  const height = open.length / width
  const closedCells = [...open.keys()].filter((cell) => !open[cell])
  return Int16Array.from(open, (_, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)]
    let minSquaredDistance = Math.min(x + 1, y + 1, width - x, height - y) ** 2
    for (const otherCell of closedCells)
      minSquaredDistance = Math.min(
        minSquaredDistance,
        ((otherCell % width) - x) ** 2 + (Math.floor(otherCell / width) - y) ** 2,
      )
    return Math.round(Math.sqrt(minSquaredDistance) * scale)
  })
}

test('matches a brute-force distance transform on random grids', () => {
  for (let seed = 0; seed < 150; seed++) {
    const random = createSeededRandom(seed)
    const [width, height, closedProbability] = [
      1 + Math.floor(random() * 30),
      1 + Math.floor(random() * 30),
      random() ** 4,
    ]
    const open = Uint8Array.from({ length: width * height }, () => random() >= closedProbability)
    expect(computeDistanceTransform(open, width, 8).join(), `seed ${seed}`).toBe(
      computeBruteForceDistances(open, width, 8).join(),
    )
  }
})

test('matches it over long distances', () => {
  for (let seed = 0; seed < 4; seed++) {
    const random = createSeededRandom(seed)
    const open = Uint8Array.from({ length: 230 * 210 }, () => random() >= seed / 20_000)
    expect(computeDistanceTransform(open, 230, 8).join() === computeBruteForceDistances(open, 230, 8).join()).toBe(true)
  }
})
