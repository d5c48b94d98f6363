import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { SAMPLE_FILE } from '../../../scripts/sample-game/sample-game.ts'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { listLosses } from '../../../src-main/analysis/economy/losses.ts'
import { InputError } from '../../../src-main/analysis/input-error.ts'
import { readStateFile } from '../../../src-main/analysis/tracking/read-state-file.ts'
import { createSnapshot } from '../../../src-main/analysis/tracking/snapshot.ts'
import { formatStateFileLines } from '../../../src-main/analysis/tracking/format-state-file.ts'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { createBlankMap } from '../../support/maps.ts'
import { listGroundTruthGameIds, loadGroundTruthMatch } from '../../support/matches.ts'
import { hasSharedData, readSharedFile } from '../../support/shared-data.ts'

const [MARINE, SCV, TANK, SIEGED_TANK, COMMAND_CENTER] = [0, 7, 5, 30, 106]
const PLAYERS = [
  { slot: 0, race: 'Terran', start: [320, 320] },
  { slot: 1, race: 'Zerg', start: null },
]
const GAME = { rules: BROOD_WAR, map: createBlankMap(64, 64), players: PLAYERS, frames: 144 }
const HEADER = { frames: 144, step: 48, mapWidth: 64, mapHeight: 64, players: PLAYERS }

const createUnitRow = (tag, type, x, y = 100, hp = 40) => [tag, 0, type, x, y, hp, 0, 1]
const createStateFile = (frames, header = {}) =>
  [{ ...HEADER, ...header }, ...frames.map((units, step) => ({ frame: 48 * step, units }))]
    .map((line) => JSON.stringify(line))
    .join('\n')
const parseStates = (text) => readStateFile(text, GAME)
const MOVING_MARINE_FILE = createStateFile([100, 100, 196, 196].map((x) => [createUnitRow(1, MARINE, x)]))
const getUnitRows = (tracks, frame) => {
  const { unit, owner, type, x, y, flags } = createSnapshot(tracks, frame)
  return Array.from(unit, (index, row) => [tracks.tag[index], owner[row], type[row], x[row], y[row], flags[row]])
}

test('tracks have source exact and interpolate positions linearly between lines', () => {
  const { tracks, untracked, validUntil } = parseStates(MOVING_MARINE_FILE)
  expect([tracks.source, tracks.count, untracked, validUntil]).toMatchObject(['exact', 1, [{ slot: 1 }], undefined])
  expect([24, 48, 72, 144].map((frame) => createSnapshot(tracks, frame).x[0])).toEqual([100, 100, 148, 196])
})

test('the units of a player who leaves, and those that outlast a truncated file, are not losses', () => {
  const [first, second, third] = [1, 2, 3].map((tag) => createUnitRow(tag, MARINE, 100))
  const listLossFrames = (frames) => listLosses(parseStates(createStateFile(frames)).tracks).map(({ frame }) => frame)
  expect(listLossFrames([[first, second, third], [first, second], [], []])).toEqual([48])
  expect(listLossFrames([[first, second], [first], [], []])).toEqual([48, 96])
  expect(listLossFrames([[first, second], [first]])).toEqual([48])
})

test('a unit that exceeds the maximum speed jumps in one frame instead of being interpolated', () => {
  const { tracks } = parseStates(createStateFile([100, 1900].map((x) => [createUnitRow(1, MARINE, x)])))
  expect([47, 48].map((frame) => createSnapshot(tracks, frame).x[0])).toEqual([100, 1900])
})

test('a tag keeps its track through a mode change, and starts a new one after a gap or an incompatible type change', () => {
  const { tracks } = parseStates(
    createStateFile([
      [createUnitRow(1, TANK, 9), createUnitRow(2, SCV, 9)],
      [createUnitRow(1, SIEGED_TANK, 9)],
      [createUnitRow(1, MARINE, 9), createUnitRow(2, SCV, 9)],
    ]),
  )
  expect([...tracks.tag]).toEqual([1, 2, 1, 2])
  expect([...tracks.death.slice(0, 2)]).toEqual([96, 48])
})

test('no unit exists after the file ends or after validUntil, and an unlisted player is untracked', () => {
  const frames = Array(4).fill([createUnitRow(1, MARINE, 9)])
  for (const text of [createStateFile(frames.slice(0, 1)), createStateFile(frames, { validUntil: 48 })]) {
    const { tracks, validUntil } = parseStates(text)
    expect([validUntil, createSnapshot(tracks, 48).count, createSnapshot(tracks, 49).count]).toEqual([48, 1, 0])
  }
  expect(parseStates(createStateFile(frames, { players: PLAYERS.slice(0, 1) })).untracked).toMatchObject([{ slot: 1 }])
})

