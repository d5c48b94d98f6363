import { expect, it } from 'vitest'
import {
  computeArmyCurves,
  getArmyMoves,
  findActiveArmyMove,
} from '../../../../src-main/analysis/review/movement/army-moves.ts'
import { createUnit, secondsToFrames, getUnitType } from '../../../support/matches.ts'
import { createDuelMatch, createSquad } from '../../../support/duel-scenarios.ts'

const EASTWARD_WAYPOINTS = [
  [100, [400, 1400]],
  [120, [2200, 1400]],
]
const SOUTHWARD_WAYPOINTS = [
  [100, [1000, 400]],
  [120, [1000, 2200]],
]

it('groups units on the same path into one move, and units on different paths into separate moves', () => {
  const match = createDuelMatch([
    ...createSquad(0, 'dragoon', 6, EASTWARD_WAYPOINTS),
    ...createSquad(0, 'zealot', 2, EASTWARD_WAYPOINTS),
    ...createSquad(0, 'marine', 5, SOUTHWARD_WAYPOINTS),
  ])
  const moves = getArmyMoves(match, 0).map(({ units, type, supply }) => [units.length, type, supply])
  expect(moves).toEqual([
    [8, getUnitType('dragoon').id, 16],
    [5, getUnitType('marine').id, 5],
  ])
  expect(findActiveArmyMove(match, 0, secondsToFrames(110)).supply).toBe(16)
})

it('returns no active move while the army is stationary or only a scout moves', () => {
  const match = createDuelMatch([
    ...createSquad(0, 'dragoon', 12, EASTWARD_WAYPOINTS),
    ...createSquad(0, 'marine', 1, [
      [200, [400, 400]],
      [220, [2000, 400]],
    ]),
  ])
  expect([90, 110, 130, 210].map((second) => findActiveArmyMove(match, 0, secondsToFrames(second)) !== null)).toEqual([
    false,
    true,
    false,
    false,
  ])
})

it('splits a path that reverses into two moves', () => {
  const moves = getArmyMoves(
    createDuelMatch(createSquad(0, 'dragoon', 4, [...EASTWARD_WAYPOINTS, [140, [400, 1400]]])),
    0,
  )
  expect(moves.map(({ from, to }) => Math.sign(to[0] - from[0]))).toEqual([1, -1])
})

it('sums the supply of completed army units and counts workers at each sample', () => {
  const units = [
    createUnit(0, 'dragoon', [400, 400], { flags: 0, keyframes: [{ frame: 100, flags: 1 }], death: 300 }),
    createUnit(0, 'probe', [400, 400], { birthFrame: 200 }),
  ]
  const [{ army, workers }] = computeArmyCurves(createDuelMatch(units, { frames: 400 }), 100)
  expect([[...army], [...workers]]).toEqual([
    [0, 2, 2, 0, 0],
    [0, 0, 1, 1, 1],
  ])
})

it('reports the mobile unit type when tanks siege during the move', () => {
  const waypoints = [
    [100, [400, 1400]],
    [108, [1200, 1400], { type: 'Terran_Siege_Tank_Siege_Mode' }],
    [112, [1200, 1400], { type: 'Siege Tank' }],
    [120, [2000, 1400]],
  ]
  const moves = getArmyMoves(createDuelMatch(createSquad(0, 'Siege Tank', 4, waypoints)), 0)
  expect(moves.map(({ type }) => type)).toEqual([getUnitType('Siege Tank').id])
})
