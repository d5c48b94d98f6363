import { expect, test } from 'vitest'
import { createDuelMatch, createSquad, DUEL_MAP } from '../../support/duel-scenarios.ts'
import { createMatch, createUnit, createUpgrade, getUnitType, secondsToFrames } from '../../support/matches.ts'
import { holdValue, reviewMatch } from '../../support/review-scenarios.ts'

const reviewEconomy = (own, opponent = {}, match = createDuelMatch([])) =>
  reviewMatch(match, { economies: [own, opponent] })
const createBlock = (start, end) => ({
  supplyUsed: holdValue(start, end, 60),
  minerals: holdValue(start + 10, end + 5, 500),
})
const idleBarracks = [1, 2, 3].map((building) => ({
  frame: secondsToFrames(200),
  endFrame: secondsToFrames(320),
  role: 'producer',
  building,
  type: getUnitType('Barracks').id,
  position: [100 * building, 300],
}))

test('an even game has no finding, and the summary does not invent a cause', () => {
  const { findings, summary, review } = reviewEconomy({})
  expect([findings, review.turningPoint]).toEqual([[], null])
  expect(summary.slice(1)).toEqual([
    expect.stringContaining('do not explain the result'),
    'No mistake that changed the chances was found.',
  ])
})

test('a supply block costs the income that piled up, and says when to build supply', () => {
  expect(reviewEconomy(createBlock(200, 230)).findings).toMatchObject([
    {
      kind: 'supplyBlock',
      cost: 450,
      confidence: 'high',
      metrics: { supplyCap: 60, seconds: 30 },
      advice: 'Start a Supply Depot by 2:50, at 40 supply.',
    },
  ])
})

test('the review ends when the loser leaves, although the replay continues', () => {
  const units = DUEL_MAP.starts.map(({ position }, slot) =>
    createUnit(slot, 'Command Center', position, { death: slot === 0 ? secondsToFrames(300) + 1 : undefined }),
  )
  const { review, findings, summary } = reviewEconomy(
    { minerals: holdValue(200, Infinity, 1500), workers: holdValue(300, Infinity, 0) },
    { supplyUsed: holdValue(340, 400, 60), minerals: holdValue(350, 410, 900) },
    createMatch(units, { map: DUEL_MAP }),
  )
  expect(summary[0]).toMatch(/in 5:00\. The replay runs on until \d+:\d\d, with only one side left\.$/)
  expect(findings.find(({ kind }) => kind === 'unspentResources').metrics.seconds).toBeLessThanOrEqual(100)
  expect(review.findings.filter(({ frame }) => frame > secondsToFrames(300))).toEqual([])
  expect(review.turningPoint).toBeNull()
  expect(review.players[0].benchmarks.workersAt7Minutes).toBeNull()
})

test('a block without resources, and the pause at the first supply cap, are no findings', () => {
  expect(reviewEconomy({ supplyUsed: holdValue(200, 230, 60) }).findings).toEqual([])
  const atNine = holdValue(40, 80, 9)
  expect(reviewEconomy({ supplyUsed: atNine, supplyCap: atNine, minerals: holdValue(40, 90, 300) }).findings).toEqual(
    [],
  )
})

test('the same mistake costs less in a game that is already lost', () => {
  const [open] = reviewEconomy(createBlock(400, 430)).findings
  const [decided] = reviewEconomy(createBlock(400, 430), {
    supplyUsed: () => 150,
    supplyCap: () => 200,
    armyValue: () => 6000,
  }).findings
  expect(decided.kind).toBe('supplyBlock')
  expect(decided.impact).toBeLessThan(open.impact / 4)
})

test('a repeated habit is listed a few times, and counted', () => {
  const isBlocked = (second) => second > 100 && second % 100 < 30
  const { findings, review } = reviewEconomy({
    supplyUsed: (second) => (isBlocked(second) ? 60 : 40),
    minerals: (second) => (isBlocked(second - 5) ? 500 : 100),
  })
  expect(findings).toHaveLength(3)
  expect(findings[0].text).toContain('It happened 4 more times.')
  expect(review.players[0].topFindings).toHaveLength(1)
})

