import { describe, expect, it } from 'vitest'
import { getBuildingCenter } from '../../../src-main/analysis/model/unit-types.ts'
import { getCellCenter, getDistance } from '../../../src-main/analysis/grid/coordinates.ts'
import { InputError } from '../../../src-main/analysis/input-error.ts'
import { PLANNERS } from '../../../src-main/analysis/model/requests/defaults.ts'
import { COMPLETED, FLYING } from '../../../src-main/analysis/tracking/unit-tracks.ts'
import { parseAsciiMap } from '../../support/maps.ts'
import { createMatch, createUnit, getUnitType, createUpgrade } from '../../support/matches.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'
import { findCollisions, createPlanner, samplePolyline } from './route-validators.ts'

const expectMessageContaining = (text) => expect.toSatisfy((message) => formatMessage(message).includes(text))

const [MARINE, DROPSHIP] = [getUnitType('Marine').id, getUnitType('Dropship').id]
const VIEWPOINT = { frame: 100, player: 0 }
const OPEN_MAP_QUERY = { from: [200, 1024], to: [1848, 1024], viewpoint: VIEWPOINT }

/**
 * Each character is 4 tiles (128 pixels). The route through the north gap is shorter than the route through the south
 * gap.
 */
const TWO_GAPS_MAP = parseAsciiMap(
  `
  .......##.......
  ................
  .......##.......
  .......##.......
  .......##.......
  .......##.......
  .......##.......
  .......##.......
  ................
  .......##.......`,
  4,
)
const [NORTH_GAP, SOUTH_GAP] = [
  [1024, 192],
  [1024, 1088],
]
const TWO_GAPS_QUERY = { from: [200, 400], to: [1848, 400], unit: MARINE, viewpoint: VIEWPOINT }
const ISLAND_MAP = parseAsciiMap('....#...', 8)

const planRoute = (units, query, options?) => createPlanner(createMatch(units, options)).planRoute(query)
const planOnTwoGapsMap = (units, query = {}) => planRoute(units, { ...TWO_GAPS_QUERY, ...query }, { map: TWO_GAPS_MAP })
const getMinDistance = ({ waypoints }, point) =>
  Math.min(...samplePolyline(waypoints, 2).map(({ x, y }) => getDistance([x, y], point)))
const isPassingNear = (route, point) => getMinDistance(route, point) < 64
const createBuilding = (owner, name, tile, state?) =>
  createUnit(owner, name, getBuildingCenter(getUnitType(name), tile), state)

describe('every planner', () => {
  it.each(PLANNERS)('%s returns a straight line on open terrain', (planner) => {
    const route = planRoute([], { ...OPEN_MAP_QUERY, unit: MARINE, planner })
    expect(route).toMatchObject({ status: 'complete', planner, source: 'exact', frames: 412, exposure: 0, notes: [] })
    expect(route.waypoints).toEqual([OPEN_MAP_QUERY.from, OPEN_MAP_QUERY.to])
    expect(route.length).toBeCloseTo(1648)
  })

  it.each(PLANNERS)('%s returns a zero-length route when the goal equals the start', (planner) => {
    const route = planRoute([], { from: [99, 99], to: [99, 99], unit: MARINE, planner })
    expect(route).toMatchObject({ status: 'complete', length: 0, source: 'none' })
    expect(route.waypoints).toHaveLength(2)
  })

  it.each(PLANNERS)('%s reaches an island by air but not by ground', (planner) => {
    const query = { from: [100, 100], to: [1900, 100], planner }
    expect(planRoute([], { ...query, unit: DROPSHIP }, { map: ISLAND_MAP }).status).toBe('complete')
    const route = planRoute([], { ...query, unit: MARINE }, { map: ISLAND_MAP })
    expect(route).toMatchObject({ status: 'none', waypoints: [], notes: [expectMessageContaining('no ground')] })
  })

  it.each(PLANNERS)('%s visits via points in order', (planner) => {
    const via = [
      [1500, 300],
      [500, 1500],
    ]
    expect(planRoute([], { ...OPEN_MAP_QUERY, unit: MARINE, planner, via }).waypoints).toEqual([
      OPEN_MAP_QUERY.from,
      ...via,
      OPEN_MAP_QUERY.to,
    ])
  })

  it.each(PLANNERS)('%s routes around a do-not-enter zone', (planner) => {
    const route = planRoute([], {
      ...OPEN_MAP_QUERY,
      unit: DROPSHIP,
      planner,
      doNotEnter: [{ center: [1024, 1024], radius: 300 }],
    })
    expect(getMinDistance(route, [1024, 1024])).toBeGreaterThanOrEqual(300)
    expect(getMinDistance(route, [1024, 1024])).toBeLessThan(330)
  })

  it('does not read the unit tracks without a viewpoint', () => {
    const match = Object.defineProperty(createMatch([], { map: TWO_GAPS_MAP }), 'tracks', {
      get: () => expect.unreachable(),
    })
    const planner = createPlanner(match)
    planner.precomputeSearchData(MARINE)
    planner.computeFlowField(TWO_GAPS_QUERY.to, MARINE)
    for (const name of PLANNERS)
      expect(
        planner.planRoute({ ...TWO_GAPS_QUERY, viewpoint: undefined, planner: name, alternatives: 1 }).status,
      ).toBe('complete')
  })
})

