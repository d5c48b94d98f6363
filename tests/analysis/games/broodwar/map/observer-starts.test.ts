import { expect, test } from 'vitest'
import { removeObserverStarts } from '../../../../../src-main/analysis/games/broodwar/map/observer-starts.ts'

/** Each row is a slot: its start's x in tiles, its force, and whether it has minerals. */
function listPlayerSlots(rows) {
  const starts = rows.map(([x], slot) => ({ slot, tile: [x, 0], position: [x * 32, 0] }))
  const neutrals = rows.flatMap(([x, , hasMinerals]) =>
    hasMinerals ? { type: 176, position: [x * 32, 200], resources: 1500 } : [],
  )
  const forceBySlot = rows.map(([, force]) => force)
  return removeObserverStarts(starts, forceBySlot, neutrals).map(({ slot }) => slot)
}

const PLAYERS = [
  [10, 0, true],
  [110, 0, true],
]

test.each([
  [
    'crowd each other at an expansion',
    [
      [60, 1, true],
      [64, 1, true],
    ],
  ],
  [
    "stand in the players' mains",
    [
      [14, 1, true],
      [114, 1, true],
    ],
  ],
  ['have no resources', [[60, 1, false]]],
])('removes a force whose starts %s', (_, observers) => {
  expect(listPlayerSlots([...PLAYERS, ...observers])).toEqual([0, 1])
})

test.each([
  ['two teams with a base each', [...PLAYERS, [40, 1, true], [80, 1, true]]],
  [
    'a scenario in which both teams start in a cluster',
    [
      [10, 0, true],
      [14, 0, true],
      [110, 1, true],
      [114, 1, true],
    ],
  ],
  [
    'a scenario without resources',
    [
      [10, 0, false],
      [60, 0, false],
      [110, 1, false],
    ],
  ],
])('keeps the starts of %s', (_, rows) => {
  expect(listPlayerSlots(rows)).toEqual([...rows.keys()])
})
