import { describe, expect, it } from 'vitest'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { checkWall } from '../../../src-main/analysis/walls/check/check-wall.ts'
import { getPlacementError } from '../../../src-main/analysis/walls/check/placement.ts'
import { applyChanges } from '../../../src-main/analysis/walls/fix/change-search.ts'
import { findLeakFix } from '../../../src-main/analysis/walls/fix/find-leak-fix.ts'
import { createBlankMap, parseAsciiMap } from '../../support/maps.ts'
import { createSeededRandom } from '../../support/random.ts'
import { hasSharedData } from '../../support/shared-data.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'
import { canReachStart, floodFillPixels } from './pixel-flood-fill.ts'
import { createRandomPassageMap } from './random-passage-map.ts'
import { BOT_WALLS, createBuilding, getTypeId, createWallContext, loadWallEnvironment } from './fixtures.ts'

const COMMON_UNIT_NAMES = ['Zergling', 'Ghost', 'Marine', 'Hydralisk', 'Zealot', 'SCV', 'Dark Templar', 'Dragoon']

/** Each case: two adjacent buildings, the expected gap in pixels, and the number of `COMMON_UNIT_NAMES` that pass. */
const BUILDING_PAIR_CASES = `
  Barracks above Supply Depot 25 6, Supply Depot above Barracks 13 0, Supply Depot above Supply Depot 15 0,
  Barracks beside Supply Depot 17 3, Supply Depot beside Barracks 25 7, Supply Depot beside Supply Depot 19 3,
  Supply Depot above Factory 13 0, Factory above Barracks 15 0, Command Center beside Barracks 21 4,
  Barracks beside Command Center 13 0, Gateway above Forge 15 0, Forge above Gateway 27 7, Gateway beside Forge 27 7,
  Forge beside Gateway 27 7, Gateway above Cybernetics Core 15 0, Gateway beside Gateway 31 7, Pylon beside Pylon 31 7,
  Pylon above Pylon 31 7, Hatchery above Evolution Chamber 15 0, Hatchery above Hydralisk Den 15 0,
  Evolution Chamber above Hatchery 27 7, Hatchery beside Evolution Chamber 18 3, Evolution Chamber beside Hatchery 30 7,
  Hydralisk Den beside Evolution Chamber 11 0, Evolution Chamber above Hydralisk Den 11 0,
  Sunken Colony beside Sunken Colony 16 2`
  .split(',')
  .map((row) =>
    row
      .trim()
      .match(/(.*) (above|beside) (.*) (\d+) (\d)/)
      .slice(1),
  )

/** Checks two buildings set into a cliff that spans the map, so that the gap between them is the only passage. */
function checkPairAcrossCliff(firstName, relation, secondName) {
  const axis = relation === 'above' ? 1 : 0
  const toCoordinates = (mainAxis, crossAxis) => (axis ? [crossAxis, mainAxis] : [mainAxis, crossAxis])
  const starts = [2, 16].map((crossAxis, slot) => ({
    slot,
    tile: toCoordinates(8, crossAxis),
    position: toCoordinates(320, crossAxis * 32 + 48),
  }))
  const map = createBlankMap(20, 20, { starts })
  const firstExtentTiles = BROOD_WAR.units[getTypeId(firstName)].tiles[axis]
  for (let mainAxis = 0; mainAxis < 80; mainAxis++) {
    const [x, y] = toCoordinates(mainAxis, 40)
    if (mainAxis < 36 || mainAxis >= 36 + 4 * firstExtentTiles) map.walkable[y * 80 + x] = 0
  }
  return checkWall(createWallContext(map), [
    createBuilding(firstName, ...toCoordinates(8, 9)),
    createBuilding(secondName, ...toCoordinates(8 + firstExtentTiles, 9)),
  ])
}

function createRandomCase(seed) {
  const random = createSeededRandom(seed)
  const context = createWallContext(createRandomPassageMap(random, { gap: 3 + (seed % 4) }))
  const pickRandom = (items) => items[Math.floor(random() * items.length)]
  const buildings = Array.from({ length: 2 + (seed % 3) }, () =>
    createBuilding(
      pickRandom(['Barracks', 'Supply Depot', 'Pylon', 'Forge', 'Machine Shop', 'Academy']),
      pickRandom([2, 3, 4, 5, 6, 7, 8, 9]),
      pickRandom([5, 6, 7, 8, 9]),
    ),
  )
  return { context, buildings }
}

