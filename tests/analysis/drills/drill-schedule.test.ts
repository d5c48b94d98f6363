import { expect, test } from 'vitest'
import { computeDueTime } from '../../../src-main/analysis/drills/drill-schedule.ts'

const HOUR_MS = 3_600_000

test.each([
  ['a first pass never returns', [[0, 1]], null],
  ['a miss returns on the next day', [[0, 0.5]], 20],
  [
    'a pass directly after the miss changes nothing',
    [
      [0, 0],
      [1, 1],
    ],
    20,
  ],
  [
    'a pass when due returns after three days',
    [
      [0, 0],
      [24, 1],
    ],
    24 + 68,
  ],
  [
    'a second pass returns after a week',
    [
      [0, 0],
      [24, 1],
      [96, 1],
    ],
    96 + 164,
  ],
  [
    'a third pass retires the drill',
    [
      [0, 0],
      [24, 1],
      [96, 1],
      [300, 1],
    ],
    null,
  ],
  [
    'a miss restarts the intervals',
    [
      [0, 0],
      [24, 1],
      [96, 0],
      [120, 1],
    ],
    120 + 68,
  ],
  [
    'a miss brings a retired drill back',
    [
      [0, 0],
      [24, 1],
      [96, 1],
      [300, 1],
      [400, 0],
    ],
    420,
  ],
])('%s', (_, attempts, expectedHour) => {
  const dueAt = computeDueTime(attempts.map(([hour, score]) => ({ answeredAt: hour * HOUR_MS, score })))
  expect(dueAt && dueAt / HOUR_MS).toBe(expectedHour)
})
