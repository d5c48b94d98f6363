import { fork } from 'node:child_process'
import type { Port } from '../../src-preload/channel.ts'

export interface WorkerProcess extends Port {
  onExit(listener: () => void): void
  kill(): void
}

export type SpawnWorker = (v8Flags?: readonly string[]) => WorkerProcess

export const WORKER_V8_FLAGS = [
  // By default, V8 uses 128 MB for the young generation and lets the old generation grow fourfold between collections,
  // which barely speeds up an analysis.
  '--max-semi-space-size=8',
  '--heap-growing-percent=50',
  // A stage's objects are all dead between two games. If a collection frees their hidden classes, V8 discards the stage's
  // optimized code, and the next game takes twice as long. A forced or memory-reducing collection always frees them.
  '--retain-maps-for-n-gc=1000000',
  '--no-memory-reducer',
]

/** Returns `spawn` with `addedFlags`, which override its other V8 flags. */
export const addV8Flags =
  (spawn: SpawnWorker, addedFlags: readonly string[]): SpawnWorker =>
  (v8Flags = WORKER_V8_FLAGS) =>
    spawn([...v8Flags, ...addedFlags])

/**
 * Returns `spawn` for workers that have no spare core. V8's compiler threads would compete with the job, which meanwhile
 * runs unoptimized code. On one core, they add a tenth to the CPU time of an analysis.
 */
export const toSingleThreaded = (spawn: SpawnWorker): SpawnWorker => addV8Flags(spawn, ['--single-threaded'])

/** Returns a function that forks a worker as a plain Node process, for hosts without Electron. */
export function createForkSpawner(script: string): SpawnWorker {
  return (v8Flags = WORKER_V8_FLAGS) => {
    // The worker's stdout is redirected to stderr, because stdout is reserved for the command's result.
    const child = fork(script, { serialization: 'advanced', stdio: ['ignore', 2, 2, 'ipc'], execArgv: [...v8Flags] })
    return {
      // Send errors are ignored: if the process has died, its 'exit' event rejects the job.
      send: (message) => void child.send(message as object, () => undefined),
      listen: (receive) => void child.on('message', receive),
      onExit: (listener) => void child.once('exit', listener).on('error', listener),
      kill: () => void child.kill(),
    }
  }
}
