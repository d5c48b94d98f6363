import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { SearchGrid } from '../../src-main/analysis/routes/search/search-grid.ts'
import { openBotGame } from '../../src-main/hosts/bot/open-game.ts'
import { openTestGame } from '../support/bot-games.ts'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { getUnitType } from '../support/matches.ts'
import { getSharedPath, hasSharedData, readSharedJson } from '../support/shared-data.ts'

const getDistance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1])

/** Returns the distance between the boxes of two units, as the game measures a weapon's range. */
function getEdgeDistance(nameA, a, nameB, b) {
  const [boxA, boxB] = [getUnitType(nameA).box, getUnitType(nameB).box]
  const getGap = (axis) =>
    Math.max(
      0,
      b[axis] - boxB[axis] - a[axis] - boxA[axis + 2] - 1,
      a[axis] - boxA[axis] - b[axis] - boxB[axis + 2] - 1,
    )
  return Math.hypot(getGap(0), getGap(1))
}

const pointArbitrary = fc.tuple(fc.integer({ min: 700, max: 1300 }), fc.integer({ min: 700, max: 1300 }))

describe('among random turrets', () => {
  const game = openTestGame()
  const scene = [fc.array(pointArbitrary, { minLength: 1, maxLength: 5 }), pointArbitrary]
  const setTurrets = (turrets) => {
    game.setState({ frame: 1, player: 1, units: [] })
    game.setState({ frame: 0, player: 0, units: turrets.map((point, tag) => [tag, 1, 'turret', ...point]) })
    return (point) => Math.min(...turrets.map((turret) => getEdgeDistance('wraith', point, 'turret', turret))) - 224
  }

  test('the safe position is as near as the nearest that a scan of the map finds', async () => {
    const property = fc.property(...scene, (turrets, from) => {
      const getClearance = setTurrets(turrets)
      let minDistance = Infinity
      for (let y = 4; y < 2048; y += 8)
        for (let x = 4; x < 2048; x += 8)
          if (getDistance([x, y], from) < minDistance && getClearance([x, y]) > 0)
            minDistance = getDistance([x, y], from)
      const { status, position } = game.findSafePosition({ from, unit: 'wraith', radius: 1000 })
      expect(status).toBe('complete')
      expect(getClearance(position)).toBeGreaterThan(0)
      // An 8-connected path is up to 8.3% longer than the straight line.
      expect(getDistance(position, from)).toBeLessThan(1.083 * minDistance + 12)
    })
    await fc.assert(property, { seed: 21, numRuns: 25 })
  })

  test('a retreat ends beyond the margin of every range', async () => {
    const property = fc.property(...scene, (turrets, from) => {
      const getClearance = setTurrets(turrets)
      const { status, position, waypoints } = game.planRetreat({ from, unit: 'wraith', margin: 50 })
      expect([status, waypoints[0]]).toEqual(['complete', from])
      expect(getClearance(position)).toBeGreaterThan(50)
    })
    await fc.assert(property, { seed: 21, numRuns: 25 })
  })
})

test('a retreat heads for home if it can, and a safe position is partial if none is in reach', () => {
  const game = openTestGame()
  const from = [1000, 1060]
  game.setState({
    frame: 0,
    player: 0,
    units: [
      [1, 1, 'turret', 1000, 1000],
      [2, 0, 'nexus', 200, 1400],
    ],
  })
  expect(game.planRetreat({ from, unit: 'wraith' }).position[0]).toBeLessThan(990)
  expect(game.planRetreat({ from, unit: 'wraith', toward: [1800, 1400] }).position[0]).toBeGreaterThan(1010)
  for (const metric of ['path', 'straight'])
    expect(game.findSafePosition({ from, unit: 'wraith', radius: 64, metric })).toMatchObject({
      status: 'partial',
      position: from,
    })
})

test('an attack position is within the range of a Guardian and outside that of a turret, which a Wraith cannot be', () => {
  const game = openTestGame()
  const turret = [1000, 1000]
  game.setState({ frame: 0, player: 0, units: [[7, 1, 'turret', ...turret]] })
  for (const from of [
    [300, 400],
    [1030, 1000],
  ]) {
    const { status, position } = game.findAttackPosition({ from, unit: 'guardian', target: 7 })
    expect(status).toBe('complete')
    expect(getEdgeDistance('guardian', position, 'turret', turret)).toSatisfy((pixels) => pixels > 224 && pixels <= 256)
  }
  const { status, position } = game.findAttackPosition({ from: [300, 400], unit: 'wraith', target: 7 })
  expect([status, getEdgeDistance('wraith', position, 'turret', turret) <= 160]).toEqual(['partial', true])
})

test('a route keeps its side of an enemy that sways across the straight line, but not of one that moves into it', () => {
  const countSideChanges = (stable, offsets) => {
    const game = openTestGame()
    const sides = offsets.map((offset, frame) => {
      game.setState({ frame, player: 0, units: [[1, 1, 'goliath', 1000, 1000 + offset]] })
      const { waypoints } = game.planRoute({ from: [640 + frame, 1000], to: [1360, 1000], unit: 'dropship', stable })
      return Math.sign(waypoints[1][1] - 1000)
    })
    return sides.filter((side, index) => index > 0 && side !== sides[index - 1]).length
  }
  const swaying = [-12, 12, -12, 12, -12, 12, -12, 12]
  expect([countSideChanges(false, swaying), countSideChanges(true, swaying)]).toEqual([7, 0])
  expect(countSideChanges(true, [-12, 120])).toBe(1)
})

