import { describe, expect, it } from 'vitest'
import { getDistance } from '../../../src-main/analysis/grid/coordinates.ts'
import { InputError } from '../../../src-main/analysis/input-error.ts'
import { parseAsciiMap } from '../../support/maps.ts'
import { createMatch, createUnit, getUnitType } from '../../support/matches.ts'
import { createSeededRandom } from '../../support/random.ts'
import { createPlanner, findCollisions } from './route-validators.ts'

const [MARINE, DROPSHIP, ZEALOT, VULTURE, TANK] = ['Marine', 'Dropship', 'Zealot', 'Vulture', 'Siege Tank'].map(
  getUnitType,
)
const VIEWPOINT = { frame: 96, player: 0 }

/** Each character is 4 tiles (128 pixels). The only gap is centered at `GAP`. */
const ONE_GAP_MAP = parseAsciiMap(
  `
  .......##.......
  .......##.......
  ................
  .......##.......
  .......##.......`,
  4,
)
const GAP = [1024, 320]
const GAP_QUERY = { from: [100, 320], to: [1948, 320], unit: MARINE.id, viewpoint: VIEWPOINT }

/** Stands in the gap, and from frame 600 flies north out of range of it. */
const createGuard = () =>
  createUnit(1, 'Battlecruiser', GAP, { keyframes: [{ frame: 600 }, { frame: 700, position: [1024, 0] }] })

const listWaits = ({ waypoints, waypointFrames }) =>
  waypoints.flatMap((point, index) =>
    index > 0 && getDistance(point, waypoints[index - 1]) === 0
      ? { point, frames: waypointFrames[index] - waypointFrames[index - 1] }
      : [],
  )

describe('against enemies that move', () => {
  const planner = createPlanner(createMatch([createGuard()], { map: ONE_GAP_MAP }))

  it('waits until the only way is clear', () => {
    const route = planner.planRoute(GAP_QUERY)
    expect(route).toMatchObject({ status: 'complete', exposure: 0, lossProbability: 0 })
    expect(listWaits(route)).toHaveLength(1)
    expect(route.waypointFrames[0]).toBe(VIEWPOINT.frame)
    expect(route.frames).toBe(route.waypointFrames.at(-1) - VIEWPOINT.frame)
    expect(route.frames).toBeLessThan(950)
  })

  it('does not wait with `frozen`, or with another planner', () => {
    for (const options of [{ frozen: true }, { planner: 'shortest' }]) {
      const route = planner.planRoute({ ...GAP_QUERY, ...options })
      expect(listWaits(route)).toEqual([])
      expect(route.exposure).toBeGreaterThan(MARINE.hp)
      expect(route.lossProbability).toBe(1)
    }
  })

  it('measures a line at the times of passing', () => {
    const line = [GAP_QUERY.from, GAP_QUERY.to]
    const measureExposure = (frame, options?) =>
      planner.measurePolyline(line, MARINE.id, { frame, player: 0 }, options).exposure
    expect(measureExposure(590)).toBe(0)
    expect(measureExposure(590, { frozen: true })).toBeCloseTo(measureExposure(0))
    expect(measureExposure(0, { waypointFrames: [0, 2400] })).toBe(0)
    expect(() => measureExposure(0, { waypointFrames: [10, 0] })).toThrow(InputError)
  })

  it('marks the departures that pass after the guard has left as the best window', () => {
    const { departures, bestWindow } = planner.planDepartures(GAP_QUERY)
    expect(departures[0].exposure).toBeGreaterThan(MARINE.hp)
    expect(departures.at(-1)).toMatchObject({ exposure: 0, frame: bestWindow[1] })
    expect(bestWindow[0]).toBeGreaterThan(400)
    expect(bestWindow[0]).toBeLessThan(600)
  })

  it('charts no departure after the end of the game, except in view known', () => {
    const shortGamePlanner = createPlanner(createMatch([createGuard()], { map: ONE_GAP_MAP, frames: 800 }))
    const getLastFrame = (view) =>
      shortGamePlanner.planDepartures({ ...GAP_QUERY, viewpoint: { ...VIEWPOINT, view } }).departures.at(-1).frame
    expect(getLastFrame('everything')).toBeLessThanOrEqual(800)
    expect(getLastFrame('known')).toBeGreaterThan(1400)
  })

  it('does not wait for the unit states to end', () => {
    const guard = createUnit(1, 'Battlecruiser', GAP, { death: 401 })
    const match = createMatch([guard], { map: ONE_GAP_MAP, coverage: { untracked: [], validUntil: 400 } })
    expect(createPlanner(match).planRoute(GAP_QUERY).exposure).toBeGreaterThan(MARINE.hp)
  })

  it('keeps farther from an enemy whose position is less certain', () => {
    const getDetour = (radius) => {
      const match = createMatch([createUnit(1, 'Goliath', [1024, 1024], { radius })], { source: 'estimated' })
      const query = { from: [100, 1024], to: [1948, 1024], unit: DROPSHIP.id, viewpoint: VIEWPOINT }
      return createPlanner(match).planRoute(query).length - 1848
    }
    expect(getDetour(256)).toBeGreaterThan(1.5 * getDetour(16))
  })

  it('gives collision-free routes at top speed that cost no more than the shortest', () => {
    const random = createSeededRandom(1)
    const getRandomPoint = () => [Math.floor(40 + 1968 * random()), Math.floor(40 + 560 * random())]
    const getCost = ({ frames, exposure }) => frames / 23.81 + exposure / 2
    let improvedCount = 0
    for (let trial = 0; trial < 25; trial++) {
      const enemies = Array.from({ length: 4 }, () =>
        createUnit(1, 'Mutalisk', getRandomPoint(), {
          keyframes: [400, 800, 1200].map((frame) => ({ frame, position: getRandomPoint() })),
        }),
      )
      const randomPlanner = createPlanner(createMatch(enemies, { map: ONE_GAP_MAP }))
      const [route, shortest] = ['safest', 'shortest'].map((name) =>
        randomPlanner.planRoute({ ...GAP_QUERY, planner: name }),
      )
      const { waypoints, waypointFrames } = route
      expect(findCollisions(ONE_GAP_MAP, [], MARINE, waypoints)).toEqual([])
      waypoints.slice(1).forEach((point, index) => {
        const travelFrames = getDistance(waypoints[index], point) / MARINE.speed
        if (travelFrames > 0)
          expect(Math.abs(waypointFrames[index + 1] - waypointFrames[index] - travelFrames)).toBeLessThan(1.5)
      })
      expect(getCost(route)).toBeLessThan(getCost(shortest) + 1)
      improvedCount += +(getCost(route) < getCost(shortest) - 2)
    }
    expect(improvedCount).toBeGreaterThan(10)
  })

  it('gives the same route after other queries as a new planner does', () => {
    const random = createSeededRandom(2)
    const getRandomPoint = () => [Math.floor(40 + 1968 * random()), Math.floor(40 + 560 * random())]
    const enemies = Array.from({ length: 6 }, () =>
      createUnit(1, 'Mutalisk', getRandomPoint(), {
        keyframes: [400, 800, 1200].map((frame) => ({ frame, position: getRandomPoint() })),
      }),
    )
    const match = createMatch(enemies, { map: ONE_GAP_MAP })
    const sharedPlanner = createPlanner(match)
    for (let trial = 0; trial < 30; trial++) {
      const viewpoint = { frame: Math.floor(600 * random()), player: 0 }
      const query = { from: getRandomPoint(), to: getRandomPoint(), unit: MARINE.id, viewpoint }
      expect(sharedPlanner.planRoute(query)).toEqual(createPlanner(match).planRoute(query))
    }
  })
})

