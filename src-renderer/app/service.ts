import { connectRpc, type Port } from '../../src-preload/channel.ts'
import type { Progress, ServiceCalls, WindowEvents } from '../../src-preload/contract/index.ts'
import { decodeMessage, encodeMessage } from '../../src-preload/socket-codec.ts'

interface Events extends WindowEvents {
  /** The WebSocket connection to the browser host has closed. */
  disconnected(): void
}

const eventTarget = new EventTarget()
const emitEvent = (name: keyof Events, ...detail: unknown[]): void =>
  void eventTarget.dispatchEvent(new CustomEvent(name, { detail }))

/**
 * Subscribes `listener` to the service event `name`. Returns the unsubscribe function, usable as an effect's teardown.
 */
export function addServiceListener<Name extends keyof Events>(name: Name, listener: Events[Name]): () => void {
  const handleEvent = (event: Event): void => Reflect.apply(listener, undefined, (event as CustomEvent).detail)
  eventTarget.addEventListener(name, handleEvent)
  return () => eventTarget.removeEventListener(name, handleEvent)
}

function createSocketPort(): Port {
  const socket = new WebSocket(new URL('socket', location.href.replace(/^http/, 'ws')))
  socket.binaryType = 'arraybuffer'
  socket.addEventListener('close', () => emitEvent('disconnected'))
  const socketOpened = new Promise((resolve) => socket.addEventListener('open', resolve))
  return {
    send: (message) => socketOpened.then(() => socket.send(encodeMessage(message))),
    listen: (receive) => socket.addEventListener('message', ({ data }) => receive(decodeMessage(new Uint8Array(data)))),
  }
}

function createPort(): Port {
  const { desktopPort } = window as { desktopPort?: Port }
  if (!desktopPort) return createSocketPort()
  return {
    send: (message) => desktopPort.send(message),
    listen: (receive) =>
      desktopPort.listen((message) => {
        const bytes = message as Uint8Array<ArrayBuffer>
        receive(decodeMessage(bytes))
        // The decoder has copied each array. Detaching frees the buffer before the next collection.
        bytes.buffer.transfer(0)
      }),
  }
}

/**
 * The RPC client of the service. Arguments are cloned, so they must be plain data: store them in `$state.raw`, or pass
 * a `$state.snapshot`.
 */
export const service: ServiceCalls = connectRpc<ServiceCalls, WindowEvents>(createPort(), {
  reportProgress: (task, progress) => emitEvent('reportProgress', task, progress),
  refreshLibrary: () => emitEvent('refreshLibrary'),
  reportSummaryStatus: (status) => emitEvent('reportSummaryStatus', status),
  openReplay: (id) => emitEvent('openReplay', id),
  openLesson: (summary) => emitEvent('openLesson', summary),
  showImportReport: (report) => emitEvent('showImportReport', report),
  reportError: (message) => emitEvent('reportError', message),
  runMenuCommand: (command) => emitEvent('runMenuCommand', command),
})

let taskCount = 0

/**
 * Starts a cancellable request. `sendRequest` receives a new task ID, and that task's progress events go to
 * `onProgress`.
 */
export function startTask<Result>(
  sendRequest: (task: string) => Promise<Result>,
  onProgress: (progress: Progress) => void,
): { readonly result: Promise<Result>; cancel(): void } {
  const task = `task ${++taskCount}`
  const removeListener = addServiceListener(
    'reportProgress',
    (sourceTask, progress) => sourceTask === task && onProgress(progress),
  )
  return { result: sendRequest(task).finally(removeListener), cancel: () => void service.cancelTask({ task }) }
}