const CORRIDOR_MAP = parseAsciiMap(`
  .S...........
  .............
  .............
  .............
  .............
  ###.......###
  ###.......###
  ###.......###
  ###.......###
  .............
  .............
  .............
  .S...........
  .............
  .............`)

describe('checkWall', () => {
  it.each(BUILDING_PAIR_CASES)(
    'reports for %s %s %s a gap of %s px',
    (firstName, relation, secondName, expectedGap, admittedCount) => {
      const { passes, leaks } = checkPairAcrossCliff(firstName, relation, secondName)
      expect(COMMON_UNIT_NAMES.filter((name) => passes.includes(getTypeId(name)))).toEqual(
        COMMON_UNIT_NAMES.slice(0, +admittedCount),
      )
      expect(leaks.map((leak) => [leak.gap, leak.axis])).toEqual(
        +admittedCount ? [[+expectedGap, relation === 'above' ? 'y' : 'x']] : [],
      )
    },
  )

  it('matches a pixel flood fill on maps with random cliffs', () => {
    const outcomeCounts = { true: 0, false: 0 }
    for (let seed = 0; seed < 60; seed++) {
      const { context, buildings } = createRandomCase(seed)
      const { passes } = checkWall(context, buildings)
      for (const type of ['Zergling', 'Ghost', 'Zealot', 'Ultralisk'].map(getTypeId)) {
        expect(passes.includes(type), `seed ${seed}, type ${type}`).toBe(canReachStart(context, buildings, type))
        outcomeCounts[passes.includes(type)]++
      }
    }
    expect(Math.min(outcomeCounts.true, outcomeCounts.false)).toBeGreaterThan(40)
  })

  it('returns for each leak an outside-to-inside path that its smallest unit can reach', () => {
    let leakCount = 0
    for (let seed = 0; seed < 40; seed++) {
      const { context, buildings } = createRandomCase(seed)
      for (const { way: path, admits } of checkWall(context, buildings).leaks) {
        const { isReached } = floodFillPixels(context.map, buildings, admits[0], [context.map.starts[1].position])
        expect(path.length, `seed ${seed}`).toBeGreaterThan(1)
        expect(path.every(isReached), `seed ${seed}`).toBe(true)
        expect(path[0][1], `seed ${seed}`).toBeGreaterThan(path.at(-1)[1])
        leakCount++
      }
    }
    expect(leakCount).toBeGreaterThan(20)
  })

  it('omits from admits a unit that fits only through another leak', () => {
    // A Zergling is 16 x 16 pixels and a Ghost is 15 x 22 (width x height).
    const context = createWallContext(createRandomPassageMap(createSeededRandom(52)))
    const { leaks } = checkWall(context, [createBuilding('Academy', 7, 7), createBuilding('Factory', 3, 8)])
    expect(leaks.map(({ gap, axis, admits }) => [gap, axis, admits])).toEqual([
      [16, 'y', [getTypeId('Zergling')]],
      [16, 'x', [getTypeId('Zergling'), getTypeId('Ghost')]],
      [15, 'x', [getTypeId('Ghost')]],
    ])
  })

  it('returns plug positions that are collision-free and block the leak', () => {
    let pluggedCount = 0
    for (let seed = 0; seed < 60; seed++) {
      const { context, buildings } = createRandomCase(seed)
      const { leaks } = checkWall(context, buildings)
      if (leaks.length !== 1 || !leaks[0].plug) continue
      const { type, stand: plugPositions } = leaks[0].plug
      expect(plugPositions.every(floodFillPixels(context.map, buildings, type, []).isFree), `seed ${seed}`).toBe(true)
      expect(
        canReachStart(
          context,
          buildings,
          leaks[0].admits[0],
          plugPositions.map((position) => ({ type, position })),
        ),
        `seed ${seed}`,
      ).toBe(false)
      pluggedCount++
    }
    expect(pluggedCount).toBeGreaterThan(8)
  })

  it('treats a mineral field as an obstacle unless it is listed in gone', () => {
    const map = parseAsciiMap('.S.... ...... ...... ##M.## ...... .S.... ...... ......')
    expect(checkWall(createWallContext(map), []).passes).toEqual([])
    expect(checkWall({ ...createWallContext(map), gone: [0] }, []).blocks).toEqual([])
  })

  it('throws a specific error for a non-building, an off-map tile and an unknown start', () => {
    expect(() => checkWall(createWallContext(CORRIDOR_MAP), [createBuilding('Marine', 1, 1)])).toThrow(
      'Marine is not a building',
    )
    expect(() => checkWall(createWallContext(CORRIDOR_MAP), [createBuilding('Barracks', 12, 1)])).toThrow(
      'not on the map',
    )
    expect(() => checkWall(createWallContext(CORRIDOR_MAP, [9, 9]), [])).toThrow(
      'no start location at tile 9,9 (it has 1,0; 1,12)',
    )
  })
})

