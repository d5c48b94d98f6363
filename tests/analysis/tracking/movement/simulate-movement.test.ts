import { describe, expect, test } from 'vitest'
import { BROOD_WAR } from '../../../../src-main/analysis/games/broodwar/rules.ts'
import { getDistance } from '../../../../src-main/analysis/grid/coordinates.ts'
import { analyzeTerrain } from '../../../../src-main/analysis/terrain/analyze-terrain.ts'
import { hasLineOfSight } from '../../../../src-main/analysis/terrain/ground-distance/path-smoothing.ts'
import { hasCell } from '../../../../src-main/analysis/terrain/tile-masks.ts'
import { SimulatedUnit } from '../../../../src-main/analysis/tracking/movement/simulated-unit.ts'
import { UnitSpatialIndex } from '../../../../src-main/analysis/tracking/movement/unit-spatial-index.ts'
import { createKeyframes } from '../../../../src-main/analysis/tracking/movement/create-keyframes.ts'
import { MovementController } from '../../../../src-main/analysis/tracking/movement/movement-controller.ts'
import { simulateMovement } from '../../../../src-main/analysis/tracking/movement/simulate-movement.ts'
import { LineOfSightTester } from '../../../../src-main/analysis/terrain/ground-distance/line-of-sight-tester.ts'
import { Trajectory } from '../../../../src-main/analysis/tracking/movement/trajectory.ts'
import { HierarchicalPathfinder } from '../../../../src-main/analysis/terrain/ground-distance/hierarchical-pathfinder.ts'
import { DEFAULT_MOVEMENT_PARAMETERS } from '../../../../src-main/analysis/tracking/movement/movement-parameters.ts'
import { packTracks } from '../../../../src-main/analysis/tracking/pack-tracks.ts'
import { createSnapshot } from '../../../../src-main/analysis/tracking/snapshot.ts'
import { parseAsciiMap } from '../../../support/maps.ts'
import { createSeededRandom } from '../../../support/random.ts'
import { createOrder, createSpec, END_FRAME, findUnwalkableFrames, getPosition } from './fixtures.ts'

/**
 * Creates a 48 × 48 tile map with random cliffs, and thus dead ends and islands, and seeded random generators for it.
 */
function createRandomTerrain(seed) {
  const random = createSeededRandom(seed)
  const getRandomInteger = (limit) => Math.floor(random() * limit)
  const rows = Array.from({ length: 16 }, () =>
    Array.from({ length: 16 }, () => (random() < 0.28 ? '#' : '.')).join(''),
  )
  const terrain = analyzeTerrain(parseAsciiMap(rows.join('\n'), 3), BROOD_WAR)
  const getRandomPosition = () => [getRandomInteger(1536), getRandomInteger(1536)]
  const getRandomGroundPosition = () => {
    const [x, y] = getRandomPosition()
    return hasCell(terrain.clearance, x >> 3, y >> 3) ? [x, y] : getRandomGroundPosition()
  }
  return {
    terrain,
    getRandomInteger,
    getRandomPosition,
    getRandomGroundPosition,
    pickRandom: (list) => list[getRandomInteger(list.length)],
  }
}

function simulateRandomBattle(seed) {
  const { terrain, getRandomInteger, getRandomPosition, getRandomGroundPosition, pickRandom } =
    createRandomTerrain(seed)
  const specs = Array.from({ length: 12 }, (_, index) => {
    const orders = Array.from({ length: 8 }, () => {
      const kind = pickRandom(['move', 'move', 'attackMove', 'patrol', 'attack', 'stop'])
      const target =
        kind !== 'patrol' && getRandomInteger(3) === 0 ? (index + 1 + getRandomInteger(11)) % 12 : undefined
      return createOrder(getRandomInteger(END_FRAME), kind, getRandomPosition(), {
        target,
        queued: getRandomInteger(4) === 0,
      })
    }).sort((a, b) => a.frame - b.frame)
    return createSpec(pickRandom(['Marine', 'Vulture', 'Dragoon', 'Zergling', 'Mutalisk']), getRandomGroundPosition(), {
      team: index % 2,
      orders,
    })
  })
  return { terrain, specs, movements: simulateMovement(terrain, specs) }
}

/**
 * Reference implementation: the distance in pixels from cell (x, y) to every cell, by 8-connected steps without corner
 * cutting.
 */
