import { once } from 'node:events'
import { get } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocket } from 'ws'
import { startAppServer } from '../../src-main/hosts/browser/app-server.ts'
import { connectRpc } from '../../src-preload/channel.ts'
import { decodeMessage, encodeMessage } from '../../src-preload/socket-codec.ts'
import { createNumberedReplay, startService, writeFiles } from '../support/service.ts'

async function startHost() {
  const { service } = await startService()
  const directory = writeFiles({
    'app/index.html': 'the app',
    'app-private/notes.txt': 'private',
    'notes.txt': 'private',
  })
  const server = await startAppServer(service, join(directory, 'app'))
  onTestFinished(() => server.close())
  const { hostname, port, pathname: prefix, origin } = new URL(server.address)
  async function sendRequest(path, headers = {}) {
    // Disables keep-alive, because the server may close an idle connection just as it is reused.
    const [response] = await once(get({ hostname, port, path, headers, agent: false }), 'response')
    return { status: response.statusCode, headers: response.headers, body: await text(response) }
  }
  async function openSocket(path, headers = {}) {
    const socket = new WebSocket(`ws://${hostname}:${port}${path}`, { headers })
    await once(socket, 'open')
    return socket
  }
  return { service, directory, hostname, port, prefix, origin, sendRequest, openSocket }
}

test('serves the app on 127.0.0.1 with the content security policy, and rejects a port in use', async () => {
  const { hostname, prefix, sendRequest, service, directory, port } = await startHost()
  const { status, headers, body } = await sendRequest(prefix)
  expect([hostname, status, body]).toEqual(['127.0.0.1', 200, 'the app'])
  expect(headers['content-security-policy']).toContain("default-src 'none'")
  await expect(startAppServer(service, directory, Number(port))).rejects.toThrow('another program is using it')
})

test('responds 403 to HTTP and WebSocket requests with a wrong token, Host or Origin', async () => {
  const { prefix, port, sendRequest, openSocket } = await startHost()
  for (const [path, headers] of [
    ['/', {}],
    [`/${'0'.repeat(32)}/`, {}],
    [`${prefix.slice(0, -2)}/`, {}],
    [prefix, { host: `other.test:${port}` }],
    [prefix, { host: `localhost.other.test:${port}` }],
    [prefix, { origin: 'http://other.test' }],
    [prefix, { origin: 'http://127.0.0.1:1' }],
    [prefix, { origin: 'null' }],
  ]) {
    expect((await sendRequest(path, headers)).status).toBe(403)
    await expect(openSocket(path, headers)).rejects.toThrow('403')
  }
})

test('responds 404 to paths outside the renderer directory', async () => {
  const { prefix, directory, sendRequest } = await startHost()
  const traversalPaths = [
    '../notes.txt',
    '%2e%2e/notes.txt',
    '..%2fnotes.txt',
    '..%5cnotes.txt',
    '../app-private/notes.txt',
  ]
  for (const path of [...traversalPaths, encodeURI(join(directory, 'notes.txt')), '%zz', 'index.html%00']) {
    expect([path, (await sendRequest(prefix + path)).status]).toEqual([path, 404])
  }
})

test('responds 200 with the whole file to an inverted Range header', async () => {
  const { prefix, sendRequest } = await startHost()
  expect(await sendRequest(prefix, { range: 'bytes=5-2' })).toMatchObject({ status: 200, body: 'the app' })
})

test('a WebSocket transports calls, bytes and errors, and a malformed message closes only its own socket with 1007', async () => {
  const { prefix, origin, openSocket } = await startHost()
  const [socket, malformedSocket] = [await openSocket(prefix, { origin }), await openSocket(prefix, { origin })]
  malformedSocket.send('hello')
  expect((await once(malformedSocket, 'close'))[0]).toBe(1007)
  const sendMessage = (message) => socket.send(encodeMessage(message))
  const client = connectRpc(
    { send: sendMessage, listen: (receive) => socket.on('message', (bytes) => receive(decodeMessage(bytes))) },
    {},
  )
  const addFile = (bytes) => client.addFile({ name: '경기.rep', bytes: new Uint8Array(bytes) })
  expect(await addFile(createNumberedReplay(1))).toMatchObject({ fileName: '경기.rep', matchup: 'TvZ' })
  await expect(addFile([1, 2, 3])).rejects.toMatchObject({ name: 'InputError', detail: { code: expect.any(String) } })
})
