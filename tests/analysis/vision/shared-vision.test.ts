import { describe, expect, it } from 'vitest'
import { encodeChkSection } from '../../../scripts/replay-writer/write-chk.ts'
import { writeReplay } from '../../../scripts/replay-writer/write-replay.ts'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { findSightingFrames } from '../../../src-main/analysis/review/findings/scouting/sightings.ts'
import { CLOAKED, COMPLETED } from '../../../src-main/analysis/tracking/unit-tracks.ts'
import { VisionModel } from '../../../src-main/analysis/vision/vision-model.ts'
import { createMatch, createUnit } from '../../support/matches.ts'

const STARTS = [
  [256, 240],
  [1792, 240],
  [256, 1808],
]
const FORCE_FLAG_SHARED_VISION = 8

const createVisionCommand = (frame, slot, slots) => ({ frame, slot, kind: 'vision', slots })

function createAnalysis({ commands = [], gameType = 'Top vs Bottom', ...mapOptions }) {
  const players = [1, 1, 2].map((team) => ({ team, race: 'Terran' }))
  // With map settings, only a player who opens by training a worker is tracked.
  const openings = players.map((_, slot) => ({ frame: 5, slot, kind: 'train', type: 7 }))
  const map = { starts: STARTS, ...mapOptions }
  return new GameAnalysis(writeReplay({ gameType, players, map, commands: [...openings, ...commands] }))
}

/** Returns a function that lists the slots whose start location `viewer` sees at `frame`. */
function createStartLister(options) {
  const { vision } = createAnalysis(options)
  return (viewer, frame) => {
    const tiles = vision.getVisibleTiles(viewer, frame)
    return STARTS.flatMap(([x, y], slot) => (tiles[(y >> 5) * 64 + (x >> 5)] ? slot : []))
  }
}

describe('a Brood War replay', () => {
  it.each([
    ['Top vs Bottom', [], [0, 1]],
    ['Melee', [FORCE_FLAG_SHARED_VISION], [0]],
    ['Use Map Settings', [FORCE_FLAG_SHARED_VISION], [0, 1]],
    ['Use Map Settings', [2], [0]],
  ])('of %s with force flags %j starts with the vision of slots %j', (gameType, forceFlags, expectedSlots) => {
    expect(createStartLister({ gameType, forceFlags })(0, 10)).toEqual(expectedSlots)
  })

  it('gives the vision of a sender to the listed slots only, until its next command', () => {
    const commands = [createVisionCommand(100, 2, [0, 2]), createVisionCommand(200, 2, [2])]
    const listStarts = createStartLister({ commands })
    expect([99, 100, 199, 200].map((frame) => listStarts(0, frame).includes(2))).toEqual([false, true, true, false])
    expect([listStarts(1, 150), listStarts(2, 150)]).toEqual([[0, 1], [2]])
  })

  it('shares no vision between allies until each turns it on', () => {
    const alliances = [0, 1].map((slot) => ({ frame: 5, slot, kind: 'alliance', slots: [0, 1] }))
    const listStarts = createStartLister({
      gameType: 'Melee',
      commands: [...alliances, createVisionCommand(100, 1, [0, 1])],
    })
    expect([listStarts(0, 50), listStarts(0, 150), listStarts(1, 150)]).toEqual([[0], [0, 1], [1]])
  })
})

describe("a map's trigger", () => {
  const [ALWAYS, NEVER, BRING] = [22, 23, 3]
  const [FORCE_1, FORCE_4] = [18, 21]
  const [PRESERVE, WAIT, CREATE_REVEALER] = [{ type: 3 }, { type: 4 }, { type: 44, unitType: 101 }]
  const createScript = (script) => ({ type: 15, script })

  function createOptions(actions, { condition = ALWAYS, group = FORCE_1, ...options } = {}) {
    const trigger = Buffer.alloc(2400)
    trigger[15] = condition
    trigger[2372 + group] = 1
    for (const [index, { type, script = '', unitType = 0 }] of actions.entries()) {
      const action = trigger.subarray(320 + 32 * index)
      action.write(script, 20)
      action.writeUInt16LE(unitType, 24)
      action[26] = type
    }
    return { gameType: 'Use Map Settings', extraSections: [encodeChkSection('TRIG', trigger)], ...options }
  }

  it('gives those who run it the vision of the named player, with map settings only', () => {
    const listStarts = createStartLister(createOptions([createScript('+Vi2')]))
    expect([listStarts(0, 10), listStarts(2, 10)]).toEqual([[0, 2], [2]])
    expect(createStartLister(createOptions([createScript('+Vi2')], { gameType: 'Melee' }))(0, 10)).toEqual([0])
  })

  it("ends a force's shared vision", () => {
    const options = createOptions([createScript('-Vi1')], { group: 0, forceFlags: [FORCE_FLAG_SHARED_VISION] })
    const listStarts = createStartLister(options)
    expect([listStarts(0, 10), listStarts(1, 10)]).toEqual([[0], [0, 1]])
  })

  it.each([
    [[], [0]],
    [[PRESERVE], [0, 2]],
  ])('with the further actions %j leaves slots %j after a vision command', (actions, expectedSlots) => {
    const options = createOptions([createScript('+Vi2'), ...actions], { commands: [createVisionCommand(50, 2, [2])] })
    expect(createStartLister(options)(0, 100)).toEqual(expectedSlots)
  })

  it.each([
    ['depends on a unit', true, createOptions([createScript('+Vi2')], { condition: BRING })],
    ['waits first', true, createOptions([WAIT, createScript('+Vi2')])],
    ['creates a Map Revealer', true, createOptions([CREATE_REVEALER])],
    ['is replaced by a Map Revealer', true, createOptions([], { units: [{ type: 101, owner: 0, position: [9, 9] }] })],
    ['is unconditional', false, createOptions([createScript('+Vi2'), WAIT])],
    ['never runs', false, createOptions([createScript('+Vi2')], { condition: NEVER })],
    ['is run by no player', false, createOptions([createScript('+Vi2')], { condition: BRING, group: FORCE_4 })],
  ])('that %s gives a warning: %s', (_, hasWarning, options) => {
    const { warnings } = createAnalysis(options).info
    expect(warnings.map(({ code }) => code)).toEqual(hasWarning ? ['warning.unknownVision'] : [])
  })
})

describe('an enemy that shares vision', () => {
  const units = [
    createUnit(0, 'marine', [100, 100]),
    createUnit(1, 'wraith', [1500, 1500], { flags: COMPLETED | CLOAKED }),
    createUnit(2, 'overlord', [1500, 1600]),
  ]
  const match = {
    ...createMatch(units, { players: [{}, {}, {}] }),
    visionShares: [
      { frame: 240, slot: 1, viewerSlots: [0, 1] },
      { frame: 480, slot: 1, viewerSlots: [1] },
    ],
  }

  it('shows its cloaked units and the units near them, which are then remembered', () => {
    const vision = new VisionModel(match)
    const listKnownUnits = (frame, memory) =>
      vision.getKnownEnemies({ frame, player: 0, view: 'known', memory }).map(({ unit }) => unit)
    expect([listKnownUnits(200, true), listKnownUnits(300, false)]).toEqual([[], [1, 2]])
    expect([listKnownUnits(500, false), listKnownUnits(500, true)]).toEqual([[], [1, 2]])
  })

  it("counts in the review's sightings", () => {
    const queries = [1, 2].map((unit) => ({ frame: 0, endFrame: 1000, units: [unit], getWeight: () => 1 }))
    expect(findSightingFrames(match, 0, queries)).toEqual([240, 240])
  })
})
