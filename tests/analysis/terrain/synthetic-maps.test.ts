import { describe, expect, test } from 'vitest'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { analyzeTerrain } from '../../../src-main/analysis/terrain/analyze-terrain.ts'
import {
  computeBaseDistances,
  findGroundPath,
} from '../../../src-main/analysis/terrain/ground-distance/ground-paths.ts'
import { createTerrainReport } from '../../../src-main/exports/reports/terrain-report.ts'
import { createBlankMap, parseAsciiMap } from '../../support/maps.ts'

const analyzeMap = (map) => analyzeTerrain(map, BROOD_WAR)

/**
 * Analyzes a map with a high-ground main, a natural below it, an open area and an island. `exitSymbol` is the map
 * character at the natural's exit.
 */
const createFourAreaTerrain = (exitSymbol) =>
  analyzeMap(
    parseAsciiMap(
      `
      ^^^^^^^^#........#........#........
      ^M^^^^^^#.M.M.M..#........#.M......
      ^M^^^^^^#........#........#.M......
      ^M^^S^^^#........#........#.M......
      ^^^^^^^^#........${exitSymbol}........#........
      ^^^^^^^^/........#...S....#........
      ^^^^^^^^#........#......M.#........
      ^^^^^^^^#........#......M.#........`,
      2,
    ),
  )

describe('a map with a main, a natural, an open area and an island', () => {
  const terrain = createFourAreaTerrain('.')
  const [main, enemy] = terrain.bases
  const { natural, mainChoke, naturalChoke } = terrain.starts[0]
  const island = terrain.bases.find(({ tile }) => tile[0] > 54)

  test('has four areas, one ramp and one flat choke, each 64 pixels wide', () => {
    expect(terrain.areas.map(({ level }) => level).sort()).toEqual([0, 0, 0, 1])
    expect(terrain.chokes).toHaveLength(2)
    expect(terrain.chokes[mainChoke]).toMatchObject({ ramp: true, width: 64, blockedBy: [] })
    expect(terrain.chokes[naturalChoke]).toMatchObject({ ramp: false, width: 64, blockedBy: [] })
  })

  test('has one base per area, three tiles from its minerals', () => {
    expect(terrain.bases.map(({ minerals }) => minerals.length).sort()).toEqual([2, 3, 3, 3])
    expect(terrain.bases[natural].tile[1]).toBe(6)
    expect(island.tile[0]).toBe(61)
  })

  test('lists the crossed chokes in travel order and returns null for the island', () => {
    const getChokeIds = (from, to) => findGroundPath(terrain, from.position, to.position).chokes.map(({ id }) => id)
    expect(getChokeIds(main, enemy)).toEqual([mainChoke, naturalChoke])
    expect(getChokeIds(enemy, main)).toEqual([naturalChoke, mainChoke])
    expect(findGroundPath(terrain, main.position, island.position)).toBeNull()
  })

  test('has ground distances within 8% of the straight line, and Infinity to the island', () => {
    const distances = computeBaseDistances(terrain)
    const straightDistance = Math.hypot(enemy.position[0] - main.position[0], enemy.position[1] - main.position[1])
    expect(distances[enemy.id]).toBeGreaterThan(straightDistance)
    expect(distances[enemy.id]).toBeLessThan(1.08 * straightDistance)
    expect(distances[island.id]).toBe(Infinity)
    expect(terrain.chokeDistances[1] / 32).toBeCloseTo(18, -0.5)
  })

  test('is reported as JSON, with the grids included only on request', () => {
    const report = createTerrainReport(terrain)
    expect(JSON.parse(JSON.stringify(report))).toEqual(report)
    expect(report.baseDistances[main.id][island.id]).toBeNull()
    expect(report).not.toHaveProperty('altitude')
    expect(createTerrainReport(terrain, { grids: true }).altitude).toHaveLength(terrain.width * terrain.height)
  })
})

test('a neutral building in a passage creates a blocked choke that no ground path crosses', () => {
  const terrain = createFourAreaTerrain('B')
  const buildingIndex = terrain.map.neutrals.findIndex(({ resources }) => resources === 0)
  expect(terrain.chokes.flatMap(({ blockedBy }) => blockedBy)).toEqual([buildingIndex])
  expect(computeBaseDistances(terrain)[1]).toBe(Infinity)
})

test('a stack of mineral fields of different types creates one blocked choke', () => {
  const { map } = createFourAreaTerrain('.')
  const walkable = map.walkable.map((open, cell) =>
    (cell % (map.width * 4)) >> 3 === 17 && Math.floor(cell / map.width / 16) === 9 ? 0 : open,
  )
  const buildable = map.buildable.with(9 * map.width + 34, 0).with(9 * map.width + 35, 0)
  const neutrals = [176, 177, 178].map((type) => ({ type, position: [35 * 32, 8.5 * 32], resources: 0 }))
  const { chokes } = analyzeMap({ ...map, walkable, buildable, neutrals })
  expect(chokes.map(({ blockedBy }) => blockedBy).sort()).toEqual([[], [0, 1, 2]])
})

test('accepts overlapping neutrals and start locations without resources or walkable terrain', () => {
  const neutrals = [176, 176, 188, 200].map((type) => ({ type, position: [64, 64], resources: 0 }))
  const starts = [{ slot: 0, tile: [8, 8], position: [320, 304] }]
  expect(analyzeMap(createBlankMap(16, 16, { neutrals, starts })).bases).toMatchObject([
    { start: true, area: 1, minerals: [] },
  ])

  const [walkable, buildable] = [new Uint8Array(4096), new Uint8Array(256)]
  expect(analyzeMap(createBlankMap(16, 16, { neutrals, starts, walkable, buildable }))).toMatchObject({
    areas: [],
    bases: [{ area: 0 }],
  })
})

test('a 1×1 map has no areas', () => {
  expect(analyzeMap(createBlankMap(1, 1)).areas).toEqual([])
})
