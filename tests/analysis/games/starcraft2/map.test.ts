import { describe, expect, it } from 'vitest'
import { writeMap } from '../../../../scripts/starcraft2-writer/write-map.ts'
import { writeReplay } from '../../../../scripts/starcraft2-writer/write-replay.ts'
import { applyCipher, hashName } from '../../../../src-main/analysis/archive/mpq-cipher.ts'
import { readGame } from '../../../../src-main/analysis/games/registry.ts'
import { classifyMapFile } from '../../../../src-main/analysis/games/starcraft2/map/match-map.ts'
import {
  LEVEL_HEIGHT_PIXELS,
  buildTerrainSurface,
} from '../../../../src-main/presentation/terrain-mesh/terrain-surface.ts'
import { getPositionStep } from '../../../../src-main/analysis/games/starcraft2/replay/tracker-events.ts'
import { STARCRAFT_2 } from '../../../../src-main/analysis/games/starcraft2/rules.ts'
import { analyzeTerrain } from '../../../../src-main/analysis/terrain/analyze-terrain.ts'
import { hasSharedData } from '../../../support/shared-data.ts'
import { formatMessage } from '../../../../src-main/presentation/messages/format-message.ts'
import { computeGridAgreement } from './engine-grids.ts'
import { createReplaySpec, MAP_SPEC, MAP_FILE } from './fixtures.ts'
import { readExpectedData, SAMPLE_MAPS, REPLAYS_WITH_MAPS, readSample } from './samples.ts'

/** `x` and `y` are cells from the bottom left, as in the game. */
const isWalkable = (map, x, y) => map.walkable[((map.height - 1 - y) * map.width * 4 + x) * 4] === 1
const isBuildable = (map, x, y) => map.buildable[(map.height - 1 - y) * map.width + x] === 1
const createMap = (spec) => readGame(writeMap(spec)).map

describe.skipIf(!hasSharedData)('real maps', () => {
  it("match the engine's grids, start locations and resources", () => {
    const scores = SAMPLE_MAPS.filter(({ grid }) => grid).map(({ file, grid, title }) => {
      const [{ map }, engine] = [readGame(readSample(file)), readExpectedData(grid)]
      const formatCellPosition = ({ position: [x, y] }) => `${x / 32},${map.height - y / 32}`
      expect(map.name).toBe(title)
      expect(map.starts.map(formatCellPosition).sort()).toEqual(engine.startLocations.map(String).sort())
      expect(
        map.neutrals
          .filter(({ resources }) => resources)
          .map(formatCellPosition)
          .sort(),
      ).toEqual(
        engine.neutrals
          .filter(([name]) => /Mineral|Geyser/.test(name))
          .map(([, x, y]) => `${x},${y}`)
          .sort(),
      )
      return computeGridAgreement(map, engine)
    })
    const computeMean = (key) => scores.reduce((sum, score) => sum + score[key], 0) / scores.length
    expect(computeMean('pathing')).toBeGreaterThan(0.995)
    expect(computeMean('placement')).toBeGreaterThan(0.993)
    expect(computeMean('heights')).toBeGreaterThan(0.98)
  })

  it('have a base at the exact cell of every town hall built at an expansion', () => {
    const counts = REPLAYS_WITH_MAPS.map(({ file, pair }) => {
      const [{ replay }, { map }] = [readGame(readSample(file)), readGame(readSample(pair.map))]
      const bases = analyzeTerrain(map, STARCRAFT_2).bases.map(({ position: [x, y] }) => [x / 32, map.height - y / 32])
      // Version 2.0 records positions in steps of four cells.
      const step = getPositionStep(replay.build)
      const toPositionKey = (position) => position.map((cells) => Math.floor(cells / step)).join()
      const resources = replay.tracker.filter(({ loop, name }) => loop === 0 && /Mineral|Geyser/.test(name))
      const townHalls = replay.tracker
        .filter(({ kind, name }) => kind === 'begun' && /^(Nexus|Hatchery|CommandCenter)$/.test(name))
        .filter(
          (townHall) => resources.filter(({ x, y }) => Math.hypot(x - townHall.x, y - townHall.y) < 9).length >= 6,
        )
        .map(({ x, y }) => toPositionKey([x, y]))
      expect(bases.map(toPositionKey), file).toEqual(expect.arrayContaining(townHalls))
      return townHalls.length
    })
    expect(counts.reduce((sum, count) => sum + count)).toBe(88)
  })

  it.each(REPLAYS_WITH_MAPS)('are classified as same, copy, revision or other for $file', ({ file, pair }) => {
    const { replay } = readGame(readSample(file))
    expect(classifyMapFile(replay, readSample(pair.map))).toBe(
      { hash: 'same', resources: 'copy', 'other-revision': 'revision' }[pair.match],
    )
    expect(classifyMapFile(replay, readSample('maps/CeruleanFallLE.SC2Map'))).toBe('other')
  })
})

