import type { BrowserWindow } from 'electron'
import type { WindowEvents } from '../../../src-preload/contract/events.ts'
import { IPC_CHANNEL } from '../../../src-preload/ipc-channel.ts'
import type { Connection, Service } from '../../service/service.ts'
import { APP_ORIGIN } from './app-protocol.ts'
import { sendToPage } from './send-to-page.ts'

/**
 * Opens a separate service connection for each page that the window loads. Returns a getter for the current page's
 * events.
 */
export function connectWindow(service: Service, { webContents }: BrowserWindow): () => WindowEvents | undefined {
  let page: { connection: Connection; receive?: (message: unknown) => void } | undefined
  const disconnectPage = (): void => {
    page?.connection.close()
    page = undefined
  }

  function connectPage(): NonNullable<typeof page> {
    let receive: ((message: unknown) => void) | undefined
    const connection: Connection = service.connect({
      send: (message) => page?.connection === connection && sendToPage(webContents, message),
      listen: (listener) => (receive = listener),
    })
    return { connection, receive }
  }

  webContents.ipc.on(IPC_CHANNEL, ({ senderFrame }, message) => {
    if (senderFrame?.origin !== APP_ORIGIN) return
    page ??= connectPage()
    page.receive?.(message)
  })
  webContents
    .on('did-navigate', disconnectPage)
    .on('render-process-gone', disconnectPage)
    .on('destroyed', disconnectPage)
  return () => page?.connection.events
}
