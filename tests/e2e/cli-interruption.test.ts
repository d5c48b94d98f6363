import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, globSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { CLI_PATH, runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { createNumberedReplay, writeFiles } from '../support/service.ts'

const listFiles = (cwd, pattern = '**/*.*') => globSync(pattern, { cwd }).map((path) => path.replaceAll('\\', '/'))

function startCli(cwd, command, ...paths) {
  const env = { ...process.env, HIGHGROUND_CACHE: 'off', HIGHGROUND_LIBRARY: join(cwd, 'library') }
  const child = spawn(process.execPath, [CLI_PATH, ...command.split(' '), ...paths], { cwd, env })
  onTestFinished(() => void child.kill('SIGKILL'))
  return child
}

test('every file is written although stdout and stderr are closed', async () => {
  const replays = Array.from({ length: 6 }, (_, index) => [`in/${index}.rep`, createNumberedReplay(index)])
  const cwd = writeFiles({ ...Object.fromEntries(replays), 'in/0-damaged.rep': 'text' })
  const child = startCli(cwd, 'units in --out out --json')
  child.stdout.destroy()
  child.stderr.destroy()
  expect((await once(child, 'exit'))[0]).toBe(1)
  expect(listFiles(join(cwd, 'out'))).toHaveLength(replays.length)
})

test('a batch ends when its output is closed, although its input stays open', async () => {
  const child = startCli(writeFiles({}), 'route --queries - --unit dropship --json', SAMPLE_REPLAY_PATH)
  child.stdout.destroy()
  child.stdin.write('{"from": [100, 100], "to": [200, 200]}\n')
  expect((await once(child, 'exit'))[0]).toBe(0)
})

test.skipIf(process.platform === 'win32').each([
  ['SIGTERM', 'units --every 1'],
  ['SIGINT', 'export'],
])('%s during %s leaves no file and no worker', async (signal, command) => {
  const cwd = writeFiles({})
  const child = startCli(cwd, `${command} --out out`, SAMPLE_REPLAY_PATH)
  // Workers inherit stderr, so it ends only when all of them have exited.
  const errorText = text(child.stderr)
  await expect.poll(() => listFiles(cwd, '**/*.part'), { interval: 5, timeout: 100_000 }).not.toEqual([])
  child.kill(signal)
  expect((await once(child, 'exit'))[1]).toBe(signal)
  expect([await errorText, listFiles(cwd, '**')]).toEqual(['', expect.not.arrayContaining(['out'])])
})

test('export --force deletes the files that the previous manifest lists, and no others', () => {
  const cwd = writeFiles({ 'game.rep': createNumberedReplay(0), 'outside/a.txt': '', 'pack/frames/mine.txt': '' })
  const runExport = (options) => runCli(`export game.rep --out pack --no-walls --library library ${options}`, { cwd })
  runExport('--at 50 --unit marine')
  const manifestPath = join(cwd, 'pack/manifest.json')
  const manifest = JSON.parse(readFileSync(manifestPath, 'utf8'))
  symlinkSync(join(cwd, 'outside'), join(cwd, 'pack/link'), 'junction')
  manifest.files.push(...['../outside/a.txt', join(cwd, 'outside/a.txt'), 'link/a.txt'].map((path) => ({ path })))
  writeFileSync(manifestPath, JSON.stringify(manifest))

  expect(runExport('--at 100 --unit dropship --force').status).toBe(0)
  const paths = ['pack/frames/50', 'pack/fields', 'pack/frames/100', 'pack/frames/mine.txt', 'outside/a.txt']
  expect(paths.map((path) => existsSync(join(cwd, path)))).toEqual([false, false, true, true, true])
})
