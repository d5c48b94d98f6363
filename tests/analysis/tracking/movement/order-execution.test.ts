import { expect, test } from 'vitest'
import { BROOD_WAR } from '../../../../src-main/analysis/games/broodwar/rules.ts'
import { getDistance } from '../../../../src-main/analysis/grid/coordinates.ts'
import { analyzeTerrain } from '../../../../src-main/analysis/terrain/analyze-terrain.ts'
import { MovementController } from '../../../../src-main/analysis/tracking/movement/movement-controller.ts'
import { simulateMovement } from '../../../../src-main/analysis/tracking/movement/simulate-movement.ts'
import { HierarchicalPathfinder } from '../../../../src-main/analysis/terrain/ground-distance/hierarchical-pathfinder.ts'
import { createBlankMap, parseAsciiMap } from '../../../support/maps.ts'
import { getUnitType } from '../../../support/matches.ts'
import { createOrder, createSpec, END_FRAME, findUnwalkableFrames, getPosition } from './fixtures.ts'

const OPEN_TERRAIN = analyzeTerrain(createBlankMap(64, 64), BROOD_WAR)

test('an attacker stops at weapon range and damages only a target that has a damageStartFrame', () => {
  const marine = createSpec('Marine', [200, 200], { orders: [createOrder(0, 'attack', [1000, 200], { target: 1 })] })
  const simulateAttack = (overrides) =>
    simulateMovement(OPEN_TERRAIN, [marine, createSpec('Probe', [1000, 200], { team: 1, ...overrides })])
  const [attacker, target] = simulateAttack({ damageStartFrame: 0 })
  const distanceBeyondRange =
    getDistance(getPosition(attacker, END_FRAME), [1000, 200]) - getUnitType('Marine').groundWeapon.maxRange
  expect(distanceBeyondRange).toBeGreaterThan(0)
  expect(distanceBeyondRange).toBeLessThan(32)
  expect(target.damageHistory.at(-1)).toBeGreaterThanOrEqual(1)
  expect(simulateAttack({})[1].damageHistory).toEqual([])
})

test('an idle unit damages an enemy in range and not an ally', () => {
  const isTargetDamaged = (team) =>
    simulateMovement(OPEN_TERRAIN, [
      createSpec('Marine', [200, 200]),
      createSpec('Probe', [280, 200], { team, damageStartFrame: 0 }),
    ])[1].damageHistory.length > 0
  expect([isTargetDamaged(0), isTargetDamaged(1)]).toEqual([false, true])
})

test('an attack-move is slowest if the attacker dies and fastest if neither unit dies', () => {
  const measureAdvance = (attackerEndFrame, defenderEndFrame) => {
    const orders = [createOrder(96, 'attackMove', [1800, 200])]
    const [movement] = simulateMovement(OPEN_TERRAIN, [
      createSpec('Dragoon', [200, 200], { orders, endFrame: attackerEndFrame }),
      createSpec('Photon Cannon', [320, 200], { team: 1, endFrame: defenderEndFrame }),
    ])
    return getPosition(movement, 96 + 64)[0] - 200
  }
  expect(measureAdvance(400, END_FRAME)).toBeLessThan(measureAdvance(END_FRAME, 400) / 2)
  expect(measureAdvance(END_FRAME, 400)).toBeLessThan(measureAdvance(END_FRAME, END_FRAME) / 2)
  expect(measureAdvance(END_FRAME, END_FRAME)).toBeLessThan(0.7 * 64 * getUnitType('Dragoon').speed)
})

test('a patrolling unit alternates between its two endpoints', () => {
  const [movement] = simulateMovement(OPEN_TERRAIN, [
    createSpec('Marine', [200, 200], { orders: [createOrder(0, 'patrol', [600, 200])] }),
  ])
  const xs = Array.from({ length: 600 }, (_, frame) => getPosition(movement, 1000 + frame)[0])
  expect([Math.min(...xs) < 220, Math.max(...xs) > 580]).toEqual([true, true])
})

