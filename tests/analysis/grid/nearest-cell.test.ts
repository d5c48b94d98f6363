import { expect, test } from 'vitest'
import { findNearestCell } from '../../../src-main/analysis/grid/nearest-cell.ts'
import { createSeededRandom } from '../../support/random.ts'

const GRID = { width: 23, height: 17 }

test('returns an accepted cell at the minimum distance', () => {
  for (let seed = 0; seed < 300; seed++) {
    const random = createSeededRandom(seed)
    const [origin, ...acceptedCells] = Array.from({ length: 2 + (seed % 7) }, () => [
      Math.floor(random() * GRID.width),
      Math.floor(random() * GRID.height),
    ])
    const getSquaredDistance = ([x, y]) => (x - origin[0]) ** 2 + (y - origin[1]) ** 2
    const actualCell = findNearestCell(GRID, origin, (x, y) =>
      acceptedCells.some((cell) => cell[0] === x && cell[1] === y),
    )
    expect(getSquaredDistance(actualCell)).toBe(Math.min(...acceptedCells.map(getSquaredDistance)))
  }
})

test('clamps the origin to the grid and returns null beyond the radius', () => {
  expect(findNearestCell(GRID, [-5, 99], () => true)).toEqual([0, 16])
  expect(findNearestCell(GRID, [0, 0], (x) => x === 4, 3)).toBeNull()
})
