import { expect, test } from 'vitest'
import { toClockHour } from '../../../src-main/analysis/grid/clock-hour.ts'

test('returns each hour for its own direction on a clock face', () => {
  for (let hour = 1; hour <= 12; hour++)
    expect(toClockHour(Math.sin((hour * Math.PI) / 6), -Math.cos((hour * Math.PI) / 6))).toBe(hour)
})

test.each([0.8, 1, 1.2])("names the corners 1, 5, 7 and 11 o'clock at a horizontal offset of %s", (x) => {
  expect([toClockHour(x, -1), toClockHour(x, 1), toClockHour(-x, 1), toClockHour(-x, -1)]).toEqual([1, 5, 7, 11])
})
