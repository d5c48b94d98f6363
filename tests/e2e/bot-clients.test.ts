import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { startBotProcess } from '../support/bot-process.ts'
import { CLI_PATH, runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { writeFiles } from '../support/service.ts'

const ROOT = resolve(import.meta.dirname, '../..')
const CLIENT_ARGS = [process.execPath, CLI_PATH, SAMPLE_REPLAY_PATH]

const runForJson = (program, args, env = {}) =>
  JSON.parse(execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', env: { ...process.env, ...env } }))

/** Returns what both programs in tests/clients must print, from the same requests sent without a client. */
async function getExpectedResults() {
  const bot = startBotProcess(SAMPLE_REPLAY_PATH)
  await bot.callMethod('setState', { frame: 100, player: 0, units: [[1, 1, 124, 1500, 1500, 200, 0, 1]] })
  const route = await bot.callMethod('planRoute', { from: [1150, 1500], to: [1850, 1500], unit: 11 })
  const { position } = await bot.callMethod('planRetreat', { from: [1540, 1500], unit: 'dropship' })
  await bot.close()
  expect(route.waypoints.length).toBeGreaterThan(2)
  return {
    route,
    retreat: position,
    error: { code: -32602, parameter: 'unit', message: expect.stringContaining('a "quoted"\nname') },
    cancelled: { code: -32800 },
    isPending: true,
    wallStatus: 'found',
    missingFile: { message: expect.stringContaining('missing.scx: there is no such file') },
  }
}

test('the Python client drives the process, also from the attributes of a python-sc2 bot', async () => {
  const results = runForJson('python3', ['-B', join(ROOT, 'tests/clients/use_client.py'), ...CLIENT_ARGS], {
    PYTHONPATH: join(ROOT, 'clients/python'),
  })
  expect(results).toMatchObject(await getExpectedResults())
  const { summary, route, threat, creep, dangerThreat } = results.starcraft2
  expect(summary).toEqual({ frame: 8, visibleCount: 2, rememberedCount: 0, ignored: ['upgrade 1066'] })
  expect(route).toMatchObject({ status: 'complete', exposure: 0 })
  // The Cannon at (31, 12) has a range of 7 from its edge, and the map ends 12 cells below it.
  expect(Math.max(...route.waypoints.map(([, y]) => Math.abs(y - 12)))).toBeGreaterThan(8)
  expect(Math.hypot(route.waypoints.at(-1)[0] - 42, route.waypoints.at(-1)[1] - 12)).toBeCloseTo(1, 3)
  expect(threat).toEqual([expect.closeTo(22.4, 0), 0, 60])
  expect(creep).toBe(true)
  expect(dangerThreat).toEqual([5])
})

test('the C++ client drives the process, and reads a pack without it', async () => {
  const directory = writeFiles({})
  const [binary, pack] = [join(directory, 'use_client'), join(directory, 'pack')]
  const source = join(ROOT, 'tests/clients/use_client.cpp')
  execFileSync('c++', [
    '-std=c++17',
    '-Wall',
    '-Wextra',
    '-Werror',
    '-I',
    join(ROOT, 'clients/cpp'),
    source,
    '-o',
    binary,
  ])
  runCli('export --no-walls --unit marine --at 0 --player 0', [
    SAMPLE_REPLAY_PATH,
    '--out',
    pack,
    '--library',
    join(directory, 'library'),
  ])
  const readPackFile = (name) => JSON.parse(readFileSync(join(pack, name), 'utf8'))
  expect(runForJson(binary, [...CLIENT_ARGS, pack])).toMatchObject({
    ...(await getExpectedResults()),
    pack: {
      length: readPackFile('routes.json').routes.find(({ fromBase, toBase }) => fromBase === 0 && toBase === 1).length,
      tile: readPackFile('terrain.json').bases[1].centre.tile,
    },
    missingUnit: { message: expect.stringContaining('its units are Terran_Marine') },
    truncatedJson: { message: 'invalid JSON: unterminated string' },
  })
})
