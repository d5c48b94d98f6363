import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { getDistance } from '../../../src-main/analysis/grid/coordinates.ts'
import { findNearestSegment } from '../../../src-main/analysis/grid/nearest-segment.ts'
import { findSymmetries } from '../../../src-main/analysis/heatmaps/symmetry.ts'
import { alignGame } from '../../../src-main/analysis/opponent/align-games.ts'
import { findUsualDefenses, planDrop } from '../../../src-main/analysis/opponent/drop-plan.ts'
import { summarizeOpenings } from '../../../src-main/analysis/opponent/opening-signs.ts'
import { extractOpponentGame } from '../../../src-main/analysis/opponent/opponent-game.ts'
import { planCounterWall } from '../../../src-main/analysis/opponent/wall-plan.ts'
import { SAMPLE_REPLAY_PATH } from '../../support/command-line.ts'
import { createBlankMap } from '../../support/maps.ts'

const analysis = new GameAnalysis(readFileSync(SAMPLE_REPLAY_PATH))
const [terranStart, protossStart] = analysis.info.players.map(({ start }) => start)

describe('opening signs', () => {
  const createGame = (opening, ...buildings) => ({ opening, durationSeconds: 600, buildings })

  test('an early pool shows by its presence, and a late one by its absence', () => {
    const games = [
      createGame('12 Hatch', ['Hatchery', 100], ['Pool', 120]),
      createGame('12 Hatch', ['Hatchery', 104], ['Pool', 126]),
      createGame('12 Hatch', ['Hatchery', 98], ['Pool', 118]),
      createGame('9 Pool', ['Pool', 62], ['Hatchery', 170]),
      createGame('9 Pool', ['Pool', 64], ['Hatchery', 180]),
    ]
    const sign = { label: 'Pool', count: 1, seconds: 65, falseAlarmCount: 0 }
    expect(summarizeOpenings(games)).toEqual([
      { name: '12 Hatch', gameCount: 3, sign: { ...sign, isPresent: false, hitCount: 3 } },
      { name: '9 Pool', gameCount: 2, sign: { ...sign, isPresent: true, hitCount: 2 } },
    ])
  })

  test('a difference of seconds, a game that ended and a single opening give no sign', () => {
    const listSigns = (...games) => summarizeOpenings(games).map(({ sign }) => sign)
    expect(listSigns(createGame('A', ['Pool', 60]), createGame('B', ['Pool', 70]))).toEqual([null, null])
    expect(listSigns({ ...createGame('A'), durationSeconds: 30 }, createGame('B', ['Pool', 70]))[0]).toBeNull()
    expect(listSigns(createGame('A', ['Pool', 60]))).toEqual([null])
  })

  test("a sign's counts equal those of checking every second of its duration", async () => {
    const building = fc.tuple(fc.constantFrom('Pool', 'Hatchery'), fc.integer({ min: 1, max: 200 }))
    const game = fc.tuple(fc.constantFrom('A', 'B'), fc.array(building, { maxLength: 3 }))
    const property = fc.property(fc.array(game, { minLength: 2, maxLength: 8 }), (rows) => {
      const games = rows.map(([opening, buildings]) => createGame(opening, ...buildings))
      for (const { name, sign } of summarizeOpenings(games).filter(({ sign }) => sign)) {
        const observeGame = ({ buildings }) =>
          Array.from({ length: 16 }, (_, offset) => {
            const { length } = buildings.filter(
              ([label, time]) => label === sign.label && time <= sign.seconds + offset,
            )
            return sign.isPresent ? length >= sign.count : length < sign.count
          })
        const hits = games.filter((game) => game.opening === name && !observeGame(game).includes(false))
        const falseAlarms = games.filter((game) => game.opening !== name && observeGame(game).includes(true))
        expect([sign.hitCount, sign.falseAlarmCount]).toEqual([hits.length, falseAlarms.length])
      }
    })
    await fc.assert(property, { seed: 1, numRuns: 50 })
  })
})

test("the sample game's approaches start at home and end at the enemy", () => {
  const approaches = [0, 1].flatMap((slot) => {
    const { approaches, start, enemyStart } = extractOpponentGame(analysis, slot)
    for (const { path } of approaches.filter(({ kind }) => kind !== 'proxy')) {
      expect(getDistance(path[0], start)).toBeLessThan(getDistance(path[0], enemyStart))
      expect(getDistance(path.at(-1), enemyStart)).toBeLessThan(getDistance(path.at(-1), start))
    }
    return approaches
  })
  expect(approaches.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['scout', 'attack']))
})

test("a game is mirrored or rotated, whichever also aligns the enemy's start", () => {
  const map = createBlankMap(64, 64)
  const [topLeft, topRight, bottomRight, bottomLeft] = [
    [100, 100],
    [1948, 100],
    [1948, 1948],
    [100, 1948],
  ]
  const game = { start: topRight, enemyStart: bottomRight, approaches: [{ path: [[1900, 500]] }], defenders: null }
  const getPath = (enemyStart) => alignGame(map, findSymmetries(map), game, topLeft, enemyStart).approaches[0].path
  expect(getPath(bottomLeft)).toEqual([[148, 500]])
  expect(getPath(topRight)).toEqual([[500, 148]])
  expect(alignGame(map, [], game, topLeft, bottomLeft)).toBeNull()
})

test('the drop avoids the turrets that recur, and ignores one that does not', () => {
  const fraction = 300 / getDistance(terranStart, protossStart)
  const position = terranStart.map((value, axis) => Math.round(value + (protossStart[axis] - value) * fraction))
  const createTurret = (position) => ({ unit: 'Terran_Missile_Turret', position })
  const games = [0, 16, 32, 48].map((offset) =>
    new Array(6).fill(createTurret([position[0] + offset - 24, position[1]])),
  )
  games[0].push(createTurret([2000, 2000]))
  expect(findUsualDefenses(games)).toMatchObject([{ ...createTurret(position), members: { length: 24 }, gameCount: 4 }])
  const plan = planDrop(analysis, games, 'Protoss', protossStart, terranStart)
  expect(plan).toMatchObject({ gameCount: 4, survivalCount: 4, directSurvivalCount: 0, route: { exposure: 0 } })
  expect(findNearestSegment(plan.route.waypoints, position).distance).toBeGreaterThan(224)
  expect(planDrop(analysis, [], 'Protoss', protossStart, terranStart)).toBeNull()
})

test.each([
  [200, 'closed'],
  [120, 'door'],
  [60, 'door'],
])('against an attack at %i s, the wall is the %s one', async (seconds, expectedKind) => {
  const completionSecondsByKind = { detour: 30, door: 100, closed: 150 }
  const walls = Object.entries(completionSecondsByKind).map(([kind, time]) => ({
    kind,
    timing: { completed: time * analysis.rules.framesPerSecond },
  }))
  const plan = await planCounterWall(analysis, { unit: 'Zerg_Zergling', seconds }, 'Terran', [0, 0], async () => ({
    walls,
  }))
  expect(plan.wall.kind).toBe(expectedKind)
  expect(plan.marginSeconds).toBeCloseTo(seconds - completionSecondsByKind[expectedKind])
})
