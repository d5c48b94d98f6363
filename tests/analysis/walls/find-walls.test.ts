import { describe, expect, it } from 'vitest'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { BROOD_WAR_WALL_RULES } from '../../../src-main/analysis/games/broodwar/wall-rules.ts'
import { checkWall } from '../../../src-main/analysis/walls/check/check-wall.ts'
import { findWalls } from '../../../src-main/analysis/walls/solve/find-walls.ts'
import { parseAsciiMap } from '../../support/maps.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'
import { canReachStart, floodFillPixels } from './pixel-flood-fill.ts'
import { findPlacementViolations } from './reference-placement.ts'
import { createBuilding, createWallEnvironment, runToCompletion, getTypeId, createWallContext } from './fixtures.ts'

/** A main on low ground, with a ramp up to a plateau that contains the enemy start. */
const LOW_MAIN_MAP = parseAsciiMap(
  `
  ............
  .S..........
  ............
  ............
  ............
  ............
  ####...#####
  ####...#####
  #####/######
  #####/######
  ####^^^#####
  ####^^^#####
  ^^^^^^^^^^^^
  ^^^^^^^^^^^^
  ^^^^^^^^^^^^
  ^^^^^^^^^^^^
  ^S^^^^^^^^^^
  ^^^^^^^^^^^^`,
  2,
)
const lowMainEnvironment = createWallEnvironment(LOW_MAIN_MAP)
const context = createWallContext(LOW_MAIN_MAP)
const TERRAN_REQUEST = { start: context.start, place: 'main', race: 'Terran', against: getTypeId('Zealot') }
const runSearch = (overrides = {}, environment = lowMainEnvironment) =>
  runToCompletion(findWalls(environment, { ...TERRAN_REQUEST, ...overrides }))
const createTownHall = (race, tile) => ({ type: BROOD_WAR_WALL_RULES.races[race].townHall, tile })
const createSituation = (frame, standing, firstEnemy = null) => ({
  source: 'exact',
  frame,
  start: context.start,
  standing,
  readyFrameByType: Object.fromEntries(standing.map(({ type, completionFrame }) => [type, completionFrame ?? frame])),
  rusherFrames: [],
  workers: 10,
  gone: [],
  firstEnemy,
})

