import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { planCameraPath } from '../../../src-main/analysis/camera/plan-camera-path.ts'
import { selectShots } from '../../../src-main/analysis/camera/select-shots.ts'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { getDistance } from '../../../src-main/analysis/grid/coordinates.ts'
import { sampleCameraPath } from '../../../src-main/analysis/model/camera-path.ts'
import { createMatch, createUnit, secondsToFrames } from '../../support/matches.ts'
import { hasSharedData, readSharedFile } from '../../support/shared-data.ts'

const planPath = (match, subject, { logs = [], ...query } = {}) =>
  planCameraPath(match, logs, { subject, speed: 1, isMotionReduced: false, ...query })
const getOffset = (path, seconds, position) =>
  getDistance(sampleCameraPath(path, secondsToFrames(seconds)).center, position)

test('selectShots reaches the best total of all sequences', async () => {
  const STEP_COUNT = 6
  const createScores = (minLength) => fc.array(fc.nat(9), { minLength, maxLength: STEP_COUNT })
  const candidateArbitrary = fc.record({ firstStep: fc.nat(STEP_COUNT - 1), scores: createScores(1) })
  await fc.assert(
    fc.property(
      createScores(STEP_COUNT),
      fc.array(candidateArbitrary, { maxLength: 3 }),
      fc.nat(12),
      (scores, others, cutCost) => {
        const candidates = [{ firstStep: 0, scores }, ...others]
        const getGain = (candidate, previous, step) =>
          (candidate.scores[step - candidate.firstStep] ?? -Infinity) -
          (step > 0 && candidate !== previous ? cutCost : 0)
        const findBestTotal = (step, previous) =>
          step === STEP_COUNT
            ? 0
            : Math.max(...candidates.map((next) => getGain(next, previous, step) + findBestTotal(step + 1, next)))
        const shots = selectShots(candidates, STEP_COUNT, cutCost)
        expect(shots.reduce((sum, shot, step) => sum + getGain(shot, shots[step - 1], step), 0)).toBe(findBestTotal(0))
      },
    ),
    { seed: 1, numRuns: 100 },
  )
})

describe('a game with a march and a raid', () => {
  const [marchStart, marchEnd, raidPosition] = [
    [200, 200],
    [1800, 200],
    [300, 1800],
  ]
  const keyframes = [{ frame: secondsToFrames(20) }, { frame: secondsToFrames(60), position: marchEnd }]
  const match = createMatch(
    [
      ...[0, 1, 2, 3].map(() => createUnit(0, 'Terran_Marine', marchStart, { keyframes })),
      createUnit(0, 'Terran_SCV', raidPosition, { death: secondsToFrames(40) }),
      createUnit(0, 'Terran_Marine', [1800, 1800]),
      createUnit(1, 'Terran_Vulture', raidPosition),
    ],
    { frames: secondsToFrames(90) },
  )

  test('the director is at the raid before the first loss, and then returns to the march', () => {
    const path = planPath(match, { kind: 'director' })
    expect(getOffset(path, 30, [600, 200])).toBeLessThan(60)
    for (const seconds of [37, 40]) expect(getOffset(path, seconds, raidPosition)).toBeLessThan(1)
    expect(getOffset(path, 50, [1400, 200])).toBeLessThan(60)
  })

  test.each([0.5, 1, 4, 16])('the army and a unit are followed without a cut at speed %d', (speed) => {
    for (const subject of [
      { kind: 'army', player: 0 },
      { kind: 'unit', unit: 0 },
    ]) {
      const path = planPath(match, subject, { speed })
      expect(path.keys.filter(({ isCut }) => isCut)).toHaveLength(1)
      expect(getOffset(path, 40, [1000, 200])).toBeLessThan(60)
    }
  })

  test('with reduced motion the view changes only by cuts, and keeps the subject in it', () => {
    const path = planPath(match, { kind: 'unit', unit: 0 }, { isMotionReduced: true })
    for (const [step, key] of path.keys.entries())
      if (!key.isCut) expect(key.center).toEqual(path.keys[step - 1].center)
    for (let seconds = 20; seconds <= 60; seconds++)
      expect(getOffset(path, seconds, [200 + 40 * (seconds - 20), 200])).toBeLessThan(path.keys[0].radius)
  })

  test('the recorded screen is followed, apart from a glance', () => {
    const camera = { frames: Int32Array.of(0, 240, 245, 480), x: [200, 1800, 200, 1800], y: [200, 200, 200, 200] }
    const path = planPath(match, { kind: 'screen', player: 0 }, { logs: [{ slot: 0, actions: [], camera }] })
    expect([getOffset(path, 10.1, marchStart), getOffset(path, 21, marchEnd)].map(Math.round)).toEqual([0, 0])
  })

  test('a subject that the game lacks has no path', () => {
    for (const subject of [
      { kind: 'unit', unit: 99 },
      { kind: 'screen', player: 0 },
      { kind: 'army', player: 5 },
    ])
      expect(planPath(match, subject)).toBeNull()
  })
})

test.skipIf(!hasSharedData)('StarCraft II orders are mostly on the screen that the replay records', () => {
  const { actionLogs } = new GameAnalysis(readSharedFile('starcraft2/replays/2.0.11.26825-DaedalusPoint.SC2Replay'))
  const { actions, camera } = actionLogs[0]
  const distances = actions
    .filter(({ position }) => position)
    .map(({ frame, position }) => {
      const index = camera.frames.findLastIndex((cameraFrame) => cameraFrame <= frame)
      return getDistance(position, [camera.x[index], camera.y[index]])
    })
  expect(distances.filter((distance) => distance < 600).length / distances.length).toBeGreaterThan(0.7)
})
