import { describe, expect, test } from 'vitest'
import { FOLD_COUNT, listGames, listGamesForFitting } from '../../../../../scripts/estimator/splits.ts'
import { hasSharedData } from '../../../../support/shared-data.ts'

test.each(['test', 'other'])('fitting on the held-out set `%s` is refused', (splitName) => {
  expect(() => listGamesForFitting(splitName)).toThrow(`cannot fit on set "${splitName}"`)
})

describe.skipIf(!hasSharedData)('the splits of the 1v1 games', () => {
  const listAllGames = () => [...listGames('fit'), ...listGames('test')]

  test('no player is in two folds, or in a fold and the held-out set', () => {
    const foldsByName = new Map()
    for (const { playerNames, fold } of listAllGames())
      for (const name of playerNames) expect(foldsByName.getOrInsert(name, fold), name).toBe(fold)
  })

  test('every fold and the held-out set have games of both collections', () => {
    const groups = Map.groupBy(listAllGames(), ({ collection, fold }) => `${collection} ${fold}`)
    expect(groups.size).toBe(2 * (FOLD_COUNT + 1))
    for (const [key, games] of groups) expect(games.length, key).toBeGreaterThanOrEqual(5)
  })
})
