import { expect, test } from 'vitest'
import { findSampleIndex, listQueuedProduction } from '../../../../../src-main/analysis/economy/economy.ts'
import {
  decideOrders,
  scheduleProduction,
} from '../../../../../src-main/analysis/games/broodwar/economy/production-items.ts'
import { ScriptedGame } from '../../../../support/scripted-game.ts'

const TRAIN_SCV = { kind: 'train', type: 'SCV' }

/** Queues SCVs at frames 10 and 100, and selects the first `selectedCount` of them later. */
function queueTwoWorkers(selectedCount) {
  const game = new ScriptedGame(['Terran', 'Terran'])
  for (const frame of [10, 100]) game.issueCommands(frame, 0, game.players[0].hall, TRAIN_SCV)
  game.allocateTags(selectedCount).forEach((tag, index) => game.issueCommands(400 + 300 * index, 0, tag))
  return game
}

test('a queued unit starts when the one ahead of it is done, and the building is idle after the last', () => {
  const { economy, tracks, starts } = queueTwoWorkers(2).estimate(1500)
  const [player] = economy.players
  const queue = listQueuedProduction(player, 200)
  expect(queue).toMatchObject([
    { queuedFrame: 10, frame: 10, endFrame: 310 },
    { queuedFrame: 100, frame: 313, endFrame: 613 },
  ])
  expect(tracks.keyType[tracks.firstKey[queue[0].building]]).toBe(106)
  expect(player.idleIntervals.at(-1)).toMatchObject({
    frame: 613,
    endFrame: 1501,
    role: 'townHall',
    building: queue[0].building,
    position: starts[0],
  })
  expect([200, 1000].map((frame) => player.series.idleTownHalls.values[findSampleIndex(economy, frame)])).toEqual([
    0, 1,
  ])
})

test('a cancelled unit leaves the queue', () => {
  const game = queueTwoWorkers(1)
  game.issueCommands(150, 0, game.players[0].hall, { kind: 'cancelTrain', queueIndex: 254 })
  game.commands.sort((a, b) => a.frame - b.frame)
  expect(game.estimate(1500).economy.players[0].production).toHaveLength(1)
})

test('a queued unit waits for supply and delays those behind it, unless it is cancelled', () => {
  const orders = [0, 10, 20].map((frame) => ({
    kind: 'train',
    id: 0,
    producerTag: 1,
    frame,
    durationFrames: 360,
    supply: 1,
  }))
  const isStalled = (sample) => sample < 40
  const listStartFrames = (cancellations) =>
    scheduleProduction(orders, cancellations, isStalled).map(({ frame }) => frame)
  expect(listStartFrames([])).toEqual([0, 963, 1326])
  expect(listStartFrames([{ frame: 500, producerTag: 1, queueIndex: 0 }])).toEqual([0, 963])
})

test('a doubtful building that no command names is dropped if it is a producer, and kept if it is a depot', () => {
  const orders = [111, 109].map((id, lifecycle) => ({
    kind: 'build',
    id,
    frame: 0,
    lifecycle,
    isProductObserved: false,
  }))
  const { accepted, unpaidLifecycles } = decideOrders(orders, Float32Array.of(0.6, 0.6))
  expect(accepted.map(({ id }) => id)).toEqual([109])
  expect([...unpaidLifecycles]).toEqual([0])
})

test('a burst keeps its expected number of orders, and loses only unpaid products that no command names', () => {
  const createOrder = (frame, lifecycle, isProductObserved) => ({
    kind: 'train',
    id: 0,
    producerTag: 1,
    frame,
    lifecycle,
    isProductObserved,
  })
  const orders = [
    createOrder(0, -1, false),
    createOrder(5, -1, false),
    createOrder(10, 1, false),
    createOrder(500, 2, false),
    createOrder(900, 3, true),
  ]
  const { accepted, unpaidLifecycles } = decideOrders(orders, Float32Array.of(0.3, 0.3, 0.4, 0.05, 0.05))
  expect(accepted.map(({ frame }) => frame)).toEqual([10, 900])
  expect([...unpaidLifecycles]).toEqual([2])
})
