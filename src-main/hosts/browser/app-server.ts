import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import sirv from 'sirv'
import { WebSocketServer, type WebSocket } from 'ws'
import { decodeMessage, encodeMessage } from '../../../src-preload/socket-codec.ts'
import { InputError } from '../../analysis/input-error.ts'
import { MAX_STATE_BYTES } from '../../operations/files/decode-state-file.ts'
import type { Service } from '../../service/service.ts'
import { CONTENT_SECURITY_POLICY } from '../content-security-policy.ts'

export interface AppServer {
  /** The app's URL. It contains the access token, so anyone who has it can access the user's files. */
  readonly address: string
  close(): Promise<void>
}

const SECURITY_HEADERS = new Map([
  ['Content-Security-Policy', CONTENT_SECURITY_POLICY],
  ['Referrer-Policy', 'no-referrer'],
  ['X-Content-Type-Options', 'nosniff'],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
])

// Matches a loopback Host header on any port, because a tunnel from another machine may use a different one. Checking
// the host name prevents DNS rebinding.
const LOOPBACK_HOST_PATTERN = /^(127\.0\.0\.1|localhost)(:\d+)?$/

function connectSocket(service: Service, socket: WebSocket): void {
  const connection = service.connect({
    send: (message) => socket.send(encodeMessage(message), () => undefined),
    listen: (receive) =>
      void socket.on('message', async (bytes: Buffer) => {
        try {
          await receive(decodeMessage(bytes))
        } catch {
          socket.close(1007, 'Not a Highground message')
        }
      }),
  })
  socket.on('close', () => connection.close()).on('error', () => socket.terminate())
}

/**
 * Serves the app on 127.0.0.1, under a random path prefix that acts as the access token. Port 0 selects any free port.
 */
export async function startAppServer(service: Service, rendererDirectory: string, port = 0): Promise<AppServer> {
  const tokenPrefix = `/${randomBytes(16).toString('hex')}/`
  const serveStaticFile = sirv(rendererDirectory, { etag: true })

  function isRequestAllowed({ url = '', headers: { host = '', origin } }: IncomingMessage): boolean {
    const requestPrefix = Buffer.from(url).subarray(0, tokenPrefix.length)
    const hasToken =
      requestPrefix.length === tokenPrefix.length && timingSafeEqual(requestPrefix, Buffer.from(tokenPrefix))
    return hasToken && LOOPBACK_HOST_PATTERN.test(host) && (origin === undefined || origin === `http://${host}`)
  }

  const server = createServer((request, response) => {
    response.setHeaders(SECURITY_HEADERS)
    if (!isRequestAllowed(request))
      return void response.writeHead(403).end('Open the address that Highground printed.\n')
    request.url = request.url?.slice(tokenPrefix.length - 1)
    // The app makes no range requests, and sirv throws on a range whose start exceeds its end.
    delete request.headers.range
    serveStaticFile(request, response)
  })
  const socketServer = new WebSocketServer({ noServer: true, maxPayload: MAX_STATE_BYTES })
  server.on('upgrade', (request, stream, head) => {
    if (isRequestAllowed(request))
      return socketServer.handleUpgrade(request, stream, head, (socket) => connectSocket(service, socket))
    stream.on('error', () => stream.destroy()).end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n')
  })

  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'another program is using it' : error.message
    throw new InputError(`Port ${port} cannot be opened: ${cause}`)
  })
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${tokenPrefix}`,
    async close() {
      for (const socket of socketServer.clients) socket.terminate()
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}
