import { describe, expect, test } from 'vitest'
import { listLosses } from '../../../../../src-main/analysis/economy/losses.ts'
import { getDistance } from '../../../../../src-main/analysis/grid/coordinates.ts'
import { getCollisionBox } from '../../../../../src-main/analysis/model/unit-types.ts'
import { getUnitType } from '../../../../support/matches.ts'
import { ScriptedGame } from '../../../../support/scripted-game.ts'

const createMoveCommand = (position, overrides = {}) => ({ kind: 'rightClick', position, ...overrides })

/** Creates a game in which slot 0 builds a barracks centered at (448, 432), and later trains a marine there. */
function createBarracksGame() {
  const game = new ScriptedGame(['Terran', 'Terran'])
  game.issueCommands(1400, 0, game.players[0].workers[0], {
    kind: 'build',
    order: 30,
    type: 'Barracks',
    tile: [12, 12],
  })
  const [barracks, marine] = game.allocateTags(2)
  game.issueCommands(2800, 0, barracks, { kind: 'train', type: 'Marine' })
  game.issueCommands(3220, 0, marine, createMoveCommand([300, 432]))
  return { game, barracks, marine }
}

describe('positions', () => {
  test('a ground unit walks around a building between it and its destination', () => {
    const { game, barracks, marine } = createBarracksGame()
    for (const frame of [3600, 4400]) game.issueCommands(frame, 0, marine, createMoveCommand([700, 432]))
    game.issueCommands(4400, 0, barracks)
    const { getUnitAt } = game.estimate(4500)
    const { left, top, right, bottom } = getCollisionBox(getUnitType('Barracks'), [448, 432])
    const positions = Array.from({ length: 400 }, (_, step) => getUnitAt(3500 + 2 * step, marine).position)
    expect(positions[0][0]).toBeLessThan(left)
    expect(getDistance(positions.at(-1), [700, 432])).toBeLessThan(64)
    expect(positions.filter(([x, y]) => x > left && x < right && y > top && y < bottom)).toEqual([])
  })

  test('a building has radius 0, and a unit on a long walk has a larger radius than at rest', () => {
    const { game, barracks, marine } = createBarracksGame()
    for (const frame of [4000, 6000]) game.issueCommands(frame, 0, marine, createMoveCommand([1500, 1300]))
    const { getUnitAt } = game.estimate(6100)
    expect(getUnitAt(4000, barracks).radius).toBe(0)
    expect(getUnitAt(5500, marine).radius).toBeGreaterThan(0)
    expect(getUnitAt(4250, marine).radius).toBeGreaterThan(getUnitAt(5500, marine).radius)
  })
})

describe('health and deaths', () => {
  test('a building gains health during construction, and is at full health when complete', () => {
    const { game, barracks } = createBarracksGame()
    const { getUnitAt } = game.estimate(3400)
    const [early, late, complete] = [1700, 2400, 2900].map((frame) => getUnitAt(frame, barracks).health)
    expect(early).toBeLessThan(100)
    expect(late).toBeGreaterThan(150)
    expect(complete).toBe(255)
  })

  test('a worker that an enemy attacks loses health, and its death is attributed to that enemy', () => {
    const { game, marine } = createBarracksGame()
    const [scout] = game.players[1].workers
    for (const frame of [2900, 3600]) game.issueCommands(frame, 1, scout, createMoveCommand([300, 520]))
    for (const frame of [3700, 3740, 3780, 3820])
      game.issueCommands(frame, 0, marine, createMoveCommand([300, 520], { target: scout }))
    game.freeTag(scout)
    game.issueCommands(3950, 1, game.players[1].hall, { kind: 'train', type: 'SCV' })
    game.issueCommands(4320, 1, game.allocateTag(), createMoveCommand([1500, 1500]))
    game.issueCommands(4400, 0, marine)
    const { getUnitAt, tracks } = game.estimate(4500)
    expect(getUnitAt(3000, scout).health).toBe(255)
    expect(getUnitAt(3820, scout).health).toBeLessThan(200)
    const loss = listLosses(tracks).find(({ unit }) => tracks.tag[unit] === scout)
    expect(loss.killer).toEqual({ owner: 0, type: getUnitType('Marine').id })
    expect(getDistance(loss.position, [300, 520])).toBeLessThan(160)
  })

  test('the units of a player who leaves disappear without counting as losses', () => {
    const { game, barracks, marine } = createBarracksGame()
    game.issueCommands(3400, 1, game.players[1].hall)
    game.issueCommands(3490, 0, barracks)
    game.issueCommands(3500, 0, marine, { kind: 'leaveGame', dropped: false })
    const { getUnitsAt, tracks } = game.estimate(3700)
    expect(getUnitsAt(3500).filter(({ owner }) => owner === 0)).toHaveLength(7)
    expect(getUnitsAt(3501).filter(({ owner }) => owner === 0)).toEqual([])
    expect(listLosses(tracks)).toEqual([])
  })

  test('no unit dies in a long tail of the replay without commands', () => {
    const { tracks } = createBarracksGame().game.estimate(40_000)
    expect(listLosses(tracks)).toEqual([])
  })
})
