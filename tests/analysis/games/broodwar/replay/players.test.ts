import { describe, expect, test } from 'vitest'
import { writeReplay } from '../../../../../scripts/replay-writer/write-replay.ts'
import { readBroodWar } from '../../../../../src-main/analysis/games/broodwar/read.ts'

const GAME_FRAMES = 10_000
const createTrainCommand = (slot, type = 7) => ({ frame: 5, slot, kind: 'train', type })
const createLeaveCommand = (slot) => ({ frame: 9000, slot, kind: 'leaveGame' })
const createChatCommand = (slot) => ({ frame: 50, slot, kind: 'chat', sender: 0, text: 'gl' })
const createAllianceCommand = (slot, slots, frame = 100) => ({ frame, slot, kind: 'alliance', slots })

const readInfo = (players, commands, gameType) =>
  readBroodWar(writeReplay({ frames: GAME_FRAMES, players, commands, gameType })).info
const readInfoWithProduction = (players, commands, gameType) =>
  readInfo(players, [...players.map((_, slot) => createTrainCommand(slot)), ...commands], gameType)
const getTeams = ({ players }) => players.map(({ team }) => team)

describe('teams', () => {
  const threePlayers = Array(3).fill({ team: 1 })

  test('come from the header in Top vs Bottom', () => {
    expect(getTeams(readInfoWithProduction([{ team: 2 }, { team: 1 }, { team: 2 }], []))).toEqual([2, 1, 2])
  })

  test.each(['Melee', 'Free For All', 'One on One'])('have one player each in %s', (gameType) => {
    expect(getTeams(readInfoWithProduction(threePlayers, [], gameType))).toEqual([1, 2, 3])
  })

  test('follow an alliance only if it is mutual for more than half of the game', () => {
    expect(
      getTeams(
        readInfoWithProduction(
          threePlayers,
          [createAllianceCommand(0, [0, 2]), createAllianceCommand(2, [0, 2])],
          'Melee',
        ),
      ),
    ).toEqual([1, 2, 1])
    expect(getTeams(readInfoWithProduction(threePlayers, [createAllianceCommand(0, [0, 2])], 'Melee'))).toEqual([
      1, 2, 3,
    ])
    expect(
      getTeams(
        readInfoWithProduction(
          threePlayers,
          [createAllianceCommand(0, [0, 2]), createAllianceCommand(2, [0, 2], 9000)],
          'Melee',
        ),
      ),
    ).toEqual([1, 2, 3])
  })
})

test('classifies a human with no production as an observer, but not a computer', () => {
  const { players } = readInfo([{}, {}, {}, { computer: true }], [createTrainCommand(0), createTrainCommand(1)])
  expect(players.map(({ observer }) => observer)).toEqual([false, false, true, false])
})

const createMacroCommands = (slot, endFrame) =>
  Array.from({ length: endFrame / 200 }, (_, index) => ({ ...createTrainCommand(slot), frame: 200 * index }))

test.each([
  ['trains one worker', [createTrainCommand(2)], true],
  ['clicks many times to train the first worker', Array(12).fill(createTrainCommand(2)), true],
  ['trains one worker late', [{ ...createTrainCommand(2), frame: 7000 }], true],
  ['produces for two minutes', createMacroCommands(2, 3000), false],
])('decides whether a third human who %s is an observer', (_, commands, isObserver) => {
  const { players } = readInfo(
    [{}, {}, {}],
    [...createMacroCommands(0, 8000), ...createMacroCommands(1, 8000), ...commands],
  )
  expect(players.map(({ observer }) => observer)).toEqual([false, false, isObserver])
})

test('does not classify an idle player as an observer in a two-player game', () => {
  expect(readInfo([{}, {}], [createTrainCommand(0)]).players[1].observer).toBe(false)
})

test('infers a random race from the first unit trained', () => {
  expect(readInfo([{ race: 'Random' }, {}], [createTrainCommand(0, 64)]).players[0].race).toBe('Protoss')
})

test('computes 120 APM for two commands per second', () => {
  const commands = Array.from({ length: 240 }, (_, index) => ({
    frame: Math.round(((index + 1) * 500) / 42),
    slot: 0,
    kind: 'stim',
  }))
  expect(readInfo([{}, {}], commands).players.map(({ apm }) => apm)).toEqual([120, 0])
})

describe('winner', () => {
  test('is the team that did not leave', () => {
    expect(readInfoWithProduction([{}, {}], [createLeaveCommand(0)]).winner).toEqual({
      source: 'estimated',
      team: 2,
      reason: { code: 'winner.opponentsLeft' },
    })
  })

  test('is the opponent of the saving player if no other player left', () => {
    expect(readInfoWithProduction([{}, { name: 'Bo' }], [createChatCommand(1)]).winner).toMatchObject({
      team: 1,
      reason: { code: 'winner.saverLeft', params: { player: 'Bo' } },
    })
  })

  test.each([
    [8800, 2],
    [7000, null],
    [2000, 1],
  ])('with the staying player active until frame %i and the leaving one until 9000, is team %s', (endFrame, team) => {
    const commands = [...createMacroCommands(0, 9000), ...createMacroCommands(1, endFrame)]
    for (const lastCommand of [createLeaveCommand(0), createChatCommand(0)])
      expect(readInfo([{}, {}], [...commands, lastCommand]).winner.team).toBe(team)
  })

  test.each([
    ['the saving player is unknown', [{}, {}], []],
    ['the opponent is a computer', [{}, { computer: true }], [createChatCommand(0)]],
    ['an ally remains in the game', [{ team: 1 }, { team: 1 }, { team: 2 }], [createChatCommand(0)]],
    ['two other teams remain', [{}, {}, {}], [createChatCommand(0)]],
  ])('is null if %s', (_, players, commands) => {
    expect(readInfoWithProduction(players, commands).winner.team).toBeNull()
  })
})
