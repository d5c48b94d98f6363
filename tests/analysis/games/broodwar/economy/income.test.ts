import { expect, test } from 'vitest'
import { computeIncome } from '../../../../../src-main/analysis/games/broodwar/economy/build-economy.ts'

test('an income counts only what was gathered before its sample', () => {
  for (const firstSample of [0, 2, 20]) {
    const income = computeIncome(new Float32Array(60).fill(10, firstSample))
    expect(income.findIndex((value) => value > 0)).toBe(firstSample + 1)
    // A minute has 59.5 samples.
    expect(income[59]).toBe(595)
  }
})
