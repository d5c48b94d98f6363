import { decode } from 'fast-png'
import { expect, test } from 'vitest'
import { renderWallPicture } from '../../src-main/presentation/pictures/wall-picture.ts'
import { createBuilding, createWallContext } from '../analysis/walls/fixtures.ts'
import { createBlankMap } from '../support/maps.ts'

test('a building with an illegal placement is drawn in red', () => {
  const countRedPixels = (illegalIndexes) => {
    const drawing = { title: 'Wall', subtitle: '', buildings: [createBuilding('Barracks', 10, 10)], illegalIndexes }
    const { data, channels } = decode(renderWallPicture(createWallContext(createBlankMap(32, 32), [1, 1]), drawing))
    return data.filter((red, index) => index % channels === 0 && red > data[index + 1] + 50).length
  }
  expect(countRedPixels([])).toBe(0)
  expect(countRedPixels([0])).toBeGreaterThan(105 * 73)
})
