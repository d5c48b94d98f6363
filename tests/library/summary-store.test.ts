import { expect, test } from 'vitest'
import { loadProfile } from '../../src-main/service/profiles/load-profile.ts'
import { createTemporaryDirectory } from '../support/service.ts'
import { addDuel, openLibrary } from './synthetic-duels.ts'
import { createSyntheticReplay } from './synthetic-replays.ts'

test('a summary is pending again under another analysis version, and once its missing map may have arrived', () => {
  const directory = createTemporaryDirectory()
  const library = openLibrary(directory)
  const [first, second] = [1, 2].map((day) => addDuel(library, day))
  expect(
    openLibrary(directory, 'next')
      .summaries.listPendingGames()
      .map(({ id }) => id),
  ).toEqual([second, first])
  library.summaries.saveSummary(first, library.summaries.findSummary(first), true)
  expect(library.summaries.listPendingGames()).toEqual([])
  const map = createSyntheticReplay(99)
  library.replays.add({ ...map, info: { ...map.info, kind: 'map', players: [] } })
  expect(library.summaries.listPendingGames()).toEqual([{ id: first, isOutdated: 0 }])
})

test('a longer recording that replaces a game does not inherit its summary', () => {
  const library = openLibrary()
  const [oldId, newId] = [addDuel(library, 1), addDuel(library, 2, null)]
  library.replays.replace(oldId, newId)
  expect(loadProfile(library, 'name:ann')).toMatchObject({ gameCount: 1, analysedCount: 0 })
  expect(library.summaries.isPending(newId)).toBe(true)
})
