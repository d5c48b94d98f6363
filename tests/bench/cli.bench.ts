// Times complete CLI processes. Requires `npm run build`.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { runCli } from '../support/command-line.ts'
import { getSharedPath } from '../support/shared-data.ts'
import { measureBestMs } from './timing.ts'

/** A Protoss versus Zerg game of 15:20 on Fighting Spirit. */
const REPLAY = [getSharedPath('broodwar/replays/8a3bef47ca64.rep')]
const PACK_PATH = join(tmpdir(), 'highground-bench-pack')
const PICTURE_PATH = join(tmpdir(), 'highground-bench.png')
const QUERY_COUNT = 600

// Each row times a first command on its file, unless it passes a cache directory.
process.env.HIGHGROUND_CACHE = 'off'

function runCommand(...args) {
  const result = runCli(...args)
  if (result.status !== 0) throw new Error(result.stderr)
  return result
}

export function runBenchmark() {
  const nodeStartupMs = measureBestMs(5, () => execFileSync(process.execPath, ['--eval', '']))
  const timeCommand = (runCount, ...args) => measureBestMs(runCount, () => runCommand(...args))
  const bases = runCommand('terrain --json', REPLAY).json.bases.map(({ position }) => position)
  const basePairs = bases.flatMap((from) => bases.filter((to) => to !== from).map((to) => ({ from, to })))

  function measureMsPerQuery(getQueryOverrides) {
    const lines = Array.from({ length: QUERY_COUNT }, (_, index) =>
      JSON.stringify({ ...basePairs[(index * 7) % basePairs.length], ...getQueryOverrides(index) }),
    )
    const timeBatch = (queryCount) =>
      timeCommand(1, 'route --json --queries - --unit dragoon --player 1', REPLAY, {
        input: lines.slice(0, queryCount).join('\n'),
      })
    return (timeBatch(QUERY_COUNT) - timeBatch(1)) / (QUERY_COUNT - 1)
  }
  const createBunkers = (index) =>
    [0, 1, 2].map((bunkerIndex) => ({ type: 'bunker', position: [1500 + 400 * bunkerIndex, 1200 + 3 * index] }))

  const routeCommand = ['route --json --from 300,500 --to 3700,3600 --unit dragoon --at 14:00 --player 1', REPLAY]
  const routeMs = timeCommand(3, ...routeCommand)
  const cacheDirectory = mkdtempSync(join(tmpdir(), 'highground-bench-'))
  const cachedRouteMs = timeCommand(4, ...routeCommand, { env: { ...process.env, HIGHGROUND_CACHE: cacheDirectory } })
  rmSync(cacheDirectory, { recursive: true })

  return [
    { key: 'cliHelp', ms: timeCommand(5, '--help') - nodeStartupMs, limit: 150, note: "beyond Node's start" },
    {
      key: 'cliInfo',
      ms: timeCommand(5, 'info --json', REPLAY) - nodeStartupMs,
      limit: 150,
      note: "beyond Node's start",
    },
    { key: 'cliTerrain', ms: timeCommand(3, 'terrain --json', REPLAY), limit: 400 },
    {
      key: 'cliPicture',
      ms: timeCommand(3, 'terrain --png', [PICTURE_PATH], REPLAY) - timeCommand(3, 'terrain', REPLAY),
      limit: 450,
      note: 'beyond the command without --png',
    },
    {
      key: 'cliThreatPicture',
      ms: timeCommand(2, 'threat --at 14:00 --player 1 --png', [PICTURE_PATH], REPLAY),
      limit: 450,
    },
    { key: 'cliExport', ms: timeCommand(2, 'export --force --out', [PACK_PATH], REPLAY), limit: 1300 },
    { key: 'cliRoute', ms: routeMs, limit: 1200 },
    { key: 'cliCachedRoute', ms: cachedRouteMs, limit: 0.25, baselineMs: routeMs, note: 'the same command again' },
    {
      key: 'cliBatchQuery',
      ms: measureMsPerQuery(() => ({ at: '12:00' })),
      limit: 5,
      note: 'base to base, at one moment',
    },
    {
      key: 'cliBatchQueryOwnEnemies',
      ms: measureMsPerQuery((index) => ({ enemies: createBunkers(index) })),
      limit: 5,
      note: 'new enemies each time',
    },
    {
      key: 'cliBatchQueryOwnMoment',
      ms: measureMsPerQuery((index) => ({ at: 3000 + 30 * index })),
      limit: 5,
      note: 'a new moment each time',
    },
  ]
}
