import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { runProgram, USER_ENV } from './run-program.ts'

type Launcher = readonly [program: string, ...args: string[]]

async function checkServeCommand([program, ...launcherArgs]: Launcher, cwd: string): Promise<void> {
  const server = spawn(program, [...launcherArgs, 'serve', '--library', 'library'], {
    cwd,
    env: USER_ENV,
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: 300_000,
  })
  const closed = once(server, 'close')
  try {
    const [address] = await Promise.race([once(createInterface(server.stdout), 'line'), closed])
    assert.match(String(address), /^http:\/\/127\.0\.0\.1:/, 'serve must print a loopback URL')
    const page = await (await fetch(address)).text()
    const script = /<script[^>]* src="([^"]+)"/.exec(page)?.[1]
    assert.ok(script, 'the page must have a <script src>')
    assert.equal((await fetch(new URL(script, address))).status, 200)
  } finally {
    server.kill()
    await closed
  }
}

/**
 * Runs commands that together load every part of an installed package: workers, SQLite, the font and each lazy chunk.
 */
export async function runSmokeTest(launcher: Launcher, packageDirectory: string, cwd: string): Promise<void> {
  const [program, ...launcherArgs] = launcher
  const sample = join(packageDirectory, 'resources/sample/highground-sample.rep')
  const runJsonCommand = async (...args: string[]) =>
    JSON.parse(await runProgram(program, [...launcherArgs, ...args, '--json'], cwd))

  const routeArgs = ['--from', '480,700', '--to', '3616,2900', '--unit', 'dropship', '--at', '8:00', '--player', '0']
  assert.equal((await runJsonCommand('route', sample, ...routeArgs, '--png', 'route.png')).status, 'complete')
  assert.equal((await runJsonCommand('import', sample, '--library', 'library')).added, 1)
  assert.ok((await runJsonCommand('export', sample, '--out', 'pack', '--unit', 'dropship', '--no-walls')).files > 10)
  await checkServeCommand(launcher, cwd)
}
