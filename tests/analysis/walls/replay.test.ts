import { describe, expect, it } from 'vitest'
import { BROOD_WAR } from '../../../src-main/analysis/games/broodwar/rules.ts'
import { BROOD_WAR_WALL_RULES } from '../../../src-main/analysis/games/broodwar/wall-rules.ts'
import { getBuildingCenter } from '../../../src-main/analysis/model/unit-types.ts'
import { COMPLETED, FLYING } from '../../../src-main/analysis/tracking/unit-tracks.ts'
import { getPlacementError } from '../../../src-main/analysis/walls/check/placement.ts'
import { findPlayerWall } from '../../../src-main/analysis/walls/replay/find-player-wall.ts'
import { getPlayerSituation } from '../../../src-main/analysis/walls/replay/player-situation.ts'
import { computeWallHistory } from '../../../src-main/analysis/walls/replay/wall-history.ts'
import { parseAsciiMap } from '../../support/maps.ts'
import { createMatch, createUnit } from '../../support/matches.ts'
import { formatMessage } from '../../../src-main/presentation/messages/format-message.ts'
import { createBuilding, createWallContext, getTypeId } from './fixtures.ts'

const OPEN_ROW = `${'.'.repeat(27)} `
const START_ROW = `..S${'.'.repeat(24)} `
const MAP = parseAsciiMap(
  OPEN_ROW +
    START_ROW +
    OPEN_ROW.repeat(14) +
    `${'#'.repeat(10)}.......${'#'.repeat(10)} `.repeat(4) +
    OPEN_ROW.repeat(26) +
    START_ROW +
    OPEN_ROW.repeat(3),
)

const getCenter = (name, tile) => getBuildingCenter(BROOD_WAR.units[getTypeId(name)], tile)
const createBuildingTrack = (name, tile, options) => createUnit(0, name, getCenter(name, tile), options)
const createBarracks = (options) => createBuildingTrack('Barracks', [10, 16], { birthFrame: 1500, ...options })
const createDepot = (options) => createBuildingTrack('Supply Depot', [14, 16], { birthFrame: 1000, ...options })
const createAttacker = (name) =>
  createUnit(1, name, [430, 1400], { birthFrame: 3000, keyframes: [{ frame: 3400, position: [430, 620] }] })
const createWallMatch = (enemyRace, ...units) =>
  createMatch([createBuildingTrack('Supply Depot', [20, 8]), ...units], {
    map: MAP,
    players: [{}, { race: enemyRace }],
  })
const getHistory = (match) => computeWallHistory(match, BROOD_WAR_WALL_RULES, 0)
const listEvents = (match) => getHistory(match).events.map(({ kind, frame }) => `${kind} ${frame}`)

describe('wall detection and history in a replay', () => {
  it('returns null before the wall exists, then only the buildings that form it', () => {
    const match = createWallMatch('Protoss', createBarracks(), createDepot())
    expect(findPlayerWall(match, BROOD_WAR_WALL_RULES, 0, 1200)).toBeNull()
    const wall = findPlayerWall(match, BROOD_WAR_WALL_RULES, 0, 1500)
    expect(wall).toMatchObject({
      place: 'main',
      closed: true,
      against: getTypeId('Zealot'),
      source: match.tracks.source,
    })
    expect(wall.buildings.toSorted((a, b) => a.tile[0] - b.tile[0])).toEqual([
      createBuilding('Barracks', 10, 16),
      createBuilding('Supply Depot', 14, 16),
    ])
    expect(wall.passes).toContain(getTypeId('Zergling'))
  })

  it('records closed, held, lifted, closed and broken events in order', () => {
    const liftingBarracks = createBarracks({
      keyframes: [
        { frame: 5000, flags: COMPLETED | FLYING },
        { frame: 5500, flags: COMPLETED },
      ],
    })
    const match = createWallMatch('Protoss', liftingBarracks, createDepot({ death: 6000 }), createAttacker('Zealot'))
    const { firstEnemy, firstClosed, closedInTime } = getHistory(match)
    expect(listEvents(match)).toEqual([
      'closed 1500',
      `held ${firstEnemy}`,
      'lifted 5000',
      'closed 5500',
      'broken 6000',
    ])
    expect([firstClosed, closedInTime]).toEqual([1500, true])
    expect(firstEnemy).toBeGreaterThan(3300)
  })

  it('records a leak event that names both gaps that admit Zerglings', () => {
    const { events, closedInTime } = getHistory(
      createWallMatch('Zerg', createBarracks(), createDepot(), createAttacker('Zergling')),
    )
    expect(events.map(({ kind }) => kind)).toEqual(['built', 'leak'])
    expect(formatMessage(events[1].message)).toMatch(
      /a 17 px gap between the (Barracks and the Supply Depot|Supply Depot and the Barracks) and a 16 px gap between the Barracks and the terrain let the Zergling/,
    )
    expect(formatMessage(events[0].message)).toMatch(/a 17 px gap .* and a 16 px gap/)
    expect(closedInTime).toBe(false)
  })

  it("records a held event if the player's units stand in every gap", () => {
    const marines = [
      [328, 500],
      [450, 505],
    ].map((position) => createUnit(0, 'Marine', position))
    const getArrivalEvent = (...plugs) =>
      getHistory(
        createWallMatch('Zerg', createBarracks(), createDepot(), createAttacker('Zergling'), ...plugs),
      ).events.at(-1)
    expect(getArrivalEvent(marines[0]).kind).toBe('leak')
    expect(getArrivalEvent(...marines).kind).toBe('held')
    expect(formatMessage(getArrivalEvent(...marines).message)).toContain('by 2 Marines')
  })

  it('sets closedInTime to false when the wall closes after the first enemy arrives', () => {
    expect(
      getHistory(
        createWallMatch('Protoss', createBarracks({ birthFrame: 4000 }), createDepot(), createAttacker('Zealot')),
      ),
    ).toMatchObject({
      firstClosed: 4000,
      closedInTime: false,
    })
  })

  it('returns no events when the player never has a wall', () => {
    expect(getHistory(createWallMatch('Zerg', createDepot(), createAttacker('Zergling')))).toMatchObject({
      events: [],
      closedInTime: null,
    })
  })
})

