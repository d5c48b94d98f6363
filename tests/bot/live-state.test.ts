import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { openBotGame } from '../../src-main/hosts/bot/open-game.ts'
import { openTestGame, WALL_WORKER_PATH } from '../support/bot-games.ts'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { createBlankMap } from '../support/maps.ts'
import { getUnitType } from '../support/matches.ts'

const MARINE = [1, 0, 'marine', 500, 500]
const listEnemies = (game) => game.getEnemies().enemies.map(({ tag, visible }) => [tag, visible])
const getThreatAt = (game, point, unit = 'zealot') => game.getThreat({ points: [point], unit }).values[0]

describe('the memory of enemies', () => {
  test('keeps one that leaves at the edge of sight, fades it, and drops it when its position is seen empty', () => {
    const game = openTestGame()
    game.setState({ frame: 0, player: 0, units: [MARINE, [2, 1, 'hydralisk', 720, 500]] })
    const threat = getThreatAt(game, [700, 500])
    game.setState({ frame: 1, player: 0, units: [MARINE] })
    expect(listEnemies(game)).toEqual([[2, false]])
    game.updateState({ frame: 714 })
    expect(getThreatAt(game, [700, 500])).toBeCloseTo(threat / 2, 1)
    game.updateState({ frame: 715, units: [[1, 0, 'marine', 650, 500]] })
    expect(listEnemies(game)).toEqual([])
  })

  test('informs the forecast of enemies that have since died, whatever routes were planned before', () => {
    const planAfterSighting = (enemyName, plansEarlier) => {
      const game = openTestGame()
      const query = { from: [500, 500], to: [1900, 1900], unit: 'dropship', frozen: false, stable: false }
      const enemies = Array.from({ length: 20 }, (_, index) => [10 + index, 1, enemyName, 600, 500])
      const units = [MARINE, [2, 1, 'spawning pool', 1900, 1800]]
      game.setState({ frame: 12_000, player: 0, units: [...units, ...enemies] })
      if (plansEarlier) game.planRoute(query)
      game.setState({ frame: 12_100, player: 0, units, destroyed: enemies.map(([tag]) => tag) })
      return game.planRoute(query).exposure
    }
    expect(planAfterSighting('mutalisk', false)).not.toBe(planAfterSighting('zergling', false))
    expect(planAfterSighting('mutalisk', true)).toBe(planAfterSighting('mutalisk', false))
  })

  test('keeps a building indefinitely, until it is destroyed or a new game starts', () => {
    const game = openTestGame()
    const units = [2, 3].map((tag) => [tag, 1, 'sunken', 500 * tag, 1500])
    game.setState({ frame: 10, player: 0, units: [...units, [4, 1, 'zergling', 90, 90]] })
    game.setState({ frame: 50_000, player: 0, units: [], destroyed: [3] })
    expect(listEnemies(game)).toEqual([[2, false]])
    expect(game.setState({ frame: 0, player: 0, units: [] }).rememberedCount).toBe(0)
  })

  test('takes a Lurker that vanishes in sight as burrowed, until a detector shows that it is gone', () => {
    const game = openTestGame()
    game.setState({ frame: 0, player: 0, units: [MARINE, [2, 1, 'lurker', 560, 500]] })
    expect(getThreatAt(game, [500, 500])).toBe(0)
    game.setState({ frame: 8, player: 0, units: [MARINE] })
    expect(getThreatAt(game, [500, 500])).toBeGreaterThan(0)
    game.updateState({ frame: 9, spells: [{ spell: 'scannerSweep', owner: 0, position: [560, 500] }] })
    expect(listEnemies(game)).toEqual([])
  })

  test('is the same after incremental updates as after whole states', async () => {
    const row = fc.tuple(fc.constantFrom('marine', 'turret', 'lurker'), fc.nat(900), fc.nat(900))
    const states = fc.array(fc.array(fc.option(row, { freq: 2 }), { minLength: 8, maxLength: 8 }), { maxLength: 8 })
    const [wholeGame, incrementalGame] = [openTestGame(), openTestGame()]
    const property = fc.property(states, (steps) => {
      for (const game of [wholeGame, incrementalGame]) game.setState({ frame: 0, player: 0, units: [] })
      steps.forEach((rows, index) => {
        const units = rows.flatMap((values, tag) => (values ? [[tag, tag % 2, ...values]] : []))
        const hidden = [...rows.keys()].filter((tag) => !rows[tag])
        const frame = 100 * (index + 1)
        expect(incrementalGame.updateState({ frame, units, hidden })).toEqual(
          wholeGame.setState({ frame, player: 0, units }),
        )
        expect(incrementalGame.getEnemies()).toEqual(wholeGame.getEnemies())
      })
    })
    await fc.assert(property, { seed: 21, numRuns: 40 })
  })
})

