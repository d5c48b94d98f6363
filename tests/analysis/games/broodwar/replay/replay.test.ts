import { encode } from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { encodeUint32 } from '../../../../../scripts/replay-writer/encode-fields.ts'
import { writeArchive } from '../../../../../scripts/replay-writer/write-archive.ts'
import { writeReplay } from '../../../../../scripts/replay-writer/write-replay.ts'
import { readBroodWar } from '../../../../../src-main/analysis/games/broodwar/read.ts'
import { decodeCommand } from '../../../../../src-main/analysis/games/broodwar/replay/decode-command.ts'
import { LIMITS } from '../../../../../src-main/analysis/games/broodwar/replay/limits.ts'
import { InputError } from '../../../../../src-main/analysis/input-error.ts'
import { SAMPLE_COMMANDS, GENERATIONS, assignConsecutiveFrames } from '../fixtures.ts'
import { formatReplayInfo } from '../../../../../src-main/presentation/messages/format-replay-info.ts'

const readFromSpec = (spec) => readBroodWar(writeReplay(spec))
const decodeAllCommands = ({ commands }) =>
  Array.from({ length: commands.count }, (_, index) => decodeCommand(commands, index))

describe.each(GENERATIONS)('replay format %s', (generation) => {
  test('round-trips the header and every command kind', () => {
    const { info, replay } = readFromSpec({
      generation,
      gameType: 'Melee',
      frames: 5000,
      commands: assignConsecutiveFrames(SAMPLE_COMMANDS),
    })
    expect(info).toMatchObject({
      version: generation,
      gameType: 'Melee',
      frames: 5000,
      playedAt: Date.UTC(2025, 0, 1),
      warnings: [],
    })
    expect(decodeAllCommands(replay)).toEqual(SAMPLE_COMMANDS)
  })

  test('attributes commands to the slot, not the player id', () => {
    const players = [
      { slot: 5, id: 0 },
      { slot: 0, id: 1 },
    ]
    const { info, replay } = readFromSpec({ generation, players, commands: [{ frame: 9, slot: 5, kind: 'stim' }] })
    expect([replay.commands.slot[0], replay.commands.frame[0]]).toEqual([5, 9])
    expect(info.players.map(({ slot }) => slot)).toEqual([0, 5])
  })

  test('decodes Korean player names', () => {
    const name = generation === '1.16 or earlier' ? encode('이영호', 'cp949') : '이영호'
    expect(readFromSpec({ generation, players: [{ name }, {}] }).info.players[0].name).toBe('이영호')
  })

  test('warns about a name that has two likely readings, and about no other', () => {
    const listWarnings = (name) =>
      readFromSpec({ generation, players: [{ name: encode(name, 'cp949') }, {}] }).info.warnings
    const [{ code, params }] = listWarnings('괌')
    expect([code, Object.values(params).sort()]).toEqual(['warning.ambiguousName', ['薄', '괌']])
    expect(listWarnings('이영호')).toEqual([])
  })

  test('throws if truncated before the end of the map section', () => {
    const file = writeReplay({ generation, commands: assignConsecutiveFrames(SAMPLE_COMMANDS) })
    const mapEndOffset = file.length - (generation === '1.16 or earlier' ? 0 : 120)
    for (let length = 12; length < mapEndOffset; length += 3) {
      expect(() => readBroodWar(file.subarray(0, length))).toThrow(/cut short|ends before its map/)
    }
  })
})

test('reads 32-bit tags, the unit limit, long names and custom colors from the 1.21 format', () => {
  const name = '아주 길고 긴 플레이어의 이름'
  const { info, replay } = readFromSpec({
    unitLimit: 3400,
    customColors: [[1, 2, 255]],
    players: [{ name }, {}],
    commands: assignConsecutiveFrames([{ kind: 'select', tags: [0x12345] }]),
  })
  expect(replay).toMatchObject({ unitLimit: 3400, tagIndexBits: 13 })
  expect(decodeAllCommands(replay)[0].tags).toEqual([0x12345])
  expect(info.players).toMatchObject([{ name, color: '#0102ff' }, { color: '#0c48cc' }])
})

