import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { addDuel, openLibrary } from './synthetic-duels.ts'
import { populateLibrary } from './synthetic-replays.ts'
import { createFinding, createSyntheticSummary, KINDS, STRATEGIES, UNITS } from './synthetic-summaries.ts'

test('a search by what happened equals a plain filter, and gives each result a moment', async () => {
  const library = openLibrary()
  const games = populateLibrary(library, 120)
    .filter(({ info }, index) => info.kind === 'replay' && index % 10 > 0)
    .map((replay, index) => ({ ...replay, summary: createSyntheticSummary(replay.info, index) }))
  library.runInTransaction(() => games.forEach(({ id, summary }) => library.summaries.saveSummary(id, summary)))
  const optional = (values) => fc.option(fc.constantFrom(...values), { nil: undefined, freq: 2 })
  const filters = fc
    .record({
      strategy: optional(STRATEGIES),
      opponentStrategy: optional(STRATEGIES),
      finding: optional(KINDS),
      unit: optional(UNITS),
      unitBeforeSeconds: optional([100, 400]),
      chat: optional(['gg', 'ㅈ', '%', '<B>']),
      player: optional(['Flash', 'ÉCLAIR']),
      race: optional(['Zerg']),
    })
    .filter(({ strategy, opponentStrategy, finding, unit, chat }) =>
      Boolean(strategy ?? opponentStrategy ?? finding ?? unit ?? chat),
    )
  let hitCount = 0
  const property = fc.property(filters, (filter) => {
    const { strategy, opponentStrategy, finding, unit, unitBeforeSeconds = Infinity, chat, player, race } = filter
    const isMatch = ({ info, summary }) => {
      const players = summary.players.map((own) => ({ ...own, ...info.players.find(({ slot }) => slot === own.slot) }))
      const hasStrategy = ({ strategies }, expected) => strategies.some(([name]) => name === expected)
      const isSubject = (own) =>
        (!strategy || hasStrategy(own, strategy)) &&
        (!opponentStrategy ||
          players.some((other) => other.team !== own.team && hasStrategy(other, opponentStrategy))) &&
        (!finding || own.findings.some(({ kind }) => kind === finding)) &&
        (!unit || own.firstStarts.some(([name, frame]) => name === unit && frame < 24 * unitBeforeSeconds)) &&
        (!player || own.name === player) &&
        (!race || own.race === race)
      return (
        players.some(isSubject) &&
        (!chat || summary.chat.some(({ text }) => text.toLowerCase().includes(chat.toLowerCase())))
      )
    }
    const { total, entries } = library.replays.search(filter, 0, 500)
    const expectedIds = games.filter(isMatch).map(({ id }) => id)
    expect([total, entries.map(({ id }) => id).sort()]).toEqual([expectedIds.length, expectedIds.sort()])
    expect(entries.filter(({ eventHit }) => !eventHit)).toEqual([])
    hitCount += total
  })
  await fc.assert(property, { seed: 1, numRuns: 150 })
  expect(hitCount).toBeGreaterThan(500)
  expect(library.summaries.listTermValues('strategy')).toEqual(STRATEGIES.toSorted())
})

test('a result opens at the costliest finding, and a unit is found by any of its names', () => {
  const library = openLibrary()
  const findings = [createFinding('fight', 4800, { position: [5, 6] }), createFinding('fight', 2400)]
  addDuel(library, 1, { findings, firstStarts: [['Siege Tank', 7200]] })
  const listHits = (filter) => library.replays.search(filter, 0, 9).entries.map(({ eventHit }) => eventHit)
  expect(listHits({ finding: 'fight' })).toMatchObject([{ slot: 0, frame: 4800, seconds: 200, position: [5, 6] }])
  for (const unit of ['tank', 'SIEGE TANK', 'Terran_Siege_Tank_Tank_Mode'])
    expect(listHits({ unit })).toMatchObject([{ frame: 7200 }])
  expect([listHits({ unit: 'tank', unitBeforeSeconds: 300 }), listHits({ unit: 'no such unit' })]).toEqual([[], []])
  expect(listHits({ finding: 'fight', outcome: { result: 'lost', players: ['Bo'] } })).toEqual([])
})