describe('getPlayerSituation', () => {
  it('gives an unfinished building its completion frame, also if it is never completed', () => {
    const barracks = createBarracks({ flags: 0, keyframes: [{ frame: 2750, flags: COMPLETED }] })
    const depot = createDepot({ birthFrame: 1900, flags: 0, death: 2100 })
    const situation = getPlayerSituation(createWallMatch('Zerg', barracks, depot), BROOD_WAR_WALL_RULES, 0, 2000)
    expect(situation.standing.map(({ completionFrame }) => completionFrame)).toEqual([undefined, 2750, 2500])
    expect(situation.readyFrameByType).toEqual({ [getTypeId('Barracks')]: 2750, [getTypeId('Supply Depot')]: 2000 })
  })

  it('lists only landed buildings and counts only the living workers of the player', () => {
    const liftedBarracks = createBarracks({ keyframes: [{ frame: 1800, flags: COMPLETED | FLYING }] })
    const match = createWallMatch(
      'Zerg',
      liftedBarracks,
      createUnit(0, 'SCV', [99, 99]),
      createUnit(0, 'SCV', [99, 99], { death: 1900 }),
      createUnit(1, 'Drone', [99, 999]),
    )
    expect(getPlayerSituation(match, BROOD_WAR_WALL_RULES, 0, 2000)).toMatchObject({
      start: [2, 1],
      standing: [createBuilding('Supply Depot', 20, 8)],
      workers: 1,
      firstEnemy: null,
    })
  })
})

describe("creep that is not the player's", () => {
  const hatcheryCenter = getCenter('Hatchery', [11, 21])
  const getErrorCode = (context, tile) => getPlacementError(context, createBuilding('Supply Depot', ...tile), [])?.code

  it("blocks a building while the enemy's source is complete, except for one that already stood", () => {
    const keyframes = [{ frame: 3000, flags: COMPLETED }]
    const hatchery = createUnit(1, 'Hatchery', hatcheryCenter, { birthFrame: 1200, flags: 0, keyframes, death: 5000 })
    const match = createWallMatch('Zerg', createDepot(), hatchery)
    const createContext = (frame) => createWallContext(getPlayerSituation(match, BROOD_WAR_WALL_RULES, 0, frame).map)
    const codes = [2999, 3000, 5000].map((frame) => getErrorCode(createContext(frame), [10, 18]))
    expect(codes).toEqual([undefined, 'placement.onCreep', undefined])
    expect(getErrorCode(createContext(3000), [14, 16])).toBeUndefined()
  })

  it("blocks a building until the map's own source is destroyed", () => {
    const context = createWallContext({ ...MAP, neutrals: [{ type: getTypeId('Hatchery'), position: hatcheryCenter }] })
    const codes = [[], [0]].map((gone) => getErrorCode({ ...context, gone }, [10, 18]))
    expect(codes).toEqual(['placement.onCreep', undefined])
  })
})
