import { describe, expect, it } from 'vitest'
import { expandPath, Pathfinder } from '../../../src-main/analysis/routes/search/pathfinder.ts'
import { SearchGrid } from '../../../src-main/analysis/routes/search/search-grid.ts'
import { createSeededRandom } from '../../support/random.ts'
import { hasSharedData } from '../../support/shared-data.ts'
import {
  computePathCost,
  isOptimal,
  listMovingAiMaps,
  computeReferenceCosts,
  readMovingAiProblem,
  readWeightedProblem,
  listWeightedMaps,
} from './pathfinding-benchmarks.ts'

/**
 * Creates a grid with closed blocks and single cells, and a cost field with uniform patches and single-cell noise.
 * Sizes span the 32-bit word boundaries.
 */
function createRandomProblem(seed) {
  const random = createSeededRandom(seed)
  const getRandomInteger = (limit) => Math.floor(random() * limit)
  const [width, height] = [1 + getRandomInteger(70), 1 + getRandomInteger(40)].sort(() => (seed % 2 ? 1 : -1))
  const fillRandomPatches = (cells, count, maxSize, getValue) => {
    for (let patch = 0; patch < count; patch++) {
      const [left, top, patchWidth, patchHeight, amount] = [
        getRandomInteger(width),
        getRandomInteger(height),
        getRandomInteger(maxSize),
        getRandomInteger(maxSize),
        getValue(),
      ]
      for (let y = top; y <= Math.min(top + patchHeight, height - 1); y++)
        cells.fill(amount, y * width + left, y * width + Math.min(left + patchWidth + 1, width))
    }
    return cells
  }
  const open = fillRandomPatches(new Uint8Array(width * height).fill(1), getRandomInteger(12), 10, () => 0)
  fillRandomPatches(open, getRandomInteger((width * height) / (seed % 3 ? 40 : 3)), 1, () => 0)
  const values = fillRandomPatches(
    new Float32Array(open.length),
    getRandomInteger(10),
    25,
    () => getRandomInteger(4) * random(),
  )
  fillRandomPatches(values, getRandomInteger(20), 1, () => 20 * random())
  const costField = { values, scale: [0, 0.01, 1, 10, 1e4][seed % 5] }
  return { grid: new SearchGrid(width, height, open), costField, getRandomCell: () => getRandomInteger(open.length) }
}

function forEachProblem(checkProblem) {
  for (let seed = 0; seed < 150; seed++) {
    const problem = createRandomProblem(seed)
    checkProblem(
      { ...problem, pathfinder: new Pathfinder(problem.grid), start: problem.getRandomCell() },
      `seed ${seed}`,
    )
  }
}

