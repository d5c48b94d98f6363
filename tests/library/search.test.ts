import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Library } from '../../src-main/library/library.ts'
import { createTemporaryDirectory } from '../support/service.ts'
import { populateLibrary, createSyntheticReplay, MAP_NAMES, PLAYER_NAMES } from './synthetic-replays.ts'

function openLibrary() {
  const library = new Library(createTemporaryDirectory(), 'test')
  onTestFinished(() => library.close())
  return library
}

function matchesReferenceFilter({ info, seconds, fileName, tags, winnerTeam }, filter) {
  const participants = info.players.filter((player) => !player.observer)
  const sortLetters = (side) => [...side].sort().join('')
  const sides = [0, 1].map((team) =>
    sortLetters(
      participants.filter((participant) => participant.team === team).map((participant) => participant.race[0]),
    ),
  )
  const texts = [...info.players.map((participant) => participant.name), info.map.name, fileName, ...tags].map((text) =>
    text.toLowerCase(),
  )
  const isRequestedPlayer = (participant) =>
    (filter.player ?? participant.name) === participant.name && (filter.race ?? participant.race) === participant.race
  const predicates = {
    text: (text) => text.split(' ').every((word) => texts.some((candidate) => candidate.includes(word.toLowerCase()))),
    kind: (kind) => info.kind === kind,
    player: () => participants.some(isRequestedPlayer),
    race: () => participants.some(isRequestedPlayer),
    opener: (opener) =>
      participants.some(
        (participant) =>
          (!filter.player || isRequestedPlayer(participant)) &&
          participant.opener.buildings.toLowerCase().startsWith(opener.replace(/, | → /g, ' ')),
      ),
    outcome({ result, players }) {
      const winner = winnerTeam ?? info.winner.team
      return (
        winner !== null &&
        participants.some(
          (participant) => players.includes(participant.name) && (participant.team === winner) === (result === 'won'),
        )
      )
    },
    matchup: (matchup) => matchup.split('v').map(sortLetters).sort().join() === sides.sort().join(),
    map: (map) => info.map.name === map,
    tag: (tag) => tags.includes(tag),
    playedFrom: (time) => info.playedAt >= time,
    playedUntil: (time) => info.playedAt <= time,
    minSeconds: (minSeconds) => seconds >= minSeconds,
    maxSeconds: (maxSeconds) => seconds <= maxSeconds,
  }
  return Object.entries(filter).every(([name, value]) => predicates[name](value))
}

test('every filter, alone and combined, returns the same page as a linear scan', async () => {
  const library = openLibrary()
  const replays = populateLibrary(library, 300).map((replay, index) => ({
    ...replay,
    tags: ['cheese', '복습'].slice(index % 4),
  }))
  library.runInTransaction(() => replays.forEach(({ id, tags }) => library.replays.setTags(id, tags)))
  for (const replay of replays.slice(0, 20)) library.replays.setWinner(replay.id, (replay.winnerTeam = 1))
  replays.sort((a, b) => b.info.playedAt - a.info.playedAt || (a.id < b.id ? -1 : 1))
  const timeArbitrary = fc.constantFrom(...replays.map(({ info }) => info.playedAt))
  const durationArbitrary = fc.constantFrom(...replays.map(({ seconds }) => seconds))
  const fieldArbitraries = {
    text: fc.constantFrom('flash', 'éclair PY', '영호 투', '%_', "'", 'ladder 12', 'chee', 'nobody'),
    kind: fc.constantFrom('replay', 'map'),
    player: fc.constantFrom(...PLAYER_NAMES),
    race: fc.constantFrom('Terran', 'Protoss', 'Zerg'),
    opener: fc.constantFrom('pool', 'hatch, pool', 'rax → e-bay', 'forge nexus gate'),
    outcome: fc.record({
      result: fc.constantFrom('won', 'lost'),
      players: fc.subarray(PLAYER_NAMES, { minLength: 1, maxLength: 2 }),
    }),
    matchup: fc.constantFrom('TvZ', 'ZvT', 'PvP', 'ZTvPT'),
    map: fc.constantFrom(...MAP_NAMES),
    tag: fc.constantFrom('cheese', '복습', 'chee'),
    playedFrom: timeArbitrary,
    playedUntil: timeArbitrary,
    minSeconds: durationArbitrary,
    maxSeconds: durationArbitrary,
  }
  const filterArbitrary = fc
    .subarray(Object.keys(fieldArbitraries), { maxLength: 3 })
    .chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, fieldArbitraries[name]]))))
  await fc.assert(
    fc.property(filterArbitrary, fc.constantFrom(0, 0, 7, 60, 400), fc.constantFrom(1, 20), (filter, offset, limit) => {
      const expected = replays.filter((replay) => matchesReferenceFilter(replay, filter)).map(({ id }) => id)
      const { total, entries } = library.replays.search(filter, offset, limit)
      expect([total, entries.map(({ id }) => id)]).toEqual([expected.length, expected.slice(offset, offset + limit)])
    }),
    { seed: 1, numRuns: 600 },
  )
})

