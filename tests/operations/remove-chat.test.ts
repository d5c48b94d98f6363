import { globSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { writeReplay } from '../../scripts/replay-writer/write-replay.ts'
import { writeReplay as writeStarCraft2Replay } from '../../scripts/starcraft2-writer/write-replay.ts'
import { openArchive } from '../../src-main/analysis/archive/mpq.ts'
import { readGame } from '../../src-main/analysis/games/registry.ts'
import { computeFileId } from '../../src-main/operations/files/hashes.ts'
import { countChatMessages, removeChat } from '../../src-main/operations/files/remove-chat.ts'
import { getSharedPath, hasSharedData } from '../support/shared-data.ts'

const SECRET = 'my address is 12 Main Street'
const readMember = (file, name) => Buffer.from(openArchive(file).readMember(name, 2 ** 26))

function expectSameGame(copy, original) {
  expect(readGame(copy).info).toEqual(readGame(original).info)
  expect(computeFileId(copy)).toBe(computeFileId(original))
  expect(removeChat(copy)).toEqual({ bytes: copy, messageCount: 0 })
}

describe('Brood War', () => {
  const createReplay = (generation, text) =>
    writeReplay({
      generation,
      unitLimit: 3400,
      // Spans several chunks.
      commands: Array.from({ length: 300 }, (_, frame) => ({ frame, slot: 0, kind: 'chat', sender: 1, text })),
    })

  test.each(['1.16 or earlier', '1.18 to 1.20', '1.21 or later'])(
    'a replay of %s becomes the replay that has empty chat',
    (generation) => {
      const [original, expected] = [SECRET, ''].map((text) => createReplay(generation, text))
      const { bytes, messageCount } = removeChat(original)
      expect(messageCount).toBe(300)
      expect(bytes.subarray(0, expected.length)).toEqual(expected)
      expect(original).toEqual(createReplay(generation, SECRET))
      expectSameGame(bytes, original)
    },
  )

  test('a damaged copy does not pass for the original', () => {
    const original = createReplay('1.21 or later', SECRET)
    const { bytes } = removeChat(original)
    bytes[100] ^= 1
    expect(computeFileId(bytes)).not.toBe(computeFileId(original))
  })

  test('chat behind an unknown command is reported, never passed on', () => {
    const chat = Buffer.concat([Buffer.from([0, 0x5c, 0]), Buffer.from(SECRET)], 83)
    const replay = writeReplay({ commands: Buffer.concat([Buffer.from([1, 0, 0, 0, 85, 0, 0xfe]), chat]) })
    expect(() => removeChat(replay)).toThrow('its chat cannot be removed')
    expect(countChatMessages(replay)).toBeNull()
  })
})

describe('StarCraft II', () => {
  // Encoded after s2protocol: loop delta 0, user 0, the event id, then the length and the byte-aligned text.
  const createMembers = (text) => ({
    'replay.message.events': Buffer.concat([Buffer.from([0, 0, 0, text.length]), Buffer.from(text)]),
    'replay.game.events': Buffer.concat([Buffer.from([0, 0x40, 0, text.length]), Buffer.from(text)]),
  })

  test.skipIf(!hasSharedData)('real replays lose their chat and nothing else', () => {
    const paths = globSync(getSharedPath('starcraft2/replays/*.SC2Replay')).sort()
    let totalCount = 0
    for (const path of paths.filter((_, index) => index % 8 === 0)) {
      const original = readFileSync(path)
      const { bytes, messageCount } = removeChat(original)
      totalCount += messageCount
      expectSameGame(bytes, original)
      for (const name of readMember(original, '(listfile)').toString().trim().split('\r\n')) {
        const [before, after] = [original, bytes].map((file) => readMember(file, name))
        expect(
          after.length === before.length && after.every((byte, index) => byte === before[index] || byte === 0x20),
        ).toBe(true)
      }
    }
    expect(totalCount).toBeGreaterThan(0)
  })

  test('chat is blanked in the message events and in the game events', () => {
    const original = writeStarCraft2Replay({}, createMembers(SECRET))
    const { bytes, messageCount } = removeChat(original)
    expect(messageCount).toBe(1)
    for (const [name, expected] of Object.entries(createMembers(' '.repeat(SECRET.length))))
      expect(readMember(bytes, name)).toEqual(expected)
    expectSameGame(bytes, original)
  })

  test('chat in events of an unknown layout is reported, never passed on', () => {
    const replay = writeStarCraft2Replay({}, { 'replay.message.events': Buffer.alloc(9, 0xff) })
    expect(() => removeChat(replay)).toThrow('its chat cannot be removed')
  })
})
