import { expect, test } from 'vitest'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { createTerrainFiles } from '../../src-main/exports/pack/terrain-files.ts'
import { MAP_FILE } from '../analysis/games/starcraft2/fixtures.ts'
import { readNpy } from '../support/npy.ts'

test("cost.npy is indexed [x, y] in the map's own cells, and blocks minerals and rocks", () => {
  const files = createTerrainFiles(new GameAnalysis(MAP_FILE).match, { starts: [] })
  const { content, grid } = files.find(({ path }) => path === 'grids/cost.npy')
  const { shape, values } = readNpy(content)
  const isBlocked = ([x, y]) => values[x * shape[1] + y] === Infinity
  expect(grid.axes).toEqual(['x', 'y'])
  // The wall, both cells of a mineral field at (5, 9.5), and the edges of the 6×6 rocks centered on (10, 54).
  const blockedCells = [
    [31, 20],
    [4, 9],
    [5, 9],
    [9, 51],
    [12, 55],
  ]
  const freeCells = [
    [20, 31],
    [31, 55],
    [6, 9],
    [13, 54],
    [10, 50],
  ]
  expect([blockedCells.filter((cell) => !isBlocked(cell)), freeCells.filter(isBlocked)]).toEqual([[], []])
})
