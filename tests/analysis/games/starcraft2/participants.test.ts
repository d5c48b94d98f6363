import { describe, expect, it } from 'vitest'
import { writeReplay } from '../../../../scripts/starcraft2-writer/write-replay.ts'
import { GameAnalysis } from '../../../../src-main/analysis/game-analysis.ts'
import { readGame } from '../../../../src-main/analysis/games/registry.ts'
import { hasSharedData, readSharedFile } from '../../../support/shared-data.ts'
import { createBornEvent } from './fixtures.ts'

const [WIN, LOSS] = [1, 2]
const createHalls = (slots, loop = 0) => slots.map((slot) => createBornEvent(loop, slot, 'Nexus', slot, 10 * slot, 12))
const readInfo = (players, tracker) => readGame(writeReplay({ players, tracker })).info
const createPlayers = (teams, results, computerCount = 0) =>
  teams.map((team, index) => ({
    name: `P${index}`,
    team,
    result: results[index],
    computer: index >= teams.length - computerCount,
  }))
const listField = ({ players }, field) => players.map((player) => player[field])

it("takes player ids from the units' owners if the lobby had an empty slot", () => {
  const info = readInfo(createPlayers([0, 0, 1], [WIN, WIN, LOSS]), createHalls([1, 3, 5]))
  expect([info.gameType, listField(info, 'slot')]).toEqual(['2v1', [1, 3, 5]])
})

it.each([
  ['the winners are on different teams', [0, 1, 0, 1], [WIN, WIN, LOSS, LOSS], [0, 0, 1, 1]],
  ['all players are on one team', [0, 0, 0, 0], [LOSS, WIN, LOSS, WIN], [1, 0, 1, 0]],
])("replaces the lobby's teams if %s", (_, teams, results, expectedTeams) => {
  const info = readInfo(createPlayers(teams, results), createHalls(teams.map((_, index) => index + 1)))
  expect(listField(info, 'team')).toEqual(expectedTeams)
})

it('makes enemies of two players who share a team with an observer and have no result', () => {
  expect(listField(readInfo(createPlayers([0, 0, 0], []), createHalls([2, 3])), 'team')).toEqual([0, 1, 2])
})

it('puts the people of a lost co-op mission on one team, also one with no standard unit', () => {
  const tracker = [...createHalls([1, 3, 4]), createBornEvent(0, 9, 'ACHeroSpawnPlacement', 2, 5, 5)]
  const info = readInfo(createPlayers([0, 1, 0, 1], [LOSS, LOSS], 2), tracker)
  expect([info.gameType, listField(info, 'team')]).toEqual(['Co-op', [0, 0, 1, 1]])
  expect(listField(info, 'observer')).not.toContain(true)
})

it('starts the game when the town halls appear', () => {
  const info = readInfo(createPlayers([0, 1], [WIN, LOSS]), createHalls([1, 2], 500))
  expect(info.frames).toBe(1500)
  expect(listField(info, 'start')).not.toContain(null)
})

it("warns of a mod's units and of none of the game's own", () => {
  const names = ['LocustMPPrecursor', 'InfestedTerransEgg', 'ParasiticBombRelayDummy', 'GhostNova', 'K5Kerrigan']
  const tracker = [...createHalls([1, 2]), ...names.map((name, index) => createBornEvent(9, 9 + index, name, 1, 5, 5))]
  expect(readInfo(undefined, tracker).warnings).toMatchObject([{ params: { names: 'K5Kerrigan' } }])
})

describe.skipIf(!hasSharedData)('real replays', () => {
  const readFaultReplay = (name) => readSharedFile(`faults/${name}.SC2Replay`)

  it('player-id-gap is a 2v1 with the ids 1, 2 and 4', () => {
    const { info } = readGame(readFaultReplay('player-id-gap'))
    expect([info.gameType, listField(info, 'slot')]).toEqual(['2v1', [1, 2, 4]])
  })

  it('co-op is won by the team of both people', () => {
    const { info } = readGame(readFaultReplay('co-op'))
    expect(info.players.map(({ team }) => team === info.winner.team)).toEqual([true, true, false, false])
  })

  it('gameheart starts with the town halls', () => {
    const { info, map } = readGame(readFaultReplay('gameheart'))
    expect([info.frames, map.starts.length]).toEqual([10725 - 547, 2])
  })

  it('locusts has no warning about a mod', () => {
    expect(readGame(readFaultReplay('locusts')).info.warnings.map(({ code }) => code)).toEqual([
      'warning.computerPlayer',
    ])
  })

  it('hall-moved keeps its Nexus at the recorded position', () => {
    const { tag, firstKey, keyX, keyY } = new GameAnalysis(readFaultReplay('hall-moved')).reconstruction.tracks
    const keyRange = [0, 1].map((offset) => firstKey[tag.indexOf(59244545) + offset])
    expect([keyX, keyY].map((values) => [...new Set(values.subarray(...keyRange))])).toEqual([[1232], [848]])
  })
})
