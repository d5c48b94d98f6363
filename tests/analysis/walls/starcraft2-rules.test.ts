import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { STARCRAFT_2 as rules, findTypeByName } from '../../../src-main/analysis/games/starcraft2/rules.ts'
import { getStarCraft2WallRules } from '../../../src-main/analysis/games/starcraft2/wall-rules.ts'
import { getDistance } from '../../../src-main/analysis/grid/coordinates.ts'
import { hasOverlap } from '../../../src-main/analysis/grid/rectangles.ts'
import { getGapWidth, measureGap } from '../../../src-main/analysis/walls/geometry/links.ts'
import { getMapAtFrame } from '../../../src-main/analysis/walls/replay/map-at-frame.ts'
import { getBuildingCenter } from '../../../src-main/analysis/model/unit-types.ts'
import { analyzeTerrain } from '../../../src-main/analysis/terrain/analyze-terrain.ts'
import { packTracks } from '../../../src-main/analysis/tracking/pack-tracks.ts'
import { COMPLETED } from '../../../src-main/analysis/tracking/unit-tracks.ts'
import { checkWall } from '../../../src-main/analysis/walls/check/check-wall.ts'
import { getPlacementError } from '../../../src-main/analysis/walls/check/placement.ts'
import { findLeakFix } from '../../../src-main/analysis/walls/fix/find-leak-fix.ts'
import { findPlayerWall } from '../../../src-main/analysis/walls/replay/find-player-wall.ts'
import { getPlayerSituation } from '../../../src-main/analysis/walls/replay/player-situation.ts'
import { computeWallHistory } from '../../../src-main/analysis/walls/replay/wall-history.ts'
import { findWalls } from '../../../src-main/analysis/walls/solve/find-walls.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'
import { parseAsciiMap } from '../../support/maps.ts'
import { createMatch } from '../../support/matches.ts'
import { runToCompletion } from './fixtures.ts'

const wallRules = getStarCraft2WallRules({})
const getTypeId = (name) => findTypeByName(name).id
const createBuilding = (name, x, y) => ({ type: getTypeId(name), tile: [x, y] })
const [OPEN_ROW, START_ROW] = ['.......... ', '.S........ ']
/** The passage is 4 tiles wide, at x 8 to 11 and y 24 to 29. */
const map = parseAsciiMap(
  OPEN_ROW +
    START_ROW +
    OPEN_ROW.repeat(10) +
    '####..#### '.repeat(3) +
    OPEN_ROW.repeat(10) +
    START_ROW +
    OPEN_ROW.repeat(2),
  2,
)
const terrain = analyzeTerrain(map, rules)
const context = { map, rules, wallRules, start: map.starts[0].tile }
const zergling = getTypeId('Zergling')

/** Creates a match in which player 0 owns one building per entry of `tracks`, a list of [frame, building] keys. */
function createBuildingMatch(tracks) {
  const createKey = ([frame, { type, tile }]) => {
    const [x, y] = getBuildingCenter(rules.units[type], tile)
    return { frame, type, x, y, flags: COMPLETED }
  }
  const units = tracks.map((keys) => ({ owner: 0, keys: keys.map(createKey) }))
  const { players } = createMatch([], { map, players: [{}, { race: 'Zerg' }] })
  return { rules, terrain, players, tracks: packTracks(units, { source: 'exact', frames: 5000 }) }
}

describe('a lowered Supply Depot', () => {
  const [otherDepot, raisedDepot] = [createBuilding('SupplyDepot', 8, 24), createBuilding('SupplyDepot', 10, 24)]
  const loweredDepot = createBuilding('SupplyDepotLowered', 10, 24)

  it('admits units, and raising it is the fix', () => {
    expect(checkWall(context, [otherDepot, raisedDepot]).passes).toEqual([])
    const { passes, leaks } = checkWall(context, [otherDepot, loweredDepot])
    expect(passes).toContain(zergling)
    const fix = findLeakFix(context, [otherDepot, loweredDepot], leaks[0])
    expect(fix.changes).toEqual([{ replaced: loweredDepot, building: raisedDepot }])
    expect(formatMessage(fix.message)).toMatch(/^Raise the Supply Depot/)
  })

  it("opens a player's wall until it is raised", () => {
    const match = createBuildingMatch([
      [[100, otherDepot]],
      [
        [200, raisedDepot],
        [300, loweredDepot],
        [400, raisedDepot],
      ],
    ])
    expect([250, 350, 450].map((frame) => findPlayerWall(match, wallRules, 0, frame).closed)).toEqual([
      true,
      false,
      true,
    ])
    const { events } = computeWallHistory(match, wallRules, 0)
    expect(events.map(({ kind, frame }) => `${kind} ${frame}`)).toEqual(['closed 200', 'lifted 300', 'closed 400'])
  })
})

