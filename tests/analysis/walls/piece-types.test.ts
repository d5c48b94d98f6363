import { describe, expect, it } from 'vitest'
import { writeMap } from '../../../scripts/starcraft2-writer/write-map.ts'
import { writeReplay } from '../../../scripts/starcraft2-writer/write-replay.ts'
import { STARCRAFT_2 as rules, findTypeByName } from '../../../src-main/analysis/games/starcraft2/rules.ts'
import { getStarCraft2WallRules } from '../../../src-main/analysis/games/starcraft2/wall-rules.ts'
import { analyzeTerrain } from '../../../src-main/analysis/terrain/analyze-terrain.ts'
import { checkWall } from '../../../src-main/analysis/walls/check/check-wall.ts'
import {
  getStandingBuildings,
  getBuildingIntervals,
} from '../../../src-main/analysis/walls/replay/building-intervals.ts'
import { findWalls, reuseWallSearch } from '../../../src-main/analysis/walls/solve/find-walls.ts'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { parseAsciiMap } from '../../support/maps.ts'
import { createTypeChangeEvent, createBornEvent, createReplaySpec, MAP_SPEC } from '../games/starcraft2/fixtures.ts'
import { runToCompletion } from './fixtures.ts'

const wallRules = getStarCraft2WallRules({ game: 'starcraft2' })

const getTypeId = (name) => findTypeByName(name).id
const [OPEN_ROW, START_ROW] = ['.......... ', '.S........ ']
const map = parseAsciiMap(
  `${OPEN_ROW}${START_ROW}${OPEN_ROW.repeat(4)}####..#### ${OPEN_ROW.repeat(4)}${START_ROW}${OPEN_ROW.repeat(2)}`,
  2,
)
const start = map.starts[0].tile
const environment = { terrain: analyzeTerrain(map, rules), rules, wallRules }
const request = {
  start,
  place: [320, 416],
  race: 'Terran',
  against: getTypeId('Zergling'),
  count: 1,
  timeLimit: 600_000,
}
const runSearch = (overrides) => runToCompletion(findWalls(environment, { ...request, ...overrides }))

describe('building modes in a replay', () => {
  const getStandingTypes = (...trackerEvents) => {
    const { match } = new GameAnalysis(writeReplay(createReplaySpec(trackerEvents)), {}, writeMap(MAP_SPEC))
    const isInTestArea = ({ tile: [x] }) => x >= 29 && x < 34
    return [150, 250].map((frame) =>
      getStandingBuildings(getBuildingIntervals(match, match.players[0].slot), frame)
        .filter(isInTestArea)
        .map(({ type }) => type),
    )
  }

  it('tells a lowered Supply Depot from a raised one', () => {
    const types = getStandingTypes(
      createBornEvent(100, 3, 'SupplyDepot', 1, 32, 30),
      createTypeChangeEvent(200, 3, 'SupplyDepotLowered'),
    )
    expect(types).toEqual([[getTypeId('SupplyDepot')], [getTypeId('SupplyDepotLowered')]])
  })

  it('excludes an uprooted Spine Crawler', () => {
    const types = getStandingTypes(
      createBornEvent(100, 3, 'SpineCrawler', 1, 32, 30),
      createTypeChangeEvent(200, 3, 'SpineCrawlerUprooted'),
    )
    expect(types).toEqual([[getTypeId('SpineCrawler')], []])
  })
})

describe('types that are not wall pieces', () => {
  it.each(['BarracksFlying', 'SpineCrawlerUprooted'])('checkWall and findWalls throw for %s', (name) => {
    const { id: type, race } = findTypeByName(name)
    expect(() => checkWall({ map, rules, wallRules, start }, [{ type, tile: [9, 12] }])).toThrow('shuts no way')
    expect(() => runSearch({ race, set: [type] })).toThrow('no wall piece')
  })

  it.each(['SupplyDepotLowered', 'AutoTurret'])('findWalls throws for a building set that contains %s', (name) =>
    expect(() => runSearch({ set: [getTypeId(name)] })).toThrow('no wall piece'),
  )
})

it('estimates the same rush timing for an alternate unit mode as for the default mode', () => {
  const [thorRushes, highImpactRushes] = ['Thor', 'ThorAP'].map(
    (name) => runSearch({ against: getTypeId(name) }).walls[0].timing.rushes,
  )
  expect(thorRushes).toHaveLength(1)
  expect(highImpactRushes).toEqual(thorRushes)
})

it('reuses a search for an enemy of the same size only, with the result of a new search', () => {
  const zerglingResult = runSearch({})
  const reuseFor = (overrides) => reuseWallSearch(environment, { ...request, ...overrides }, request, zerglingResult)
  expect(reuseFor({ against: getTypeId('Marine') })).toEqual(runSearch({ against: getTypeId('Marine') }))
  expect(reuseFor({ against: getTypeId('Thor') })).toBeNull()
  expect(reuseFor({ against: getTypeId('Marine'), count: 2 })).toBeNull()
})
