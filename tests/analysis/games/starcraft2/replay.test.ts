import { describe, expect, it } from 'vitest'
import { writeValues } from '../../../../scripts/starcraft2-writer/encodings.ts'
import { createReplayMembers, writeReplay } from '../../../../scripts/starcraft2-writer/write-replay.ts'
import { readGame } from '../../../../src-main/analysis/games/registry.ts'
import { BitReader } from '../../../../src-main/analysis/games/starcraft2/replay/bit-reader.ts'
import { EVENT, getCandidateLayouts } from '../../../../src-main/analysis/games/starcraft2/replay/layouts.ts'
import { TRACKER_KINDS } from '../../../../src-main/analysis/games/starcraft2/replay/tracker-events.ts'
import { SelectionState } from '../../../../src-main/analysis/games/starcraft2/tracking/selection-state.ts'
import { createSeededRandom } from '../../../support/random.ts'
import { hasSharedData } from '../../../support/shared-data.ts'
import { formatMessage } from '../../../../src-main/presentation/messages/format-message.ts'
import { createBornEvent, ALL_EVENTS_REPLAY_SPEC, createReplaySpec, MAP_FILE } from './fixtures.ts'
import { readExpectedData, SAMPLE_REPLAYS, readSample } from './samples.ts'

const TRACKER_EVENT_NAMES =
  'PlayerStats UnitBorn UnitDied UnitOwnerChange UnitTypeChange Upgrade UnitInit UnitDone UnitPositions PlayerSetup'.split(
    ' ',
  )
const GAME_EVENT_NAMES = {
  command: 'Cmd',
  selection: 'SelectionDelta',
  controlGroup: 'ControlGroupUpdate',
  leave: 'GameUserLeave',
  repeat: 'CommandManagerState',
  newPoint: 'CmdUpdateTargetPoint',
  newTarget: 'CmdUpdateTargetUnit',
}

describe.skipIf(!hasSharedData)('real replays', () => {
  it.each(SAMPLE_REPLAYS)('$file matches the output of s2protocol', ({ file, expected: path }) => {
    const { info, replay } = readGame(readSample(file))
    const expected = readExpectedData(path)
    expect([info.version, replay.build, info.frames]).toEqual([
      expected.version,
      expected.baseBuild,
      expected.gameLoops,
    ])
    const [width, height] = expected.mapSize.map((cells) => cells || 256)
    expect(info.map).toMatchObject({ name: expected.mapName, hash: expected.mapHash, width, height })
    expect(info.players).toMatchObject(
      expected.players.map(({ name, race, team, human }) => ({
        name: name.split('<sp/>').at(-1),
        team,
        computer: !human,
        ...(race && { race }),
      })),
    )
    expect(info.winner.team).toBe(expected.players.find(({ result }) => result === 'Win')?.team ?? null)

    const trackerEventsByName = Map.groupBy(
      replay.tracker,
      ({ kind }) => `S${TRACKER_EVENT_NAMES[TRACKER_KINDS.indexOf(kind)]}Event`,
    )
    expect(Object.fromEntries([...trackerEventsByName].map(([name, { length }]) => [name, length]))).toEqual(
      expected.trackerEvents,
    )
    const { counts, events } = replay.game
    expect([...counts].filter(Boolean).sort()).toEqual(Object.values(expected.gameEvents).sort())
    for (const [kind, name] of Object.entries(GAME_EVENT_NAMES))
      expect(counts[EVENT[kind]]).toBe(expected.gameEvents[`S${name}Event`] ?? 0)

    // A mask decoded in the wrong bit order soon yields an index beyond the end of the selection.
    const selectionStates = []
    const outOfRangeEvents = events.filter((event) => {
      if (event.kind !== EVENT.selection && event.kind !== EVENT.controlGroup) return false
      const selectionState = (selectionStates[event.user] ??= new SelectionState())
      const indexes = event.kind === EVENT.selection && event.group === 10 ? (event.drop ?? event.keep ?? []) : []
      const { length } = selectionState.selectedTags
      selectionState.applyEvent(event)
      return indexes.some((index) => index >= length)
    })
    expect(outOfRangeEvents).toEqual([])
  })

  it('throws a specific error for corrupt or truncated compressed data', () => {
    const bytes = readSample(SAMPLE_REPLAYS[0].file)
    expect(() => readGame(bytes.subarray(0, bytes.length / 2))).toThrow('cut short')
    expect(() => readGame(bytes.subarray(0, 700))).toThrow('cut short')
    expect(() => readGame(Buffer.from(bytes).fill(7, 2000, bytes.length - 2000))).toThrow(
      /its part "replay\..*(damaged|unknown kind)/,
    )
  })
})

it('BitReader matches a bit-by-bit reference implementation', () => {
  const random = createSeededRandom(1)
  const bytes = Uint8Array.from({ length: 4000 }, () => random() * 256)
  const reader = new BitReader(bytes)
  for (let bitOffset = 0; bitOffset < 30_000;) {
    const bitCount = 1 + Math.floor(random() * 32)
    const bitsByByte = Map.groupBy(
      Array.from({ length: bitCount }, () => bitOffset++),
      (bit) => bit >> 3,
    )
    const digits = [...bitsByByte.values()].flatMap((byteBits) =>
      byteBits.reverse().map((bit) => (bytes[bit >> 3] >> (bit & 7)) & 1),
    )
    expect(reader.readBits(bitCount)).toBe(parseInt(digits.join(''), 2))
  }
})

