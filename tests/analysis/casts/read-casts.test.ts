import { describe, expect, it } from 'vitest'
import { writeReplay } from '../../../scripts/starcraft2-writer/write-replay.ts'
import { isInCastArea, listActiveCasts } from '../../../src-main/analysis/casts/active-casts.ts'
import { resolveCasts } from '../../../src-main/analysis/casts/resolve-casts.ts'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { BROOD_WAR_ABILITIES } from '../../../src-main/analysis/games/broodwar/casts.ts'
import { ORDER } from '../../../src-main/analysis/games/broodwar/estimate/ids.ts'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { findKeyIndex, getUnitPosition } from '../../../src-main/analysis/tracking/snapshot.ts'
import { createMatch, createUnit } from '../../support/matches.ts'
import { ScriptedGame } from '../../support/scripted-game.ts'
import { hasSharedData } from '../../support/shared-data.ts'
import {
  createBornEvent,
  createCommandEvent,
  createReplaySpec,
  createSelectionEvent,
  MAP_FILE,
} from '../games/starcraft2/fixtures.ts'
import { readSample } from '../games/starcraft2/samples.ts'

const summarizeCasts = (casts) => casts.map(({ spell, frame, endFrame }) => [spell.id, frame, endFrame])

describe('a Dark Swarm order', () => {
  const { tracks } = createMatch([{ ...createUnit(0, 'defiler', [1000, 1000]), tag: 1 }])
  const createCommand = (frame, fields) => ({ frame, owner: 0, tags: [1], queued: false, ...fields })
  const orderSwarm = (frame, x) => createCommand(frame, { ability: BROOD_WAR_ABILITIES.swarm, position: [x, 1000] })
  const listFrames = (...commands) => resolveCasts(BROOD_WAR, tracks, commands).map(({ frame }) => frame)

  it('takes effect once the caster has walked into range, unless it gets another order first', () => {
    expect(listFrames(orderSwarm(100, 1488))).toEqual([100 + 50 + 8])
    expect(listFrames(orderSwarm(100, 1488), createCommand(120))).toEqual([])
    expect(listFrames(orderSwarm(100, 1488), createCommand(120, { queued: true }))).toHaveLength(1)
  })

  it('counts once if it is clicked twice', () => {
    expect(listFrames(orderSwarm(100, 1100), orderSwarm(104, 1110), orderSwarm(108, 1250))).toEqual([108, 116])
  })
})

it('ends a Parasite at the Restoration of its carrier', () => {
  const { tracks } = createMatch([])
  const createCommand = (frame, name, targetTag) => ({
    frame,
    owner: 0,
    tags: [1],
    queued: false,
    ability: BROOD_WAR_ABILITIES[name],
    position: [0, 0],
    targetTag,
  })
  const commands = [
    createCommand(100, 'parasite', 7),
    createCommand(200, 'restore', 8),
    createCommand(300, 'restore', 7),
  ]
  expect(resolveCasts(BROOD_WAR, tracks, commands)[0]).toMatchObject({ frame: 108, endFrame: 308, tags: [7] })
})

it('shows the units in the area of a Revelation until it ends', () => {
  const units = [
    createBornEvent(0, 3, 'Oracle', 1, 18, 30),
    createBornEvent(0, 4, 'DarkTemplar', 2, 33, 30),
    createBornEvent(0, 5, 'Stalker', 2, 38, 30),
  ]
  const events = [createSelectionEvent(90, 3), createCommandEvent(100, 29, 30, { ability: 421, commandIndex: 0 })]
  const { vision, rules } = new GameAnalysis(
    writeReplay({ ...createReplaySpec(units, events), build: 80949 }),
    {},
    MAP_FILE,
  )
  const listSeenNames = (frame) =>
    vision.getKnownEnemies({ frame, player: 1, view: 'known', memory: false }).map(({ type }) => rules.units[type].name)
  expect([80, 200, 500].map(listSeenNames)).toEqual([[], ['DARKTEMPLAR'], []])
})

it('reads Brood War casts from a replay, and keeps them with a state file', () => {
  const game = new ScriptedGame(['Terran', 'Zerg'])
  const [marine, comsat] = game.allocateTags(2)
  game.issueCommands(100, 0, marine, { kind: 'stim' })
  game.issueCommands(200, 0, comsat, {
    kind: 'targetedOrder',
    order: ORDER.scan,
    position: [900, 800],
    target: 0,
    targetType: null,
    queued: false,
  })
  const analysis = new GameAnalysis(game.toReplayBytes(1000))
  const { width: mapWidth, height: mapHeight } = analysis.terrain.map
  const header = { frames: 1000, step: 48, mapWidth, mapHeight, players: analysis.info.players }
  analysis.applyStateFile(`${JSON.stringify(header)}\n{"frame": 0, "units": []}\n`)
  expect(summarizeCasts(analysis.match.casts)).toEqual([
    ['stim', 100, 396],
    ['scannerSweep', 200, 440],
  ])
  expect(analysis.match.casts[1].position).toEqual([900, 800])
})

it('reads StarCraft II casts only if a caster is selected, and ends a cloak when it is switched off', () => {
  const units = ['HighTemplar', 'Zealot', 'Banshee'].map((name, index) =>
    createBornEvent(0, 3 + index, name, 1, 20, 20),
  )
  const withoutTarget = { x: undefined, y: undefined }
  const events = [
    createSelectionEvent(90, 4),
    createCommandEvent(100, 22, 20, { ability: 178, commandIndex: 0 }),
    createSelectionEvent(190, 3, 5),
    createCommandEvent(200, 22, 20, { ability: 178, commandIndex: 0 }),
    createCommandEvent(300, 0, 0, { ability: 139, commandIndex: 0, ...withoutTarget }),
    createCommandEvent(400, 0, 0, { ability: 139, commandIndex: 1, ...withoutTarget }),
  ]
  const { match } = new GameAnalysis(writeReplay({ ...createReplaySpec(units, events), build: 80949 }), {}, MAP_FILE)
  expect(summarizeCasts(match.casts)).toEqual([
    ['psionicStorm', 204, 268],
    ['cloak', 300, 400],
  ])
})

it.skipIf(!hasSharedData).each(['4.12.0.80188-PillarsofGoldLE', '5.0.16.97563-RubyRockLE'])(
  'has most recorded kills of High Templar inside a storm in %s',
  (name) => {
    const { match } = new GameAnalysis(readSample(`replays/${name}.SC2Replay`))
    const { tracks, rules } = match
    const getType = (unit, frame) => rules.units[tracks.keyType[findKeyIndex(tracks, unit, frame)]]
    const victims = [...tracks.killer.keys()].filter(
      (unit) => tracks.killer[unit] >= 0 && getType(tracks.killer[unit], tracks.death[unit]).name === 'HIGHTEMPLAR',
    )
    const explainedVictims = victims.filter((unit) => {
      const frame = tracks.death[unit] - 1
      return listActiveCasts(match, frame).some(
        (activeCast) =>
          activeCast.cast.spell.id === 'psionicStorm' &&
          isInCastArea(activeCast, getType(unit, frame), ...getUnitPosition(tracks, unit, frame)),
      )
    })
    expect(explainedVictims.length / victims.length).toBeGreaterThan(0.5)
  },
)
