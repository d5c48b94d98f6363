import { describe, expect, test } from 'vitest'
import { findUniformTileId } from '../../../../../scripts/replay-writer/write-chk.ts'
import { BROOD_WAR } from '../../../../../src-main/analysis/games/broodwar/rules.ts'
import { getDistance } from '../../../../../src-main/analysis/grid/coordinates.ts'
import { CLOAKED, COMPLETED, FLYING, HIDDEN } from '../../../../../src-main/analysis/tracking/unit-tracks.ts'
import { getUnitType } from '../../../../support/matches.ts'
import { ScriptedGame } from '../../../../support/scripted-game.ts'
import { formatMessage } from '../../../../../src-main/presentation/messages/format-message.ts'

const createMoveCommand = (position, overrides = {}) => ({ kind: 'rightClick', position, ...overrides })
const createTrainCommand = (type) => ({ kind: 'train', type })
const createMorphCommand = (type) => ({ kind: 'unitMorph', type })
const createBuildCommand = (type, tile) => ({
  kind: 'build',
  order: { Zerg: 25, Terran: 30, Protoss: 31 }[getUnitType(type).race],
  type,
  tile,
})
const getTypeLabels = (units, slot) => units.flatMap(({ owner, type }) => (owner === slot ? type : [])).sort()
const findResearchId = (list, name) => list.find((research) => research.name === name).id

/** Orders slot 0's first worker to construct a building, and returns the building's tag. */
function constructBuilding(game, frame, type, tile) {
  game.issueCommands(frame, 0, game.players[0].workers[0], createBuildCommand(type, tile))
  return game.allocateTag()
}

/** Trains a unit for slot 0, selects it 60 frames after its build time, and returns its tag. */
function trainUnit(game, frame, producer, type) {
  const tag = game.allocateTag()
  game.issueCommands(frame, 0, producer, createTrainCommand(type))
  game.issueCommands(frame + getUnitType(type).buildFrames + 60, 0, tag, createMoveCommand([600, 600]))
  return tag
}

