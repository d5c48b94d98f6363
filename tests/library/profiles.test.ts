import * as fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { loadProfile } from '../../src-main/service/profiles/load-profile.ts'
import { loadReviewComparison } from '../../src-main/service/profiles/review-comparison.ts'
import { createNote, createStep } from '../support/notes.ts'
import { addDuel, addDuels, DAY_MS, openLibrary, toKey } from './synthetic-duels.ts'
import { PLAYER_NAMES, populateLibrary } from './synthetic-replays.ts'
import { createBenchmarks, createFinding, createSyntheticSummary, KINDS, STRATEGIES } from './synthetic-summaries.ts'

test('after any edits, the totals of a profile equal a count over its games', async () => {
  const index = fc.nat(29)
  const name = fc.constantFrom(...PLAYER_NAMES)
  const edit = fc.oneof(
    { weight: 5, arbitrary: fc.tuple(fc.constant('summarize'), index, fc.nat()) },
    fc.tuple(fc.constant('setWinner'), index, fc.constantFrom(null, 0, 1)),
    fc.tuple(fc.constant('remove'), index),
    fc.tuple(fc.constant('merge'), name, name),
    fc.tuple(fc.constant('split'), name),
  )
  const property = fc.property(fc.array(edit, { minLength: 40, maxLength: 60 }), (edits) => {
    const library = openLibrary()
    const games = populateLibrary(library, 30).map((replay) => ({ ...replay, winner: null, summary: null }))
    const groups = new Map(PLAYER_NAMES.map((name) => [name, Symbol()]))
    library.runInTransaction(() => {
      for (const [kind, first, second] of edits) {
        const game = games[first]
        if (game?.isRemoved) continue
        if (kind === 'summarize')
          library.summaries.saveSummary(game.id, (game.summary = createSyntheticSummary(game.info, second)))
        if (kind === 'setWinner') library.replays.setWinner(game.id, (game.winner = second))
        if (kind === 'remove') library.replays.remove(Object.assign(game, { isRemoved: true }).id)
        if (kind === 'split') groups.set(first, Symbol())
        if (kind === 'split') library.players.splitAccount(toKey(first))
        if (kind !== 'merge') continue
        library.players.mergePlayers([toKey(first), toKey(second)])
        const oldGroup = groups.get(second)
        for (const [name, group] of groups) if (group === oldGroup) groups.set(name, groups.get(first))
      }
    })

    for (const name of PLAYER_NAMES) {
      const aliases = PLAYER_NAMES.filter((other) => groups.get(other) === groups.get(name))
      const rows = games.flatMap(({ isRemoved, info, winner, summary }) =>
        (isRemoved ? [] : info.players)
          .filter(({ name, observer }) => aliases.includes(name) && !observer)
          .slice(0, 1)
          .map((player) => {
            const own = summary?.players.find(({ slot }) => slot === player.slot)
            return {
              isWin: player.team === (winner ?? info.winner.team),
              map: info.map.name,
              strategies: [],
              findings: [],
              ...own,
            }
          }),
      )
      const countRows = (subset) => ({ gameCount: subset.length, winCount: subset.filter(({ isWin }) => isWin).length })
      const profile = loadProfile(library, toKey(name))
      expect(profile).toMatchObject(countRows(rows))
      expect(profile.maps).toHaveLength(new Set(rows.map(({ map }) => map)).size)
      for (const record of profile.maps)
        expect(record).toMatchObject(countRows(rows.filter(({ map }) => map === record.name)))
      for (const strategy of STRATEGIES)
        expect(profile.strategies.find(({ name }) => name === strategy) ?? countRows([])).toMatchObject(
          countRows(rows.filter(({ strategies }) => strategies.some(([name]) => name === strategy))),
        )
      for (const kind of KINDS) {
        const findings = rows.map((row) => row.findings.filter((finding) => finding.kind === kind))
        const gameCount = findings.filter(({ length }) => length > 0).length
        const impact = findings.flat().reduce((sum, finding) => sum + finding.impact, 0)
        const actual = profile.recurringFindings.filter((finding) => finding.kind === kind)
        expect(actual).toMatchObject(gameCount < 3 ? [] : [{ gameCount, impact: expect.closeTo(impact, 6) }])
      }
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 8 })
})

test('a pattern counts the last ten games of a matchup, and names the supply at which blocks recur', () => {
  const library = openLibrary()
  const supplyByDay = [26, 26, 26, 25, 26, 26, 27, 26, 26, 50, 66]
  const ids = addDuels(library, 12, (day) =>
    addDuel(library, day, {
      findings: [
        ...(day < 11 ? [createFinding('supplyBlock', 2400, { supply: supplyByDay[day] })] : []),
        ...(day >= 9 ? [createFinding('fight', 9000, { impact: 0.3, cause: 'uphill' })] : []),
        // Two games are no pattern.
        ...(day >= 10 ? [createFinding('route', 9000)] : []),
      ],
    }),
  )
  const { patterns } = loadProfile(library, 'name:ann')
  expect(patterns).toMatchObject([
    { kind: 'fight', matchup: 'TvZ', gameCount: 3, sampleSize: 10, detail: { cause: 'uphill', gameCount: 3 } },
    { kind: 'supplyBlock', gameCount: 9, sampleSize: 10, detail: { supply: 26, gameCount: 7 } },
  ])
  expect(patterns[1].moments.map(({ replayId }) => replayId).sort()).toEqual(ids.slice(2, 11).sort())
})

test('a player with one game has no rate, pattern or trend, and one with none has an empty profile', () => {
  const library = openLibrary()
  addDuel(library, 1, { findings: [createFinding('fight', 1), createFinding('fight', 999)] })
  const profile = loadProfile(library, 'name:ann')
  expect(profile).toMatchObject({ gameCount: 1, winRate: null, patterns: [], recurringFindings: [], builds: [] })
  expect(new Set(profile.trends.metrics.map(({ verdict }) => verdict))).toEqual(new Set(['tooFewGames']))
  expect(loadProfile(library, 'name:nobody')).toMatchObject({ names: [], gameCount: 0, matchups: [], trends: null })
})

test("a student's page has their lessons and replies, and compares the games before and after a lesson", () => {
  const library = openLibrary()
  const ids = addDuels(library, 17, (day) =>
    addDuel(library, day, { findings: day <= 9 ? [createFinding('supplyBlock', 2400)] : [] }),
  )
  const lesson = { id: 'depots', title: 'Depots', steps: [createStep('step', ids[8], { frame: 2300, player: 0 })] }
  library.runInTransaction(() => {
    for (const author of ['Ann', 'Bo', 'Annie at home'])
      library.notes.mergeNote(
        ids[8],
        { ...createNote(`by-${author.length}`), reply: { author, revisionOf: null }, editedAt: author.length },
        { isRequired: false, hasRevisionIds: true },
      )
  })
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.UTC(2020, 0) + 8.5 * DAY_MS)
  library.lessons.save(lesson.id, lesson)
  clock.mockRestore()
  library.lessons.save(lesson.id, { ...lesson, title: 'Edited later' })

  const { lessons, replies } = loadProfile(library, 'name:ann')
  const effect = {
    kind: 'supplyBlock',
    before: { count: 8, total: 8 },
    after: { count: 1, total: 8 },
    verdict: 'rarer',
  }
  expect(lessons).toMatchObject([{ title: 'Edited later', effects: [effect] }])
  expect(replies.map(({ author }) => author)).toEqual(['Annie at home', 'Ann'])
  expect(loadProfile(library, 'name:bo')).toMatchObject({ lessons: [], replies: [{ author: 'Bo' }] })
})

test('a review is compared with the five cleanest other wins, and with the pinned reference', async () => {
  const library = openLibrary()
  const ids = addDuels(library, 9, (day) =>
    addDuel(
      library,
      day,
      {
        findings: [createFinding('fight', 1, { impact: day / 10 })],
        benchmarks: createBenchmarks({ meanBank: 100 * day }),
      },
      { winner: day === 1 ? 1 : 0 },
    ),
  )
  library.settings.set('benchmark', { id: ids[8], slot: 0 })
  expect(await loadReviewComparison({ library }, ids[0], 0)).toMatchObject({
    bestGames: { replayIds: ids.slice(2, 7), benchmarks: { meanBank: 400, reactionSeconds: null } },
    reference: { name: 'Ann', benchmarks: { meanBank: 800 } },
  })
})
