import { expect, it } from 'vitest'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { getBuildingCenter, hasTrait } from '../../../src-main/analysis/model/unit-types.ts'
import { PlanningContextFactory } from '../../../src-main/analysis/routes/ground/planning-context.ts'
import { ThreatModel } from '../../../src-main/analysis/threat/threat-model.ts'
import { createBlankMap, parseAsciiMap } from '../../support/maps.ts'
import { createMatch, createUnit, getUnitType } from '../../support/matches.ts'
import { createSeededRandom } from '../../support/random.ts'
import { canWalk, createPlanner, findCollisions } from './route-validators.ts'

const [WIDTH, HEIGHT] = [12, 10]
const PLAYABLE_TYPES = BROOD_WAR.units.filter((type) => hasTrait(type, 'playable') || hasTrait(type, 'mineral'))
const OBSTACLE_TYPES = PLAYABLE_TYPES.filter((type) => hasTrait(type, 'building') || hasTrait(type, 'mineral'))
const WALKING_TYPES = PLAYABLE_TYPES.filter(
  (type) => !OBSTACLE_TYPES.includes(type) && !hasTrait(type, 'flyer') && type.speed > 0,
)

/** Creates a small map that is packed with buildings, and picks a unit type to walk between them. */
function createPackedLayout(seed) {
  const random = createSeededRandom(seed)
  const getRandomInteger = (limit) => Math.floor(random() * limit)
  const map = createBlankMap(WIDTH, HEIGHT)
  for (let count = getRandomInteger(8); count > 0; count--) {
    const [left, top] = [getRandomInteger(4 * WIDTH - 4), getRandomInteger(4 * HEIGHT - 4)]
    const [right, bottom] = [left + 1 + getRandomInteger(4), top + 1 + getRandomInteger(4)]
    for (let row = top; row < bottom; row++) map.walkable.fill(0, row * 4 * WIDTH + left, row * 4 * WIDTH + right)
  }
  const obstacles = []
  for (let attempt = 0; attempt < 30; attempt++) {
    const type = OBSTACLE_TYPES[getRandomInteger(OBSTACLE_TYPES.length)]
    const tile = [getRandomInteger(WIDTH - type.tiles[0] + 1), getRandomInteger(HEIGHT - type.tiles[1] + 1)]
    const isApart = (other) =>
      tile.some(
        (start, axis) =>
          start >= other.tile[axis] + other.type.tiles[axis] || start + type.tiles[axis] <= other.tile[axis],
      )
    if (obstacles.every(isApart)) obstacles.push({ type, tile, position: getBuildingCenter(type, tile) })
  }
  const match = createMatch([], { map })
  const neutrals = obstacles.map(({ type, position }) => ({ type: type.id, position, resources: 0 }))
  match.terrain = { ...match.terrain, map: { ...map, neutrals } }
  return { map, obstacles, match, unit: WALKING_TYPES[getRandomInteger(WALKING_TYPES.length)] }
}

// The only passage in layout 310 has a Z-shaped entrance, and that in layout 2369 a bend that is narrow on both axes.
// In layout 22357 a dead end lies beside the passage. From layout 74089 on, it bends within a cell of other open ground.
it.each([310, 2369, 22357, 74089, 77118, 96048, 148388, 158697, 158768, 216288, 1, 2, 3])(
  'connects the same positions as a pixel flood fill in layout %i',
  (seed) => {
    const { map, obstacles, match, unit } = createPackedLayout(seed)
    const { clearance } = new PlanningContextFactory(match, new ThreatModel(match)).getContext(unit.id)
    const { open, components } = clearance.grid
    const openCells = open.keys().filter((cell) => open[cell])
    const pointsByComponent = [...Map.groupBy(openCells, (cell) => components.getComponentId(cell)).values()]
      .filter((cells) => cells.length > 8)
      .map((cells) => [cells[0], cells.at(-1)].map((cell) => clearance.getCellPoint(cell)))
    for (const [index, [from, to]] of pointsByComponent.entries()) {
      const { status, waypoints } = createPlanner(match).planRoute({ from, to, unit: unit.id, planner: 'shortest' })
      expect([status, findCollisions(map, obstacles, unit, waypoints)]).toEqual(['complete', []])
      for (const [otherPoint] of pointsByComponent.slice(0, index))
        expect(canWalk(map, obstacles, unit, from, otherPoint)).toBe(false)
    }
  },
)

it("passes beside an Assimilator, whose box is smaller than its geyser's", () => {
  const map = parseAsciiMap(`${'...... '.repeat(4)} #G...# #....# ${'...... '.repeat(4)}`)
  const getStatus = (units) =>
    createPlanner(createMatch(units, { map })).planRoute({
      from: [96, 48],
      to: [96, 272],
      unit: getUnitType('Zergling').id,
      viewpoint: { frame: 0, player: 0 },
    }).status
  expect(getStatus([])).toBe('none')
  expect(getStatus([createUnit(0, 'Assimilator', map.neutrals[0].position)])).toBe('complete')
})
