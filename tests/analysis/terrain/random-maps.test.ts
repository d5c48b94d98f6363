import { expect, test } from 'vitest'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { getCellCenter } from '../../../src-main/analysis/grid/coordinates.ts'
import { analyzeTerrain } from '../../../src-main/analysis/terrain/analyze-terrain.ts'
import { hasCell } from '../../../src-main/analysis/terrain/tile-masks.ts'
import { findGroundPath } from '../../../src-main/analysis/terrain/ground-distance/ground-paths.ts'
import { getGroundGraph } from '../../../src-main/analysis/terrain/ground-distance/ground-graph.ts'
import { getPolylineLength } from '../../../src-main/analysis/grid/distances.ts'
import { createSeededRandom } from '../../support/random.ts'
import {
  computeReferenceBasins,
  computeReferenceSea,
  computeReferenceWalkable,
  computeReferenceDistances,
  createRandomMap,
} from './reference-terrain.ts'

const TERRAINS = Array.from({ length: 100 }, (_, seed) => analyzeTerrain(createRandomMap(seed), BROOD_WAR))

const expectSameGrids = (getActual, getExpected) =>
  TERRAINS.forEach((terrain, seed) =>
    expect(getActual(terrain).join() === getExpected(terrain).join(), `seed ${seed}`).toBe(true),
  )

test('the random maps include lakes, seas and chokes', () => {
  const countTerrains = (predicate) => TERRAINS.filter(predicate).length
  expect(
    countTerrains(({ walkable, altitude }) => walkable.some((open, cell) => !open && altitude[cell] > 0)),
  ).toBeGreaterThan(10)
  expect(countTerrains(({ altitude }) => altitude.includes(0))).toBeGreaterThan(10)
  expect(countTerrains(({ chokes }) => chokes.length)).toBeGreaterThan(10)
})

test('obstacle dilation matches the reference implementation', () => {
  expectSameGrids(({ walkable }) => walkable, computeReferenceWalkable)
})

test('sea and lake classification matches the reference implementation', () => {
  expectSameGrids(({ altitude }) => altitude.map((pixels) => pixels === 0), computeReferenceSea)
})

test('areas match the reference watershed', () => {
  const getPeakCellByCell = ({ areaId, areas, width }) =>
    Array.from(areaId, (id) => (id > 0 ? areas[id - 1].top[1] * width + areas[id - 1].top[0] : -1))
  expectSameGrids(getPeakCellByCell, computeReferenceBasins)
})

test('a ground path exists exactly when a cell-level search finds one, with a similar length, alone or among many targets', () => {
  let unreachableCount = 0
  TERRAINS.forEach((terrain, seed) => {
    const { width, areaId, clearance } = terrain
    const random = createSeededRandom(seed)
    const toWalkCell = (cell) => [cell % width, Math.floor(cell / width)]
    const clearCells = [...areaId.keys()].filter((cell) => areaId[cell] > 0 && hasCell(clearance, ...toWalkCell(cell)))
    const [from, ...targets] = Array.from(
      { length: clearCells.length && 20 },
      () => clearCells[Math.floor(random() * clearCells.length)],
    )
    const referenceDistances = targets.length && computeReferenceDistances(terrain, from)
    const paths = targets.length ? getGroundGraph(terrain).findPaths(toWalkCell(from), targets.map(toWalkCell)) : []
    targets.forEach((to, index) => {
      const lengths = [
        findGroundPath(terrain, getCellCenter(toWalkCell(from)), getCellCenter(toWalkCell(to)))?.length ?? Infinity,
        paths[index] ? getPolylineLength(paths[index].map(getCellCenter)) : Infinity,
      ]
      // An 8-connected path is up to 8.3% longer than a straight line, and the search is at tile resolution.
      expect(Math.min(...lengths), `seed ${seed}`).toBeGreaterThanOrEqual(referenceDistances[to] / 1.083 - 16)
      expect(Math.max(...lengths), `seed ${seed}`).toBeLessThanOrEqual(referenceDistances[to] * 1.05 + 32)
      unreachableCount += lengths[0] === Infinity
    })
  })
  expect(unreachableCount).toBeGreaterThan(0)
})