describe('findLeakFix', () => {
  it('blocks the larger units and lists those still admitted when no change blocks all', () => {
    const map = {
      ...CORRIDOR_MAP,
      buildable: CORRIDOR_MAP.buildable.map((_, tile) => +[5, 6, 7].includes(Math.floor(tile / 13))),
    }
    const buildings = [createBuilding('Engineering Bay', 3, 5)]
    const fix = findLeakFix(createWallContext(map), buildings, checkWall(createWallContext(map), buildings).leaks[0])
    expect(fix.stops).toContain(getTypeId('Dragoon'))
    expect(formatMessage(fix.message)).toContain('That still admits Zergling')
  })

  it('returns a legal change that blocks the pixel flood fill', () => {
    const context = createWallContext(CORRIDOR_MAP)
    const buildings = [createBuilding('Barracks', 3, 5)]
    const [leak] = checkWall(context, buildings).leaks
    expect(leak).toMatchObject({ gap: 103, between: [getTypeId('Barracks'), null] })
    const fix = findLeakFix(context, buildings, leak, { enemyType: getTypeId('Zealot') })
    expect(fix.changes).toMatchObject([{ replaced: null, building: { type: getTypeId('Supply Depot') } }])
    const [{ building }] = fix.changes
    expect(getPlacementError(context, building, buildings)).toBeNull()
    expect(canReachStart(context, [...buildings, building], getTypeId('Zealot'))).toBe(false)
  })
})

describe.skipIf(!hasSharedData)('checkWall on walls placed by bots', () => {
  it.each(BOT_WALLS)(
    'matches the expected blocks and passes on $map at $startTile',
    ({ map, startTile, buildings, blocks, passes }) => {
      const context = createWallContext(loadWallEnvironment(`maps/${map}`).terrain.map, startTile)
      const result = checkWall(context, buildings)
      expect(result.blocks).toEqual(expect.arrayContaining(blocks))
      expect(result.passes).toEqual(expect.arrayContaining(passes))
      expect(result.leaks.length > 0).toBe(result.passes.length > 0)
      for (const piece of buildings)
        expect(
          getPlacementError(
            context,
            piece,
            buildings.filter((otherBuilding) => otherBuilding !== piece),
          ),
        ).toBeNull()
    },
  )

  it.each(BOT_WALLS)(
    'finds the leak and a fix when a depot is removed on $map at $startTile',
    ({ map, startTile, buildings, blocks }) => {
      const context = createWallContext(loadWallEnvironment(`maps/${map}`).terrain.map, startTile)
      const remainingBuildings = buildings.slice(0, 2)
      const leak = checkWall(context, remainingBuildings, blocks[0]).leaks.find(({ admits }) =>
        admits.includes(blocks[0]),
      )
      const { changes } = findLeakFix(context, remainingBuildings, leak, { enemyType: blocks[0] })
      expect(checkWall(context, applyChanges(remainingBuildings, changes)).blocks).toContain(blocks[0])
    },
  )
})
