import { expect, test } from 'vitest'
import { formatClock } from '../../src-main/analysis/model/clock.ts'
import { parseTime } from '../../src-main/operations/requests/value-parsers.ts'
import { resolveFrame, resolvePlayer } from '../../src-main/operations/requests/resolve-input.ts'

const players = ['Flash', '0', 'Twin', 'Twin', '이영호'].map((name, slot) => ({ slot, name }))
const game = { rules: { framesPerSecond: 1000 / 42 }, info: { kind: 'replay', frames: 100_000, players } }

test('resolves a clock time to the first frame that displays it', () => {
  for (let frame = 1; frame < game.info.frames; frame++) {
    const clock = formatClock(game.rules, frame)
    if (clock !== formatClock(game.rules, frame - 1)) expect(resolveFrame(game, parseTime(clock))).toBe(frame)
  }
})

test('rejects a time that a spreadsheet converted to hours with a format hint, and rejects 6:75', () => {
  expect(() => resolveFrame(game, parseTime('06:30:00'))).toThrow(/after the game's end .* such as 6:30/)
  expect(() => parseTime('6:75')).toThrow('not a time')
})

test('resolves a player by slot or name, ignoring case and Unicode normalization', () => {
  const resolveSlot = (slotOrName) => resolvePlayer(game, slotOrName).slot
  expect(['flash', '0', '1', '이영호'.normalize('NFD')].map(resolveSlot)).toEqual([0, 0, 1, 4])
  expect(() => resolveSlot('Twin')).toThrow('more than one player "Twin"; choose one of 2 (Twin), 3 (Twin)')
  expect(() => resolveSlot('9')).toThrow('no player "9"')
})