function computeReferenceDistances({ width, height, clearance }, [x, y]) {
  const distances = new Float64Array(width * height).fill(Infinity)
  distances[y * width + x] = 0
  for (
    let frontier = new Set([y * width + x]), nextFrontier = new Set();
    frontier.size;
    [frontier, nextFrontier] = [nextFrontier, new Set()]
  ) {
    for (const cell of frontier) {
      const [column, row] = [cell % width, Math.floor(cell / width)]
      for (let direction = 0; direction < 9; direction++) {
        const [toX, toY] = [column + (direction % 3) - 1, row + Math.floor(direction / 3) - 1]
        const totalDistance = distances[cell] + 8 * Math.hypot(toX - column, toY - row)
        if (!hasCell(clearance, toX, toY) || !hasCell(clearance, toX, row) || !hasCell(clearance, column, toY)) continue
        if (totalDistance >= distances[toY * width + toX] - 1e-6) continue
        distances[toY * width + toX] = totalDistance
        nextFrontier.add(toY * width + toX)
      }
    }
  }
  return distances
}

test('Trajectory.seekFrame returns the interpolated position for frames queried in any order', () => {
  const random = createSeededRandom(1)
  const getRandomInteger = (limit) => Math.floor(random() * limit)
  const xPositions = Array.from({ length: 100 }, () => getRandomInteger(40_000))
  const trajectory = new Trajectory(0, xPositions[0], 0)
  for (let pointIndex = 1; pointIndex < 100; pointIndex++)
    trajectory.appendSegment(0, 8 * pointIndex, xPositions[pointIndex], pointIndex)
  for (let iteration = 0, frame = 0; iteration < 2000; iteration++) {
    frame = (frame + (getRandomInteger(5) ? getRandomInteger(90) : getRandomInteger(792))) % 792
    const [from, to] = xPositions.slice(frame >> 3)
    expect(getPosition({ trajectory }, frame)).toEqual([from + ((to - from) * (frame % 8)) / 8, frame / 8])
  }
})