test('allies, upgrades, spells and dangers change the threat, also within one frame', () => {
  const game = openTestGame()
  const units = [[2, 1, 'marine', 1000, 1000]]
  game.setState({ frame: 5, player: 0, allies: [1], units })
  expect(getThreatAt(game, [1100, 1000])).toBe(0)
  game.setState({ frame: 5, player: 0, units })
  const threat = getThreatAt(game, [1100, 1000])
  expect([threat > 0, getThreatAt(game, [1170, 1000])]).toEqual([true, 0])
  game.updateState({ frame: 5, upgrades: [{ upgrade: 'U_238_Shells', owner: 1 }] })
  expect(getThreatAt(game, [1170, 1000])).toBe(threat)
  game.updateState({ frame: 5, spells: [{ spell: 'stim', owner: 1, tags: [2] }] })
  expect(getThreatAt(game, [1100, 1000])).toBeCloseTo(2 * threat, 3)
  game.updateState({ frame: 5, spells: [{ spell: 'Dark_Swarm', owner: 0, position: [1100, 1000] }] })
  expect(getThreatAt(game, [1100, 1000])).toBe(0)
  game.updateState({ frame: 5, dangers: [{ center: [300, 300], radius: 100, damagePerSecond: 50, layer: 'air' }] })
  expect([getThreatAt(game, [300, 300], 'wraith'), getThreatAt(game, [300, 300])]).toEqual([50, 0])
  expect(game.planRoute({ from: [100, 300], to: [500, 300], unit: 'wraith', planner: 'shortest' })).toMatchObject({
    exposure: expect.toSatisfy((exposure) => exposure > 0),
    enemies: [],
  })
})

test('own buildings block a route, a destroyed neutral does not, and own upgrades speed it up', () => {
  const mineral = { type: getUnitType('Resource_Mineral_Field').id, position: [1024, 1008], resources: 8 }
  const game = openTestGame(createBlankMap(64, 64, { neutrals: [mineral] }))
  const planRoute = () => game.planRoute({ from: [800, 1008], to: [1200, 1008], unit: 'vulture', stable: false })
  game.setState({ frame: 0, player: 0, units: [] })
  expect(planRoute().length).toBeGreaterThan(400)
  game.updateState({ frame: 0, destroyedNeutrals: [[1024, 1008]] })
  const { length, frames } = planRoute()
  expect(length).toBe(400)
  game.updateState({ frame: 0, upgrades: [{ upgrade: 'Ion_Thrusters' }] })
  expect(planRoute().frames).toBeLessThan(0.8 * frames)
  game.updateState({ frame: 0, units: [[1, 0, 'barracks', 1024, 1008]] })
  expect(planRoute().length).toBeGreaterThan(410)
})

test("a long route has the forecast, and a wall check has the bot's buildings and creep", async () => {
  const game = openBotGame(readFileSync(SAMPLE_REPLAY_PATH), {}, WALL_WORKER_PATH)
  const { starts, bases, width, height } = game.getTerrain()
  const [home, enemyHome] = starts.map(({ main }) => bases[main].position)
  game.setState({ frame: 14_000, player: 3, units: [[1, 3, 'Terran_Command_Center', ...home]] })
  const route = { from: home, to: enemyHome, unit: 'dropship' }
  expect(game.planRoute(route).unseenExposure).toBeGreaterThan(0)
  expect(game.planRoute({ ...route, frozen: true }).exposure).toBe(0)

  const { walls } = await game.findWalls({ against: 'zergling', timeLimit: 100 })
  const [first, ...others] = walls[0].buildings.filter(({ standing }) => !standing)
  const buildings = others.map(({ type, tile }) => ({ type, tile }))
  expect(game.checkWall({ buildings, fixes: false }).passes).toContain('Zerg_Zergling')
  game.updateState({ frame: 14_001, units: [[2, 3, first.type, ...first.position]] })
  expect(game.checkWall({ buildings })).toMatchObject({
    blocks: expect.arrayContaining(['Zerg_Zergling']),
    problems: [],
  })
  game.updateState({ frame: 14_002, destroyed: [2], creep: '1'.repeat(width * height) })
  expect(game.checkWall({ buildings: [{ type: first.type, tile: first.tile }] }).problems[0]).toContain('creep')
})

