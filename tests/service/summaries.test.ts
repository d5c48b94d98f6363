import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import Database from 'better-sqlite3'
import { expect, onTestFinished, test, vi } from 'vitest'
import { writeReplay } from '../../scripts/replay-writer/write-replay.ts'
import { writeReplay as writeStarCraft2Replay } from '../../scripts/starcraft2-writer/write-replay.ts'
import { getDatabasePath, Library } from '../../src-main/library/library.ts'
import { describeFile } from '../../src-main/operations/files/describe-files.ts'
import { CancelledError } from '../../src-main/operations/job-context.ts'
import { SummaryScheduler } from '../../src-main/service/profiles/summary-scheduler.ts'
import { ALL_EVENTS_REPLAY_SPEC } from '../analysis/games/starcraft2/fixtures.ts'
import { createSummary } from '../library/synthetic-summaries.ts'
import { createNumberedReplay, createTemporaryDirectory, startService, writeFiles } from '../support/service.ts'

const addReplay = (library, bytes, editInfo = (info) => info) => {
  const description = describeFile(bytes)
  library.replays.add({ ...description, info: editInfo(description.info), bytes, fileName: 'game' })
  return description.id
}

test("the background analysis corrects an older release's entries, carries its merges over to account ids, and indexes chat", async () => {
  const libraryDirectory = writeFiles({
    'library.sqlite': gunzipSync(readFileSync(join(import.meta.dirname, '../library/version-1/library.sqlite.gz'))),
  })
  const db = new Database(getDatabasePath(libraryDirectory))
  db.exec(`UPDATE settings SET value = '["Scripted Protoss", "One"]' WHERE key = 'myNames'`).close()
  const oldLibrary = new Library(libraryDirectory, 'old')
  const commands = [{ frame: 480, slot: 0, kind: 'chat', sender: 1, text: 'GL HF 친구' }]
  const chatId = addReplay(
    oldLibrary,
    writeReplay({ players: [{ name: 'Ann' }, { name: 'Bo' }], commands }),
    (info) => ({
      ...info,
      players: info.players.map((player) => ({ ...player, name: 'Misread', observer: true })),
    }),
  )
  const players = [
    { name: 'One', accountNumber: 7, result: 1 },
    { name: 'Two', accountNumber: 8, result: 2 },
  ]
  addReplay(oldLibrary, writeStarCraft2Replay({ ...ALL_EVENTS_REPLAY_SPEC, players }), (info) => ({
    ...info,
    players: info.players.map(({ accountId, ...player }) => player),
  }))
  oldLibrary.close()

  const { client, receivedEvents } = await startService({ libraryDirectory })
  await client.setSummariesPaused({ isPaused: false })
  await expect.poll(async () => (await client.getSummaryStatus()).pendingCount, { timeout: 100_000 }).toBe(0)
  expect(receivedEvents.reportSummaryStatus[0]).toEqual([{ isPaused: false, pendingCount: 3, doneCount: 0 }])
  expect(await client.getProfile({ account: 'id:2-S2-1-7', scope: {} })).toMatchObject({
    names: ['One', 'Scripted Protoss'],
    gameCount: 2,
    openings: [{ gameCount: 1 }, { gameCount: 1 }],
  })
  expect(await client.searchLibrary({ filter: { chat: 'hf 친', player: 'Ann' }, offset: 0, limit: 9 })).toMatchObject({
    entries: [{ id: chatId, eventHit: { frame: 480, text: 'GL HF 친구' } }],
  })
})

/** Starts a scheduler whose jobs stay in `jobs` until the test settles them. */
function startScheduler(library) {
  const jobs = []
  const runOnGame = (id) => {
    jobs.push({ ...Promise.withResolvers(), id })
    return jobs.at(-1).promise
  }
  const stopWorkers = () => jobs.splice(0).forEach(({ reject }) => reject(new CancelledError()))
  const scheduler = new SummaryScheduler(
    { library, pool: { runOnGame, stopWorkers }, windows: { refreshLibrary() {} } },
    () => {},
  )
  onTestFinished(() => scheduler.close())
  return { scheduler, jobs }
}

test('the scheduler works newest first, stays paused across a restart, and survives a crash and a removal', async () => {
  vi.stubEnv('HIGHGROUND_SUMMARIES', undefined)
  vi.useFakeTimers()
  const consoleError = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs().restoreAllMocks())
  const library = new Library(createTemporaryDirectory(), 'test')
  onTestFinished(() => library.close())
  const ids = Array.from({ length: 8 }, (_, age) =>
    addReplay(library, createNumberedReplay(age), (info) => ({ ...info, playedAt: 1e12 - age })),
  )

  const first = startScheduler(library)
  await vi.runAllTimersAsync()
  const startedCount = first.jobs.length
  expect(first.jobs.map(({ id }) => id)).toEqual(ids.slice(0, startedCount))
  first.scheduler.setPaused(true)
  for (const job of first.jobs) job.resolve(createSummary([]))
  await vi.runAllTimersAsync()
  expect(first.scheduler.status).toEqual({ isPaused: true, doneCount: startedCount, pendingCount: 8 - startedCount })
  first.scheduler.close()

  const { scheduler, jobs } = startScheduler(library)
  await vi.runAllTimersAsync()
  expect(jobs).toEqual([])
  scheduler.prioritizeGames([ids[7]])
  scheduler.setPaused(false)
  await vi.runAllTimersAsync()
  expect(jobs.slice(0, 2).map(({ id }) => id)).toEqual([ids[7], ids[startedCount]])
  jobs[0].reject(new Error('The analysis process stopped unexpectedly.'))
  library.replays.remove(jobs[1].id)
  for (const job of jobs) {
    job.resolve(createSummary([]))
    scheduler.scheduleReload()
    await vi.runAllTimersAsync()
  }
  expect([jobs.length, scheduler.status.pendingCount]).toEqual([8 - startedCount, 0])
  expect(library.summaries.listPendingGames()).toMatchObject([{ id: ids[7] }])
  expect(consoleError).toHaveBeenCalledOnce()
})

test('the scheduler runs no job while games are being opened, and repeats an interrupted one', async () => {
  vi.stubEnv('HIGHGROUND_SUMMARIES', undefined)
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs())
  const library = new Library(createTemporaryDirectory(), 'test')
  onTestFinished(() => library.close())
  addReplay(library, createNumberedReplay(0))
  const { scheduler, jobs } = startScheduler(library)
  for (const durationMs of [1000, 60_000, 1000]) {
    await scheduler.postponeJobsFor(() => vi.advanceTimersByTimeAsync(durationMs))
    await vi.advanceTimersByTimeAsync(2000)
    expect(jobs).toEqual([])
  }
  await vi.runAllTimersAsync()
  expect(jobs).toHaveLength(1)

  await scheduler.postponeJobsFor(() => vi.advanceTimersByTimeAsync(2000))
  expect([jobs, scheduler.status.pendingCount]).toEqual([[], 1])
  scheduler.setPaused(false)
  await vi.advanceTimersByTimeAsync(0)
  expect(jobs).toHaveLength(1)
})