describe('players', () => {
  it('have the clan tag removed and take their race from their units in any language', () => {
    const players = [
      { name: '&lt;Clan&gt;<sp/>이신형', race: '테란', result: 2 },
      { name: 'Two', race: '저그', result: 1 },
      { name: 'Caster', race: '프로토스' },
    ]
    const { info } = readGame(writeReplay({ ...ALL_EVENTS_REPLAY_SPEC, players }))
    expect(info.players).toMatchObject([
      { slot: 1, name: '이신형', race: 'Terran', observer: false, start: [400, 1648], apm: 7 },
      { slot: 2, race: 'Zerg', observer: false, apm: 0 },
      { slot: 3, observer: true },
    ])
    expect(info).toMatchObject({ gameType: '1v1', commandCount: 5, winner: { source: 'recorded', team: 1 } })
  })

  it('get separate teams if the map puts the winner and the loser on one team', () => {
    const players = [1, 2].map((result) => ({ name: 'Player', team: 0, result }))
    expect(readGame(writeReplay({ ...ALL_EVENTS_REPLAY_SPEC, players })).info.players.map(({ team }) => team)).toEqual([
      0, 1,
    ])
  })
})

describe('unknown newer build', () => {
  const futureBuildSpec = { ...ALL_EVENTS_REPLAY_SPEC, build: 120_000 }

  it('decodes commands that have one extra flag bit', () => {
    const { info, replay } = readGame(
      writeReplay({ ...futureBuildSpec, layouts: getCandidateLayouts(futureBuildSpec.build)[1] }),
    )
    expect(info.warnings).toEqual([])
    expect(replay.game.events).toMatchObject(ALL_EVENTS_REPLAY_SPEC.events)
  })

  it('loads with a warning about movement if the game events cannot be decoded', () => {
    const layouts = { ...getCandidateLayouts(futureBuildSpec.build)[0], 125: '32' }
    const { info, replay } = readGame(
      writeReplay({ ...futureBuildSpec, layouts, events: [{ loop: 0, user: 0, kind: 125 }] }),
    )
    expect(info.warnings.map(formatMessage)).toEqual([expect.stringContaining('Army movement is rougher')])
    expect(replay.tracker).toHaveLength(ALL_EVENTS_REPLAY_SPEC.tracker.length)
  })

  it('infers a map size that contains all units if the lobby data cannot be decoded', () => {
    const { map } = readGame(writeReplay(futureBuildSpec, { 'replay.initData': Buffer.from([255, 255]) })).info
    expect(map.width).toBeGreaterThan(59)
    expect(map.height).toBeGreaterThan(54)
  })

  it.each([
    ['cannot be decoded', Buffer.from([255, 255])],
    ['decodes to a different size', Buffer.alloc(100)],
  ])('takes the size from the map file if the lobby data %s', (_, lobby) => {
    const { info, map, replay } = readGame(writeReplay(futureBuildSpec, { 'replay.initData': lobby }), MAP_FILE)
    expect([replay.width, replay.height, info.map.width, info.map.height]).toEqual([64, 64, 64, 64])
    expect(info.players.map(({ start }) => start)).toEqual(map.starts.map(({ position }) => position))
  })

  it('skips unknown tracker event kinds and warns about unknown unit types', () => {
    const spec = createReplaySpec([{ loop: 5, kind: 'new', player: 1 }, createBornEvent(9, 3, 'Dragoon', 1, 9, 9)])
    expect(readGame(writeReplay(spec)).info.warnings.map(formatMessage)).toEqual([
      expect.stringContaining('left out: Dragoon.'),
    ])
  })
})

it('reads an anonymized replay from its backup members', () => {
  const details = createReplayMembers(ALL_EVENTS_REPLAY_SPEC)['replay.details']
  const { info } = readGame(
    writeReplay(ALL_EVENTS_REPLAY_SPEC, { 'replay.details': null, 'replay.details.backup': details }),
  )
  expect(info.map.name).toBe('Test Map')
})

it('keeps game loops non-decreasing in a recovered game whose deltas wrap around', () => {
  const encodeEvent = (...deltaBytes) => [9, ...deltaBytes, 9, 0, 5, 0]
  const minus100Delta = [0xb8, 0xfe, 0xff, 0xff, 0x1f]
  const bytes = Buffer.from([...encodeEvent(0xc8, 0x01), ...encodeEvent(...minus100Delta), ...encodeEvent(0xf0, 0x01)])
  const { tracker } = readGame(writeReplay({}, { 'replay.tracker.events': bytes })).replay
  expect(tracker.map(({ loop }) => loop)).toEqual([100, 100, 120])
})

it.each([
  ['has no details', {}, { 'replay.details': null }, 'its part "replay.details" is missing'],
  ['has no tracker events', {}, { 'replay.tracker.events': null }, 'the record of its units, is missing'],
  [
    'exceeds the nesting depth limit',
    {},
    { 'replay.details': Buffer.alloc(4000).fill(Buffer.from([4, 1])) },
    'nested deeper than the limit',
  ],
  [
    'exceeds the value count limit',
    {},
    { 'replay.details': writeValues([Array(100).fill(Array(100).fill(0))]) },
    /more than the limit of \d+ values/,
  ],
  ['predates the oldest supported build', { build: 24000, layouts: {}, events: [] }, {}, 'only from 2.0.8 on'],
  ['exceeds the duration limit', { loops: 2 ** 31 }, {}, 'the limit of 24 hours'],
])('throws for a replay that %s', (_, spec, members, expectedError) => {
  expect(() => readGame(writeReplay({ ...ALL_EVENTS_REPLAY_SPEC, ...spec }, members))).toThrow(expectedError)
})