it('a Pylon powers its own level and lower ones, but no higher one', () => {
  const level = map.level.map((_, cell) => +(cell % (4 * map.width) >= 4 * 14))
  const getError = (pylonX, gatewayX) =>
    getPlacementError({ ...context, map: { ...map, level } }, createBuilding('Gateway', gatewayX, 12), [
      createBuilding('Pylon', pylonX, 12),
    ])?.code
  expect([getError(11, 8), getError(14, 10), getError(11, 14)]).toEqual([undefined, undefined, 'placement.unpowered'])
})

it('a creep tumor gives creep within 10 cells, in a check and in a search, and blocks no unit', () => {
  const tumor = createBuilding('CreepTumorBurrowed', 10, 18)
  const getError = (y, ...others) => getPlacementError(context, createBuilding('SpineCrawler', 10, y), others)?.code
  expect([getError(26), getError(26, tumor), getError(28, tumor)]).toEqual([
    'placement.needsCreep',
    undefined,
    'placement.needsCreep',
  ])
  expect(
    checkWall(
      context,
      [8, 9, 10, 11].map((x) => ({ ...tumor, tile: [x, 24] })),
    ).passes,
  ).toContain(zergling)

  const request = { start: context.start, place: [320, 800], race: 'Zerg', against: zergling, goal: 'closed', count: 1 }
  const findBestWall = (tracks) => {
    const situation = getPlayerSituation(createBuildingMatch(tracks), wallRules, 0, 1000)
    return runToCompletion(findWalls({ terrain, rules, wallRules }, { ...request, situation, timeLimit: 600_000 }))
      .walls[0]
  }
  expect(findBestWall([])).toBeUndefined()
  expect(findBestWall([[[100, tumor]]]).supports).toEqual([tumor])
})

it('a round unit passes between two corners that are further apart than its diameter', () => {
  // The depots are 1 cell apart on each axis, and their cut corners 2.12 cells.
  const wideMap = parseAsciiMap(
    `${'.'.repeat(9)} .S....... ${'......... '.repeat(6)}${'##.....## '.repeat(8)}......... .S....... ${'......... '.repeat(4)}`,
  )
  const depots = [createBuilding('SupplyDepot', 2, 9), createBuilding('SupplyDepot', 5, 12)]
  const { passes, leaks } = checkWall({ ...context, map: wideMap, start: wideMap.starts[0].tile }, depots)
  const getDiameter = ({ box }) => box[0] + box[2] + 1
  expect(passes.some((type) => getDiameter(rules.units[type]) > 32)).toBe(true)
  expect(passes.filter((type) => getDiameter(rules.units[type]) > 67)).toEqual([])
  expect(leaks.map(({ gap }) => gap)).toEqual([67])
})