describe('unit creation', () => {
  test('each player has the starting units of its race within 96 pixels of its start location', () => {
    const { getUnitsAt, starts, tracks, untracked } = new ScriptedGame(['Protoss', 'Zerg']).estimate(1000)
    expect(getTypeLabels(getUnitsAt(0), 0)).toEqual(['Nexus', ...Array(4).fill('Probe')])
    expect(getTypeLabels(getUnitsAt(0), 1)).toEqual([...Array(4).fill('Drone'), 'Hatchery', 'Overlord'])
    for (const { owner, position } of getUnitsAt(0)) expect(getDistance(position, starts[owner])).toBeLessThan(96)
    expect([tracks.source, untracked]).toEqual(['estimated', []])
  })

  test('a trained unit is HIDDEN for its build time and then moves to the rally point', () => {
    const game = new ScriptedGame(['Terran', 'Terran'])
    const scv = game.allocateTag()
    game.issueCommands(10, 0, game.players[0].hall, createTrainCommand('SCV'), {
      kind: 'targetedOrder',
      order: 40,
      position: [700, 300],
    })
    game.issueCommands(900, 0, scv)
    const { getUnitAt } = game.estimate(1000)
    expect(getUnitAt(5, scv)).toBeUndefined()
    expect(getUnitAt(300, scv)).toMatchObject({ type: 'SCV', owner: 0, flags: HIDDEN })
    expect(getUnitAt(320, scv).flags).toBe(COMPLETED)
    expect(getDistance(getUnitAt(900, scv).position, [700, 300])).toBeLessThan(64)
  })

  test('a trained unit that is never selected has a track with tag 0, lower confidence and an evidence note', () => {
    const game = new ScriptedGame(['Protoss', 'Terran'])
    game.issueCommands(10, 0, game.players[0].hall, createTrainCommand('Probe'))
    const { getUnitsAt, getUnitAt } = game.estimate(700)
    const trained = getUnitsAt(100).filter(({ flags }) => flags === HIDDEN)
    expect(trained).toMatchObject([{ type: 'Probe', tag: 0 }])
    expect(trained[0].evidence.join()).toContain('No command names it')
    expect(trained[0].confidence).toBeLessThan(getUnitAt(10, game.players[0].hall).confidence)
  })

  test('a repeated build command creates one building at the ordered tile and one build order item', () => {
    const game = new ScriptedGame(['Terran', 'Terran'])
    for (const frame of [1400, 1410, 1420])
      game.issueCommands(frame, 0, game.players[0].workers[0], createBuildCommand('Barracks', [12, 12]))
    trainUnit(game, 2800, game.allocateTag(), 'Marine')
    const { getUnitsAt, buildOrder } = game.estimate(3400)
    const findBarracks = (frame) => getUnitsAt(frame).filter(({ type }) => type === 'Barracks')
    expect(findBarracks(1390)).toEqual([])
    expect(findBarracks(2000)).toMatchObject([{ position: [14 * 32, 13.5 * 32], flags: 0 }])
    expect(findBarracks(2800)).toMatchObject([{ flags: COMPLETED }])
    expect(buildOrder.map(({ id, supply }) => [BROOD_WAR.units[id].label, supply])).toEqual([
      ['Barracks', 4],
      ['Marine', 4],
    ])
  })

  test('a larva morphs into an egg and then two zerglings, and a drone morphs into its building', () => {
    const game = new ScriptedGame(['Zerg', 'Terran'])
    const { workers, larvae } = game.players[0]
    game.issueCommands(900, 0, workers[0], createBuildCommand('Spawning Pool', [12, 8]))
    game.issueCommands(2300, 0, workers[0])
    game.issueCommands(2400, 0, larvae[0], createMorphCommand('Zergling'))
    const pair = [larvae[0], game.allocateTag()]
    game.issueCommands(2950, 0, pair, createMoveCommand([900, 900]))
    const { getUnitAt } = game.estimate(3200)
    expect([800, 2300].map((frame) => getUnitAt(frame, workers[0]).type)).toEqual(['Drone', 'Spawning Pool'])
    expect(getUnitAt(2600, larvae[0]).type).toBe('Egg')
    expect(pair.map((tag) => getUnitAt(2950, tag).type)).toEqual(['Zergling', 'Zergling'])
  })

  test('a repeated upgrade command yields one upgrade, timed from the last command', () => {
    const game = new ScriptedGame(['Protoss', 'Terran'])
    const core = constructBuilding(game, 2000, 'Cybernetics Core', [12, 12])
    const { id, levels } = BROOD_WAR.upgrades.find(({ name }) => name === 'Singularity_Charge')
    for (const frame of [3100, 3150, 3300]) game.issueCommands(frame, 0, core, { kind: 'upgrade', id })
    const { tracks, buildOrder } = game.estimate(7000)
    expect(tracks.upgrades).toEqual([{ slot: 0, upgrade: id, level: 1, frame: 3300 + levels[0].frames }])
    expect(buildOrder.filter(({ kind }) => kind === 'upgrade')).toMatchObject([{ frame: 3300 }])
  })

  test('a canceled upgrade is absent from tracks.upgrades', () => {
    const game = new ScriptedGame(['Protoss', 'Terran'])
    const core = constructBuilding(game, 2000, 'Cybernetics Core', [12, 12])
    game.issueCommands(3100, 0, core, { kind: 'upgrade', id: findResearchId(BROOD_WAR.upgrades, 'Singularity_Charge') })
    game.issueCommands(3500, 0, core, { kind: 'cancelUpgrade' })
    expect(game.estimate(7000).tracks.upgrades).toEqual([])
  })
})

