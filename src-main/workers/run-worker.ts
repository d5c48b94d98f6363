import '../presentation/messages/format-message.ts'
import type { Installation } from '../installation.ts'
import { enableDiskCache } from '../operations/loading/disk-cache.ts'
import { serveJobs } from './serve-jobs.ts'

/** Serves the parent process's jobs until it exits. */
export function runWorker({ analysisVersion }: Installation): void {
  // An Electron utility process communicates through `parentPort`; a forked Node process through its IPC channel.
  const { parentPort } = process as Partial<NodeJS.Process>

  // Node exits on an unhandled rejection, which rejects the job. A utility process only warns, so the job could hang
  // forever.
  process.on('unhandledRejection', (reason) => {
    console.error(reason)
    process.exit(1)
  })

  // A job in progress would otherwise keep the worker alive after its parent was killed.
  process.on('disconnect', () => process.exit())

  // `vm.measureMemory` would print that it is experimental.
  process.removeAllListeners('warning')

  enableDiskCache(analysisVersion)
  serveJobs(
    parentPort
      ? {
          send: (message) => parentPort.postMessage(message),
          listen: (receive) => void parentPort.on('message', ({ data }) => receive(data)),
        }
      : {
          // A send error means that the parent process has exited, so the worker exits too.
          send: (message) => void process.send?.(message, undefined, undefined, (error) => error && process.exit()),
          listen: (receive) => void process.on('message', receive),
        },
  )
}
