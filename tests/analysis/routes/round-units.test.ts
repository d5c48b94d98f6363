import { expect, it } from 'vitest'
import { STARCRAFT_2 as rules, findTypeByName } from '../../../src-main/analysis/games/starcraft2/rules.ts'
import { getStarCraft2WallRules } from '../../../src-main/analysis/games/starcraft2/wall-rules.ts'
import { getBuildingCenter } from '../../../src-main/analysis/model/unit-types.ts'
import { checkWall } from '../../../src-main/analysis/walls/check/check-wall.ts'
import { parseAsciiMap } from '../../support/maps.ts'
import { createMatch } from '../../support/matches.ts'
import { createSeededRandom } from '../../support/random.ts'
import { createPlanner, samplePolyline } from './route-validators.ts'

const getType = (name) => findTypeByName(name)
const WIDTH = 10
const BUILDING_TYPES = ['SupplyDepot', 'Barracks', 'Nexus', 'Pylon', 'Gateway', 'SporeCrawler'].map(getType)
const UNIT_TYPES = ['Probe', 'Zergling', 'Zealot', 'Stalker', 'Immortal', 'SiegeTank', 'Thor'].map(getType)

/** Creates a map with a start at each end of the `rows` between them, whose characters are tiles. */
function createPassage(rows) {
  const startRows = Array.from({ length: 9 }, (_, y) => (y === 3 ? '...S'.padEnd(WIDTH, '.') : '.'.repeat(WIDTH)))
  return parseAsciiMap([...startRows, ...rows, ...startRows].join(' '), 1)
}

/** Returns the shortest route of `unit` from start to start, and the wall checker's verdict on the same buildings. */
function crossPassage(map, buildings, unit) {
  const obstacles = buildings.map(({ type, tile }) => ({ type, position: getBuildingCenter(type, tile) }))
  const match = { ...createMatch([], { map }), rules }
  const neutrals = obstacles.map(({ type, position }) => ({ type: type.id, position, resources: 0 }))
  match.terrain = { ...match.terrain, map: { ...map, neutrals } }
  const [from, to] = map.starts.map(({ position }) => position)
  const route = createPlanner(match).planRoute({ from, to, unit: unit.id, planner: 'shortest' })
  const { passes } = checkWall(
    { map, rules, wallRules: getStarCraft2WallRules({}), start: map.starts[0].tile },
    buildings.map(({ type, tile }) => ({ type: type.id, tile })),
  )
  return { route, obstacles, passesWall: passes.includes(unit.id) }
}

function measureSegmentDistance({ x, y }, [x0, y0], [x1, y1]) {
  const fraction = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2)
  const clamped = Math.max(0, Math.min(1, fraction || 0))
  return Math.hypot(x0 + clamped * (x1 - x0) - x, y0 + clamped * (y1 - y0) - y)
}

/** Returns the least distance from `waypoints` to an edge of a building's octagon or of an unwalkable tile. */
function measureClearance(map, obstacles, waypoints) {
  const listVertices = ([x, y], half, cut) =>
    [-1, 1].flatMap((sign) =>
      [
        [half, cut - half],
        [half, half - cut],
        [half - cut, half],
        [cut - half, half],
      ].map(([dx, dy]) => [x + sign * dx, y + sign * dy]),
    )
  const polygons = obstacles.map(({ type: { outline }, position }) =>
    listVertices(position, outline.box[0], outline.cornerCut),
  )
  for (let y = 0; y < map.height; y++)
    for (let x = 0; x < map.width; x++)
      if (!map.walkable[16 * y * map.width + 4 * x]) polygons.push(listVertices([32 * x + 16, 32 * y + 16], 16, 0))
  let clearance = Infinity
  for (const point of samplePolyline(waypoints, 2))
    for (const vertices of polygons)
      for (const [index, vertex] of vertices.entries())
        clearance = Math.min(clearance, measureSegmentDistance(point, vertex, vertices.at(index - 1)))
  return clearance
}

function createRandomLayout(seed) {
  const random = createSeededRandom(seed)
  const getRandomInteger = (limit) => Math.floor(random() * limit)
  const tiles = Array.from({ length: 8 }, () => Array.from({ length: WIDTH }, () => (random() < 0.06 ? '#' : '.')))
  const map = createPassage(tiles.map((row) => row.join('')))
  const buildings = []
  for (let attempt = 0; attempt < 14; attempt++) {
    const type = BUILDING_TYPES[getRandomInteger(BUILDING_TYPES.length)]
    const [side] = type.tiles
    const [x, y] = [getRandomInteger(WIDTH - side + 1), getRandomInteger(tiles.length - side + 1)]
    const footprintRows = tiles.slice(y, y + side)
    if (footprintRows.some((row) => row.slice(x, x + side).includes('#'))) continue
    for (const row of footprintRows) row.fill('#', x, x + side)
    buildings.push({ type, tile: [x, 9 + y] })
  }
  return { map, buildings, unit: UNIT_TYPES[getRandomInteger(UNIT_TYPES.length)] }
}

it.each([
  ['Barracks', ['Probe']],
  ['Nexus', ['Probe', 'Zergling', 'Zealot', 'Stalker', 'Immortal']],
])('routes only small units between a Barracks and a %s that meet at a corner', (name, expectedNames) => {
  const type = findTypeByName(name)
  const map = createPassage(Array(8).fill('.'.repeat(3 + type.tiles[0]).padEnd(WIDTH, '#')))
  const buildings = [
    { type: findTypeByName('Barracks'), tile: [0, 9] },
    { type, tile: [3, 12] },
  ]
  const passingTypes = UNIT_TYPES.filter((unit) => crossPassage(map, buildings, unit).route.status === 'complete')
  expect(passingTypes).toEqual(expectedNames.map(getType))
})

it('finds a collision-free route exactly where the wall checker lets the unit pass', () => {
  // In layout 52 a step out of a slit must bend, and in layout 7249 a slit ends in a gap of exactly the unit's size.
  const results = [...Array(100).keys(), 7249].map((seed) => {
    const { map, buildings, unit } = createRandomLayout(seed)
    const { route, obstacles, passesWall } = crossPassage(map, buildings, unit)
    const overlap = (unit.outline ?? unit).box[0] - measureClearance(map, obstacles, route.waypoints)
    return { seed, passesWall, isCorrect: passesWall === (route.status === 'complete') && overlap < 0.02 }
  })
  expect(results.filter(({ isCorrect }) => !isCorrect)).toEqual([])
  expect(new Set(results.map(({ passesWall }) => passesWall)).size).toBe(2)
})
