import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { writeReplay } from '../../scripts/replay-writer/write-replay.ts'
import { createForkSpawner } from '../../src-main/workers/worker-process.ts'
import { Service } from '../../src-main/service/service.ts'
import { connectRpc } from '../../src-preload/channel.ts'
import { SAMPLE_REPLAY_PATH } from './command-line.ts'

export const WORKER_SCRIPT = join(import.meta.dirname, 'source-worker.ts')

/**
 * Creates a directory that is removed when the test ends. Its name contains spaces and Hangul, to expose path-handling
 * bugs.
 */
export function createTemporaryDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'highground 리플레이 '))
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }))
  return directory
}

/** Writes `files`, given as `{ 'relative/path': bytes }`, into `directory`, and returns `directory`. */
export function writeFiles(files, directory = createTemporaryDirectory()) {
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true })
    writeFileSync(join(directory, name), bytes)
  }
  return directory
}

const replayCache = new Map()

/** Returns a small replay whose bytes are unique to `number`. */
export const createNumberedReplay = (number) =>
  replayCache.getOrInsertComputed(number, () =>
    writeReplay({ players: [{ name: `Player ${number}` }, { name: 'Bo' }] }),
  )

export const createNumberedFiles = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, number) => [`game ${number}.rep`, createNumberedReplay(number)]))

/**
 * Connects a client to `service` as a window would. `receivedEvents` records the arguments of each event, and `on`
 * holds optional event listeners.
 */
export function connectClient(service, on = {}) {
  const receivers = {}
  const createPort = (localSide, remoteSide) => ({
    send: (message) => void setImmediate(receivers[remoteSide], structuredClone(message)),
    listen: (listener) => (receivers[localSide] = listener),
  })
  const receivedEvents = {
    reportProgress: [],
    refreshLibrary: [],
    reportSummaryStatus: [],
    openReplay: [],
    openLesson: [],
    reportError: [],
    showImportReport: [],
    runMenuCommand: [],
  }
  const listeners = Object.keys(receivedEvents).map((name) => [
    name,
    (...args) => {
      receivedEvents[name].push(args)
      on[name]?.(...args)
    },
  ])
  const connection = service.connect(createPort('service', 'window'))
  return {
    client: connectRpc(createPort('window', 'service'), Object.fromEntries(listeners)),
    receivedEvents,
    connection,
  }
}

/** Creates a real service, with workers run from source. It is closed when the test ends. */
export function createService(hostOverrides) {
  const service = new Service({
    installation: {
      analysisVersion: 'test',
      sampleGame: SAMPLE_REPLAY_PATH,
    },
    spawnWorker: createForkSpawner(WORKER_SCRIPT),
    ...hostOverrides,
  })
  onTestFinished(() => service.close())
  return service
}

/** Starts a service, and a client that has called `registerWindow`. */
export async function startService({ libraryDirectory = createTemporaryDirectory(), on = {}, ...hostOverrides } = {}) {
  const service = createService({ libraryDirectory, ...hostOverrides })
  const window = connectClient(service, on)
  await window.client.registerWindow()
  return { service, libraryDirectory, ...window }
}
