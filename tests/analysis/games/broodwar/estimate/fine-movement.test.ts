import { expect, test } from 'vitest'
import { BuildingObstacles } from '../../../../../src-main/analysis/games/broodwar/estimate/refinement/building-obstacles.ts'
import { GroundRouter } from '../../../../../src-main/analysis/games/broodwar/estimate/refinement/ground-router.ts'
import { BROOD_WAR } from '../../../../../src-main/analysis/games/broodwar/rules.ts'
import { analyzeTerrain } from '../../../../../src-main/analysis/terrain/analyze-terrain.ts'
import { DEFAULT_MOVEMENT_PARAMETERS } from '../../../../../src-main/analysis/tracking/movement/movement-parameters.ts'
import { simulateMovement } from '../../../../../src-main/analysis/tracking/movement/simulate-movement.ts'
import { COMPLETED } from '../../../../../src-main/analysis/tracking/unit-tracks.ts'
import { createBlankMap } from '../../../../support/maps.ts'
import { getUnitType } from '../../../../support/matches.ts'

const TERRAIN = analyzeTerrain(createBlankMap(64, 64), BROOD_WAR)
const PLAYERS = [0, 1].map((slot) => ({ slot, team: slot }))
const END_FRAME = 1200
const WALL_X = 600

const createSpec = (name, orders = [{ frame: 0, kind: 'move', x: 1000, y: 1000 }]) => ({
  team: 0,
  x: 200,
  y: 1000,
  forms: [{ frame: 0, type: getUnitType(name), flags: COMPLETED }],
  orders,
  observations: [],
  endFrame: END_FRAME,
})

/** Returns a router for an enemy wall of `barracksCount` barracks without gaps, centered on y = 1000. */
function createWall(barracksCount, deathFrame = Infinity) {
  const lifecycles = Array.from({ length: barracksCount }, (_, index) => {
    const position = [WALL_X, 1000 + 80 * (index - (barracksCount - 1) / 2)]
    return { slot: 1, deathFrame, forms: [{ frame: -1, type: getUnitType('Barracks'), flags: COMPLETED, position }] }
  })
  return new GroundRouter(TERRAIN, new BuildingObstacles(TERRAIN.map, PLAYERS, lifecycles))
}

const simulateTrajectories = (specs, options) =>
  simulateMovement(TERRAIN, specs, [], options).map(({ trajectory }) => trajectory)
const listFrames = () => [...Array(END_FRAME).keys()]
const findPassingFrame = (trajectory, x) => listFrames().find((frame) => trajectory.seekFrame(frame).x >= x)

test('a detour around buildings avoids them and delays the arrival', () => {
  const obstacles = createWall(3)
  const [direct] = simulateTrajectories([createSpec('Marine')])
  const [detour] = simulateTrajectories([createSpec('Marine')], { obstacles })
  const isInsideWall = ({ x, y }) => Math.abs(x - WALL_X) < 44 && Math.abs(y - 1000) < 108
  expect(listFrames().some((frame) => isInsideWall(direct.seekFrame(frame)))).toBe(true)
  expect(listFrames().some((frame) => isInsideWall(detour.seekFrame(frame)))).toBe(false)
  expect(findPassingFrame(detour, 990) - findPassingFrame(direct, 990)).toBeGreaterThan(20)
})

test('a unit waits at a closed wall until it is destroyed or the timeout passes', () => {
  const findCrossingFrame = (obstacles, enemyWallTimeoutFrames) => {
    const parameters = { ...DEFAULT_MOVEMENT_PARAMETERS, enemyWallTimeoutFrames }
    return findPassingFrame(simulateTrajectories([createSpec('Marine')], { obstacles, parameters })[0], WALL_X)
  }
  expect(findCrossingFrame(createWall(27), END_FRAME)).toBeUndefined()
  for (const frame of [findCrossingFrame(createWall(27, 500), END_FRAME), findCrossingFrame(createWall(27), 420)]) {
    expect(frame).toBeGreaterThan(500)
    expect(frame).toBeLessThan(580)
  }
})

test('a group that starts at one point stretches into a column whose leader is barely slowed', () => {
  const [single] = simulateTrajectories([createSpec('Dragoon')])
  const group = simulateTrajectories(Array.from({ length: 12 }, () => createSpec('Dragoon')))
  const delays = group.map((trajectory) => findPassingFrame(trajectory, 900) - findPassingFrame(single, 900))
  expect(Math.min(...delays)).toBeLessThan(15)
  expect(Math.max(...delays)).toBeGreaterThan(30)
})

test('with a small timingToleranceFrames, a long step follows alternating orders like a step of one frame', () => {
  const orders = Array.from({ length: 20 }, (_, index) => ({
    frame: 48 * (index >> 1) + (index % 2 ? 30 : 0),
    kind: 'move',
    x: index % 2 ? 8 : 2000,
    y: 1004,
  }))
  const parameters = { ...DEFAULT_MOVEMENT_PARAMETERS, groundTurnFrames: 0 }
  const [expected, split, unsplit] = [
    { stepFrames: 1 },
    { stepFrames: 48, timingToleranceFrames: 2 },
    { stepFrames: 48 },
  ].map(
    (options) => simulateTrajectories([createSpec('Marine', orders)], { ...options, parameters })[0].seekFrame(480).x,
  )
  expect(Math.abs(split - expected)).toBeLessThan(16)
  expect(Math.abs(unsplit - expected)).toBeGreaterThan(200)
})