test('a large bank is blamed on idle production only if production was idle, and not at the supply limit', () => {
  const bank = { minerals: holdValue(200, 320, 1200) }
  expect(reviewEconomy(bank).findings).toMatchObject([
    { kind: 'unspentResources', advice: expect.stringContaining('more Barracks') },
  ])
  const idle = { idleProducers: holdValue(200, 320, 3), lists: { idleIntervals: idleBarracks } }
  expect(reviewEconomy({ ...bank, ...idle }).findings).toMatchObject([
    { kind: 'unspentResources', text: expect.stringContaining('3 Barracks stood idle') },
  ])
  expect(reviewEconomy({ ...idle, minerals: holdValue(200, 320, 400) }).findings).toMatchObject([
    { kind: 'idleProduction' },
  ])
  expect(reviewEconomy({ ...bank, supplyUsed: () => 196, supplyCap: () => 200 }).findings).toEqual([])
})

test('a gap in workers counts only while the bases have room', () => {
  const gap = { idleTownHalls: holdValue(200, 280, 1) }
  expect(reviewEconomy({ ...gap, workers: () => 4 }).findings).toMatchObject([{ kind: 'workerProduction' }])
  expect(reviewEconomy({ ...gap, workers: () => 16 }).findings).toEqual([])
})

test('idle workers are marked where most of them stand', () => {
  const range = { frame: secondsToFrames(200), endFrame: secondsToFrames(300) }
  const idleWorkerIntervals = [
    [2000, 2000],
    [300, 300],
    [310, 300],
  ].map((position) => ({ ...range, position }))
  expect(reviewEconomy({ idleWorkers: holdValue(200, 300, 6), lists: { idleWorkerIntervals } }).findings).toMatchObject(
    [{ kind: 'idleWorkers', position: [300, 300], cost: 500 }],
  )
})

test('an upgrade deficit counts only the upgrades of the units in the armies', () => {
  const armies = DUEL_MAP.starts.flatMap(({ position }, slot) => createSquad(slot, 'Marine', 30, [[0, position]]))
  const reviewUpgrade = (name) =>
    reviewEconomy({}, {}, createDuelMatch(armies, { upgrades: [createUpgrade(1, name, secondsToFrames(400), 2)] }))
      .findings
  expect(reviewUpgrade('Terran_Infantry_Weapons')).toMatchObject([
    { kind: 'lateUpgrades', advice: expect.stringContaining('Infantry Weapons 1 at an Engineering Bay') },
  ])
  expect(reviewUpgrade('Terran_Ship_Weapons')).toEqual([])
})

test('missed injects count while larvae are short and resources are not', () => {
  const macroAbilities = [100, 130, 290].map((second) => ({
    kind: 'inject',
    building: 0,
    position: [300, 300],
    frame: secondsToFrames(second),
    endFrame: secondsToFrames(second + 29),
  }))
  const reviewLarvae = (count) =>
    reviewEconomy({
      larvae: (second) => (second < 320 ? count : 20),
      minerals: holdValue(200, 320, 500),
      lists: { macroAbilities },
    }).findings
  expect(reviewLarvae(1)).toMatchObject([{ kind: 'missedInjects', metrics: { injectCount: 5 } }])
  expect(reviewLarvae(12)).toEqual([])
})

test('without two sides, findings have no impact and are ranked by cost', () => {
  const match = createDuelMatch([], { players: [{}, {}, {}] })
  const { findings, review } = reviewEconomy(
    {
      supplyUsed: holdValue(100, 130, 60),
      minerals: (second) => holdValue(110, 135, 500)(second) ?? holdValue(300, 400, 2000)(second),
    },
    {},
    match,
  )
  expect(review.winProbability).toBeNull()
  expect(findings.map(({ kind, impact }) => [kind, impact])).toEqual([
    ['unspentResources', null],
    ['supplyBlock', null],
  ])
})

test('a bank costs little if the opponent held as much', () => {
  const bank = { minerals: holdValue(200, 320, 1200) }
  const [[alone], matched] = [{}, bank].map((opponent) => reviewEconomy(bank, opponent).findings)
  expect(alone.kind).toBe('unspentResources')
  expect(matched.at(0)?.impact ?? 0).toBeLessThan(alone.impact / 4)
})
