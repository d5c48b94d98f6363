import { expect, onTestFinished, test } from 'vitest'
import { OpeningPriority } from '../../../src-main/service/games/opening-priority.ts'
import { createOperationHandlers } from '../../../src-main/service/handlers/operation-handlers.ts'
import { WorkerPool } from '../../../src-main/workers/worker-pool.ts'
import { connectRpc } from '../../../src-preload/channel.ts'

/** Spawns a mock worker that answers `getFrameView` at once, and never finishes any other job. */
function spawnMockWorker() {
  const receivers = {}
  const createPort = (side, otherSide) => ({
    send: (message) => void setImmediate(() => receivers[otherSide](message)),
    listen: (receive) => (receivers[side] = receive),
  })
  connectRpc(createPort('worker', 'parent'), {
    run: (job) => (job === 'getFrameView' ? 'view' : new Promise(() => {})),
  })
  return { ...createPort('parent', 'worker'), onExit() {}, kill() {} }
}

test.each(['planRoute', 'planRoutes', 'suggestRoute', 'measureRoute', 'prepareRoutes', 'planDepartures'])(
  'getFrameView does not wait for %s',
  async (operation) => {
    const pool = new WorkerPool(spawnMockWorker, null)
    onTestFinished(() => pool.close())
    const handlers = createOperationHandlers({ name: 'window', pool, openingPriority: new OpeningPriority() })
    handlers[operation]({ analysisKey: 'game' }).catch(() => {})
    expect(await handlers.getFrameView({ analysisKey: 'game' })).toBe('view')
  },
)
