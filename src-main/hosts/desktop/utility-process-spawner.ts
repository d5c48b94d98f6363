import { utilityProcess } from 'electron'
import { WORKER_V8_FLAGS, type SpawnWorker } from '../../workers/worker-process.ts'

export function createUtilityProcessSpawner(script: string): SpawnWorker {
  return (v8Flags = WORKER_V8_FLAGS) => {
    const child = utilityProcess.fork(script, [], {
      serviceName: 'Highground analysis',
      execArgv: [`--js-flags=${v8Flags.join(' ')}`],
    })
    // An 'error' event with no listener would throw in the main process. The 'exit' event that follows rejects the job.
    child.on('error', (type, location) => console.error(`The analysis process failed: ${type} at ${location}`))
    return {
      send: (message) => child.postMessage(message),
      listen: (receive) => void child.on('message', receive),
      onExit: (listener) => void child.once('exit', listener),
      kill: () => void child.kill(),
    }
  }
}
