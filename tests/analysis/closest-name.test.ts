import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { getGameRules } from '../../src-main/analysis/games/registry.ts'
import { findClosestName } from '../../src-main/analysis/model/closest-name.ts'
import { findUnitType } from '../../src-main/analysis/model/unit-types.ts'

/** The edit distance by its recursive definition. */
function computeDistance(a, b) {
  if (!a || !b) return a.length + b.length
  const isTransposed = a.length > 1 && b.length > 1 && a[0] === b[1] && a[1] === b[0]
  return Math.min(
    computeDistance(a.slice(1), b) + 1,
    computeDistance(a, b.slice(1)) + 1,
    computeDistance(a.slice(1), b.slice(1)) + Number(a[0] !== b[0]),
    isTransposed ? computeDistance(a.slice(2), b.slice(2)) + 1 : Infinity,
  )
}

test('finds the first nearest name within one edit for three characters', async () => {
  const word = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 6 })
  await fc.assert(
    fc.property(word, fc.array(word, { maxLength: 5 }), (input, names) => {
      const [expected] = names
        .map((name) => ({ name, distance: computeDistance(input, name) }))
        .filter(({ name, distance }) => 3 * distance <= name.length)
        .sort((a, b) => a.distance - b.distance)
      expect(findClosestName(input, names)).toBe(expected?.name)
    }),
    { seed: 1, numRuns: 200 },
  )
})

test.each([
  ['broodwar', 'zerglng', 'Zerg_Zergling'],
  ['broodwar', 'Marines', 'Terran_Marine'],
  ['broodwar', 'goon', 'Protoss_Dragoon'],
  ['broodwar', 'muta', 'Zerg_Mutalisk'],
  ['broodwar', 'Terran_Vultrue', 'Terran_Vulture'],
  ['starcraft2', 'medevac', 'MEDIVAC'],
])('in %s, the error for the unit name "%s" suggests %s', (game, name, suggestion) => {
  expect(() => findUnitType(getGameRules({ game }), name)).toThrow(`did you mean ${suggestion}?`)
})

test('a name that resembles no unit gets no suggestion', () => {
  expect(() => findUnitType(getGameRules({ game: 'broodwar' }), 'xylophone')).toThrow(/is not a unit type$/)
})