test('decodes repeated selections whose tags have the same low bits, and hotkeys of any group', () => {
  const commands = [
    ...[0x1005, 0x2005, 0x1005, 0x1005, 0x1000, 0].map((tag) => ({ kind: 'select', tags: [tag] })),
    { kind: 'selectAdd', tags: [0x1005] },
    ...[0, 17, 18, 255].map((group) => ({ kind: 'hotkey', action: 'assign', group })),
  ]
  const { replay } = readFromSpec({ commands: assignConsecutiveFrames(commands) })
  expect(commands.map((_, index) => decodeCommand(replay.commands, index))).toEqual(commands)
})

test('skips a third-party section', () => {
  const file = Buffer.concat([writeReplay({ unitLimit: 3400 }), Buffer.from('Sbat'), encodeUint32(3), Buffer.alloc(3)])
  expect(readBroodWar(file).replay.unitLimit).toBe(3400)
})

test('reads a 256×256 map', () => {
  expect(readFromSpec({ map: { width: 256, height: 256 } }).map.walkable.length).toBe(1024 * 1024)
})

test('skips only the block that contains an unknown command and adds a warning', () => {
  const { info } = readFromSpec({
    commands: assignConsecutiveFrames([...Array(99).fill({ kind: 'stim' }), { kind: 'raw', bytes: [0xee] }]),
  })
  expect(formatReplayInfo(info)).toMatchObject({
    commandCount: 99,
    warnings: [expect.stringContaining('1 of 100 blocks')],
  })
})

test('returns the map and no commands if too many blocks are unreadable', () => {
  const { info, map } = readFromSpec({
    commands: assignConsecutiveFrames([{ kind: 'stim' }, { kind: 'raw', bytes: [0xee, 1] }]),
  })
  expect(formatReplayInfo(info)).toMatchObject({
    commandCount: 0,
    warnings: [expect.stringContaining('commands cannot be read')],
  })
  expect(map.starts).toHaveLength(2)
})

test('retains all commands when they exceed the initial column capacity', () => {
  const commands = Array(5000).fill({ frame: 1, slot: 1, kind: 'stim' })
  expect(decodeAllCommands(readFromSpec({ commands }).replay)).toEqual(Array(5000).fill({ kind: 'stim' }))
})

describe('throws a specific InputError for a file that', () => {
  function createReplayWithDeclaredSize(commandBytes) {
    const file = writeReplay({ commands: new Uint8Array(12345) })
    file.writeUInt32LE(commandBytes, file.indexOf(encodeUint32(1, 4, 12345)) + 8)
    return file
  }
  const fullBlock = Buffer.concat([encodeUint32(0), Uint8Array.of(254), Buffer.alloc(254, '0036', 'hex')])

  test.each([
    ['is empty', /empty/, () => new Uint8Array()],
    ['is plain text', /not a StarCraft replay or map/, () => Buffer.from('<html>Not found</html>')],
    ['is an archive without a map', /no Brood War map/, () => writeArchive([{ name: 'a', bytes: Buffer.from('b') }])],
    ['exceeds the file size limit', /limit of 128 MB/, () => new Uint8Array(LIMITS.fileBytes + 1)],
    [
      'exceeds the decompressed size limit',
      /limit of 64 MB for its commands/,
      () => createReplayWithDeclaredSize(LIMITS.commandBytes + 1),
    ],
    [
      'declares a size that does not match its chunk count',
      /damaged in its commands/,
      () => createReplayWithDeclaredSize(LIMITS.commandBytes),
    ],
    ['exceeds the frame limit', /24 hours/, () => writeReplay({ frames: LIMITS.frames + 1 })],
    [
      'exceeds the command limit',
      /limit of 4000000 commands/,
      () => writeReplay({ commands: Buffer.alloc(fullBlock.length * Math.ceil(LIMITS.commands / 127), fullBlock) }),
    ],
  ])('%s', (_, expectedError, createFile) => {
    const file = createFile()
    expect(() => readBroodWar(file)).toThrow(expectedError)
    expect(() => readBroodWar(file)).toThrow(InputError)
  })
})

test('warns of damage that decompression does not detect', () => {
  const bytes = writeReplay({ generation: '1.16 or earlier' })
  const checksumOffset = 16
  bytes[checksumOffset] ^= 1
  expect(readBroodWar(bytes).info.warnings).toMatchObject([{ code: 'warning.checksumMismatch' }])
})
