import { expect, test } from 'vitest'
import english from '../../../resources/locales/en.json' with { type: 'json' }
import { createMessage, createVerbatimMessage, joinSentences } from '../../../src-main/analysis/model/message.ts'
import { describeClock, describeLength, describePoint } from '../../../src-main/analysis/model/message-params.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'
import { MessageFormatter } from '../../../src-main/presentation/messages/message-formatter.ts'

test.each([
  [{ unit: 'SCV', count: 1 }, 'an SCV'],
  [{ unit: 'Factory', count: 1200 }, '1200 Factories'],
  [[{ unit: 'Zealot', count: 1 }, { unit: 'Probe' }, 'more'], 'a Zealot, Probe and more'],
  [describeClock({ framesPerSecond: 22.4 }, 8781), '6:32'],
  [describePoint([2048, 90.504]), '2048,90.5'],
  [describeLength({ countsInTiles: true }, 32), '1 cell'],
  [describeLength({ countsInTiles: true }, 48), '1.5 cells'],
  [joinSentences(createVerbatimMessage('One.'), null, createVerbatimMessage('Two.')), 'One. Two.'],
  [createVerbatimMessage("{name}'s <b>#</b>"), "{name}'s <b>#</b>"],
])('formats %j', (message, expected) => {
  expect(formatMessage(structuredClone(message))).toBe(expected)
})

test('throws on a missing parameter and on an unknown code', () => {
  expect(() => formatMessage(createMessage('common.point', { x: 1 }))).toThrow('"y"')
  expect(() => formatMessage({ code: 'common.toString' })).toThrow('common.toString')
})

test('another catalogue translates unit names, counts and lists, and falls back to English', () => {
  const korean = { common: { unitCount: '{name} {count}기' }, unitNames: { Zealot: '질럿' } }
  const formatter = new MessageFormatter('ko', english, { catalogue: korean })
  expect(formatter.format([{ unit: 'Zealot', count: 4 }, describeLength({}, 48)])).toBe('질럿 4기 및 48 px')
})
