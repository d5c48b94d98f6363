import { describe, expect, test } from 'vitest'
import { writeReplay } from '../../../scripts/starcraft2-writer/write-replay.ts'
import { GameAnalysis } from '../../../src-main/analysis/game-analysis.ts'
import { EVENT } from '../../../src-main/analysis/games/starcraft2/replay/layouts.ts'
import { listEffectiveActions } from '../../../src-main/analysis/review/mechanics/actions.ts'
import { computeMechanics } from '../../../src-main/analysis/review/mechanics/mechanics.ts'
import { hasSharedData, readSharedFile, readSharedJson } from '../../support/shared-data.ts'
import { ALL_EVENTS_REPLAY_SPEC } from '../games/starcraft2/fixtures.ts'

const createActions = (kind, frames, id = 1) => frames.map((frame) => ({ frame, kind, id }))

test.each([
  ['selections in quick succession', createActions('select', [0, 3, 6, 30]), [0, 30]],
  ['a third tap on a control group', createActions('recallGroup', [0, 3, 6]), [0, 3]],
  ['a repeated assignment', createActions('assignGroup', [0, 500]), [0]],
  ['an order repeated at once', createActions('order', [0, 5, 50]), [0, 50]],
  ['production past a full queue', createActions('production', [0, 1, 2, 3, 4, 5]), [0, 1, 2, 3, 4]],
  ['an immediate cancellation', [...createActions('production', [0]), ...createActions('cancel', [5, 99])], [0, 99]],
])('effective actions leave out %s', (_, actions, expectedFrames) => {
  expect(listEffectiveActions(actions, 24).map(({ frame }) => frame)).toEqual(expectedFrames)
})

test('rates are per minute of real time, and two people in one slot add up', () => {
  const logs = [createActions('other', [0, 10, 20, 700, 750]), createActions('recallGroup', [30], 4)].map(
    (actions) => ({ slot: 1, actions, camera: null }),
  )
  const [mechanics, ...others] = computeMechanics([...logs, { slot: 2, actions: [] }], {
    framesPerSecond: 7,
    framesPerRealSecond: 10,
  })
  expect(others).toEqual([])
  expect(mechanics).toMatchObject({ step: 300, apm: { mean: 5, values: [8, 3] }, hotkeyFraction: 1, camera: null })
  expect(mechanics.controlGroups[3]).toEqual({ group: 4, assignCount: 0, recallCount: 1 })
})

test('the StarCraft II camera is in pixels from the top left, and scrolling within a screen is no change', () => {
  const cameraEvents = [12, 14, 50].map((x, index) => ({
    loop: 100 * index,
    user: 0,
    kind: EVENT.camera,
    x: x * 256,
    y: 12 * 256,
  }))
  const { info, mechanics } = new GameAnalysis(
    writeReplay({ ...ALL_EVENTS_REPLAY_SPEC, events: [...ALL_EVENTS_REPLAY_SPEC.events, ...cameraEvents] }),
  )
  const [{ slot, camera, controlGroups }] = mechanics
  expect([slot, [...camera.x], camera.y[0]]).toEqual([1, [384, 448, 1600], (info.map.height - 12) * 32])
  expect(camera.screenChanges.mean).toBe(2)
  expect(controlGroups[0]).toEqual({ group: 1, assignCount: 1, recallCount: 1 })
})

describe.skipIf(!hasSharedData)('in real games', () => {
  test('APM equals that of screp, and effective APM is within 5% of it', () => {
    for (const { id, players } of readSharedJson('broodwar/replays.json').slice(0, 4)) {
      const { mechanics } = new GameAnalysis(readSharedFile(`broodwar/replays/${id}.rep`))
      expect(mechanics.length).toBeGreaterThan(0)
      for (const { slot, apm, effectiveApm } of mechanics) {
        const expected = players.find(({ slotId }) => slotId === slot)
        expect(apm.mean).toBe(expected.apm)
        expect(effectiveApm.mean / expected.eapm).toBeCloseTo(1, 1)
      }
    }
  })

  test.each(['2.1.4.32283-CatallenaLE', '4.12.0.79998-SubmarineLE'])(
    'in %s each camera starts at its player’s base',
    (name) => {
      const { info, mechanics } = new GameAnalysis(readSharedFile(`starcraft2/replays/${name}.SC2Replay`))
      expect(mechanics).toHaveLength(2)
      for (const { slot, camera } of mechanics) {
        const [x, y] = info.players.find((player) => player.slot === slot).start
        expect(Math.hypot(camera.x[0] - x, camera.y[0] - y)).toBeLessThan(200)
      }
    },
  )
})