describe('obstacles', () => {
  const createWall = (y, state?) => [
    createBuilding(1, 'Supply Depot', [30, y], state),
    createBuilding(1, 'Supply Depot', [30, y + 2], state),
  ]

  it('routes around a building only during its lifetime', () => {
    const planner = createPlanner(createMatch(createWall(4, { birthFrame: 50, death: 150 }), { map: TWO_GAPS_MAP }))
    const isNorthGapUsed = (frame) =>
      isPassingNear(planner.planRoute({ ...TWO_GAPS_QUERY, viewpoint: { frame, player: 0 } }), NORTH_GAP)
    expect([0, 100, 200, 100].map(isNorthGapUsed)).toEqual([true, false, true, false])
  })

  it('passes under a lifted building', () => {
    expect(isPassingNear(planOnTwoGapsMap(createWall(4, { flags: COMPLETED | FLYING })), NORTH_GAP)).toBe(true)
  })

  it('ignores an unobserved wall in the known view', () => {
    expect(
      isPassingNear(planOnTwoGapsMap(createWall(4), { viewpoint: { ...VIEWPOINT, view: 'known' } }), NORTH_GAP),
    ).toBe(true)
  })

  it('lists the blocking buildings when no route exists', () => {
    const route = planOnTwoGapsMap([...createWall(4), ...createWall(32)])
    expect(route).toMatchObject({ status: 'none', notes: [expectMessageContaining('closed by Supply Depot')] })
  })

  it('treats minerals as blockers until they are mined out', () => {
    const map = parseAsciiMap('......M.......')
    const planner = createPlanner(createMatch([], { map, neutralRemovalFrames: [500] }))
    const getStatusAtFrame = (frame) =>
      planner.planRoute({ from: [20, 16], to: [420, 16], unit: MARINE, viewpoint: { frame, player: 0 } }).status
    expect([499, 500].map(getStatusAtFrame)).toEqual(['none', 'complete'])
  })

  it('routes a unit through a gap between buildings exactly when its box fits', () => {
    // A barracks leaves 15 free pixels below it and a depot 10 above it. The gaps at both ends of the pair are too
    // narrow for any unit.
    const map = parseAsciiMap('................ '.repeat(5))
    const units = [createBuilding(1, 'Barracks', [6, 0]), createBuilding(1, 'Supply Depot', [6, 3])]
    const getRouteStatus = (name) =>
      planRoute(units, { from: [40, 80], to: [470, 80], unit: getUnitType(name).id, viewpoint: VIEWPOINT }, { map })
        .status
    expect(['Zergling', 'Marine', 'SCV'].map(getRouteStatus)).toEqual(['complete', 'complete', 'complete'])
    expect(['Vulture', 'Dragoon'].map(getRouteStatus)).toEqual(['none', 'none'])
  })
})

