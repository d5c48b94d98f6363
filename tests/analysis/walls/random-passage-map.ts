import { createBlankMap } from '../../support/maps.ts'
import { getTypeId } from './fixtures.ts'

/**
 * Creates a map with a passage between irregular cliffs from a start at the top to a start at the bottom, `gap` tiles
 * wide at its narrowest. Adds up to two rocks and, with probability 0.4, a mineral field.
 */
export function createRandomPassageMap(random, { width = 14, height = 18, gap = 7 } = {}) {
  const getRandomInteger = (low, heightInCells) => low + Math.floor(random() * (heightInCells - low + 1))
  const starts = [0, height - 3].map((y, slot) => ({ slot, tile: [5, y], position: [7 * 32, y * 32 + 48] }))
  const neutrals =
    random() < 0.4
      ? [
          {
            type: getTypeId('Resource_Mineral_Field'),
            position: [32 * getRandomInteger(3, width - 3), 32 * getRandomInteger(6, height - 7) + 16],
            resources: 8,
          },
        ]
      : []
  const map = createBlankMap(width, height, { starts, neutrals })
  const blockCells = (x, y, widthInCells, heightInCells) => {
    for (let row = y; row < y + heightInCells; row++)
      map.walkable.fill(0, row * 4 * width + x, row * 4 * width + x + widthInCells)
  }
  const cliffWidthInCells = 2 * (width - gap)
  for (let y = 20; y < 4 * height - 24; y += 3) {
    const [left, right] = [
      getRandomInteger(cliffWidthInCells - 5, cliffWidthInCells),
      getRandomInteger(cliffWidthInCells - 5, cliffWidthInCells),
    ]
    blockCells(0, y, left, 3)
    blockCells(4 * width - right, y, right, 3)
  }
  for (let remainingRocks = getRandomInteger(0, 2); remainingRocks > 0; remainingRocks--)
    blockCells(
      getRandomInteger(8, 4 * width - 12),
      getRandomInteger(20, 4 * height - 24),
      getRandomInteger(1, 3),
      getRandomInteger(1, 3),
    )
  return map
}
