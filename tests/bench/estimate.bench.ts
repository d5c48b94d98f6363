// Times the built worker. Requires `npm run build`.
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { readBroodWar } from '../../src-main/analysis/games/broodwar/read.ts'
import { YOUNG_GENERATION_V8_FLAGS } from '../../src-main/hosts/cli/v8-flags.ts'
import { WorkerPool } from '../../src-main/workers/worker-pool.ts'
import { addV8Flags, createForkSpawner, toSingleThreaded } from '../../src-main/workers/worker-process.ts'
import { CLI_PATH } from '../support/command-line.ts'
import { createLongReplay, FRAMES_PER_MINUTE } from '../support/long-game.ts'
import { listGroundTruthGameIds } from '../support/matches.ts'
import { readSharedFile, readSharedJson } from '../support/shared-data.ts'

/** Every 11th game gives 12 games, the number that the reference implementation was timed on. */
const GAME_STRIDE = 11
const STATE_STEP_FRAMES = 48

const readReplay = (id) => readSharedFile(`broodwar/replays/${id}.rep`)
const readLargestReplay = (getSize, predicate = Boolean) =>
  readReplay(
    readSharedJson('broodwar/replays.json')
      .filter(predicate)
      .sort((a, b) => getSize(b) - getSize(a))[0].id,
  )
const readLongestReplay = (predicate) => readLargestReplay(({ frames }) => frames, predicate)

const CASES = {
  openbwPerGameMinute: () =>
    listGroundTruthGameIds()
      .filter((_, index) => index % GAME_STRIDE === GAME_STRIDE - 1)
      .map(readReplay),
  estimateLongest1v1PerMinute: () => [readLongestReplay(({ id }) => listGroundTruthGameIds().includes(id))],
  estimateEightPlayersPerMinute: () => [
    readLongestReplay(({ players }) => players.filter(({ commandCount }) => commandCount > 100).length === 8),
  ],
  estimateMostCommandsPerMinute: () => [
    readLargestReplay(({ players }) => players.reduce((sum, { commandCount }) => sum + commandCount, 0)),
  ],
  estimateHalfHourPerMinute: () => [createLongReplay(30)],
  estimateTwoHoursPerMinute: () => [createLongReplay(120)],
}

/** Linux only. */
function readWorkerPeakMegabytes() {
  const workerPid = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').trim().split(' ').at(-1)
  return Math.round(readFileSync(`/proc/${workerPid}/status`, 'utf8').match(/VmHWM:\s+(\d+)/)[1] / 1024)
}

/** Runs the job of `highground units` on each file in a new worker with one thread. The time includes its start. */
async function measureCase(key) {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'highground-bench-'))
  const files = CASES[key]()
  const minutes = files.reduce((sum, bytes) => sum + readBroodWar(bytes).info.frames, 0) / FRAMES_PER_MINUTE
  const requests = files.map((bytes, index) => {
    const [path, output] = ['rep', 'jsonl'].map((extension) => join(directory.path, `${index}.${extension}`))
    writeFileSync(path, bytes)
    writeFileSync(output, '')
    return { path, output, temporaryPath: output, every: STATE_STEP_FRAMES }
  })
  const spawn = addV8Flags(createForkSpawner(join(dirname(CLI_PATH), 'worker.js')), YOUNG_GENERATION_V8_FLAGS)
  const pool = new WorkerPool(toSingleThreaded(spawn), null)
  const start = performance.now()
  for (const request of requests) await pool.run('exportStateFile', request)
  const ms = (performance.now() - start) / minutes
  const memoryNote = process.platform === 'linux' ? `; peak memory ${readWorkerPeakMegabytes()} MB` : ''
  pool.close()
  const note = `file to state file, ${Math.round(minutes)} minutes from a cold start${memoryNote}`
  return { key, ms, limit: key === 'openbwPerGameMinute' ? 0.33 : undefined, note }
}

export function runBenchmark() {
  process.env.HIGHGROUND_CACHE = 'off'
  return Array.fromAsync(Object.keys(CASES), measureCase)
}