describe('endpoints', () => {
  it('relocates a start inside a building and a goal on a cliff, with a note for each', () => {
    const route = planOnTwoGapsMap([createUnit(0, 'Command Center', [200, 400])], { to: [930, 600] })
    expect(route.status).toBe('complete')
    expect([route.movedFrom, route.movedTo]).toEqual([route.waypoints[0], route.waypoints.at(-1)])
    expect(getDistance(route.movedFrom, [200, 400])).toBeLessThan(62)
    expect(getDistance(route.movedTo, [930, 600])).toBeLessThan(52)
    expect(route.notes.map(formatMessage)).toEqual([
      expect.stringMatching(/start.*Command Center/),
      expect.stringMatching(/goal.*moved/),
    ])
  })

  it('does not relocate a goal into an unreachable component', () => {
    const map = parseAsciiMap('........#### ........#.## ........####', 2)
    const route = planRoute([], { from: [50, 96], to: [570, 96], unit: MARINE }, { map })
    expect(route.status).toBe('complete')
    expect(route.movedTo[0]).toBeLessThan(512)
  })

  it('relocates a goal out of a zone and routes a start out of a zone', () => {
    const doNotEnter = [OPEN_MAP_QUERY.from, OPEN_MAP_QUERY.to].map((center) => ({ center, radius: 100 }))
    const route = planRoute([], { ...OPEN_MAP_QUERY, unit: MARINE, doNotEnter })
    expect(route).toMatchObject({ status: 'complete', movedFrom: null, notes: { length: 2 } })
    expect(getDistance(route.movedTo, OPEN_MAP_QUERY.to)).toBeGreaterThanOrEqual(100)
    expect(getDistance(route.movedTo, OPEN_MAP_QUERY.to)).toBeLessThan(112)
  })

  it('returns no route and a note when zones block every path', () => {
    const route = planOnTwoGapsMap([], {
      doNotEnter: [NORTH_GAP, SOUTH_GAP].map((center) => ({ center, radius: 100 })),
    })
    expect(route).toMatchObject({ status: 'none', notes: [expectMessageContaining('zones close every way')] })
  })

  it('relocates the goal to the maximum nearby friendly influence with goalToFriendly', () => {
    const route = planRoute([createUnit(0, 'Goliath', [1840, 1200])], {
      ...OPEN_MAP_QUERY,
      unit: MARINE,
      goalToFriendly: true,
    })
    expect(getDistance(route.movedTo, [1840, 1200])).toBeLessThan(16)
  })

  it.each(['avoid', 'detour', 'safest'])('%s leaves a threatened start with minimum exposure', (planner) => {
    const units = [createUnit(1, 'Missile Turret', [400, 1024])]
    const route = planRoute(units, { ...OPEN_MAP_QUERY, unit: DROPSHIP, planner, caution: 100 })
    const directRetreat = createPlanner(createMatch(units)).measurePolyline(
      [OPEN_MAP_QUERY.from, [0, 1024]],
      DROPSHIP,
      VIEWPOINT,
    )
    expect(route.status).toBe('complete')
    expect(route.exposure).toBeGreaterThan(0)
    // The tolerance is the damage of crossing one cell.
    expect(route.exposure).toBeLessThan(directRetreat.exposure + 2)
  })
})

