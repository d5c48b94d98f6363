import { expect, it } from 'vitest'
import { createEmptyLayout } from '../../../src-main/analysis/walls/check/check-wall.ts'
import { createTileBox } from '../../../src-main/analysis/walls/geometry/boxes.ts'
import { PositionLattice } from '../../../src-main/analysis/walls/geometry/position-lattice.ts'
import { createSeededRandom } from '../../support/random.ts'
import { createRandomPassageMap } from './random-passage-map.ts'
import { createWallContext } from './fixtures.ts'

it('labelComponent reaches exactly the nodes that floodFill reaches', () => {
  for (let seed = 0; seed < 20; seed++) {
    const random = createSeededRandom(seed)
    const map = createRandomPassageMap(random)
    const lattice = new PositionLattice(
      createEmptyLayout(createWallContext(map)),
      createTileBox([0, 0], map.width, map.height),
      [23, 19],
    )
    const boxes = Array.from({ length: 8 }, () =>
      createTileBox([Math.floor(random() * 12), 4 + Math.floor(random() * 10)], 3),
    )
    const findUnreached = () => lattice.findUnreachedNodes(createTileBox([0, 0], map.width, map.height))
    lattice.resetState(boxes)
    const freeNodes = findUnreached()
    lattice.floodFill([freeNodes[0]])
    const expectedUnreached = findUnreached()
    lattice.resetState(boxes)
    lattice.labelComponent([freeNodes[0]], 0)
    expect(expectedUnreached.length, `seed ${seed}`).toBeLessThan(freeNodes.length)
    expect(findUnreached(), `seed ${seed}`).toEqual(expectedUnreached)
  }
})