describe('on random grids, compared with reference Dijkstra', () => {
  it('finds a shortest path, or null if the goal is unreachable', () =>
    forEachProblem(({ grid, pathfinder, start, getRandomCell }, label) => {
      const costs = computeReferenceCosts(grid, start)
      for (const goal of [start, ...Array.from({ length: 20 }, getRandomCell)])
        expect(
          computePathCost(grid, pathfinder.findShortestPath(grid, start, goal), { start, goal }),
          label,
        ).toBeCloseTo(costs[goal], 6)
    }))

  it('finds the same shortest paths before and after precomputation among thousands of corners', () => {
    const random = createSeededRandom(1)
    const grid = new SearchGrid(
      200,
      120,
      Uint8Array.from({ length: 200 * 120 }, () => random() > 0.25),
    )
    const [pathfinder, start] = [new Pathfinder(grid), grid.components.findLargestComponentCell()]
    const goals = Array.from({ length: 40 }, () => Math.floor(random() * grid.open.length))
    const findAllPaths = () => goals.map((goal) => pathfinder.findShortestPath(grid, start, goal))
    const [paths, costs] = [findAllPaths(), computeReferenceCosts(grid, start)]
    goals.forEach((goal, index) =>
      expect(computePathCost(grid, paths[index], { start, goal })).toBeCloseTo(costs[goal], 6),
    )
    pathfinder.precomputeSearchData()
    expect(findAllPaths()).toEqual(paths)
  })

  it('finds a minimum-cost path', () =>
    forEachProblem(({ grid, costField, pathfinder, start, getRandomCell }, label) => {
      const costs = computeReferenceCosts(grid, start, costField)
      for (const goal of [start, ...Array.from({ length: 10 }, getRandomCell)]) {
        const path = pathfinder.findMinCostPath(grid, costField, start, goal)
        expect(computePathCost(grid, path, { start, goal }, costField), label).toBeCloseTo(costs[goal], 5)
      }
    }))

  it('finds the minimum-cost path to any of several goals', () =>
    forEachProblem(({ grid, costField, pathfinder, start, getRandomCell }, label) => {
      if (!grid.open[start]) return
      const [costs, goals] = [
        computeReferenceCosts(grid, start, costField),
        [getRandomCell(), getRandomCell(), getRandomCell()],
      ]
      const path = pathfinder.findPathToNearestGoal(grid, costField, start, (cell) => goals.includes(cell))
      const cost = computePathCost(grid, path, { start, goal: goals.find((goal) => goal === path?.at(-1)) }, costField)
      expect(cost, label).toBeCloseTo(Math.min(...goals.map((goal) => costs[goal])), 5)
    }))

  it('assigns two cells the same component id exactly when a path connects them', () =>
    forEachProblem(({ grid, start }, label) => {
      const expectedConnected = computeReferenceCosts(grid, start).map((cost) => cost < Infinity)
      const { components } = grid
      const actualConnected = expectedConnected.map(
        (_, cell) =>
          components.getComponentId(cell) >= 0 && components.getComponentId(cell) === components.getComponentId(start),
      )
      expect(actualConnected, label).toEqual(expectedConnected)
      expect(components.getComponentSize(start), label).toBe(expectedConnected.filter(Boolean).length)
    }))

  it('returns identical paths after precomputation, including on grids with additional closed cells', () =>
    forEachProblem(({ grid: terrain, costField, pathfinder, start, getRandomCell }, label) => {
      const goals = Array.from({ length: 10 }, getRandomCell)
      const findAllPaths = () =>
        [terrain, terrain.excludeCells(costField.values)].map((grid) =>
          goals.map((goal) => pathfinder.findShortestPath(grid, start, goal)),
        )
      const expectedPaths = findAllPaths()
      pathfinder.precomputeSearchData()
      expect(findAllPaths(), label).toEqual(expectedPaths)
    }))
})

describe('tie-breaking between equal-cost paths', () => {
  const grid = new SearchGrid(60, 60, new Uint8Array(3600).fill(1))
  const [start, goal] = [grid.getCellIndex(2, 20), grid.getCellIndex(57, 40)]

  it('returns the same path when distant costs change', () => {
    const pathfinder = new Pathfinder(grid)
    const findPathWithDistantCost = (distantCost) => {
      const values = new Float32Array(3600).map((_, cell) => +(Math.abs(grid.getCellX(cell) - 30) < 3))
      values.fill(distantCost, 0, grid.getCellIndex(0, 15))
      return pathfinder.findMinCostPath(grid, { values, scale: 5 }, start, goal)
    }
    expect(findPathWithDistantCost(3)).toEqual(findPathWithDistantCost(9))
  })

  it('returns a path with one turn on an open grid', () => {
    const turningCells = new Pathfinder(grid).findShortestPath(grid, start, goal)
    expect(turningCells).toHaveLength(3)
    expect(expandPath(grid, turningCells)).toHaveLength(56)
  })
})

// `npm run bench search` checks every query.
describe.skipIf(!hasSharedData)('on the published benchmarks', () => {
  it.each(listMovingAiMaps())('is optimal on a sample of %s', (map) => {
    const { grid, queries } = readMovingAiProblem(map, 'scen')
    const [pathfinder, random] = [new Pathfinder(grid), createSeededRandom(1)]
    if (grid.width <= 512) pathfinder.precomputeSearchData()
    const sample = queries.filter(() => random() < 0.05)
    const suboptimalQueries = sample.filter(
      (query) =>
        !isOptimal(computePathCost(grid, pathfinder.findShortestPath(grid, query.start, query.goal), query), query),
    )
    expect(sample.length).toBeGreaterThan(20)
    expect(suboptimalQueries).toEqual([])
  })

  it.each(listWeightedMaps())('is optimal on every weighted query of %s', (file) => {
    const { grid, costField, queries } = readWeightedProblem(file)
    const pathfinder = new Pathfinder(grid)
    const getPathCost = (query) =>
      computePathCost(grid, pathfinder.findMinCostPath(grid, costField, query.start, query.goal), query, costField)
    expect(queries).toHaveLength(100)
    expect(queries.filter((query) => !isOptimal(getPathCost(query), query, costField))).toEqual([])
  })
})
