import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { CLI_PATH } from './command-line.ts'

/** Starts the built `highground bot` with `args`. */
export function startBotProcess(...args) {
  const child = spawn(process.execPath, [CLI_PATH, 'bot', ...args])
  const resolversById = new Map()
  const exit = once(child, 'close')
  let [lastId, stderr] = [0, '']
  child.stderr.on('data', (chunk) => (stderr += chunk))
  createInterface({ input: child.stdout }).on('line', (line) => {
    const response = JSON.parse(line)
    resolversById.get(response.id ?? null)?.(response)
  })
  /** Writes `line`, and resolves to the response that has `id`. */
  const sendLine = (line, id = null) => {
    child.stdin.write(`${line}\n`)
    return new Promise((resolve) => resolversById.set(id, resolve))
  }
  const sendRequest = (method, params, id = ++lastId) =>
    sendLine(JSON.stringify({ jsonrpc: '2.0', id, method, params }), id)
  return {
    pid: child.pid,
    sendLine,
    sendRequest,
    async callMethod(method, params) {
      const { result, error } = await sendRequest(method, params)
      if (error) throw new Error(`${method}: ${error.message}`)
      return result
    },
    async close() {
      child.stdin.end()
      const [status] = await exit
      return { status, stderr }
    },
  }
}