test('penalties, tunnels and the flow field follow the state', () => {
  const game = openTestGame()
  const trip = { from: [600, 1000], to: [1400, 1000], unit: 'zergling', frozen: true }
  game.setState({ frame: 0, player: 0, units: [[1, 1, 'observer', 1000, 1000]] })
  expect(game.getLocation({ point: [1100, 1000] })).toMatchObject({
    visible: false,
    enemySees: true,
    enemyDetects: true,
  })
  expect(game.planRoute(trip).length).toBe(800)
  expect(game.planRoute({ ...trip, penalties: { enemySight: 10 } }).length).toBeGreaterThan(1000)
  const getLegLengths = (tunnels) => game.planTunnelRoute({ ...trip, tunnels }).legs.map(({ length }) => length)
  expect(
    getLegLengths([
      [
        [1400, 1100],
        [1900, 100],
        [500, 1000],
      ],
    ]),
  ).toEqual([100, 100])
  expect(
    getLegLengths([
      [
        [100, 100],
        [1900, 1900],
      ],
    ]),
  ).toEqual([800])

  game.updateState({ frame: 1, units: [[2, 1, 'sunken', 1000, 1000]] })
  const { next, width } = game.getFlowField({ to: trip.to, unit: 'zergling' })
  const points = []
  for (let tile = 31 * width + 18; tile >= 0; tile = next[tile])
    points.push([tile % width, Math.floor(tile / width)].map((value) => 32 * value + 16))
  expect(getDistance(points.at(-1), trip.to)).toBeLessThan(32)
  expect(Math.min(...points.map((point) => getDistance(point, [1000, 1000])))).toBeGreaterThan(224)
  expect(game.getInfluence({ points: [[1000, 1100]] }).values[0]).toBeLessThan(0)
})

test('areas, chokes and ground distances agree with each other', () => {
  const game = openBotGame(SAMPLE_REPLAY_PATH, {}, '')
  const { starts, bases, chokes } = game.getTerrain()
  const [from, to] = starts.map(({ main }) => bases[main])
  expect(game.getLocation({ point: from.position })).toMatchObject({
    area: from.area,
    base: from.id,
    choke: null,
    creep: null,
  })
  expect(game.getLocation({ point: chokes[starts[0].mainChoke].center }).choke).toBe(starts[0].mainChoke)
  const { distance, chokes: crossedChokes } = game.getGroundDistance({ from: from.position, to: to.position })
  expect(distance / game.planRoute({ from: from.position, to: to.position, unit: 'scv' }).length).toBeCloseTo(1, 1)
  const { paths } = game.findAreaPaths({ from: from.area, to: to.area })
  expect(paths.map(({ length }) => length)).toContain(crossedChokes.length + 1)
  expect(game.findAreaPaths({ from: from.area, to: to.area, notThrough: paths.map((path) => path[1]) }).paths).toEqual(
    [],
  )
})

test('the moves that a grid derives from a similar one equal those that it computes', async () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 9 }),
    fc.array(fc.nat(1), { minLength: 108, maxLength: 108 }),
    fc.array(fc.nat(107), { maxLength: 4 }),
    (width, cells, changes) => {
      const createGrid = (values) => new SearchGrid(width, 12, Uint8Array.from(values.slice(0, 12 * width)))
      const changedCells = cells.map((value, cell) => (changes.includes(cell) ? 1 - value : value))
      const [original, derived] = [createGrid(cells), createGrid(changedCells)]
      void original.moves
      derived.reuseMoves(original)
      expect(derived.moves).toEqual(createGrid(changedCells).moves)
    },
  )
  await fc.assert(property, { seed: 21 })
})

test('a released grid frees its scan lines too', () => {
  const grid = new SearchGrid(8, 8, new Uint8Array(64).fill(1))
  const arrays = [grid.open, grid.moves, grid.scanLines.jumps]
  grid.releaseMemory()
  expect(arrays.map(({ length }) => length)).toEqual([0, 0, 0])
})

describe.skipIf(!hasSharedData)("python-sc2's grids", () => {
  test.each(['AcropolisLE', 'KingsCoveLE', 'SubmarineLE'])(
    'give the bases, routes and pillars of the map file %s',
    (name) => {
      const sources = [
        readSharedJson(`starcraft2/grids/${name}.json.gz`),
        getSharedPath(`starcraft2/maps/${name}.SC2Map`),
      ]
      const games = sources.map((source) => openBotGame(source, { cells: true }, ''))
      const [actual, expected] = games.map((game) => game.getTerrain())
      const listPositions = ({ bases }) => bases.map(({ position }) => `${position}`).sort()
      expect(listPositions(actual)).toEqual(listPositions(expected))
      const [from, to] = sources[0].startLocations
      for (const unit of ['marine', 'siegetank']) {
        const [length, expectedLength] = games.map((game) => game.planRoute({ from, to, unit }).length)
        expect(length / expectedLength).toBeCloseTo(1, 1)
      }
      const isFound = (spot) => actual.overlordSpots.some((other) => getDistance(spot, other) < 4)
      expect(expected.overlordSpots.filter(isFound).length).toBeGreaterThan(expected.overlordSpots.length / 2)
    },
  )

  test('are refused with the name of a field that is wrong', () => {
    const grids = readSharedJson('starcraft2/grids/AcropolisLE.json.gz')
    expect(() => openBotGame({ ...grids, placeable: '01' }, {}, '')).toThrow('placeable must be 32384 values')
    expect(() => openBotGame({ ...grids, width: 1e6 }, {}, '')).toThrow('width must be an integer from 8 to 256')
  })
})
