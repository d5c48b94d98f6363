import { expect, it } from 'vitest'
import { writeMap } from '../../../scripts/starcraft2-writer/write-map.ts'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { findTypeByName } from '../../../src-main/analysis/games/starcraft2/rules.ts'
import { hasSharedData } from '../../support/shared-data.ts'
import { readSample, SAMPLE_MAPS } from '../games/starcraft2/samples.ts'

const planRoute = ({ planner }, name, from, to) => planner.planRoute({ from, to, unit: findTypeByName(name).id })

/** Returns a function that gives the status of a unit's route over a cliff that splits the map at x = 32. */
function createCliffRouter(upperLevel, spec = {}) {
  const analysis = new GameAnalysis(writeMap({ getCliffLevel: (x) => (x < 32 ? 1 : upperLevel), ...spec }))
  return (name) => planRoute(analysis, name, [640, 1000], [1400, 1000]).status
}

it('takes only Reapers and Colossi over a cliff of one level', () => {
  expect(
    ['Reaper', 'Marine', 'Colossus', 'Thor'].map(createCliffRouter(2)).map((status) => status === 'complete'),
  ).toEqual([true, false, true, false])
})

it.each([
  ['Reaper', 6],
  ['Colossus', 0],
])('delays a %s by %i frames at each cliff', (name, delayFrames) => {
  const analysis = new GameAnalysis(writeMap({ getCliffLevel: (x) => (x < 26 || x >= 38 ? 1 : 2) }))
  const getDelay = (to) => {
    const { frames, length } = planRoute(analysis, name, [640, 1000], to)
    return Math.abs(Math.round(frames - length / findTypeByName(name).speed))
  }
  expect([700, 1024, 1400].map((x) => getDelay([x, 1000]))).toEqual([0, delayFrames, 2 * delayFrames])
})

it('takes neither over a cliff of two levels or a painted one', () => {
  expect(createCliffRouter(3)('Reaper')).not.toBe('complete')
  expect(createCliffRouter(2, { isPaintedUnwalkable: (x) => x >= 30 && x < 32 })('Colossus')).not.toBe('complete')
})

it.skipIf(!hasSharedData)("shortens a Reaper's way between the mains of ladder maps", () => {
  const lengthRatios = SAMPLE_MAPS.slice(0, 6).map(({ file }) => {
    const analysis = new GameAnalysis(readSample(file))
    const [from, to] = analysis.terrain.map.starts.map(({ position }) => position)
    return planRoute(analysis, 'Reaper', from, to).length / planRoute(analysis, 'Marine', from, to).length
  })
  expect(Math.max(...lengthRatios)).toBeLessThan(1.01)
  expect(lengthRatios.filter((ratio) => ratio < 0.98).length).toBeGreaterThanOrEqual(3)
})

/** Returns the length in pixels of the longest part of `waypoints` whose center line is off the walkable ground. */
function measureLongestCliffRun({ width, walkable }, waypoints) {
  let [runPixels, maxRunPixels] = [0, 0]
  for (const [index, [x, y]] of waypoints.slice(0, -1).entries()) {
    const [dx, dy] = [waypoints[index + 1][0] - x, waypoints[index + 1][1] - y]
    const length = Math.hypot(dx, dy)
    for (let distance = 0; distance < length; distance++) {
      const [column, row] = [x + (dx * distance) / length, y + (dy * distance) / length].map((pixels) => pixels >> 3)
      runPixels = walkable[row * width * 4 + column] ? 0 : runPixels + 1
      maxRunPixels = Math.max(maxRunPixels, runPixels)
    }
  }
  return maxRunPixels
}

it.each([
  ['straight', (x) => (x < 32 ? 1 : 2), [920, 400], [1100, 1600]],
  ['diagonal', (x, y) => (x >> 1 < y >> 1 ? 1 : 2), [400, 1500], [1650, 550]],
])('takes a Reaper across a %s cliff, and only a Colossus along it', (_, getCliffLevel, from, to) => {
  const analysis = new GameAnalysis(writeMap({ getCliffLevel }))
  const [reaperTiles, colossusTiles] = ['Reaper', 'Colossus'].map((name) => {
    const { status, waypoints } = planRoute(analysis, name, from, to)
    expect(status).toBe('complete')
    return measureLongestCliffRun(analysis.map, waypoints) / 32
  })
  expect(reaperTiles).toBeLessThan(4)
  expect(colossusTiles).toBeGreaterThan(4)
})

it("moves a Reaper's goal off a cliff, where a Colossus can stand", () => {
  const analysis = new GameAnalysis(writeMap({ getCliffLevel: (x) => (x < 32 ? 1 : 2) }))
  const { width, walkable } = analysis.map
  const isOnGround = ([x, y]) => walkable[(y >> 3) * width * 4 + (x >> 3)] === 1
  const goal = [976, 1008, 1040].map((x) => [x, 1000]).find((point) => !isOnGround(point))
  const [reaperRoute, colossusRoute] = ['Reaper', 'Colossus'].map((name) => planRoute(analysis, name, [640, 900], goal))
  expect([isOnGround(reaperRoute.waypoints.at(-1)), colossusRoute.movedTo]).toEqual([true, null])
})