describe('under threat', () => {
  const createCoveringBunker = ([x, y]) => createUnit(1, 'Bunker', [x + 230, y])

  it('routes a dropship around a line of turrets with zero exposure by default', () => {
    const turrets = [600, 1000, 1400].map((y) => createUnit(1, 'Missile Turret', [1024, y]))
    const query = { ...OPEN_MAP_QUERY, unit: DROPSHIP }
    const shortest = planRoute(turrets, { ...query, planner: 'shortest' })
    expect(shortest.enemies).toMatchObject([{ type: getUnitType('Missile Turret').id, position: [1024, 1000] }])
    expect([shortest.danger[0], shortest.danger[shortest.danger.length >> 1] > 20]).toEqual([0, true])
    for (const planner of ['safest', 'avoid', 'detour']) {
      const route = planRoute(turrets, { ...query, planner })
      expect(route, planner).toMatchObject({ status: 'complete', exposure: 0, enemies: [] })
      expect(route.waypoints.length, planner).toBeLessThan(9)
    }
    expect(planRoute(turrets, { ...query, caution: 0 }).length).toBeCloseTo(shortest.length)
  })

  it('passes a lone worker but takes the longer gap to avoid a bunker', () => {
    expect(isPassingNear(planOnTwoGapsMap([createUnit(1, 'SCV', NORTH_GAP)]), NORTH_GAP)).toBe(true)
    expect(isPassingNear(planOnTwoGapsMap([createCoveringBunker(NORTH_GAP)]), SOUTH_GAP)).toBe(true)
  })

  it('uses the other gap when one is threatened and reports the crossed choke', () => {
    const { chokes } = createMatch([], { map: TWO_GAPS_MAP }).terrain
    const route = planOnTwoGapsMap([createCoveringBunker(NORTH_GAP)], { planner: 'avoid' })
    expect(route).toMatchObject({ status: 'complete', exposure: 0 })
    expect(route.chokes.map((id) => Math.abs(chokes[id].center[1] * 8 - SOUTH_GAP[1]) < 64)).toEqual([true])
  })

  it('reports each crossing of a choke, except one reversed within the tolerance', () => {
    const match = createMatch([], { map: TWO_GAPS_MAP })
    const [x, y] = getCellCenter(match.terrain.chokes[0].center)
    const createRoundTrip = (depth) => [-400, depth, -400].map((offset) => [x + offset, y])
    expect(
      [24, 400].map((depth) => createPlanner(match).measurePolyline(createRoundTrip(depth), MARINE).chokes),
    ).toEqual([[], [0, 0]])
  })

  it('returns a partial avoid route that lists the blocking enemy when both gaps are threatened', () => {
    const route = planOnTwoGapsMap([createCoveringBunker(NORTH_GAP), createCoveringBunker(SOUTH_GAP)], {
      planner: 'avoid',
    })
    expect(route).toMatchObject({
      status: 'partial',
      exposure: 0,
      notes: [expectMessageContaining('Bunker at 1254,192')],
    })
    expect(getDistance(route.waypoints.at(-1), NORTH_GAP)).toBeLessThan(100)
  })

  it('returns no detour when both gaps are threatened, while safest still completes', () => {
    const units = [createCoveringBunker(NORTH_GAP), createCoveringBunker(SOUTH_GAP)]
    expect(planOnTwoGapsMap(units, { planner: 'detour' })).toMatchObject({
      status: 'none',
      notes: [expectMessageContaining('No detour')],
    })
    expect(planOnTwoGapsMap(units).status).toBe('complete')
  })

  it('applies a margin to an estimated unit but not to an exact unit or a building', () => {
    const getDistanceFromEnemy = (name, source, margin?) =>
      getMinDistance(
        planRoute([createUnit(1, name, [1024, 1000])], { ...OPEN_MAP_QUERY, unit: DROPSHIP, margin }, { source }),
        [1024, 1000],
      )
    expect(getDistanceFromEnemy('Goliath', 'estimated')).toBeGreaterThan(getDistanceFromEnemy('Goliath', 'exact') + 100)
    expect(getDistanceFromEnemy('Goliath', 'estimated', false)).toBe(getDistanceFromEnemy('Goliath', 'exact'))
    expect(getDistanceFromEnemy('Missile Turret', 'estimated')).toBe(getDistanceFromEnemy('Missile Turret', 'exact'))
  })

  it('does not incur exposure in order to keep a margin', () => {
    const units = [...Array(12).fill(createUnit(1, 'Zealot', [1200, 40])), createUnit(1, 'Marine', SOUTH_GAP)]
    expect(
      planRoute(units, { ...TWO_GAPS_QUERY, frozen: true }, { map: TWO_GAPS_MAP, source: 'estimated' }).exposure,
    ).toBe(0)
  })

  it('includes a what-if tank in the threat', () => {
    const whatIf = [{ type: getUnitType('Terran_Siege_Tank_Siege_Mode').id, position: NORTH_GAP }]
    const viewpoint = { frame: 0, player: null, whatIf }
    expect(planOnTwoGapsMap([], { viewpoint, planner: 'shortest' }).enemies).toMatchObject([{ unit: null }])
    expect(isPassingNear(planOnTwoGapsMap([], { viewpoint }), SOUTH_GAP)).toBe(true)
  })

  it('computes the travel time from the upgraded speed', () => {
    const query = { ...OPEN_MAP_QUERY, unit: getUnitType('Zealot').id }
    const upgrades = [createUpgrade(0, 'Leg_Enhancements')]
    expect(planRoute([], query, { upgrades }).frames).toBeLessThan(0.7 * planRoute([], query).frames)
  })

  it.each(PLANNERS)('%s returns the same waypoints while a distant enemy moves', (planner) => {
    const movingEnemy = createUnit(1, 'Marine', [300, 1900], { keyframes: [{ frame: 1000, position: [1800, 1900] }] })
    const routePlanner = createPlanner(createMatch([createUnit(1, 'Bunker', [1024, 1024]), movingEnemy]))
    const getWaypointsAtFrame = (frame) =>
      routePlanner.planRoute({ ...OPEN_MAP_QUERY, unit: MARINE, planner, viewpoint: { frame, player: 0 } }).waypoints
    for (let frame = 100; frame <= 1000; frame += 100)
      expect(getWaypointsAtFrame(frame)).toEqual(getWaypointsAtFrame(0))
  })
})

