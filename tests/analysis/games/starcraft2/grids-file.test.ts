import { expect, it } from 'vitest'
import { readGame } from '../../../../src-main/analysis/games/registry.ts'

const SIDE_CELLS = 24

function readMap(playable) {
  const cells = new Array(SIDE_CELLS ** 2).fill(1)
  const grids = { pathable: cells, placeable: cells, terrainHeight: cells, startLocations: [], neutrals: [] }
  return readGame(Buffer.from(JSON.stringify({ width: SIDE_CELLS, height: SIDE_CELLS, playable, ...grids }))).map
}

it.each([undefined, null])('takes the whole map as playable if the field is %s', (playable) => {
  expect(readMap(playable).playable).toEqual([
    [0, 0],
    [32 * SIDE_CELLS, 32 * SIDE_CELLS],
  ])
})

it.each([[[0, 0, 0, 0]], [[20, 2, 4, 22]], [[2, 22, 22, 2]], [[0, 0, 25, 24]], [[0, 0, 24, 25]]])(
  'rejects the playable area %j, which is empty or exceeds the map',
  (playable) =>
    expect(() => readMap(playable)).toThrow(
      expect.objectContaining({ detail: expect.objectContaining({ code: 'bot.invalidGridsField' }) }),
    ),
)
