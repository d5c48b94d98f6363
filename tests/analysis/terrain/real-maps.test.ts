import { createHash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { readBroodWar } from '../../../src-main/analysis/games/broodwar/read.ts'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { analyzeTerrain } from '../../../src-main/analysis/terrain/analyze-terrain.ts'
import { createTerrainReport } from '../../../src-main/exports/reports/terrain-report.ts'
import { REFERENCE_MAP_NAMES, createMapFromReference, readTerrainReference } from '../../support/maps.ts'
import { hasSharedData, listSharedFiles, readSharedFile, readSharedJson } from '../../support/shared-data.ts'
import { compareWithBwem } from './bwem-comparison.ts'

const readGameFile = (path) => readBroodWar(readSharedFile(`broodwar/${path}`))
const analyzeNamedMap = (name) =>
  analyzeTerrain(
    readGameFile(`maps/${listSharedFiles('broodwar/maps').find((file) => file.startsWith(`${name}.`))}`).map,
    BROOD_WAR,
  )

describe.skipIf(!hasSharedData)('real maps', () => {
  test.each(REFERENCE_MAP_NAMES)("%s matches BWEM's analysis", (name) => {
    const expected = readTerrainReference(name)
    expect(compareWithBwem(analyzeTerrain(createMapFromReference(expected), BROOD_WAR), expected)).toMatchObject({
      walkableErrors: 0,
      altitudeError: expect.toBeOneOf([0, 1]),
    })

    const terrain = analyzeNamedMap(name)
    const { matchingCells, extraAreas, extraChokes, mismatchedBases } = compareWithBwem(terrain, expected)
    expect(mismatchedBases).toEqual([])
    expect(Math.abs(extraAreas)).toBeLessThanOrEqual(1)
    expect(Math.abs(extraChokes)).toBeLessThanOrEqual(1)
    expect(matchingCells).toBeGreaterThanOrEqual(0.95)
    expect(terrain.starts.flatMap(Object.values)).not.toContain(null)

    const report = createTerrainReport(terrain, { grids: true })
    expect(Object.keys(report)).toEqual(expect.arrayContaining(Object.keys(expected)))
    for (const listName of ['areas', 'chokes', 'bases']) {
      expect(Object.keys(report[listName][0])).toEqual(expect.arrayContaining(Object.keys(expected[listName][0])))
    }
    expect(report.engineWalkable === expected.engineWalkable).toBe(true)
  })

  test('each main of Fighting Spirit has a narrow ramp to its adjacent natural', () => {
    const { starts, bases, chokes } = analyzeNamedMap('fighting-spirit')
    expect(starts.map(({ natural }) => bases[natural].tile)).toEqual([
      [88, 13],
      [14, 38],
      [36, 112],
      [110, 88],
    ])
    for (const { mainChoke, naturalChoke } of starts) {
      expect(chokes[mainChoke].ramp).toBe(true)
      expect(chokes[mainChoke].width).toBeLessThan(chokes[naturalChoke].width / 2)
    }
  })

  test('each wall defined by a bot author is within 6 tiles of the corresponding main or natural choke', () => {
    for (const { map, startTile, place, buildings } of readSharedJson('broodwar/walls.json')) {
      const { starts, chokes } = analyzeNamedMap(map.replace(/\.sc.$/, ''))
      const layout = starts.find(({ tile }) => tile.join() === startTile.join())
      const { center } = chokes[place === 'main' ? layout.mainChoke : layout.naturalChoke]
      const tileDistances = buildings.map(({ tile }) =>
        Math.hypot(tile[0] + 1.5 - center[0] / 4, tile[1] + 1 - center[1] / 4),
      )
      expect(Math.min(...tileDistances), `${map} ${startTile}`).toBeLessThan(6)
    }
  })

  test('every map gives the same result regardless of analysis order', () => {
    const files = ['maps', 'replays'].flatMap((directory) =>
      listSharedFiles(`broodwar/${directory}`).map((file) => readGameFile(`${directory}/${file}`)),
    )
    const maps = [...new Map(files.map((file) => [file.info.map.hash, file])).values()].map(({ map }) => map)
    const computeDigest = (map) => {
      const { altitude, areaId, chokeDistances, areas, chokes, bases, starts } = analyzeTerrain(map, BROOD_WAR)
      expect(starts.map(({ main }) => bases[main].tile)).toEqual(map.starts.map(({ tile }) => tile))
      const parts = [altitude, areaId, chokeDistances, JSON.stringify([areas, chokes, bases, starts])]
      return parts.reduce((hash, part) => hash.update(part), createHash('sha1')).digest('hex')
    }
    expect(maps.map(computeDigest)).toEqual(maps.toReversed().map(computeDigest).reverse())
  })
})
