import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { getCellCenter, getDistance } from '../../../src-main/analysis/grid/coordinates.ts'
import { findUnitType } from '../../../src-main/analysis/model/unit-types.ts'
import { analyzeTerrain } from '../../../src-main/analysis/terrain/analyze-terrain.ts'
import { computeUnitClearance, getUnitStartLayouts } from '../../../src-main/analysis/terrain/unit-start-layouts.ts'
import { hasCell } from '../../../src-main/analysis/terrain/tile-masks.ts'
import { findWalls } from '../../../src-main/analysis/walls/solve/find-walls.ts'
import { createBlankMap, parseAsciiMap } from '../../support/maps.ts'
import { hasSharedData, readSharedFile } from '../../support/shared-data.ts'

const getChokePosition = ({ chokes }, id) => getCellCenter(chokes[id].center)

test('the choke of a main that spans two areas is its ramp', () => {
  const map = parseAsciiMap(
    `
    ^^^^^^^^#^^^^^^^^^^^#........#......................................
    ^M^^^^^^#^^^^^^^^^^^#.M.M.M..#......................................
    ^M^^^^^^^^^^^^^^^^^^#........#....................................M.
    ^M^^S^^^^^^^^^^^^^^^#..........................................S..M.
    ^^^^^^^^^^^^^^^^^^^^/.............................................M.
    ^^^^^^^^#^^^^^^^^^^^#........#......................................
    ^^^^^^^^#^^^^^^^^^^^#........#......................................
    ^^^^^^^^#^^^^^^^^^^^#........#......................................`,
    2,
  )
  const { chokes, starts } = analyzeTerrain(map, BROOD_WAR)
  expect(chokes).toHaveLength(3)
  expect(chokes[starts[0].mainChoke]).toMatchObject({ ramp: true, width: 64 })
})

test("a unit's clearance equals a cell-by-cell test of its box", async () => {
  const sideCells = 24
  const unwalkableCells = fc.array(fc.nat(sideCells ** 2 - 1), { maxLength: 12 })
  const side = fc.integer({ min: 17, max: 64 })
  const property = fc.property(unwalkableCells, side, side, (cells, ...size) => {
    const map = createBlankMap(sideCells / 4, sideCells / 4)
    for (const cell of cells) map.walkable[cell] = 0
    const clearance = computeUnitClearance(analyzeTerrain(map, BROOD_WAR), BROOD_WAR, size)
    const [xOffsets, yOffsets] = size
      .map((pixels) => Math.ceil(pixels / 8))
      .map((length) => Array.from({ length }, (_, index) => index - ((length - 1) >> 1)))
    const isWalkable = (x, y) => x >= 0 && x < sideCells && map.walkable[y * sideCells + x] === 1
    return map.walkable.every((_, cell) => {
      const [x, y] = [cell % sideCells, Math.floor(cell / sideCells)]
      return hasCell(clearance, x, y) === yOffsets.every((dy) => xOffsets.every((dx) => isWalkable(x + dx, y + dy)))
    })
  })
  await fc.assert(property, { seed: 1, numRuns: 50 })
})

describe('a mineral line across a passage', () => {
  /** Two starts, with a line of eight fields between them and a geyser on the line's left. */
  function analyzeBarrierMap(amount) {
    const barrierRow = `${'.'.repeat(40)}M${'.'.repeat(29)}`
    const rows = Array.from({ length: 8 }, () => barrierRow)
    rows[2] = `..S${'.'.repeat(23)}G${'.'.repeat(13)}M${'.'.repeat(22)}S......`
    const map = parseAsciiMap(['#'.repeat(70), ...rows, '#'.repeat(70)].join('\n'))
    const neutrals = map.neutrals.map((neutral) =>
      neutral.resources === 1500 ? { ...neutral, resources: amount } : neutral,
    )
    return analyzeTerrain({ ...map, neutrals }, BROOD_WAR)
  }

  test("is one blocked choke, and belongs to the base on its geyser's side", () => {
    const { chokes, bases } = analyzeBarrierMap(1500)
    expect(chokes.map(({ blockedBy }) => blockedBy.length).filter(Boolean)).toEqual([8])
    expect(bases.filter(({ start }) => !start)).toMatchObject([{ minerals: { length: 8 }, geysers: { length: 1 } }])
  })

  test('belongs to no base if its fields are only meant to be mined out', () => {
    expect(analyzeBarrierMap(64).bases.flatMap(({ minerals }) => minerals)).toEqual([])
  })
})

