import { contextBridge, ipcRenderer, webFrame } from 'electron'
import type { Port } from './channel.ts'
import { IPC_CHANNEL } from './ipc-channel.ts'

const port: Port = {
  send: (message) => ipcRenderer.send(IPC_CHANNEL, message),
  // The event object is not forwarded, because it would expose `ipcRenderer` to the page.
  listen: (receive) =>
    void ipcRenderer.on(IPC_CHANNEL, (_event, bytes: Uint8Array<ArrayBuffer>) => {
      receive(bytes)
      // The context bridge has copied the buffer. Detaching frees it before the next collection.
      bytes.buffer.transfer(0)
    }),
}

contextBridge.exposeInMainWorld('desktopPort', port)
contextBridge.exposeInMainWorld('clearCaches', () => webFrame.clearCache())
