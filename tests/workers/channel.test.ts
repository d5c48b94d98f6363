import { expect, onTestFinished, test } from 'vitest'
import { connectRpc } from '../../src-preload/channel.ts'

function createRpcClient(functions) {
  const { port1, port2 } = new MessageChannel()
  onTestFinished(() => port1.close())
  const toRpcPort = (port) => ({
    send: (message) => port.postMessage(message),
    listen: (receive) => port.on('message', receive),
  })
  connectRpc(toRpcPort(port1), functions)
  return connectRpc(toRpcPort(port2), {})
}

test('an argument or result that cannot be cloned rejects only its own call', async () => {
  const client = createRpcClient({ echo: (value) => value, leak: () => ({ method() {} }) })
  await expect(client.echo(() => 1)).rejects.toThrow('could not be cloned')
  await expect(client.leak()).rejects.toThrow('could not be cloned')
  expect(await client.echo(Uint16Array.of(1, 2))).toEqual(Uint16Array.of(1, 2))
})