describe('influence', () => {
  // Zealots exert influence far beyond their weapon range.
  const units = [
    ...Array(4).fill(createUnit(1, 'Zealot', [1024, 900])),
    ...Array(4).fill(createUnit(0, 'Zealot', [1024, 1400])),
  ]
  const planWithInfluence = (influence) => planRoute(units, { ...OPEN_MAP_QUERY, unit: MARINE, influence })

  it("deviates toward friendly influence with influence 'prefer'", () => {
    expect(planWithInfluence('ignore').waypoints).toHaveLength(2)
    expect(getMinDistance(planWithInfluence('prefer'), [1024, 1400])).toBeLessThan(250)
  })

  it("returns a straight line with influence 'forbid' when decay is high", () => {
    const route = planRoute(units, { ...OPEN_MAP_QUERY, unit: MARINE, influence: 'forbid', decay: 0.9 })
    expect(route.waypoints).toEqual([OPEN_MAP_QUERY.from, OPEN_MAP_QUERY.to])
  })

  it("stays out of enemy-controlled tiles with influence 'forbid'", () => {
    const route = planWithInfluence('forbid')
    expect(route.status).toBe('complete')
    expect(getMinDistance(route, [1024, 900])).toBeGreaterThan(230)
  })
})

describe('alternatives', () => {
  it('returns the other gap as the only alternative', () => {
    const route = planOnTwoGapsMap([], { alternatives: 3 })
    expect(isPassingNear(route, NORTH_GAP)).toBe(true)
    expect(route.alternatives.map((alternative) => isPassingNear(alternative, SOUTH_GAP))).toEqual([true])
    expect(route.alternatives[0].length).toBeCloseTo(
      planOnTwoGapsMap([], { doNotEnter: [{ center: NORTH_GAP, radius: 99 }] }).length,
      -2,
    )
  })

  it('returns the other side of a turret as an alternative', () => {
    const route = planRoute([createUnit(1, 'Missile Turret', [1024, 1000])], {
      ...OPEN_MAP_QUERY,
      unit: DROPSHIP,
      alternatives: 3,
    })
    const sides = [route, ...route.alternatives].map(({ waypoints, exposure }) => [waypoints[1][1] > 1000, exposure])
    expect(sides).toEqual([
      [true, 0],
      [false, 0],
    ])
  })

  it('returns no alternatives on an empty map', () => {
    expect(planRoute([], { ...OPEN_MAP_QUERY, unit: DROPSHIP, alternatives: 3 }).alternatives).toEqual([])
  })
})

