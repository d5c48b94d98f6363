import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { computeMovingMinimum, delayColumn } from '../../../../../src-main/analysis/games/broodwar/economy/columns.ts'

test('the moving minimum equals that of each window', async () => {
  const property = fc.property(
    fc.array(fc.integer({ min: -5, max: 5 })),
    fc.nat(6),
    fc.nat(6),
    (values, before, after) => {
      expect([...computeMovingMinimum(Float32Array.from(values), -before, after)]).toEqual(
        values.map((_, index) => Math.min(...values.slice(Math.max(0, index - before), index + after + 1))),
      )
    },
  )
  await fc.assert(property, { seed: 1 })
})

test('a fractional delay splits each value between two samples', () => {
  expect([...delayColumn(Float32Array.of(8, 0, 4, 0, 0), 1.25)]).toEqual([0, 6, 2, 3, 1])
})
