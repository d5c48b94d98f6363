import { expect, it } from 'vitest'
import { writeMap } from '../../../scripts/starcraft2-writer/write-map.ts'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { STARCRAFT_2 as rules, findTypeByName } from '../../../src-main/analysis/games/starcraft2/rules.ts'
import {
  planRetreatPath,
  planToAttackPosition,
  planToSafePosition,
} from '../../../src-main/analysis/routes/tactics/positions.ts'
import { COMPLETED } from '../../../src-main/analysis/tracking/unit-tracks.ts'
import { createMatch } from '../../support/matches.ts'
import { createSeededRandom } from '../../support/random.ts'
import { createPlanner, samplePolyline } from './route-validators.ts'

const [REAPER, STALKER] = ['Reaper', 'Stalker'].map((name) => findTypeByName(name))
const VIEWPOINT = { frame: 0, player: 0, view: 'truth' }
const SEEDS = [0, 1, 2, 3]

/** Creates a map of round plateaus, with enemies that walk across it. */
function createScenario(seed) {
  const random = createSeededRandom(seed)
  const discs = Array.from({ length: 7 }, () => [64 * random(), 64 * random(), 5 + 8 * random()])
  const getCliffLevel = (x, y) =>
    Math.min(3, 1 + discs.filter(([centerX, centerY, radius]) => Math.hypot(x - centerX, y - centerY) < radius).length)
  const { terrain } = new GameAnalysis(writeMap({ getCliffLevel }))
  const getRandomPoint = () => [0, 1].map(() => 128 + Math.floor(1792 * random()))
  const enemies = Array.from({ length: 5 }, () => ({
    owner: 1,
    keys: [0, 400, 800].map((frame) => {
      const [x, y] = getRandomPoint()
      return { frame, x, y, type: STALKER.id, flags: COMPLETED }
    }),
  }))
  const planner = createPlanner({ ...createMatch(enemies), rules, terrain })
  return { map: terrain.map, planner, enemies, getRandomPoint }
}

const getCell = ({ width }, x, y) => (y >> 3) * width * 4 + (x >> 3)

/** Lists each way in which `waypoints` does something at a cliff other than jump across it. */
function findCliffViolations(map, waypoints) {
  const isOnGround = ([x, y]) => map.walkable[getCell(map, x, y)] === 1
  const isStop = (point, index) =>
    index === 0 || index === waypoints.length - 1 || String(point) === String(waypoints[index + 1])
  const violations = waypoints
    .filter(isStop)
    .filter((point) => !isOnGround(point))
    .map((point) => `stops at ${point}`)
  let [level, cliffPixels] = [-1, 0]
  for (const { x, y, pixels } of samplePolyline(waypoints, 1)) {
    const cell = getCell(map, x, y)
    if (!map.cliffWalkable[cell]) violations.push(`leaves the terrain at ${x},${y}`)
    else if (!map.walkable[cell]) cliffPixels += pixels
    else {
      if (cliffPixels > 0 && map.level[cell] === level) violations.push(`returns to its level at ${x},${y}`)
      if (cliffPixels > 5 * 32) violations.push(`follows a cliff to ${x},${y}`)
      ;[level, cliffPixels] = [map.level[cell], 0]
    }
  }
  return violations
}

it.each(['shortest', 'safest', 'avoid', 'detour'])('only jumps across cliffs on a %s route', (name) => {
  let [levelChangeCount, violations] = [0, []]
  for (const seed of SEEDS) {
    const { map, planner, getRandomPoint } = createScenario(seed)
    for (let trip = 0; trip < 8; trip++) {
      const [from, to] = [getRandomPoint(), getRandomPoint()]
      const options = { planner: name, frozen: trip % 4 === 0, alternatives: trip === 1 && name === 'safest' ? 1 : 0 }
      const route = planner.planRoute({ from, to, unit: REAPER.id, viewpoint: VIEWPOINT, ...options })
      for (const { waypoints } of [route, ...route.alternatives])
        violations = violations.concat(findCliffViolations(map, waypoints).map((text) => `${seed}/${trip} ${text}`))
      if (new Set(route.waypoints.map(([x, y]) => map.level[getCell(map, x, y)])).size > 1) levelChangeCount++
    }
  }
  expect(violations).toEqual([])
  expect(levelChangeCount).toBeGreaterThan(SEEDS.length)
})

it("ends a snapped line, a bot's retreat and its attack on the ground", () => {
  const violations = SEEDS.flatMap((seed) => {
    const { map, planner, enemies, getRandomPoint } = createScenario(seed)
    return enemies.flatMap(({ keys: [{ x, y }] }) => {
      const [position, from] = [[x, y], getRandomPoint()]
      const { context } = planner.prepareQuery({ from, to: from, unit: REAPER.id, viewpoint: VIEWPOINT }).trip
      return [
        planRetreatPath(context, position, 32).waypoints,
        planToSafePosition(context, position, 256).waypoints,
        planToAttackPosition(context, from, { type: STALKER, position, layer: 'ground' }).waypoints,
        planner.snapPolyline([from, position], REAPER.id),
      ].flatMap((waypoints) => findCliffViolations(map, waypoints))
    })
  })
  expect(violations).toEqual([])
})

it('reaches all ground that a flood fill over cliffs reaches', () => {
  for (const seed of SEEDS) {
    const { map, planner } = createScenario(seed)
    const rowLength = 4 * map.width
    // The top-left cell of a square of 4 × 4 cells, which contains a Reaper.
    const canFit = (cells, cell) =>
      [...Array(16).keys()].every((index) => cells[cell + (index >> 2) * rowLength + (index & 3)])
    const start = map.walkable.findIndex((_, cell) => canFit(map.walkable, cell))
    const reachedCells = new Set([start])
    for (const cell of reachedCells)
      for (const offset of [1, -1, rowLength, -rowLength])
        if (!reachedCells.has(cell + offset) && canFit(map.cliffWalkable, cell + offset))
          reachedCells.add(cell + offset)
    const { grid } = planner.prepareQuery({ from: [0, 0], to: [0, 0], unit: REAPER.id }).trip.context.clearance
    const groundCells = [...reachedCells].filter((cell) => canFit(map.walkable, cell))
    expect(new Set(groundCells.map((cell) => grid.components.getComponentId(cell + rowLength + 1))).size).toBe(1)
    expect(new Set(groundCells.map((cell) => map.level[cell])).size).toBeGreaterThan(1)
  }
})