describe('cut corners', () => {
  /** Checks `buildings`, given as [name, x, y], in a passage that starts at x 2 and is `width` tiles wide. */
  function listPassingNames(width, buildings) {
    const [openRow, startRow] = [`${'.'.repeat(width + 4)} `, `.S${'.'.repeat(width + 2)} `]
    const passageRows = `##${'.'.repeat(width)}## `.repeat(12)
    const passageMap = parseAsciiMap(
      openRow + startRow + openRow.repeat(6) + passageRows + openRow + startRow + openRow.repeat(4),
    )
    const { passes } = checkWall(
      { ...context, map: passageMap, start: passageMap.starts[0].tile },
      buildings.map((building) => createBuilding(...building)),
    )
    return ['Probe', 'Zergling', 'Stalker', 'SiegeTank'].filter((name) => passes.includes(getTypeId(name)))
  }

  it.each([
    [
      'two buildings that share a side',
      5,
      [
        ['Gateway', 2, 9],
        ['Pylon', 5, 11],
      ],
      [],
    ],
    [
      'two buildings that meet at a corner',
      5,
      [
        ['Gateway', 2, 9],
        ['Pylon', 5, 12],
      ],
      ['Probe'],
    ],
    [
      'a town hall that shares two cells of a side',
      8,
      [
        ['Nexus', 2, 9],
        ['Gateway', 7, 12],
      ],
      [],
    ],
    [
      'a town hall that meets a building at a corner',
      8,
      [
        ['Nexus', 2, 9],
        ['Gateway', 7, 14],
      ],
      ['Probe', 'Zergling', 'Stalker'],
    ],
    [
      'two adjacent Spore Crawlers',
      4,
      [
        ['SporeCrawler', 2, 9],
        ['SporeCrawler', 4, 9],
      ],
      ['Probe', 'Zergling', 'Stalker'],
    ],
  ])('decide what passes %s', (_, width, buildings, expectedNames) =>
    expect(listPassingNames(width, buildings)).toEqual(expectedNames),
  )

  it("give the distance between the outlines' nearest pixels", async () => {
    const outlineArbitrary = fc
      .tuple(fc.nat(40), fc.nat(40), fc.integer({ min: 12, max: 20 }), fc.nat(6))
      .map(([left, top, side, cornerCut]) => ({ left, top, right: left + side - 1, bottom: top + side - 1, cornerCut }))
    function listOutlinePoints({ left, top, right, bottom, cornerCut }) {
      const points = []
      for (let y = top; y <= bottom + 1; y += 0.5) {
        const inset = Math.max(0, cornerCut - Math.min(y - top, bottom + 1 - y))
        const step = y === top || y === bottom + 1 ? 0.5 : right + 1 - left - 2 * inset
        for (let x = left + inset; x <= right + 1 - inset; x += step) points.push([x, y])
      }
      return points
    }
    const property = fc.property(outlineArbitrary, outlineArbitrary, (a, b) => {
      fc.pre(!hasOverlap(a, b))
      const otherPoints = listOutlinePoints(b)
      const distances = listOutlinePoints(a).map((point) =>
        Math.min(...otherPoints.map((other) => getDistance(point, other))),
      )
      expect(getGapWidth(measureGap(a, b, true))).toBe(Math.floor(Math.min(...distances) + 1e-9))
    })
    await fc.assert(property, { seed: 1, numRuns: 150 })
  })
})

describe('rubble', () => {
  const rocks = findTypeByName('Rocks2x2')
  const match = createBuildingMatch([[[100, createBuilding('SupplyDepot', 8, 24)]]])
  match.tracks.spawnedNeutrals = [
    { type: rocks.id, position: getBuildingCenter(rocks, [10, 24]), frame: 200, endFrame: 400 },
  ]

  it('is part of a wall while it lies there, and the wall is reported to rely on it', () => {
    expect([150, 300, 450].map((frame) => findPlayerWall(match, wallRules, 0, frame)?.reliesOn)).toEqual([
      undefined,
      [rocks.id],
      undefined,
    ])
    const { events } = computeWallHistory(match, wallRules, 0)
    expect(events.map(({ kind, frame }) => `${kind} ${frame}`)).toEqual(['closed 200', 'broken 400'])
  })

  it('prevents building', () => {
    const getError = (frame) =>
      getPlacementError(
        { ...context, map: getMapAtFrame(match, context.wallRules, frame) },
        createBuilding('SupplyDepot', 10, 24),
        [],
      )?.code
    expect([150, 300].map(getError)).toEqual([undefined, 'placement.obstructed'])
  })
})

it('a plug against a worker names mineral walking', () => {
  const buildings = [createBuilding('Pylon', 8, 24)]
  const getLeakText = (name) => formatMessage(checkWall(context, buildings, getTypeId(name)).leaks[0].message)
  expect(getLeakText('Drone')).toMatch(/can plug it.*walks through the plug/)
  expect(getLeakText('Zergling')).toMatch(/can plug it.$/)
})

it('a wall that one Pylon cannot power gets several', () => {
  const [openRow, startRow] = [`${'.'.repeat(24)} `, `.S${'.'.repeat(22)} `]
  const wideMap = parseAsciiMap(
    openRow +
      startRow +
      openRow.repeat(22) +
      `###${'.'.repeat(18)}### `.repeat(3) +
      openRow.repeat(14) +
      startRow +
      openRow.repeat(4),
  )
  const request = {
    ...{ start: wideMap.starts[0].tile, place: [12 * 32, 25 * 32], race: 'Protoss', against: zergling, goal: 'closed' },
    ...{ set: Array(6).fill(getTypeId('Gateway')), maxPieces: 6, reach: 10, count: 1, timeLimit: 600_000 },
  }
  const [{ buildings }] = runToCompletion(
    findWalls({ terrain: analyzeTerrain(wideMap, rules), rules, wallRules }, request),
  ).walls
  expect(buildings.filter(({ role }) => role === 'power').length).toBeGreaterThan(1)
  const wideContext = { ...context, map: wideMap, start: request.start }
  expect(
    buildings.map((building, index) => getPlacementError(wideContext, building, buildings.toSpliced(index, 1))),
  ).toEqual(buildings.map(() => null))
})
