import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempDisposableSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { describe, expect, test } from 'vitest'
import { READY_LINE } from '../../src-main/hosts/launch-protocol.ts'

const LAUNCHER = resolve(import.meta.dirname, '../../bin/highground.js')

/** Runs `highground` with a shell script in place of Electron, until it exits or prints the browser host's address. */
async function launchWithStub(script) {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'highground-launch-'))
  if (script) writeFileSync(join(directory.path, 'electron'), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  const child = spawn(process.execPath, [LAUNCHER, '--library', join(directory.path, 'library')], {
    env: { ...process.env, DISPLAY: ':0', ELECTRON_OVERRIDE_DIST_PATH: directory.path },
  })
  const [closed, stderr] = [once(child, 'close'), text(child.stderr)]
  let address
  for await (address of createInterface(child.stdout)) child.kill()
  const [exitCode] = await closed
  return { address, exitCode, stderr: await stderr }
}

describe.skipIf(process.platform === 'win32')('the launcher', () => {
  test.each([
    ['exits with an error', 'echo "libgtk-3.so.0 is missing" >&2; exit 127', /libgtk-3[^]*exited with code 127/],
    ['is killed by a signal', 'kill -KILL $$', /exited with SIGKILL/],
    ['has no binary', undefined, /could not be started.*ENOENT/],
  ])('prints the cause and serves the app if Electron %s', async (_, script, expectedCause) => {
    const { address, stderr } = await launchWithStub(script)
    expect(stderr).toMatch(expectedCause)
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:/)
  })

  test.each([
    ['fails after its window has loaded', `echo "${READY_LINE}"; exit 3`, 3],
    ['exits as a second instance', 'exit 0', 0],
  ])('returns the exit code and serves nothing if Electron %s', async (_, script, exitCode) => {
    expect(await launchWithStub(script)).toEqual({ address: undefined, exitCode, stderr: '' })
  })
})

test('an older Node.js gets one line that names the required version', () => {
  const setVersion = `Object.defineProperty(process.versions, 'node', { value: '24.1.0' })`
  const args = ['--import', `data:text/javascript,${setVersion}`, LAUNCHER, '--help']
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({
    status: 1,
    stdout: '',
    stderr: 'Highground needs Node.js 26 or later; this is Node.js 24.1.0.\n',
  })
})
