import { mkdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { createForkSpawner } from '../../../src-main/workers/worker-process.ts'
import {
  createNumberedReplay,
  startService,
  createTemporaryDirectory,
  WORKER_SCRIPT,
  writeFiles,
} from '../../support/service.ts'

test("stageReplay writes inside the game's replay directory for any file name", async () => {
  const documentsDirectory = createTemporaryDirectory()
  const { client } = await startService({ documentsDirectory })
  const { id } = await client.addFile({ name: '../../결승 game.rep', bytes: createNumberedReplay(1) })
  await expect(client.stageReplay({ id })).rejects.toThrow(/replay folder is not on this computer/)

  const replayDirectory = join(documentsDirectory, 'StarCraft/Maps/Replays')
  mkdirSync(replayDirectory, { recursive: true })
  const path = await client.stageReplay({ id })
  expect(dirname(path)).toBe(join(replayDirectory, 'Highground'))
  expect(readFileSync(path).equals(createNumberedReplay(1))).toBe(true)
})

test("benchmark returns one player's build order, and null after its replay is removed", async () => {
  const { client } = await startService()
  const { id } = await client.addSample()
  await client.setBenchmark({ id, slot: 1 })
  const { buildOrder } = await client.openGame({ id, task: 'open' })
  const benchmark = await client.getBenchmark()
  expect(benchmark.buildOrder.length).toBeGreaterThan(20)
  expect(benchmark.buildOrder).toEqual(buildOrder.filter(({ slot }) => slot === 1))
  await client.removeReplay({ id })
  expect(await client.getBenchmark()).toBeNull()
})

test("getMapPreview returns a new game's terrain without its units, and null once they are cached", async () => {
  const { client } = await startService()
  const { id } = await client.addSample()
  const textures = await client.getMapPreview({ id })
  expect(await client.getMapPreview({ id })).not.toBeNull()
  const { appearance } = await client.openGame({ id, task: 'open' })
  expect(Buffer.compare(textures.ground, appearance.textures.ground)).toBe(0)
  expect(await client.getMapPreview({ id })).toBeNull()
})

test('the background analysis of a recent game caches its units', async () => {
  const { client } = await startService()
  const { id } = await client.addSample()
  await client.setSummariesPaused({ isPaused: false })
  await expect.poll(async () => (await client.getSummaryStatus()).pendingCount).toBe(0)
  expect(await client.getMapPreview({ id })).toBeNull()
})

test('opening, reviewing, routing and summarizing a game take two workers and one reconstruction', async () => {
  const spawnWorker = vi.fn(createForkSpawner(WORKER_SCRIPT))
  const { service, client, receivedEvents } = await startService({ spawnWorker })
  await client.setSummariesPaused({ isPaused: false })
  const { id } = await client.addSample()
  const { analysisKey } = await client.openGame({ id, task: 'open' })
  await Promise.all([
    client.getMoments({ analysisKey, task: 'moments' }),
    client.getReview({ analysisKey, task: 'review' }),
    client.suggestRoute({ analysisKey, viewpoint: { frame: 9000, player: 0 } }),
  ])
  await expect.poll(() => service.library.summaries.isPending(id)).toBe(false)
  expect(spawnWorker).toHaveBeenCalledTimes(2)
  expect(receivedEvents.reportProgress.filter(([, { done }]) => done === 3)).toHaveLength(1)
})

test('a game opens when the stage cache cannot be written', async () => {
  const { client } = await startService({ libraryDirectory: writeFiles({ 'analysis-cache': 'not a directory' }) })
  const { id } = await client.addSample()
  expect((await client.openGame({ id, task: 'open' })).buildOrder.length).toBeGreaterThan(20)
})

test('a game that is still being reconstructed does not replace one that was requested after it', async () => {
  const { client } = await startService()
  const cachedGame = await client.addFile({ name: 'game.rep', bytes: createNumberedReplay(1) })
  await client.openGame({ id: cachedGame.id, task: 'first' })
  const newGame = await client.addSample()
  const results = await Promise.allSettled([newGame, cachedGame].map(({ id }) => client.openGame({ id, task: id })))
  expect(results).toMatchObject([{ reason: { name: 'Cancelled' } }, { value: { entry: { id: cachedGame.id } } }])
})

/** Opens the sample game, queues three jobs on it, and opens `nextId`. Returns the outcomes of all but the first job. */
async function openDuringReview(client, nextId) {
  const { analysisKey } = await client.openGame({ id: (await client.addSample()).id, task: 'open' })
  const requests = [
    client.getReview({ analysisKey, task: 'review' }),
    client.listGameDrills({ analysisKey, player: 0 }),
    client.getMoments({ analysisKey, task: 'moments' }),
    client.openGame({ id: nextId, task: 'open next' }),
  ]
  const [, ...outcomes] = await Promise.allSettled(requests)
  return outcomes.map(({ status, reason }) => reason?.name ?? status)
}

test("opening a game cancels the previous game's queued jobs instead of waiting for them", async () => {
  const { client } = await startService()
  const { id } = await client.addFile({ name: 'next.rep', bytes: createNumberedReplay(1) })
  expect(await openDuringReview(client, id)).toEqual(['Cancelled', 'Cancelled', 'fulfilled'])
})

test("the previous game's jobs finish if the next game fails to open", async () => {
  const { client } = await startService()
  expect(await openDuringReview(client, '0'.repeat(64))).toEqual(['fulfilled', 'fulfilled', 'InputError'])
})