describe('type and state changes', () => {
  test('a siege command identifies the tank among two units, and the tank is stationary while sieged', () => {
    const game = new ScriptedGame(['Terran', 'Terran'])
    const factories = [
      constructBuilding(game, 3000, 'Factory', [12, 12]),
      constructBuilding(game, 4400, 'Factory', [12, 16]),
    ]
    game.issueCommands(6000, 0, factories[0], createTrainCommand('Vulture'))
    game.issueCommands(6000, 0, factories[1], createTrainCommand('Tank'))
    const [vulture, tank] = game.allocateTags(2)
    game.issueCommands(6900, 0, [vulture, tank], createMoveCommand([800, 500]))
    game.issueCommands(7200, 0, tank, { kind: 'siege' })
    game.issueCommands(7400, 0, [vulture, tank], createMoveCommand([1400, 500]))
    game.issueCommands(7800, 0, tank, { kind: 'unsiege' })
    game.issueCommands(8000, 0, [vulture, tank])
    const { getUnitAt } = game.estimate(8100)
    const [mobile, sieged] = [5, 30].map((id) => BROOD_WAR.units[id].label)
    expect([7100, 7300, 8000].map((frame) => getUnitAt(frame, tank).type)).toEqual([mobile, sieged, mobile])
    expect(getUnitAt(7700, tank).position).toEqual(getUnitAt(7300, tank).position)
    expect(getUnitAt(7700, vulture).type).toBe('Vulture')
    expect(getUnitAt(7700, tank).evidence).toContain('Told to siege or unsiege')
  })

  test('a right-click after a landing sets a rally point if the building then trains a unit', () => {
    const game = new ScriptedGame(['Terran', 'Terran'])
    const barracks = constructBuilding(game, 1000, 'Barracks', [12, 12])
    game.issueCommands(3000, 0, barracks, { kind: 'liftOff', position: [448, 432] })
    game.issueCommands(3100, 0, barracks, { kind: 'land', type: 'Barracks', tile: [22, 12] })
    game.issueCommands(3800, 0, barracks, createMoveCommand([900, 900]))
    trainUnit(game, 3900, barracks, 'Marine')
    expect(game.estimate(5000).getUnitAt(4500, barracks)).toMatchObject({ flags: COMPLETED, position: [768, 432] })
  })

  test('a building is FLYING after lift-off and lands at the ordered tile', () => {
    const game = new ScriptedGame(['Terran', 'Terran'])
    const barracks = constructBuilding(game, 1400, 'Barracks', [12, 12])
    game.issueCommands(3000, 0, barracks, { kind: 'liftOff', position: [448, 432] })
    game.issueCommands(3100, 0, barracks, { kind: 'land', type: 'Barracks', tile: [22, 12] })
    game.issueCommands(4000, 0, barracks, createTrainCommand('Marine'))
    const { getUnitAt } = game.estimate(4100)
    expect(getUnitAt(3200, barracks).flags).toBe(COMPLETED | FLYING)
    expect(getUnitAt(4000, barracks)).toMatchObject({ flags: COMPLETED, position: [768, 432] })
  })

  test('a unit is CLOAKED between its burrow and unburrow commands', () => {
    const game = new ScriptedGame(['Zerg', 'Terran'])
    const [drone] = game.players[0].workers
    game.issueCommands(500, 0, drone, { kind: 'burrow' })
    game.issueCommands(900, 0, drone, { kind: 'unburrow' })
    game.issueCommands(1000, 0, drone)
    const { getUnitAt } = game.estimate(1100)
    expect([400, 700, 1000].map((frame) => getUnitAt(frame, drone).flags & CLOAKED)).toEqual([0, CLOAKED, 0])
  })

  test('two high templars merge into one archon', () => {
    const game = new ScriptedGame(['Protoss', 'Terran'])
    const gateway = constructBuilding(game, 2000, 'Gateway', [12, 12])
    const templars = [8000, 9000].map((frame) => trainUnit(game, frame, gateway, 'High Templar'))
    game.issueCommands(10_000, 0, templars, { kind: 'mergeArchon' })
    game.issueCommands(10_500, 0, templars[1], createMoveCommand([900, 900]))
    const { getUnitAt } = game.estimate(10_600)
    expect(templars.map((tag) => getUnitAt(9990, tag).type)).toEqual(['High Templar', 'High Templar'])
    expect(templars.map((tag) => getUnitAt(10_500, tag)?.type)).toEqual([undefined, 'Archon'])
  })
})