describe('a group', () => {
  /** Each character is a tile. The wall has a gap of one tile in line with the query, and a wide one to the east. */
  const wallRow = `${'#'.repeat(8)}.${'#'.repeat(13)}${'.'.repeat(10)}${'#'.repeat(8)}`
  const rows = Array.from({ length: 52 }, (_, y) => (y >= 24 && y < 28 ? wallRow : '.'.repeat(40)))
  const planner = createPlanner(createMatch([], { map: parseAsciiMap(rows.join('\n')) }))
  const query = { from: [272, 200], to: [272, 1464], viewpoint: VIEWPOINT }

  it('moves at its slowest speed, and goes where its largest box fits', () => {
    const alone = planner.planRoute({ ...query, unit: ZEALOT.id })
    const route = planner.planRoute({ ...query, unit: VULTURE.id, group: [getUnitType('Ultralisk').id, TANK.id] })
    expect(alone.length).toBeCloseTo(1264, 0)
    expect(route.length).toBeGreaterThan(1500)
    const waitFrames = listWaits(route).reduce((sum, { frames }) => sum + frames, 0)
    expect(Math.abs(route.frames - waitFrames - route.length / TANK.speed)).toBeLessThan(2)
  })

  it.each([
    ['view everything', { viewpoint: VIEWPOINT }],
    ['view known', { viewpoint: { ...VIEWPOINT, view: 'known' } }],
    ['a frozen query', { viewpoint: VIEWPOINT, frozen: true }],
  ])('takes more damage from splash, and no more from other weapons, in %s', (_, options) => {
    const getDamageRatio = (enemyName) => {
      const units = [createUnit(1, enemyName, [600, 560]), createUnit(0, 'Wraith', [600, 560])]
      const openPlanner = createPlanner(createMatch(units))
      const trip = { from: [400, 500], to: [800, 500], unit: MARINE.id, planner: 'shortest', ...options }
      const [one, many] = [1, 12].map((count) => openPlanner.planRoute({ ...trip, count }).enemies[0].damage)
      return many / one
    }
    expect(getDamageRatio('Archon')).toBeGreaterThan(2)
    expect(getDamageRatio('Dragoon')).toBeCloseTo(1, 5)
  })

  it('queues at a choke for longer the larger it is', () => {
    const gapPlanner = createPlanner(createMatch([], { map: ONE_GAP_MAP }))
    const [one, few, many] = [1, 12, 48].map((count) => gapPlanner.planRoute({ ...GAP_QUERY, count }))
    expect(listWaits(one)).toEqual([])
    expect(getDistance(listWaits(many)[0].point, GAP)).toBeLessThan(200)
    // 48 Marines, 20 pixels wide, pass about 6 abreast: 7 rows follow the first, at 4 pixels a frame.
    expect(many.frames - one.frames).toBeGreaterThan(25)
    expect(many.frames - one.frames).toBeLessThan(45)
    expect(few.frames).toBeLessThan(many.frames)
  })
})
