import { expect, test } from 'vitest'
import { addDuel, openLibrary, toKey } from './synthetic-duels.ts'

test('a game with two merged accounts counts once, with the earlier slot', () => {
  const library = openLibrary()
  const id = addDuel(library, 1)
  const { players } = library
  players.mergePlayers(['Bo', 'Ann'].map(toKey))
  const account = toKey('Bo')
  expect(players.getIdentity(account).gameCount).toBe(1)
  for (const games of [players.listGames(account), players.findGames(account, [id])])
    expect(games).toMatchObject([{ slot: 0, result: 'win' }])
  expect(players.listTotals(account).filter(({ dimension }) => dimension === 'map')).toMatchObject([
    { gameCount: 1, winCount: 1, lossCount: 0 },
  ])
})

test('accounts with one name are told apart by id, and an account keeps its games when it is renamed', () => {
  const library = openLibrary()
  addDuel(library, 1, null, {
    ann: { name: 'IIII', accountId: '2-S2-1-1' },
    bo: { name: 'IIII', accountId: '2-S2-1-2' },
  })
  addDuel(library, 2, null, { ann: { name: 'Renamed', accountId: '2-S2-1-1' } })
  expect(library.players.findPlayers('iiii')).toMatchObject([
    { names: ['IIII', 'Renamed'], gameCount: 2 },
    { names: ['IIII'], gameCount: 1 },
  ])
  expect(library.players.findPlayers('2-s2-1-2')).toMatchObject([{ accounts: [{ key: 'id:2-S2-1-2' }] }])
})

test("the user's own names are merged, and a name that is no longer theirs is split off", () => {
  const library = openLibrary()
  addDuel(library, 1, null)
  addDuel(library, 2, null, { ann: { name: 'Smurf' } })
  library.players.applyUserNames(['Ann'], ['Ann', 'Smurf'])
  expect(library.players.getIdentity('name:smurf').names).toEqual(['Ann', 'Smurf'])
  library.players.applyUserNames(['Ann', 'Smurf'], ['Ann'])
  expect(library.players.getIdentity('name:ann').names).toEqual(['Ann'])
})