describe('movement and death', () => {
  test.each([
    ['dies', false],
    ['survives if it is selected afterwards', true],
  ])('a building whose site is built on %s', (_, isSelectedLater) => {
    const game = new ScriptedGame(['Terran', 'Terran'])
    const barracks = constructBuilding(game, 1000, 'Barracks', [12, 12])
    game.issueCommands(2500, 0, barracks, createTrainCommand('Marine'))
    game.allocateTag()
    const factory = constructBuilding(game, 3000, 'Factory', [13, 13])
    game.issueCommands(4500, 0, factory, createTrainCommand('Vulture'))
    if (isSelectedLater) game.issueCommands(5000, 0, barracks, createTrainCommand('Marine'))
    const labels = getTypeLabels(game.estimate(6000).getUnitsAt(4800), 0)
    expect(labels).toContain('Factory')
    expect(labels.includes('Barracks')).toBe(isSelectedLater)
  })

  test('a hotkey restores its selection, and queued orders are executed in sequence', () => {
    const game = new ScriptedGame(['Terran', 'Terran'])
    const { workers, hall } = game.players[0]
    game.issueCommands(10, 0, workers[0], { kind: 'hotkey', action: 'assign', group: 1 })
    game.issueCommands(
      100,
      0,
      hall,
      { kind: 'hotkey', action: 'select', group: 1 },
      createMoveCommand([1200, 300]),
      createMoveCommand([1200, 1000], { queued: true }),
    )
    game.issueCommands(900, 0, workers[0])
    const { getUnitAt } = game.estimate(1000)
    const positions = Array.from({ length: 200 }, (_, step) => getUnitAt(100 + 4 * step, workers[0]).position)
    expect(Math.min(...positions.map((position) => getDistance(position, [1200, 300])))).toBeLessThan(32)
    expect(getDistance(positions.at(-1), [1200, 1000])).toBeLessThan(16)
  })

  test('a worker takes a path around a cliff, and an overlord flies straight over it', () => {
    const [ground, cliff] = [true, false].map((walkable) => findUniformTileId('jungle', { walkable }))
    const map = { tileset: 'jungle', tileAt: (x, y) => (x >= 20 && x < 24 && y < 40 ? cliff : ground) }
    const game = new ScriptedGame(['Zerg', 'Terran'], { map })
    const { workers, overlord } = game.players[0]
    for (const tag of [workers[0], overlord])
      for (const frame of [10, 1500]) game.issueCommands(frame, 0, tag, createMoveCommand([1000, 250]))
    const { getUnitAt } = game.estimate(1600)
    const getMaxY = (tag) =>
      Math.max(...Array.from({ length: 150 }, (_, step) => getUnitAt(10 * step, tag).position[1]))
    expect(getMaxY(workers[0])).toBeGreaterThan(39.5 * 32)
    expect(getMaxY(overlord)).toBeLessThan(300)
    for (const tag of [workers[0], overlord])
      expect(getDistance(getUnitAt(1500, tag).position, [1000, 250])).toBeLessThan(16)
  })

  test('an enemy click corrects the position of a unit that has no move order', () => {
    const game = new ScriptedGame(['Terran', 'Terran'])
    const [scout] = game.players[0].workers
    game.issueCommands(10, 0, [scout, game.players[0].workers[1]])
    game.issueCommands(800, 1, game.players[1].workers[0], createMoveCommand([1100, 900], { target: scout }))
    const unit = game.estimate(900).getUnitAt(800, scout)
    expect(getDistance(unit.position, [1100, 900])).toBeLessThan(64)
    expect(unit.evidence).toContain('Clicked on here by another player')
  })

  test('a unit is alive until its last selection and dead once its unit index is reused', () => {
    const game = new ScriptedGame(['Terran', 'Terran'])
    const [scout] = game.players[0].workers
    game.issueCommands(10, 0, scout, createMoveCommand([1700, 1700]))
    game.issueCommands(2000, 0, scout, createMoveCommand([1750, 1700]))
    game.freeTag(scout)
    const nextHolder = trainUnit(game, 2500, game.players[0].hall, 'SCV')
    const { getUnitAt } = game.estimate(3200)
    expect(getUnitAt(1999, scout).evidence).toContain('Dead by now: a new unit has its index')
    expect(getUnitAt(2501, scout)).toBeUndefined()
    expect(getUnitAt(2860, nextHolder).type).toBe('SCV')
  })

  test('a player with no observable losses stays below 215 supply', () => {
    const game = new ScriptedGame(['Protoss', 'Zerg'], { players: [{}, { computer: true }] })
    const gateway = constructBuilding(game, 2000, 'Gateway', [12, 12])
    for (let index = 0; index < 200; index++) trainUnit(game, 3200 + 620 * index, gateway, 'Zealot')
    const { getUnitsAt } = game.estimate(128_000)
    const getSupply = (frame) => getUnitsAt(frame).reduce((sum, { type }) => sum + getUnitType(type).supply, 0)
    const supplies = Array.from({ length: 32 }, (_, step) => getSupply(4000 * step))
    expect(Math.max(...supplies)).toBeLessThan(215)
  })
})

