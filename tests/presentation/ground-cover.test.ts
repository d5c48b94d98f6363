import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { getGroundCover } from '../../src-main/analysis/games/broodwar/map/ground-cover.ts'
import { TILES_PER_GROUP, TILESETS } from '../../src-main/analysis/games/broodwar/map/tilesets.ts'
import { GROUND_COVERS } from '../../src-main/analysis/model/map-data.ts'
import { fillGroundCover, listCoverColors } from '../../src-main/presentation/terrain-mesh/ground-cover-colors.ts'
import { getPalette } from '../../src-main/presentation/terrain-mesh/palettes.ts'
import { buildTerrainSurface } from '../../src-main/presentation/terrain-mesh/terrain-surface.ts'
import { createBlankMap } from '../support/maps.ts'
import { hasSharedData, readSharedFile } from '../support/shared-data.ts'

const LIQUID = GROUND_COVERS.indexOf('liquid')

describe.each(TILESETS)('the %s tileset', (tileset) => {
  test.skipIf(!hasSharedData)("has a cover for each of the game's plain terrain types, and unwalkable liquids", () => {
    const [groups, cells] = ['cv5', 'vf4'].map((type) => readSharedFile(`broodwar/tilesets/${tileset}.${type}`))
    const types = Array.from({ length: groups.length / 52 }, (_, group) => groups.readUInt16LE(52 * group))
    const covers = getGroundCover(
      Uint16Array.from(types.keys(), (group) => group * TILES_PER_GROUP),
      tileset,
    )
    const groupsByType = Map.groupBy(types.keys(), (group) => types[group])
    expect(types.map((_, group) => covers[group] > 0)).toEqual(types.map((type) => groupsByType.get(type).length === 2))
    const liquidGroups = [...types.keys()].filter((group) => covers[group] === LIQUID)
    expect(liquidGroups).not.toEqual([])
    for (const group of liquidGroups) expect(cells[32 * groups.readUInt16LE(52 * group + 20)] & 1).toBe(0)
  })

  test('draws a higher level lighter, whatever covers either', () => {
    const colors = listCoverColors(getPalette(tileset))
    const [low, middle, high] = [0, 1, 2].map((level) =>
      colors.map((levels) => 0.3 * levels[level][0] + 0.59 * levels[level][1] + 0.11 * levels[level][2]),
    )
    expect(Math.max(...low)).toBeLessThan(Math.min(...middle))
    expect(Math.max(...middle)).toBeLessThan(Math.min(...high))
  })
})

test('a tile without a ground cover takes that of a nearest tile with one', async () => {
  const [width, height] = [7, 5]
  const coverArbitrary = fc.constantFrom(0, 0, 0, 0, 0, LIQUID, 1, 3, 4)
  await fc.assert(
    fc.property(fc.array(coverArbitrary, { minLength: width * height, maxLength: width * height }), (covers) => {
      const sources = [...covers.keys()].filter((tile) => covers[tile] !== 0 && covers[tile] !== LIQUID)
      fc.pre(sources.length > 0)
      fillGroundCover({ width, height, groundCover: Uint8Array.from(covers) }).forEach((cover, tile) => {
        const getDistance = (source) =>
          Math.abs((source % width) - (tile % width)) + Math.abs(Math.floor(source / width) - Math.floor(tile / width))
        const minDistance = Math.min(...sources.map(getDistance))
        expect(sources.some((source) => getDistance(source) === minDistance && covers[source] === cover)).toBe(true)
      })
    }),
    { seed: 1 },
  )
})

test('a narrow obstacle is water only if its tiles are liquid', () => {
  const map = createBlankMap(16, 16)
  const walkable = map.walkable.map((_, cell) => +(cell % 64 < 28 || cell % 64 >= 36))
  const groundCover = map.buildable.map((_, tile) => ([7, 8].includes(tile % 16) ? LIQUID : 0))
  const centerCell = 32 * 64 + 32
  expect(buildTerrainSurface({ ...map, walkable }).waterMask[centerCell]).toBe(0)
  expect(buildTerrainSurface({ ...map, walkable, groundCover }).waterMask[centerCell]).toBeGreaterThan(0.7)
})
