import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { WorkerQueue } from '../../src-main/workers/worker-queue.ts'
import { WorkerPool } from '../../src-main/workers/worker-pool.ts'
import { createForkSpawner } from '../../src-main/workers/worker-process.ts'
import { Library } from '../../src-main/library/library.ts'
import { formatMessage } from '../../src-main/presentation/messages/format-message.ts'
import { importPaths } from '../../src-main/service/import/import-paths.ts'
import {
  createNumberedFiles,
  createNumberedReplay,
  startService,
  createTemporaryDirectory,
  WORKER_SCRIPT,
  writeFiles,
} from '../support/service.ts'

const spawnWorker = createForkSpawner(WORKER_SCRIPT)
const spawnUnresponsiveWorker = () => ({
  send: () => undefined,
  listen: () => undefined,
  onExit: () => undefined,
  kill: () => undefined,
})

function closeAfterTest(resource) {
  onTestFinished(() => resource.close())
  return resource
}

/** Returns a spawner whose workers are killed when they are sent a message for which `isFatal` returns true. */
const createCrashingSpawner = (isFatal) => () => {
  const worker = spawnWorker()
  return { ...worker, send: (message) => (isFatal(message) ? worker.kill() : worker.send(message)) }
}

async function collectOutcomes(jobs) {
  const settled = await Promise.allSettled(jobs)
  return settled.map(({ value, reason }) => value?.info.players[0].name ?? `${reason.name}: ${reason.message}`)
}

test('a new job cancels only the queued jobs with the same `replaces` key', async () => {
  const pool = closeAfterTest(new WorkerPool(spawnWorker, null))
  const replacementKeys = ['view', 'view', 'route', 'view', undefined, 'view']
  const jobs = replacementKeys.map((replaces, index) =>
    pool.run('describeGame', createNumberedReplay(index), { queue: 'interactive', replaces }),
  )
  expect(await collectOutcomes(jobs)).toEqual([
    'Player 0',
    'Cancelled: ',
    'Player 2',
    'Cancelled: ',
    'Player 4',
    'Player 5',
  ])
})

test('a worker crash rejects only the current job, and the worker is replaced', async () => {
  let messageCount = 0
  const pool = closeAfterTest(
    new WorkerPool(
      createCrashingSpawner(() => ++messageCount === 2),
      null,
    ),
  )
  const jobs = [0, 1, 2].map((index) => pool.run('describeGame', createNumberedReplay(index), { queue: 'interactive' }))
  expect(await collectOutcomes(jobs)).toEqual(['Player 0', expect.stringContaining('stopped unexpectedly'), 'Player 2'])
})

test('an import fails only for the file that crashes its worker on every attempt', async () => {
  const pool = closeAfterTest(
    new WorkerPool(
      createCrashingSpawner((message) => JSON.stringify(message).includes('game 3.rep')),
      null,
    ),
  )
  const library = closeAfterTest(new Library(createTemporaryDirectory(), 'test'))
  const directory = writeFiles(createNumberedFiles(8))
  const { added, failures } = await importPaths({ library, pool }, [directory])
  expect([added, failures.map(({ path, cause }) => [path, formatMessage(cause)])]).toEqual([
    7,
    [[join(directory, 'game 3.rep'), expect.stringContaining('stopped unexpectedly')]],
  ])
})

test('blocked background jobs do not delay an interactive job, and are cancelled by abort or close', async () => {
  let spawn = spawnUnresponsiveWorker
  const pool = closeAfterTest(new WorkerPool(() => spawn(), null))
  const abortController = new AbortController()
  const running = collectOutcomes(Array.from({ length: 8 }, () => pool.run('readGameFiles', [])))
  const queued = collectOutcomes([pool.run('readGameFiles', [], { signal: abortController.signal })])
  spawn = spawnWorker
  expect(await collectOutcomes([pool.run('describeGame', createNumberedReplay(1), { queue: 'interactive' })])).toEqual([
    'Player 1',
  ])
  abortController.abort()
  expect(await queued).toEqual(['Cancelled: '])
  pool.close()
  expect(await running).toEqual(Array(8).fill('Cancelled: '))
})

test('a spawn failure rejects its job, and an idle worker is stopped after idleTimeoutMs', async () => {
  const exited = Promise.withResolvers()
  let spawnCount = 0
  const spawn = () => {
    if (++spawnCount === 1) throw new Error('out of memory')
    const worker = spawnWorker()
    worker.onExit(() => exited.resolve('stopped'))
    return worker
  }
  const queue = closeAfterTest(new WorkerQueue({ spawn, store: null, maxWorkers: 1, idleTimeoutMs: 10 }))
  const runJob = () => queue.run({ job: 'readGameFiles', argument: [], analysisKey: null })
  await expect(runJob()).rejects.toThrow('could not be started: out of memory')
  expect([await runJob(), await exited.promise]).toEqual([[], 'stopped'])
})

test('a second idle worker is stopped after surplusTimeoutMs, and the first runs the next job', async () => {
  const exited = Promise.withResolvers()
  let spawnCount = 0
  const spawn = () => {
    spawnCount++
    const worker = spawnWorker()
    worker.onExit(exited.resolve)
    return worker
  }
  const queue = closeAfterTest(new WorkerQueue({ spawn, store: null, maxWorkers: 2, surplusTimeoutMs: 10 }))
  const runJob = () => queue.run({ job: 'readGameFiles', argument: [], analysisKey: null })
  await Promise.all([runJob(), runJob(), exited.promise])
  expect([await runJob(), spawnCount]).toEqual([[], 2])
})

test('an open game is restored from the cache after its worker crashes', async () => {
  let shouldCrash = false
  const { client, receivedEvents } = await startService({ spawnWorker: createCrashingSpawner(() => shouldCrash) })
  const { id } = await client.addFile({ name: 'game.rep', bytes: new Uint8Array(createNumberedReplay(1)) })
  const openGame = () => client.openGame({ id, task: 'open' })
  const firstResult = await openGame()
  expect(receivedEvents.reportProgress.splice(0)).not.toEqual([])
  shouldCrash = true
  await expect(openGame()).rejects.toThrow('stopped unexpectedly')
  shouldCrash = false
  expect(await openGame()).toEqual(firstResult)
  expect(receivedEvents.reportProgress).toEqual([])
})

test('a job on a game waits spawnDelayMs for a busy worker, and a job on a file does not', () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const spawn = vi.fn(spawnUnresponsiveWorker)
  const queue = closeAfterTest(new WorkerQueue({ spawn, store: null, maxWorkers: 4, spawnDelayMs: 1000 }))
  const countWorkersAfterJob = (analysisKey) => {
    queue.run({ job: 'any', argument: null, analysisKey }).catch(() => undefined)
    return spawn.mock.calls.length
  }
  expect(['game', null, 'game'].map(countWorkersAfterJob)).toEqual([1, 2, 2])
  vi.advanceTimersByTime(1000)
  expect(spawn).toHaveBeenCalledTimes(3)
})