describe.skipIf(!hasSharedData)('real maps', () => {
  const openMap = (name) => new GameAnalysis(readSharedFile(`faults/${name}.scx`))
  function findBestWall(analysis, request) {
    const search = findWalls(analysis, { race: 'Terran', count: 1, timeLimit: 60_000, ...request })
    for (;;) {
      const { done, value } = search.next()
      if (done) return { ...value.walls[0], center: value.place.centre }
    }
  }

  test("Luna's main that spans two areas is closed at its ramp by two buildings", () => {
    const against = findUnitType(BROOD_WAR, 'Zealot').id
    const wall = findBestWall(openMap('luna'), { start: [116, 107], place: 'main', against })
    expect(getDistance(wall.center, [3480, 2720])).toBeLessThan(64)
    expect(wall).toMatchObject({ kind: 'closed', buildings: { length: 2 } })
  })

  test("Blue Storm's natural choke is the passage for a Zealot and the ramp for a Dragoon", () => {
    const analysis = openMap('blue-storm')
    const { terrain } = analysis
    const [zealot, dragoon] = ['Zealot', 'Dragoon'].map((name) => findUnitType(BROOD_WAR, name))
    const getNaturalChoke = (unit) =>
      getChokePosition(terrain, getUnitStartLayouts(terrain, BROOD_WAR, unit)[0].naturalChoke)
    expect(getDistance(getNaturalChoke(zealot), [1108, 1988])).toBeLessThan(64)
    expect(getDistance(getNaturalChoke(dragoon), [736, 2016])).toBeLessThan(64)

    const wall = findBestWall(analysis, { start: [8, 85], place: 'natural', against: dragoon.id })
    expect(wall).toMatchObject({ kind: 'closed', center: getNaturalChoke(dragoon) })
    expect(wall.buildings.length).toBeLessThanOrEqual(3)
  })

  test('every base of Great Barrier Reef has its fields, and each of its nine barriers is one choke', () => {
    const { bases, chokes, starts } = openMap('great-barrier-reef').terrain
    expect(bases.map(({ minerals }) => minerals.length).sort()).toEqual([6, 6, 6, 8, 8, 8, 8, 8, 8, 9, 9, 9, 9, 9, 9])
    expect(starts.map(({ natural }) => bases[natural].minerals.length)).toEqual([9, 9, 9])
    expect(chokes.filter(({ blockedBy }) => blockedBy.length)).toHaveLength(9)
  })

  test("a geyser in another area than its mineral line stays with the line's base", () => {
    const { map, bases } = new GameAnalysis(readSharedFile('broodwar/replays/a5fd697cbbde.rep')).terrain
    expect(map.name).toMatch(/Transistor/)
    expect(bases.filter(({ minerals }) => !minerals.length)).toEqual([])
  })

  test("observers' slots on Match Point are neither starts nor bases", () => {
    expect(openMap('match-point-observers').terrain).toMatchObject({ starts: { length: 2 }, bases: { length: 10 } })
  })

  test.each([
    ['protected-archive', 'Island Hop'],
    ['protected-single-unit-flag', '컴퓨터 디펜스 II v1.6'],
    ['locale-only', 'DSA 7.4.3a |Desert Strike Angel'],
  ])('%s opens', (fileName, name) => {
    expect(openMap(fileName).terrain.map).toMatchObject({ name, warnings: [] })
  })
})
