import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { createDrillViewpoint } from '../../../src-main/analysis/drills/drill-viewpoint.ts'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { getDistance } from '../../../src-main/analysis/grid/coordinates.ts'
import { drillSchema } from '../../../src-main/analysis/model/notes/drill-schemas.ts'
import { listGameDrills, scoreDrill } from '../../../src-main/operations/drills.ts'
import { NOOP_JOB_CONTEXT } from '../../../src-main/operations/job-context.ts'
import { getReview } from '../../../src-main/operations/review.ts'
import { searchWalls } from '../../../src-main/operations/wall-search.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'
import { SAMPLE_REPLAY_PATH } from '../../support/command-line.ts'
import { getUnitType } from '../../support/matches.ts'
import { hasSharedData, readSharedFile } from '../../support/shared-data.ts'

const analysis = new GameAnalysis(readFileSync(SAMPLE_REPLAY_PATH))
const listDrills = (game, player) => listGameDrills(game, { player }, NOOP_JOB_CONTEXT)
const gameDrills = [...(await listDrills(analysis, 0)), ...(await listDrills(analysis, 1))]
const listDrillsOfKind = (kind) => gameDrills.map(({ drill }) => drill).filter((drill) => drill.kind === kind)
const getResult = (drill, answer) => scoreDrill(analysis, { drill, answer: { kind: drill.kind, ...answer } })

test("every drill can be stored, and pauses no later than its finding's end", () => {
  for (const { drill } of gameDrills) expect(drillSchema.parse(drill)).toEqual(drill)
  const linkedDrills = gameDrills.filter(({ findingIndex }) => findingIndex !== null)
  expect(linkedDrills.length).toBeGreaterThan(0)
  for (const { drill, findingIndex } of linkedDrills) {
    const finding = getReview(analysis).findings[findingIndex]
    expect(finding).toMatchObject({ ...(drill.kind !== 'priority' && { kind: drill.kind }), player: drill.player })
    expect(drill.frame).toBeLessThanOrEqual(finding.endFrame)
  }
})

test('a macro mistake has a drill, and no two drills of a player are described alike', () => {
  const { findings } = getReview(analysis)
  const { drill } = gameDrills.find(({ findingIndex }) => findings[findingIndex]?.kind === 'workerProduction')
  expect(getResult(drill, { choice: 'workers' }).score).toBe(1)
  const rows = gameDrills.map(({ drill, situation }) => `${drill.player} ${formatMessage(situation)}`)
  expect(new Set(rows).size).toBe(rows.length)
})

test('a drill refers to the review with the corrected winner', async () => {
  const winnerTeam = analysis.info.players[1].team
  const { findings, players } = getReview(analysis, { winnerTeam })
  expect(findings).not.toEqual(getReview(analysis).findings)
  const drills = await listGameDrills(analysis, { player: 1, winnerTeam }, NOOP_JOB_CONTEXT)
  const { findingIndex } = drills.find(({ drill }) => drill.kind === 'priority')
  expect(players[1].topFindings).toContain(findingIndex)
  expect(findings[findingIndex].kind).toBe('workerProduction')
})

test("a route drill passes the planner's route, and fails the actual one and a long way round", () => {
  const [drill] = listDrillsOfKind('route')
  const { best } = getResult(drill, { via: [] })
  expect(getResult(drill, { via: best.route.waypoints.slice(1, -1) }).score).toBeGreaterThan(0.9)
  expect(getResult(drill, { via: drill.actual.slice(1, -1) }).score).toBeLessThan(0.3)
  const corners = [
    [8, 8],
    [4000, 8],
    [4000, 3500],
    [8, 3500],
  ]
  expect(getResult(drill, { via: [...corners, ...corners] }).score).toBe(0)
})

test('a fight drill shows the enemy, and its right answer follows from the trade', () => {
  const [lostDrill] = listDrillsOfKind('fight')
  const drills = [lostDrill, { ...lostDrill, lostValue: lostDrill.killedValue, killedValue: lostDrill.lostValue }]
  expect(new Set(drills.map(({ lostValue, killedValue }) => lostValue > killedValue)).size).toBe(2)
  for (const drill of drills) {
    const scores = ['retreat', 'fight'].map((choice) => getResult(drill, { choice }).score)
    expect(scores).toEqual(drill.lostValue > drill.killedValue ? [1, 0] : [0, 1])
    const enemies = analysis.vision.getKnownEnemies(createDrillViewpoint(drill))
    expect(enemies.some(({ position }) => getDistance(position, drill.position) < 900)).toBe(true)
  }
})

test('an answer of another kind is an input error', () => {
  expect(() => getResult(listDrillsOfKind('fight')[0], { kind: 'route', via: [] })).toThrow(
    'cannot take a route answer',
  )
})

describe('a wall drill', () => {
  test('passes a closed wall, and fails one that is incomplete, overlaps or uses other buildings', async () => {
    const [{ tile: start }] = analysis.terrain.starts
    const request = { start, place: 'main', race: 'Terran', against: getUnitType('Zealot').id, goal: 'closed' }
    const [wall] = (await searchWalls(analysis, request, NOOP_JOB_CONTEXT)).walls
    const best = wall.buildings.map(({ type, tile }) => ({ unit: analysis.rules.units[type].name, tile }))
    const available = [...best, best[0]].map(({ unit }) => unit)
    const drill = {
      id: 'wall',
      kind: 'wall',
      frame: 0,
      player: 0,
      start,
      against: 'Protoss_Zealot',
      available,
      best,
      actual: [],
    }
    const describeAnswer = (buildings) => {
      const { score, answer } = getResult(drill, { buildings })
      return [score, formatMessage(answer.message)]
    }
    expect(describeAnswer(best)).toEqual([1, 'Closed. No Zealot gets through.'])
    expect(describeAnswer(best.slice(1))[0]).toBeLessThan(0.7)
    expect(describeAnswer([])).toEqual([0, 'Does not block the entrance.'])
    expect(describeAnswer([...best, best[0]])).toEqual([0, expect.stringContaining('Cannot be built')])
    expect(describeAnswer([{ ...best[0], unit: 'Terran_Starport' }])).toEqual([0, expect.stringContaining('Starport')])
  })

  test.skipIf(!hasSharedData)(
    'is made from a real wall that leaked, whose solution passes and which itself fails',
    async () => {
      const game = new GameAnalysis(readSharedFile('broodwar/replays/009f753e2192.rep'))
      const { drill } = (await listDrills(game, 1)).find(({ drill }) => drill.kind === 'wall')
      expect(drillSchema.parse(drill)).toEqual(drill)
      const getScore = (buildings) => scoreDrill(game, { drill, answer: { kind: 'wall', buildings } }).score
      expect(getScore(drill.best)).toBe(1)
      expect(getScore(drill.actual)).toBeLessThan(0.7)
    },
  )
})
