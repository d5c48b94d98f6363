import { expect, test } from 'vitest'
import { computeHeatScale } from '../../../src-main/presentation/color-scales/heat-scale.ts'

test.each([2 ** 31 - 1, -(2 ** 31), 2 ** 32 - 1, 3.4e38, Number.MAX_VALUE])('the sentinel %d is clear', (sentinel) => {
  const { max, levels } = computeHeatScale(Float64Array.of(50, 100, sentinel))
  expect([max, ...levels]).toEqual([100, 128, 255, 0])
})

test('large values that continue the range of the others are no sentinels', () => {
  expect(computeHeatScale(Float64Array.of(1e9, 4e9)).max).toBe(4e9)
})