describe('drawn polylines and flow fields', () => {
  const planner = createPlanner(createMatch([createUnit(1, 'Marine', NORTH_GAP)], { map: TWO_GAPS_MAP }))

  it("returns the planner's measures for a planned route's waypoints", () => {
    const route = planner.planRoute({ ...TWO_GAPS_QUERY, planner: 'shortest' })
    expect(route.exposure).toBeGreaterThan(0)
    expect(route).toMatchObject(planner.measurePolyline(route.waypoints, MARINE, VIEWPOINT))
  })

  it('measures and snaps polylines with zero points or one point', () => {
    expect(planner.measurePolyline([], MARINE)).toMatchObject({ length: 0, danger: [] })
    expect(planner.measurePolyline([[5, 5]], MARINE).length).toBe(0)
    expect([planner.snapPolyline([], MARINE), planner.snapPolyline([[50, 50]], MARINE)]).toEqual([[], [[50, 50]]])
  })

  it('snaps a polyline that crosses a cliff and leaves the map onto walkable terrain', () => {
    const polyline = planner.snapPolyline([TWO_GAPS_QUERY.from, [1000, 900], [1500, 900], [2100, 900]], MARINE)
    expect(findCollisions(TWO_GAPS_MAP, [], getUnitType('Marine'), polyline)).toEqual([])
    expect(polyline).toEqual(expect.arrayContaining([TWO_GAPS_QUERY.from, [1500, 900]]))
    expect(isPassingNear({ waypoints: polyline }, SOUTH_GAP)).toBe(true)
  })

  it("leads from every reachable tile to the goal at approximately the shortest route's cost", () => {
    const { width, cost, next } = planner.computeFlowField(TWO_GAPS_QUERY.to, MARINE)
    const getTileIndex = ([x, y]) => (y >> 5) * width + (x >> 5)
    const invalidTiles = [...cost.keys()].filter((tile) => {
      if (cost[tile] === Infinity || tile === getTileIndex(TWO_GAPS_QUERY.to)) return next[tile] !== -1
      return !(cost[next[tile]] < cost[tile] && [1, width - 1, width, width + 1].includes(Math.abs(next[tile] - tile)))
    })
    expect(invalidTiles).toEqual([])
    expect([cost[getTileIndex(TWO_GAPS_QUERY.to)], cost[getTileIndex([1000, 600])]]).toEqual([0, Infinity])
    expect(
      cost[getTileIndex(TWO_GAPS_QUERY.from)] / planner.planRoute({ ...TWO_GAPS_QUERY, planner: 'shortest' }).length,
    ).toBeCloseTo(1.04, 1)
  })
})

it.each([
  [{ from: [-1, 5] }, 'the start -1,5 is outside the map'],
  [{ to: [2048, 5] }, 'the goal 2048,5 is outside the map'],
  [{ via: [[NaN, 5]] }, 'the via point'],
  [{ via: Array(101).fill([5, 5]) }, 'at most 100'],
  [{ unit: 9999 }, 'no unit type 9999'],
  [{ unit: getUnitType('Bunker').id }, 'cannot move'],
  [{ planner: 'quickest' }, 'not a planner'],
  [{ caution: -1 }, 'caution'],
  [{ alternatives: 4 }, 'alternatives'],
  [{ doNotEnter: [{ center: [5, 5], radius: NaN }] }, 'zone'],
  [{ influence: 'prefer', viewpoint: undefined }, 'a moment and a player'],
  [{ viewpoint: { frame: 0, player: 7 } }, 'no player in slot 7'],
])('throws an InputError for the query %j', (fields, expectedMessage) => {
  expect(() => planOnTwoGapsMap([], fields)).toThrow(InputError)
  expect(() => planOnTwoGapsMap([], fields)).toThrow(expectedMessage)
})