describe('game types', () => {
  const getUntrackedReasons = (game) => {
    const { untracked, getUnitsAt } = game.estimate(1000)
    for (const { slot } of untracked) expect(getTypeLabels(getUnitsAt(0), slot)).toEqual([])
    return untracked.map(({ slot, reason }) => `${slot}: ${formatMessage(reason)}`)
  }
  const starts = [
    [256, 240],
    [1792, 240],
    [256, 1808],
    [1792, 1808],
  ]
  const teams = [1, 1, 2, 2].map((team) => ({ team }))

  test('a right-click moves a unit next to an allied target and into weapon range of an enemy target', () => {
    const measureDistanceToHall = (slot) => {
      const game = new ScriptedGame(Array(4).fill('Terran'), { map: { starts }, players: teams })
      const marine = trainUnit(game, 2800, constructBuilding(game, 1400, 'Barracks', [12, 12]), 'Marine')
      for (const otherSlot of [1, 2, 3])
        game.issueCommands(10, otherSlot, game.players[otherSlot].hall, createTrainCommand('SCV'))
      game.issueCommands(3400, 0, marine, createMoveCommand(starts[slot], { target: game.players[slot].hall }))
      game.issueCommands(3900, 0, marine)
      game.issueCommands(3950, slot, game.players[slot].hall)
      return getDistance(game.estimate(4000).getUnitAt(3900, marine).position, starts[slot])
    }
    expect(measureDistanceToHall(1)).toBeLessThan(100)
    expect(measureDistanceToHall(2)).toBeGreaterThan(getUnitType('Marine').groundWeapon.maxRange)
    expect(measureDistanceToHall(2)).toBeLessThan(220)
  })

  test('a computer player is untracked, with a reason', () => {
    const game = new ScriptedGame(['Terran', 'Zerg'], { players: [{}, { name: 'Brood', computer: true }] })
    expect(getUntrackedReasons(game)).toEqual([expect.stringContaining('1: Brood is a computer player')])
  })

  test('teammates who share units are untracked', () => {
    const game = new ScriptedGame(Array(3).fill('Terran'), { gameType: 'Team Melee', map: { starts }, players: teams })
    expect(getUntrackedReasons(game)).toEqual([0, 1].map((slot) => expect.stringMatching(`^${slot}: .* shares units`)))
  })

  test('a player with no start location is untracked', () => {
    const game = new ScriptedGame(['Terran', 'Zerg'], { map: { starts: starts.slice(0, 1) } })
    expect(getUntrackedReasons(game)).toEqual([expect.stringMatching('^1: .* no start location')])
  })

  test('on a scripted map, only a player with a standard opening is tracked', () => {
    const game = new ScriptedGame(['Terran', 'Terran'], { gameType: 'Use Map Settings' })
    game.issueCommands(10, 0, game.players[0].hall, createTrainCommand('SCV'))
    game.issueCommands(10, 1, game.players[1].hall, createTrainCommand('Battlecruiser'))
    expect(getUntrackedReasons(game)).toEqual([expect.stringMatching("^1: .* the map's own script")])
  })

  test('on a scripted map with preplaced army units, both players are untracked', () => {
    const units = [0, 1].map((owner) => ({ type: getUnitType('Marine').id, position: [900, 900 + 40 * owner], owner }))
    const game = new ScriptedGame(['Terran', 'Terran'], { gameType: 'Use Map Settings', map: { units } })
    for (const slot of [0, 1]) game.issueCommands(10, slot, game.players[slot].hall, createTrainCommand('SCV'))
    expect(getUntrackedReasons(game)).toHaveLength(2)
  })
})
