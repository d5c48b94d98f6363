import { once } from 'node:events'
import { WebSocket } from 'ws'
import { connectRpc } from '../../src-preload/channel.ts'
import { decodeMessage, encodeMessage } from '../../src-preload/socket-codec.ts'
import { spawnServer } from './command-line.ts'

/**
 * Starts the built browser host, and returns a client whose calls take the same path as a window's: WebSocket, host,
 * worker and back.
 */
export async function startServedClient(libraryDirectory) {
  const { server, url } = spawnServer(['--library', libraryDirectory])
  const socket = new WebSocket((await url).replace('http', 'ws'), { maxPayload: 0 })
  await once(socket, 'open')
  const port = {
    send: (message) => socket.send(encodeMessage(message)),
    listen: (listener) => socket.on('message', (bytes) => listener(decodeMessage(bytes))),
  }
  return { client: connectRpc(port, { reportProgress() {} }), stop: () => (server.kill(), once(server, 'exit')) }
}