test('a transport carries units up to its capacity across impassable terrain, hidden while aboard', () => {
  const terrain = analyzeTerrain(parseAsciiMap('..#.. ..#..', 8), BROOD_WAR)
  const shuttle = createSpec('Shuttle', [300, 200], { orders: [createOrder(300, 'unload', [1100, 200])] })
  const createDragoon = (y) =>
    createSpec('Dragoon', [100, y], { cargoSize: 4, orders: [createOrder(y, 'board', [300, 200], { target: 0 })] })
  const [, ...passengers] = simulateMovement(terrain, [
    shuttle,
    createDragoon(100),
    createDragoon(150),
    createDragoon(200),
  ])
  expect(passengers.map(({ trajectory }) => [trajectory.isHidden(400), trajectory.isHidden(END_FRAME)])).toEqual([
    [true, false],
    [true, false],
    [false, false],
  ])
  expect(passengers.map((movement) => getPosition(movement, END_FRAME)[0] > 1000)).toEqual([true, true, false])
})

test('a unit observed at an unreachable position gets there without being visible on an unwalkable cell', () => {
  const terrain = analyzeTerrain(parseAsciiMap('..#.. ..#..', 8), BROOD_WAR)
  const spec = createSpec('Zealot', [100, 200], {
    observations: [{ frame: 800, x: 1100, y: 200, tolerancePixels: 16 }],
  })
  const [movement] = simulateMovement(terrain, [spec])
  expect(getDistance(getPosition(movement, 800), [1100, 200])).toBeLessThan(16)
  expect(findUnwalkableFrames(terrain, spec, movement)).toEqual([])
})

test.each([1, 5])('a teleport lasting %i frames moves the unit in one frame and does not hide it', (frames) => {
  const controller = new MovementController(new HierarchicalPathfinder(OPEN_TERRAIN), 0, 100, 200)
  controller.teleportToPoint(1100, 200, 800 - frames, 800)
  expect(controller.trajectory.visibilityChanges).toEqual([])
  expect([799, 800].map((frame) => getPosition(controller, frame)[0])).toEqual([100, 1100])
})

test('two conflicting observations at one frame do not hide the unit', () => {
  const observations = [100, 1100].map((x) => ({ frame: 800, x, y: 200, tolerancePixels: 16 }))
  const [movement] = simulateMovement(OPEN_TERRAIN, [createSpec('Zealot', [100, 200], { observations })])
  expect(movement.trajectory.visibilityChanges).toEqual([])
  expect(getDistance(getPosition(movement, 800), [1100, 200])).toBeLessThan(16)
})

test('an observation at the boarding frame leaves no hidden interval', () => {
  const orders = [createOrder(0, 'board', [220, 200], { target: 0 })]
  const simulatePassenger = (observations) =>
    simulateMovement(OPEN_TERRAIN, [
      createSpec('Shuttle', [220, 200]),
      createSpec('Zealot', [200, 200], { orders, observations }),
    ])[1]
  const [frame] = simulatePassenger([]).trajectory.visibilityChanges
  expect(frame).toBeGreaterThan(0)
  expect(simulatePassenger([{ frame, x: 200, y: 200, tolerancePixels: 16 }]).trajectory.visibilityChanges).toEqual([])
})

test('a proximity constraint moves a distant unit to within 160 pixels of the others', () => {
  const specs = [
    [200, 200],
    [230, 200],
    [1500, 1500],
  ].map((position) => createSpec('Marine', position))
  const movements = simulateMovement(OPEN_TERRAIN, specs, [{ frame: 1200, unitIndexes: [0, 1, 2] }])
  expect(getPosition(movements[0], 1200)).toEqual([200, 200])
  expect(getDistance(getPosition(movements[2], 1200), [200, 200])).toBeLessThan(160)
})
