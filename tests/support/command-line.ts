import { spawnSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { createInterface } from 'node:readline'

export const REPOSITORY_ROOT = resolve(import.meta.dirname, '../..')

export const CLI_PATH = resolve(REPOSITORY_ROOT, process.env.HIGHGROUND_OUT ?? 'out', 'main/cli.js')
export const SAMPLE_REPLAY_PATH = resolve(REPOSITORY_ROOT, 'resources/sample/highground-sample.rep')

/**
 * Runs the built CLI. A string in `parts` is split at spaces; an array's items, such as paths, are passed unsplit; a
 * trailing object holds `spawnSync` options.
 */
export function runCli(...parts) {
  const options = parts.at(-1)?.constructor === Object ? parts.pop() : {}
  const args = parts.flatMap((part) => (typeof part === 'string' ? part.split(' ') : part))
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI_PATH, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
  })
  return {
    status,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout)
    },
    get lines() {
      return stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line))
    },
  }
}

/** Starts the built browser host. `url` resolves to the address that it prints. */
export function spawnServer(args, options = {}) {
  const server = spawn(process.execPath, [CLI_PATH, 'serve', ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
    ...options,
  })
  return { server, url: once(createInterface(server.stdout), 'line').then(([line]) => line) }
}