describe('generated map', () => {
  const plateauSpec = { getCliffLevel: (x) => (x >= 32 ? 2 : 1) }

  it('is unwalkable on cliffs and outside the playable area', () => {
    const map = createMap(plateauSpec)
    expect([1, 2, 29, 30, 31, 32, 61, 62].map((x) => isWalkable(map, x, 20))).toEqual([
      false,
      true,
      true,
      false,
      true,
      true,
      true,
      false,
    ])
    expect([map.groundHeight[20 * 64 + 10], map.groundHeight[20 * 64 + 50]]).toEqual([0, 2])
  })

  it('keeps four cliff levels apart', () => {
    const map = createMap({ getCliffLevel: (x) => 1 + (x >> 4) })
    expect([8, 24, 40, 56].map((x) => map.groundHeight[20 * 64 + x])).toEqual([0, 2, 4, 6])
  })

  it('uses its height map for the surface elevation', () => {
    const map = createMap(plateauSpec)
    const getElevation = (surface, x) => surface.elevation[100 * surface.width + x * 4]
    const getElevationGain = (surface) => getElevation(surface, 50) - getElevation(surface, 10)
    expect(getElevationGain(buildTerrainSurface(map))).toBeCloseTo(64)
    expect(getElevationGain(buildTerrainSurface({ ...map, heights: undefined }))).toBeCloseTo(LEVEL_HEIGHT_PIXELS, 1)
  })

  it('blocks exactly the cells reachable from a BlockPathing point', () => {
    const map = createMap({ ...plateauSpec, points: [{ type: 'BlockPathing', x: 50, y: 50 }] })
    expect([isWalkable(map, 10, 10), isWalkable(map, 40, 5)]).toEqual([true, false])
  })

  it('is walkable but unbuildable under plates, except plates on a town hall position', () => {
    const plates = [
      [12, 12],
      [22, 12],
      [8, 20],
    ].map(([x, y]) => ({ type: 'UnbuildablePlatesDestructible', x, y }))
    const map = createMap({ units: [...MAP_SPEC.units, ...plates] })
    expect([isWalkable(map, 22, 12), isBuildable(map, 22, 12), isBuildable(map, 12, 12)]).toEqual([true, false, true])
    expect(isBuildable(map, 8, 20), 'near the end of a mineral line').toBe(false)
  })

  it('splits a rounded rock into rectangles with the same partOf', () => {
    const rocks = createMap(MAP_SPEC).neutrals.filter(({ resources }) => !resources)
    expect(rocks.map(({ type, partOf }) => [...STARCRAFT_2.units[type].tiles, partOf])).toEqual([
      [4, 1, 12],
      [6, 4, 12],
      [4, 1, 12],
    ])
  })

  it.each([
    ['MapInfo', null, 'its part "MapInfo" is missing'],
    ['Objects', null, 'its part "Objects" is missing'],
    ['Objects', Buffer.from('<PlacedObjects><a></b>'), 'its XML is damaged'],
    [
      'Objects',
      Buffer.from('<PlacedObjects><ObjectUnit Position="9,9,0"/><Obj'),
      '"Objects" cannot be read: it is cut short',
    ],
    ['Objects', Buffer.from('<PlacedObjects Version="27">'), 'it is cut short'],
    ['t3CellFlags', Buffer.alloc(100), 'too short for the size of the map'],
    ['MapInfo', Buffer.from('IpaM').fill(0, 4), 'allows no map of 0 × 0 cells'],
  ])('throws for an invalid %s member', (name, bytes, expectedError) => {
    expect(() => readGame(writeMap(MAP_SPEC, { [name]: bytes })).map).toThrow(expectedError)
  })

  it('throws before decompressing a member whose declared size exceeds the limit', () => {
    const file = Buffer.from(MAP_FILE)
    const blockTableOffset = file.readUInt32LE(20)
    const blockTable = Buffer.from(
      applyCipher(file.subarray(blockTableOffset), hashName('(block table)', 'key'), 'decipher'),
    )
    blockTable.writeUInt32LE(2 ** 31, 8)
    file.set(applyCipher(blockTable, hashName('(block table)', 'key'), 'encipher'), blockTableOffset)
    expect(() => readGame(file)).toThrow(
      'its part "MapInfo" cannot be read: it unpacks to more than the limit of 32 MB',
    )
  })
})

describe('replay map', () => {
  const replay = writeReplay(createReplaySpec())

  it('is a placeholder with the recorded resources and start locations if no map file is supplied', () => {
    const [placeholderMap, realMap] = [readGame(replay).map, readGame(replay, MAP_FILE).map]
    expect(placeholderMap).toMatchObject({ isPlaceholder: true, neutrals: realMap.neutrals, starts: realMap.starts })
    expect(placeholderMap.warnings.map(formatMessage)).toEqual([expect.stringContaining('flat ground')])
    expect([isWalkable(placeholderMap, 31, 10), isWalkable(realMap, 31, 10), realMap.warnings]).toEqual([
      true,
      false,
      [],
    ])
  })

  it('has no warning for a renamed copy and one warning for another revision', () => {
    expect(readGame(replay, writeMap({ ...MAP_SPEC, name: 'Testkarte' })).map.warnings).toEqual([])
    expect(
      readGame(replay, writeMap({ ...MAP_SPEC, units: MAP_SPEC.units.slice(2) })).map.warnings.map(formatMessage),
    ).toEqual([expect.stringMatching(/another revision .* 2 of its 12/)])
  })

  it('throws for a different map', () => {
    expect(() => readGame(replay, writeMap({ name: 'Elsewhere' })).map).toThrow(
      'played on Test Map, and the map given is Elsewhere',
    )
  })
})
