import { expect, it } from 'vitest'
import { writeMap } from '../../../scripts/starcraft2-writer/write-map.ts'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { findTypeByName, findUpgradeByName } from '../../../src-main/analysis/games/starcraft2/rules.ts'
import { LiveAnalysis } from '../../../src-main/analysis/live/live-analysis.ts'
import { packTracks } from '../../../src-main/analysis/tracking/pack-tracks.ts'
import { COMPLETED } from '../../../src-main/analysis/tracking/unit-tracks.ts'

const VIEWPOINT = { frame: 100, player: 0, view: 'truth' }
const [QUEEN, ZERGLING] = ['Queen', 'Zergling'].map((name) => findTypeByName(name))
/** The Hatchery's creep reaches 12 cells, to x = 1040 - 384 and 1040 + 384. */
const ON_CREEP = { from: [800, 1200], to: [1280, 1200] }

function createAnalysis({ birthFrame = 0, upgrades = [] } = {}) {
  const analysis = new GameAnalysis(writeMap({}))
  const hatchery = { frame: birthFrame, x: 1040, y: 1040, type: findTypeByName('Hatchery').id, flags: COMPLETED }
  const tracks = packTracks([{ owner: 0, keys: [hatchery] }], { source: 'exact', frames: 5000, upgrades })
  analysis.reconstruction = { tracks, untracked: [] }
  analysis.info.players.push({ slot: 0, team: 0, name: 'Ann', race: 'Zerg', start: null })
  return analysis
}

const planRoute = ({ planner }, name, query) =>
  planner.planRoute({ unit: findTypeByName(name).id, viewpoint: VIEWPOINT, ...query })
/** Returns the mean speed in cells per real second. */
const getMeanSpeed = ({ length, frames }) => ((length / 32) * 22.4) / frames

it.each([
  ['Queen', 3.5],
  ['Zergling', 5.37],
  ['Roach', 4.09],
  ['Drone', 3.94],
  ['Marine', 3.15],
])('moves a %s at %f cells a second on creep', (name, expectedSpeed) => {
  for (const planner of ['shortest', 'safest'])
    expect(getMeanSpeed(planRoute(createAnalysis(), name, { ...ON_CREEP, planner }))).toBeCloseTo(expectedSpeed, 1)
})

it('changes speed at the edge of the creep, and marks the creep as estimated', () => {
  const { waypoints, waypointFrames, notes } = planRoute(createAnalysis(), 'Queen', {
    from: [1200, 1040],
    to: [1840, 1040],
  })
  expect(Math.abs(waypoints[1][0] - 1440)).toBeLessThanOrEqual(32)
  const speeds = [1, 2].map((index) =>
    getMeanSpeed({
      length: waypoints[index][0] - waypoints[index - 1][0],
      frames: waypointFrames[index] - waypointFrames[index - 1],
    }),
  )
  expect(speeds).toEqual([expect.closeTo(3.5, 1), expect.closeTo(1.31, 1)])
  expect(notes.map(({ code }) => code)).toEqual(['route.estimatedCreep'])
})

it('uses the base speed, without a note, before the creep exists and away from it', () => {
  for (const route of [
    planRoute(createAnalysis({ birthFrame: 200 }), 'Queen', ON_CREEP),
    planRoute(createAnalysis(), 'Queen', { from: [300, 300], to: [700, 300] }),
  ])
    expect([getMeanSpeed(route), route.notes]).toEqual([expect.closeTo(1.31, 1), []])
})

it('moves a group at the speed of the member that is slowest on creep', () => {
  const route = planRoute(createAnalysis(), 'Queen', { ...ON_CREEP, group: [ZERGLING.id, findTypeByName('Marine').id] })
  expect(getMeanSpeed(route)).toBeCloseTo(3.15, 1)
})

it("applies an upgrade's lower factor on creep", () => {
  const upgrades = [{ slot: 0, frame: 0, ...findUpgradeByName('EvolveMuscularAugments') }]
  const [speed, offCreepSpeed] = [ON_CREEP, { from: [300, 300], to: [1500, 300] }].map((query) =>
    getMeanSpeed(planRoute(createAnalysis({ upgrades }), 'Hydralisk', query)),
  )
  expect(speed / offCreepSpeed).toBeCloseTo(1.17, 1)
})

it("takes a bot's creep as exact", () => {
  const analysis = new LiveAnalysis(new GameAnalysis(writeMap({})), 0, [])
  analysis.applyUpdate({
    frame: 100,
    units: [],
    hidden: [],
    destroyed: [],
    destroyedNeutrals: [],
    upgrades: [],
    creep: new Uint8Array(64 * 64).fill(1),
  })
  const route = analysis.planner.planRoute({ ...ON_CREEP, unit: QUEEN.id, viewpoint: { ...VIEWPOINT, view: 'known' } })
  expect([getMeanSpeed(route), route.notes]).toEqual([expect.closeTo(3.5, 1), []])
})