describe('on random terrain', () => {
  const SEEDS = [...Array(25).keys()]

  test('LineOfSightTester agrees with a cell-by-cell trace', () => {
    let visibleCount = 0
    for (const seed of SEEDS) {
      const { terrain, getRandomInteger, getRandomPosition } = createRandomTerrain(seed)
      const tester = new LineOfSightTester(terrain)
      const pairs = Array.from({ length: 4000 }, () => {
        const from = getRandomPosition().map((pixel) => pixel >> 3)
        const maxOffset = 1 << getRandomInteger(8)
        return [
          from,
          from.map((cell) => Math.min(191, Math.max(0, cell - maxOffset + getRandomInteger(2 * maxOffset + 1)))),
        ]
      })
      expect(
        pairs.filter(([from, to]) => tester.hasLineOfSight(from, to) !== hasLineOfSight(terrain.clearance, from, to)),
      ).toEqual([])
      visibleCount += pairs.filter(([from, to]) => tester.hasLineOfSight(from, to)).length
    }
    expect(visibleCount).toBeGreaterThan(20_000)
  })

  test('no unit crosses an unwalkable cell or exceeds its speed', () => {
    let totalDistance = 0
    for (const seed of SEEDS) {
      const { terrain, specs, movements } = simulateRandomBattle(seed)
      movements.forEach((movement, index) => {
        expect(findUnwalkableFrames(terrain, specs[index], movement), `seed ${seed}, unit ${index}`).toEqual([])
        const stepDistances = Array.from({ length: END_FRAME / 16 }, (_, step) =>
          getDistance(getPosition(movement, 16 * step), getPosition(movement, 16 * step + 16)),
        )
        // The margin allows for positions rounded to pixels and waypoint arrivals rounded to frames.
        expect(Math.max(...stepDistances), `seed ${seed}`).toBeLessThan(17 * specs[index].forms[0].type.speed + 2)
        totalDistance += stepDistances.reduce((a, b) => a + b)
      })
    }
    expect(totalDistance / SEEDS.length / 12).toBeGreaterThan(1500)
  })

  test('a unit with no orders passes within 32 pixels of its observations and stays on walkable cells', () => {
    for (const seed of SEEDS) {
      const { terrain, specs, movements } = simulateRandomBattle(seed)
      const observedSpecs = specs.map((spec, index) => {
        const observations = [288, 720, 1200].map((frame) => {
          const [x, y] = getPosition(movements[index], frame)
          return { frame, x, y, tolerancePixels: 16 }
        })
        return { ...spec, orders: [], observations }
      })
      simulateMovement(terrain, observedSpecs).forEach((movement, index) => {
        expect(findUnwalkableFrames(terrain, specs[index], movement), `seed ${seed}, unit ${index}`).toEqual([])
        for (const { frame, x, y } of observedSpecs[index].observations)
          expect(getDistance(getPosition(movement, frame), [x, y]), `seed ${seed}, unit ${index}`).toBeLessThan(32)
      })
    }
  })

  test('keyframes stay within 10 pixels of the trajectory and number less than 0.6 of its points', () => {
    for (const seed of SEEDS.slice(0, 5)) {
      const { specs, movements } = simulateRandomBattle(seed)
      const units = movements.map(({ trajectory }, index) => ({
        owner: 0,
        keys: createKeyframes(specs[index].forms, trajectory, END_FRAME, () => 1),
      }))
      const tracks = packTracks(units, { source: 'estimated', frames: END_FRAME })
      const positionErrors = Array.from({ length: END_FRAME }, (_, frame) => {
        const { x, y } = createSnapshot(tracks, frame)
        return Math.max(
          ...movements.map((movement, index) => getDistance(getPosition(movement, frame), [x[index], y[index]])),
        )
      })
      expect(Math.max(...positionErrors)).toBeLessThan(10)
      expect(tracks.keyFrame.length).toBeLessThan(
        movements.reduce((sum, { trajectory }) => sum + trajectory.length, 0) * 0.6,
      )
    }
  })

  test('a path reaches its goal if and only if the reference search does, and averages under 1.05 times the shortest length', () => {
    const ratios = []
    let unreachableCount = 0
    for (const seed of SEEDS.slice(0, 12)) {
      const { terrain, getRandomGroundPosition } = createRandomTerrain(seed)
      const pathfinder = new HierarchicalPathfinder(terrain)
      const from = getRandomGroundPosition()
      const distances = computeReferenceDistances(terrain, pathfinder.findPassableCell(...from))
      for (const to of Array.from({ length: 40 }, getRandomGroundPosition)) {
        const waypoints = new MovementController(pathfinder, 0, ...from).findWaypoints(from, to)
        const shortestDistance = distances[(to[1] >> 3) * terrain.width + (to[0] >> 3)]
        expect(getDistance(waypoints.at(-1), to) < 8, `seed ${seed}, to ${to}`).toBe(shortestDistance < Infinity)
        const length = waypoints
          .slice(1)
          .reduce((sum, waypoint, index) => sum + getDistance(waypoint, waypoints[index]), 0)
        if (shortestDistance === Infinity) unreachableCount++
        else if (shortestDistance > 256) ratios.push(length / shortestDistance)
      }
    }
    expect(unreachableCount).toBeGreaterThan(0)
    expect(ratios.reduce((a, b) => a + b) / ratios.length).toBeLessThan(1.05)
    // Paths pass through portal midpoints, which occasionally makes a short path much longer.
    expect(ratios.filter((ratio) => ratio > 1.25).length / ratios.length).toBeLessThan(0.05)
    expect(Math.max(...ratios)).toBeLessThan(2.5)
  })

  test('findPassableCell returns a nearest passable cell by Manhattan distance', () => {
    const { terrain, getRandomPosition } = createRandomTerrain(1)
    const pathfinder = new HierarchicalPathfinder(terrain)
    const cells = [...Array(192 * 192).keys()].map((cell) => [cell % 192, Math.floor(cell / 192)])
    const passableCells = cells.filter((cell) => hasCell(terrain.clearance, ...cell))
    for (const [x, y] of [[0, 0], [1535, 1535], ...Array.from({ length: 60 }, getRandomPosition)]) {
      const getManhattanDistance = (cell) => Math.abs(cell[0] - (x >> 3)) + Math.abs(cell[1] - (y >> 3))
      expect(hasCell(terrain.clearance, ...pathfinder.findPassableCell(x, y))).toBe(true)
      expect(getManhattanDistance(pathfinder.findPassableCell(x, y))).toBe(
        passableCells.reduce((minDistance, cell) => Math.min(minDistance, getManhattanDistance(cell)), Infinity),
      )
    }
  })

  test('findAttackTarget returns an enemy in range if and only if a brute-force search finds one', () => {
    const { terrain, getRandomPosition, pickRandom } = createRandomTerrain(2)
    const [pathfinder, spatialIndex] = [new HierarchicalPathfinder(terrain), new UnitSpatialIndex(terrain)]
    for (let round = 0; round < 30; round++) {
      const units = Array.from({ length: 40 }, () => {
        const type = pickRandom([
          'Marine',
          'Zealot',
          'Terran_Siege_Tank_Siege_Mode',
          'Corsair',
          'Nexus',
          'Missile Turret',
        ])
        const unit = new SimulatedUnit(createSpec(type, getRandomPosition(), { team: pickRandom([0, 1, 2]) }), 0, {
          pathfinder,
          parameters: DEFAULT_MOVEMENT_PARAMETERS,
          gameEndFrame: END_FRAME,
        })
        unit.applyForm(unit.form, 0)
        return unit
      })
      spatialIndex.rebuildIndex(units)
      for (const unit of units.filter(({ maxWeaponRange }) => maxWeaponRange)) {
        const enemiesInRange = units.filter(
          (candidate) =>
            candidate.teamBit !== unit.teamBit &&
            unit.getEdgeDistance(candidate) <= (unit.getWeaponAgainst(candidate)?.maxRange ?? -Infinity),
        )
        expect(enemiesInRange.length ? enemiesInRange : [null]).toContain(spatialIndex.findAttackTarget(unit))
      }
    }
  })
})