describe('a bad request', () => {
  const state = { frame: 9, player: 0, units: [MARINE] }
  const trip = { from: [100, 100], to: [300, 100], unit: 'marine' }
  const traveler = { from: [100, 100], unit: 'marine' }
  const game = openTestGame()
  const summary = game.setState({ ...state, units: [MARINE, [2, 1, 'wraith', 900, 900]] })

  // prettier-ignore
  test.each([
    ['setState', { ...state, frame: undefined }, 'frame', 'is missing'],
    ['setState', { ...state, units: 5 }, 'units', 'array'],
    ['setState', { ...state, units: [MARINE, [2, 1, 0, 'a', 5]] }, 'units', 'row 1: x is "a"'],
    ['setState', { ...state, units: [[2, 99, 0, 5, 5]] }, 'units', 'owner'],
    ['setState', { ...state, units: [[2, 1, 0, 5000, 5]] }, 'units', 'outside the map'],
    ['setState', { ...state, units: [{ tag: 1 }] }, 'units', 'row 0 must be an array'],
    ['setState', { ...state, units: new Array(5001).fill(MARINE) }, 'units', 'more than 5000'],
    ['setState', { ...state, creep: '01' }, 'creep', '4096 tiles'],
    ['setState', { ...state, spells: [{ spell: 'fireball', owner: 1 }] }, 'spells', 'psionicStorm'],
    ['setState', { ...state, upgrades: [{ level: 1 }] }, 'upgrades[0].upgrade', 'is missing'],
    ['updateState', { frame: 3 }, 'frame', 'before'],
    ['planRoute', { ...trip, from: undefined }, 'from', 'is missing'],
    ['planRoute', { ...trip, from: 'left' }, 'from', 'not a position'],
    ['planRoute', { ...trip, cuation: 1 }, 'cuation', 'did you mean caution?'],
    ['planRoute', { ...trip, stop_within: 1 }, 'stop_within', 'did you mean stopWithin?'],
    ['planRoute', { ...trip, colour: 1 }, 'colour', 'not a parameter'],
    ['getThreat', { point: [1, 1] }, 'point', 'did you mean points?'],
    ['planRetreat', { ...traveler, from: { x: 1, y: 1 } }, 'from', '[x, y]'],
    ['planRetreat', { ...traveler, from: [1, 1, 1] }, 'from', '[x, y]'],
    ['planRoute', { ...trip, caution: 1e9 }, 'caution', '1000'],
    ['planRoute', { ...trip, unit: 'unicorn' }, 'unit', 'unicorn'],
    ['planRoute', { ...trip, unit: 'pylon' }, 'unit', 'Pylon'],
    ['planRoute', { ...trip, player: 4 }, 'player', 'player 0'],
    ['planRetreat', { ...traveler, toward: [-1, 0] }, 'toward', '-1,0'],
    ['findAttackPosition', { ...traveler, target: 77 }, 'target', '77'],
    ['findAttackPosition', { ...traveler, unit: 'zealot', target: 2 }, 'target', 'no weapon'],
    ['getThreat', { points: [[1, 1]], unit: 'wraith', layer: 'ground' }, 'layer', 'Wraith'],
    ['getFlowField', { to: [1, 1e6], unit: 0 }, 'to', '1000000'],
    ['findAreaPaths', { from: 1, to: 50 }, 'to', 'no area 50'],
    ['checkWall', {}, 'start', 'is missing'],
  ])('to %s (case %#) names its parameter and changes nothing', (method, params, parameter, text) => {
    const message = expect.toSatisfy((value) => value.startsWith(parameter) && value.includes(text))
    expect(() => game[method](params)).toThrow(expect.objectContaining({ name: 'InputError', parameter, message }))
    expect(game.updateState({ frame: 9 })).toEqual(summary)
  })
})