describe('findWalls', () => {
  it('returns 5 closed walls that block a Zealot and pass a Siege Tank when the gate is removed', () => {
    const { status, complete, walls } = runSearch()
    expect([status, complete, walls.length]).toEqual(['found', true, 5])
    for (const { buildings } of walls) {
      expect(canReachStart(context, buildings, getTypeId('Zealot'))).toBe(false)
      expect(
        canReachStart(
          context,
          buildings.filter(({ role }) => role !== 'gate'),
          getTypeId('Siege Tank'),
        ),
      ).toBe(true)
    }
  })

  it('ranks the high-ground wall first and includes an inside wall when the main is below its ramp', () => {
    const { walls, place } = runSearch()
    expect(walls[0]).toMatchObject({ side: 'outside', onTop: true })
    expect(walls.find(({ side }) => side === 'inside')).toMatchObject({ onTop: false })
    expect(place.nearest[1]).toBeLessThan(12)
    expect(place.furthest[1]).toBeGreaterThan(23)
  })

  it.each(['Protoss', 'Zerg'])(
    'returns for %s a door that a Dragoon passes and that the plugs close to a Zergling',
    (race) => {
      const { walls } = runSearch({ race, against: getTypeId('Zergling') })
      expect(walls.length).toBeGreaterThan(0)
      for (const { kind, buildings, door } of walls) {
        expect(kind).toBe('door')
        expect(findPlacementViolations(LOW_MAIN_MAP, createTownHall(race, context.start), buildings)).toEqual([])
        expect(canReachStart(context, buildings, getTypeId('Dragoon'))).toBe(true)
        expect(door.stand.every(floodFillPixels(LOW_MAIN_MAP, buildings, door.plug, []).isFree)).toBe(true)
        expect(
          canReachStart(
            context,
            buildings,
            getTypeId('Zergling'),
            door.stand.map((position) => ({ type: door.plug, position })),
          ),
        ).toBe(false)
      }
    },
  )

  it('prefers a closed wall when mayShutIn is set, and falls back to a door when none exists', () => {
    const protossRequest = { race: 'Protoss', against: getTypeId('Zergling'), timeLimit: 600_000 }
    const closedResult = runSearch({ ...protossRequest, mayShutIn: true })
    expect(closedResult.walls[0].kind).toBe('closed')
    expect(closedResult).toEqual(runSearch({ ...protossRequest, goal: 'closed' }))

    const pylonsOnlyRequest = { ...protossRequest, set: [getTypeId('Pylon'), getTypeId('Pylon')] }
    const doorResult = runSearch({ ...pylonsOnlyRequest, mayShutIn: true })
    expect(doorResult.walls[0].kind).toBe('door')
    expect(doorResult).toEqual(runSearch(pylonsOnlyRequest))
  })

  it('returns door gaps from 32 pixels up to doorWidth', () => {
    const gaps = runSearch({ goal: 'door', doorWidth: 40 }).walls.map(({ door }) => door.gap)
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(32)
    expect(Math.max(...gaps)).toBeLessThanOrEqual(40)
  })

  it('returns a closed pylon wall that blocks a Vulture and passes a Probe', () => {
    const [wall] = runSearch({
      race: 'Protoss',
      against: getTypeId('Vulture'),
      set: Array(4).fill(getTypeId('Pylon')),
    }).walls
    expect(wall.kind).toBe('closed')
    expect(['Vulture', 'Probe'].map((name) => canReachStart(context, wall.buildings, getTypeId(name)))).toEqual([
      false,
      true,
    ])
  })

  it('returns detours by descending length, the best over 128 pixels and passable for a Siege Tank', () => {
    const { walls } = runSearch({ goal: 'detour' })
    expect(walls.map(({ detour }) => detour)).toEqual(walls.map(({ detour }) => detour).sort((a, b) => b - a))
    expect(walls[0].detour).toBeGreaterThan(128)
    expect(canReachStart(context, walls[0].buildings, getTypeId('Siege Tank'))).toBe(true)
  })

  it('closes the passage at a requested position although another route exists', () => {
    const repeatRow = (row, count) => `${row} `.repeat(count)
    const createMapArt = (passageArt) =>
      `${repeatRow('.'.repeat(20), 1)} .S${'.'.repeat(18)} ${repeatRow('.'.repeat(20), 4)} ${repeatRow(`##...##########${passageArt}##`, 3)} ${repeatRow('.'.repeat(20), 4)} .S${'.'.repeat(18)} ${'.'.repeat(20)}`
    const [wall] = runSearch(
      { place: [7 * 32, 15 * 32] },
      createWallEnvironment(parseAsciiMap(createMapArt('...'), 2)),
    ).walls
    expect(wall.kind).toBe('closed')
    expect(
      canReachStart(createWallContext(parseAsciiMap(createMapArt('###'), 2)), wall.buildings, getTypeId('Zealot')),
    ).toBe(false)
  })

  it('reports status none for an exhausted search and timeout for an interrupted one', () => {
    expect(
      runSearch({ goal: 'closed', against: getTypeId('Zergling'), set: [getTypeId('Missile Turret')] }),
    ).toMatchObject({
      status: 'none',
      complete: true,
    })
    expect(runSearch({ timeLimit: 0 })).toMatchObject({ status: 'timeout', complete: false, walls: [] })
  })

  it('yields a wall before completion, with non-decreasing progress', () => {
    const progressReports = [...findWalls(lowMainEnvironment, TERRAN_REQUEST)]
    expect(progressReports.some(({ walls }) => walls.length)).toBe(true)
    expect(progressReports.map(({ done }) => done)).toEqual(
      progressReports.map(({ done }) => done).sort((a, b) => a - b),
    )
  })

  it('schedules prerequisites first and starts no building before it is affordable', () => {
    const [wall] = runSearch({ set: ['Factory', 'Supply Depot', 'Supply Depot'].map(getTypeId) }).walls
    const { buildOrder, completed, rushes } = wall.timing
    const findStep = (name) => buildOrder.find(({ type }) => type === getTypeId(name))
    expect(findStep('Barracks').tile).toBeNull()
    expect(findStep('Factory').begins).toBeGreaterThanOrEqual(
      Math.max(findStep('Barracks').ends, findStep('Refinery').ends),
    )
    expect(completed).toBe(findStep('Factory').ends)
    expect(findStep('Barracks').begins / BROOD_WAR.framesPerSecond).toBeGreaterThan(45)
    expect(rushes).toMatchObject([{ from: [2, 32], inTime: false }])
    expect(runSearch().walls[0].timing.rushes[0].inTime).toBe(true)
  })

  it('estimates an all-in to arrive over 20 seconds before a rush that trains workers first', () => {
    const [{ arrives, allIn }] = runSearch({ against: getTypeId('Zergling') }).walls[0].timing.rushes
    const [poolFrames, zerglingFrames] = ['Spawning Pool', 'Zergling'].map(
      (name) => BROOD_WAR.units[getTypeId(name)].buildFrames,
    )
    expect(allIn).toBeGreaterThan(poolFrames + zerglingFrames)
    expect(arrives - allIn).toBeGreaterThan(20 * BROOD_WAR.framesPerSecond)
  })

  it.each([
    ['Terran', 'Barracks'],
    ['Protoss', 'Gateway'],
  ])('includes in a %s door wall the %s, which trains its plug', (race, producerName) => {
    const [{ buildings }] = runSearch({ race, goal: 'door' }).walls
    expect(buildings.map(({ type }) => type)).toContain(getTypeId(producerName))
  })

  it('reuses existing buildings at no cost and detects a wall that is already complete', () => {
    const { buildings } = runSearch().walls.at(-1)
    const gates = buildings.filter(({ role }) => role === 'gate')
    const [wall] = runSearch({ situation: createSituation(2000, gates) }).walls
    expect(wall.buildings[0]).toEqual({ ...gates[0], standing: true })
    expect(wall.cost.minerals).toBe(100 * (wall.buildings.length - 1))
    expect(runSearch({ situation: createSituation(4000, buildings) }).walls[0].lateness).toMatchObject({
      tooLate: false,
      message: { code: 'wallSearch.alreadyStanding' },
    })
  })

  it('reports tooLate when the Barracks is elsewhere and the enemy arrives before the wall can be placed', () => {
    const barracks = createBuilding('Barracks', 12, 1)
    const [{ lateness }] = runSearch({ situation: createSituation(3000, [barracks], 3200) }).walls
    expect(lateness).toMatchObject({ tooLate: true, elsewhere: [barracks] })
    expect(formatMessage(lateness.message)).toContain('another Barracks')
    expect(runSearch({ situation: createSituation(3000, [barracks], 6000) }).walls[0].lateness.tooLate).toBe(false)
  })

  it.each([
    ['Protoss', ['Forge', 'Pylon', 'Pylon'], 'Gateway', 'Zealot'],
    ['Zerg', ['Hatchery', 'Evolution Chamber', 'Evolution Chamber'], 'Spawning Pool', 'Zergling'],
    ['Terran', ['Supply Depot', 'Supply Depot'], 'Barracks', 'Marine'],
  ])('completes a %s door wall only when its plugs exist', (race, set, prerequisiteName, plugName) => {
    const [{ timing }] = runSearch({ race, goal: 'door', set: set.map(getTypeId) }).walls
    const prerequisite = timing.buildOrder.find(({ type }) => type === getTypeId(prerequisiteName))
    const plugs = timing.buildOrder.filter(({ type }) => type === getTypeId(plugName))
    expect(plugs[0].begins).toBeGreaterThanOrEqual(prerequisite.ends)
    expect(timing.placed).toBeGreaterThan(plugs.at(-1).ends)
    expect(timing.completed).toBeGreaterThanOrEqual(timing.placed)
  })

  it('trains no plug that the player already has', () => {
    const situation = { ...createSituation(3000, []), rusherFrames: [3000, 3000, 3000] }
    const [{ timing }] = runSearch({
      goal: 'door',
      set: ['Supply Depot', 'Supply Depot'].map(getTypeId),
      situation,
    }).walls
    expect(new Set(timing.buildOrder.map(({ type }) => type))).toEqual(new Set([getTypeId('Supply Depot')]))
  })

  it.each(['Zergling', 'Marine', 'Zealot', 'Hydralisk'])(
    'gives a door the plug count of checkWall against the %s',
    (name) => {
      const against = getTypeId(name)
      const { walls } = runSearch({ race: 'Protoss', goal: 'door', against, count: 12 })
      expect(walls).toHaveLength(12)
      for (const { buildings, door } of walls) {
        const leaks = checkWall(context, buildings, against).leaks.filter(({ admits }) => admits.includes(against))
        expect(leaks.map(({ plug }) => plug.stand.length)).toEqual([door.stand.length])
      }
    },
  )

  it('waits for unfinished standing buildings, as pieces and as prerequisites', () => {
    const unfinished = runSearch().walls[0].buildings.map((building) => ({ ...building, completionFrame: 3000 }))
    const [wall] = runSearch({ situation: createSituation(2000, unfinished, 2500) }).walls
    expect([wall.timing.completed, wall.lateness.tooLate]).toEqual([3000, true])

    const barracks = { ...createBuilding('Barracks', 12, 1), completionFrame: 9000 }
    const set = ['Bunker', 'Bunker', 'Bunker'].map(getTypeId)
    const [{ timing }] = runSearch({
      set,
      goal: 'closed',
      against: getTypeId('Dragoon'),
      situation: createSituation(2000, [barracks]),
    }).walls
    expect(timing.buildOrder[0].begins).toBe(9000)
  })

  it('says "Still in time" only if the wall is complete before every listed arrival', () => {
    const verdicts = [1, 1200, 2400].flatMap((frame) =>
      [null, 2600, 9000].map((firstEnemy) => {
        const [{ timing, lateness }] = runSearch({ count: 1, situation: createSituation(frame, [], firstEnemy) }).walls
        const arrivals = [firstEnemy ?? Infinity, ...timing.rushes.flatMap(({ arrives, allIn }) => [arrives, allIn])]
        const isInTime = formatMessage(lateness.message).startsWith('Still in time')
        expect(isInTime).toBe(timing.completed <= Math.min(...arrivals))
        return isInTime
      }),
    )
    expect(new Set(verdicts).size).toBe(2)
  })

  it.each([
    [{ against: getTypeId('Mutalisk') }, 'not a ground unit'],
    [{ set: [getTypeId('Pylon')] }, 'the Pylon is not a Terran building'],
    [{ set: [getTypeId('Refinery')] }, 'cannot be placed freely'],
    [{ set: [] }, 'from 1 to 40 buildings'],
    [{ maxPieces: 99 }, 'the number of pieces must be a whole number from 1 to 8'],
    [{ place: [9999, 0] }, 'not on the map'],
    [{ start: [0, 0] }, 'no start location at tile 0,0'],
  ])('throws for the invalid request %o', (overrides, expectedMessage) =>
    expect(() => runSearch(overrides)).toThrow(expectedMessage),
  )
})
