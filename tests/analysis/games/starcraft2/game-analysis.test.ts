import { describe, expect, it } from 'vitest'
import { writeMap } from '../../../../scripts/starcraft2-writer/write-map.ts'
import { writeReplay } from '../../../../scripts/starcraft2-writer/write-replay.ts'
import { findMoments } from '../../../../src-main/analysis/review/find-moments.ts'
import { describeClockPosition } from '../../../../src-main/analysis/review/locations.ts'
import { describeForce } from '../../../../src-main/analysis/review/describe-units.ts'
import { findTypeByName } from '../../../../src-main/analysis/games/starcraft2/rules.ts'
import { describeGap } from '../../../../src-main/analysis/walls/check/gaps.ts'
import { NOOP_JOB_CONTEXT } from '../../../../src-main/operations/job-context.ts'
import { buildBotPack } from '../../../../src-main/operations/pack/bot-pack.ts'
import { GameAnalysis } from '../../../../src-main/analysis/game-analysis.ts'
import { hasSharedData } from '../../../support/shared-data.ts'
import { formatMessage } from '../../../../src-main/presentation/messages/format-message.ts'
import {
  createTypeChangeEvent,
  createBornEvent,
  createDiedEvent,
  createReplaySpec,
  MAP_SPEC,
  MAP_FILE,
} from './fixtures.ts'
import { readSample } from './samples.ts'

const getTypeId = (name) => findTypeByName(name).id
const toPixel = (x, y) => [x * 32, (64 - y) * 32]
const planRouteAcrossWall = (analysis, unit, frame) =>
  analysis.planner.planRoute({
    from: toPixel(20, 30),
    to: toPixel(44, 30),
    unit: getTypeId(unit),
    viewpoint: { frame, player: 1 },
  })

describe('single gap in a wall', () => {
  /** A two-cell gap at y = 30. */
  const narrowGapSpec = { ...MAP_SPEC, isPaintedUnwalkable: (x, y) => x >= 30 && x < 34 && (y < 29 || y > 30) }
  const getRouteStatuses = (map, tracker, frames) => {
    const analysis = new GameAnalysis(writeReplay(createReplaySpec(tracker)), {}, writeMap(map))
    return frames.map((frame) => planRouteAcrossWall(analysis, 'Marine', frame).status)
  }

  it('is blocked by a depot only while the depot is raised', () => {
    const depotEvents = [
      createBornEvent(100, 3, 'SupplyDepot', 1, 32, 30),
      createTypeChangeEvent(200, 3, 'SupplyDepotLowered'),
    ]
    expect(getRouteStatuses(narrowGapSpec, depotEvents, [50, 150, 250])).toEqual(['complete', 'none', 'complete'])
  })

  it("is blocked by a collapsed tower's rubble until that is destroyed", () => {
    const rubbleEvents = [
      createBornEvent(100, 3, 'CollapsibleRockTowerPushUnit', 0, 32, 30),
      createTypeChangeEvent(120, 3, 'CollapsibleRockTowerDebris'),
      createDiedEvent(200, 3, 32, 30),
    ]
    expect(getRouteStatuses(narrowGapSpec, rubbleEvents, [50, 150, 250])).toEqual(['complete', 'none', 'complete'])
  })

  it('is blocked by rocks until they are destroyed', () => {
    const rocks = { type: 'DestructibleRockEx16x6', x: 32, y: 30 }
    const rockEvents = [createBornEvent(0, 3, rocks.type, 0, 32, 30), createDiedEvent(200, 3, 32, 30)]
    expect(getRouteStatuses({ ...narrowGapSpec, units: [...MAP_SPEC.units, rocks] }, rockEvents, [150, 250])).toEqual([
      'none',
      'complete',
    ])
  })
})

describe('placeholder map', () => {
  const analysis = new GameAnalysis(writeReplay(createReplaySpec()))

  it('plans air routes and throws for ground routes', () => {
    expect(planRouteAcrossWall(analysis, 'Medivac', 10).status).toBe('complete')
    expect(() => planRouteAcrossWall(analysis, 'Marine', 10)).toThrow('ground routes need the map Test Map')
  })

  it('exports a bot pack with threat grids, no terrain grids and a warning', async () => {
    const { pack, warnings } = await buildBotPack(analysis, {}, NOOP_JOB_CONTEXT)
    const paths = pack.map(({ path }) => path)
    expect(paths).toContainEqual(expect.stringMatching(/threat-ground/))
    expect(paths).not.toContainEqual(expect.stringMatching(/^grids/))
    expect(warnings).toEqual([expect.stringContaining('flat ground')])
  })
})

describe('user-facing descriptions', () => {
  const { match, rules, planner } = new GameAnalysis(writeReplay(createReplaySpec()), {}, MAP_FILE)

  it('count all modes of a unit type together and give lengths in cells', () => {
    expect(
      formatMessage(describeForce(match, ['SiegeTank', 'SiegeTankSieged', 'SiegeTankSieged'].map(getTypeId))),
    ).toBe('3 Siege Tanks')
    expect(formatMessage(describeGap(rules, { gap: 64, between: [null, null] }))).toBe('a 2 cell gap in the terrain')
  })

  it('give positions in cells from the bottom left', () => {
    const { notes } = planner.planRoute({ from: toPixel(20, 30), to: toPixel(10, 54), unit: getTypeId('Marine') })
    expect(notes.map(formatMessage)).toEqual([expect.stringContaining('moved from cell 10,54 to cell ')])
  })

  it('measure clock directions from the center of the playable area', () => {
    const getClockDirection = (playable) =>
      formatMessage(describeClockPosition({ terrain: { map: { ...match.terrain.map, playable } } }, toPixel(44, 32)))
    expect([getClockDirection(undefined), getClockDirection([toPixel(16, 48), toPixel(48, 16)])]).toEqual([
      'the middle',
      "3 o'clock",
    ])
  })

  it.skipIf(!hasSharedData)('list the recorded losses of each fight', () => {
    const { match, threat, planner, wallRules } = new GameAnalysis(
      readSample('replays/4.12.0.80188-EverDreamLE.SC2Replay'),
    )
    const moments = findMoments(match, threat, planner, wallRules)
    const fights = moments.filter(({ kind }) => kind === 'fight')
    expect(fights.length).toBeGreaterThan(3)
    for (const { message } of fights) expect(formatMessage(message)).toMatch(/ loses (\d+|an?) /)
    expect(moments.filter(({ kind }) => kind.startsWith('wall'))).toEqual([])
  })
})