test.each([
  ['CRLF line terminators', MOVING_MARINE_FILE.replaceAll('\n', '\r\n') + '\r\n'],
  ['CR line terminators', MOVING_MARINE_FILE.replaceAll('\n', '\r')],
  ['a byte order mark', `\uFEFF${MOVING_MARINE_FILE}`],
  ['blank lines and spaces', `\n${MOVING_MARINE_FILE.replaceAll('\n', '\n\n').replaceAll(',', ', ')}\n\n`],
  ['fractional values and extra columns', MOVING_MARINE_FILE.replaceAll(',100,40,0,1]', ',100.2,40.0,0,1,"idle"]')],
  ['neutral units', MOVING_MARINE_FILE.replaceAll('"units":[', '"units":[[9,11,176,50,50,1,0,1],')],
])('returns the same result with %s', (_, text) => {
  expect(text).not.toBe(MOVING_MARINE_FILE)
  expect(parseStates(text)).toEqual(parseStates(MOVING_MARINE_FILE))
})

test.each([
  ['another map: one of 128 × 64', createStateFile([[]], { mapWidth: 128, frames: 150 })],
  ['another map', createStateFile([[]], { mapHash: 'f'.repeat(40) })],
  ['another game: one of 9000 frames', createStateFile([[]], { frames: 9000 })],
  ['no player in slot 5', createStateFile([[]], { players: [{ slot: 5 }] })],
  ['slot 1 is Zerg here, not Protoss', createStateFile([[]], { players: [{ slot: 1, race: 'Protoss' }] })],
  ['slot 0 starts somewhere else', createStateFile([[createUnitRow(1, COMMAND_CENTER, 1700)]])],
  ['it is empty', ' \n'],
  ['a header and no frames', createStateFile([])],
  ['line 1 is not JSON', 'frame,tag,owner\n0,1,0'],
  ["line 1 is not a state file's header: step", createStateFile([[]], { step: 0 })],
  ['line 5 is cut short', MOVING_MARINE_FILE.slice(0, -9)],
  ['line 6 is not a frame', `${MOVING_MARINE_FILE}\n${MOVING_MARINE_FILE}`],
  ['line 6 has frame 48 after frame 144', `${MOVING_MARINE_FILE}\n{"frame":48,"units":[]}`],
  ['not eight numbers', createStateFile([[[1, 0, 'Marine', 9, 9, 40, 0, 1]]])],
  ['type 999', createStateFile([[createUnitRow(1, 999, 9)]])],
  ['outside the map', createStateFile([[createUnitRow(1, MARINE, 2100)]])],
  ['two units with tag 1', createStateFile([[createUnitRow(1, MARINE, 9), createUnitRow(1, MARINE, 50)]])],
  [
    'more than 20000 units',
    createStateFile([Array.from({ length: 20_001 }, (_, tag) => createUnitRow(tag, MARINE, 9))]),
  ],
  ['over 4000000 characters', `${MOVING_MARINE_FILE}\n${'0'.repeat(4_000_001)}`],
])('throws InputError: %s', (message, text) => {
  expect(() => parseStates(text)).toThrow(message)
  expect(() => parseStates(text)).toThrow(InputError)
})

test('an estimate round-trips through a state file with the same units on each line and source estimated', () => {
  const { reconstruction, rules, terrain, info } = new GameAnalysis(readFileSync(SAMPLE_FILE))
  const game = { rules, map: terrain.map, players: info.players, frames: info.frames }
  const { tracks } = readStateFile([...formatStateFileLines(reconstruction.tracks, game, 240)].join('\n'), game)
  expect(tracks.source).toBe('estimated')
  const getUntaggedRows = (sourceTracks, frame) =>
    getUnitRows(sourceTracks, frame)
      .map((row) => `${row.slice(1)}`)
      .sort()
  for (let frame = 0; frame <= info.frames; frame += 240)
    expect(getUntaggedRows(tracks, frame)).toEqual(getUntaggedRows(reconstruction.tracks, frame))
})

describe.skipIf(!hasSharedData)('ground truth files from the engine', () => {
  const [firstGameId, secondGameId] = listGroundTruthGameIds()
  const readTruthText = (id) => readSharedFile(`broodwar/truth-1v1/${id}.truth.jsonl.gz`).toString()

  test('the snapshot at each line equals the units on that line', () => {
    const { tracks } = loadGroundTruthMatch(firstGameId)
    const [header, ...lines] = readTruthText(firstGameId)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
    const slots = header.players.map(({ slot }) => slot)
    for (const { frame, units } of lines.filter(({ frame }) => frame <= header.validUntil)) {
      const expectedRows = units.filter((row) => slots.includes(row[1])).map((row) => `${row.toSpliced(5, 2)}`)
      expect(getUnitRows(tracks, frame).map(String).sort().join(' ')).toBe(expectedRows.sort().join(' '))
    }
  })

  test('GameAnalysis accepts the state file of its game, keeps the estimated upgrades, and rejects the file of another game', () => {
    const analysis = new GameAnalysis(readSharedFile(`broodwar/replays/${firstGameId}.rep`))
    const { upgrades } = analysis.reconstruction.tracks
    expect(upgrades).not.toEqual([])
    expect(() => analysis.applyStateFile(readTruthText(secondGameId))).toThrow('it is for another')
    expect(analysis.reconstruction.tracks.source).toBe('estimated')
    analysis.applyStateFile(readTruthText(firstGameId))
    expect(analysis.match.tracks).toMatchObject({ source: 'exact', upgrades })
  })
})
