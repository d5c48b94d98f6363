import { expect, test } from 'vitest'
import { addDuel, openLibrary, toKey } from './synthetic-duels.ts'

test("a search by a player's name finds the games under their other names, until those are split off", () => {
  const library = openLibrary()
  const summary = { strategies: [['Bio', 100]] }
  const opener = { buildings: 'Depot, Barracks' }
  const [annId, smurfId] = ['Ann', 'Smurf', 'Cy'].map((name, day) =>
    addDuel(library, day, summary, { ann: { name, opener } }),
  )
  const search = (filter) => library.replays.search(filter, 0, 10).entries
  const filters = [
    { player: 'ANN' },
    { player: 'Ann', race: 'Terran', opener: 'depot' },
    { player: 'Ann', strategy: 'Bio' },
    { outcome: { result: 'won', players: ['Ann'] }, strategy: 'Bio' },
  ]
  library.players.mergePlayers(['Ann', 'Smurf'].map(toKey))
  for (const filter of filters) expect(search(filter).map(({ id }) => id)).toEqual([smurfId, annId])
  expect(search(filters[2])[0].eventHit).toMatchObject({ slot: 0, text: 'Bio' })
  expect(search({ player: 'Ann', race: 'Zerg' })).toEqual([])
  library.players.splitAccount(toKey('Smurf'))
  for (const filter of filters) expect(search(filter).map(({ id }) => id)).toEqual([annId])
})

test("a search by a player's name leaves out another account that has one of their other names", () => {
  const library = openLibrary()
  const ids = [
    { name: 'Ann', accountId: '1' },
    { name: 'Smurf', accountId: '2' },
    { name: 'Smurf', accountId: '3' },
  ].map((ann, day) => addDuel(library, day, null, { ann }))
  library.players.mergePlayers(['id:1', 'id:2'])
  const search = (filter) => library.replays.search(filter, 0, 10).entries.map(({ id }) => ids.indexOf(id))
  expect(search({ player: 'Ann' })).toEqual([1, 0])
  expect(search({ outcome: { result: 'won', players: ['Ann'] } })).toEqual([1, 0])
  expect(search({ player: 'Smurf' })).toEqual([2, 1, 0])
})