test('name and matchup filters ignore case, whitespace, side order and Unicode normalization', () => {
  const library = openLibrary()
  populateLibrary(library, 100)
  const countMatches = (filter) => library.replays.search(filter, 0, 1).total
  for (const [canonicalFilter, ...variants] of [
    [{ matchup: 'TvZ' }, { matchup: 'zvt' }, { matchup: 'T vs. Z' }],
    [{ player: 'ÉCLAIR' }, { player: ' éclair ' }],
    [{ text: '이영호' }, { text: ` ${'이영호'.normalize('NFD')}` }],
    [{ text: 'TvZ' }, { text: 'zvt' }],
  ]) {
    expect(countMatches(canonicalFilter)).toBeGreaterThan(0)
    for (const filter of variants) expect(countMatches(filter)).toBe(countMatches(canonicalFilter))
  }
})

test('adding a duplicate or refreshing info with a newer reader preserves the tags and the winner', () => {
  const directory = createTemporaryDirectory()
  const replay = createSyntheticReplay(1)
  const oldLibrary = new Library(directory, 'old')
  oldLibrary.replays.add(replay)
  oldLibrary.replays.setTags(replay.id, ['cheese', 'cheese'])
  oldLibrary.replays.setWinner(replay.id, 0)
  oldLibrary.close()

  const library = new Library(directory, 'new')
  expect(library.replays.add({ ...replay, fileName: 'copy.rep' })).toBe(false)
  library.replays.refreshInfo(replay.id, { ...replay.info, map: { ...replay.info.map, name: 'Renamed' } })
  expect(library.replays.search({ text: 'renamed cheese' }, 0, 9).entries).toMatchObject([
    { fileName: replay.fileName, tags: ['cheese'], winnerTeam: 0 },
  ])
  library.close()
})

test('a removed replay disappears from search results, map names and tags', () => {
  const library = openLibrary()
  const { replays } = library
  const [{ id }] = populateLibrary(library, 1)
  replays.setTags(id, ['cheese'])
  replays.remove(id)
  expect([replays.search({}, 0, 9).total, replays.listMapNames(), replays.listTags()]).toEqual([0, [], []])
  expect(() => replays.getBytes(id)).toThrow('no longer in the library')
})

test('a game with a future date is sorted by its import time', () => {
  const { replays } = openLibrary()
  const createDatedReplay = (seed, playedAt) => ({
    ...createSyntheticReplay(seed),
    info: { ...createSyntheticReplay(seed).info, playedAt },
  })
  vi.useFakeTimers({ now: Date.UTC(2026, 0, 1) })
  onTestFinished(() => vi.useRealTimers())
  replays.add(createDatedReplay(1, Date.UTC(2087, 0, 1)))
  vi.setSystemTime(Date.UTC(2026, 0, 3))
  replays.add(createDatedReplay(2, Date.UTC(2026, 0, 2)))
  expect(replays.search({}, 0, 2).entries.map(({ listedAt }) => listedAt)).toEqual([
    Date.UTC(2026, 0, 2),
    Date.UTC(2026, 0, 1),
  ])
})

test('a search matches on thousands of words, and one past the limit is refused', () => {
  const library = new Library(createTemporaryDirectory(), 'test')
  onTestFinished(() => library.close())
  const createText = (wordCount) => Array.from({ length: wordCount }, (_, index) => `w${index}.`).join(' ')
  const [{ id }] = populateLibrary(library, 3)
  library.replays.setTags(id, [createText(2000)])
  const countMatches = (wordCount) => library.replays.search({ text: createText(wordCount) }, 0, 9).total
  expect([1100, 2000, 5000].map(countMatches)).toEqual([1, 1, 0])
  expect(() => countMatches(5001)).toThrow('at most 5,000 words')
})
