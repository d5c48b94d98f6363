// Times the background analysis, and scrubbing while it runs. Requires `npm run build`.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { listGames } from '../../scripts/estimator/splits.ts'
import { startServedClient } from '../support/served-client.ts'
import { getSharedPath } from '../support/shared-data.ts'
import { computeQuantile, measureMs } from './timing.ts'

const CLI_PATH = join(import.meta.dirname, '../../out/main/cli.js')
/** 100 games a minute. */
const SUMMARY_LIMIT_MS = 600
const [ROUND_COUNT, STEP_COUNT, STEP_INTERVAL_MS] = [2, 120, 16]
/** A worker starts, or finishes its game, within this time. */
const SETTLING_MS = 2000

process.env.HIGHGROUND_SUMMARIES = 'paused'

const runCli = (library, ...args) =>
  execFileSync(process.execPath, [CLI_PATH, ...args, '--library', library], {
    env: { ...process.env, HIGHGROUND_CACHE: 'off' },
  })

/** Returns the times of a frame's units and threat, with the analysis paused and running in turn. */
async function measureScrubbing(library, id) {
  const { client, stop } = await startServedClient(library)
  const { analysisKey, info } = await client.openGame({ id, task: 'open' })
  async function measureSteps() {
    const times = []
    for (let step = 0; step < STEP_COUNT; step++) {
      const viewpoint = { frame: Math.floor(info.frames * (0.66 + step / 400)), player: info.players[0].slot }
      const startMs = performance.now()
      await client.getFrameView({ analysisKey, viewpoint, overlay: { kind: 'threat', layer: 'ground' } })
      times.push(performance.now() - startMs)
      await setTimeout(STEP_INTERVAL_MS)
    }
    return times
  }
  await measureSteps()
  const [pausedTimes, runningTimes] = [[], []]
  for (let round = 0; round < ROUND_COUNT; round++)
    for (const isPaused of [true, false]) {
      await client.setSummariesPaused({ isPaused })
      await setTimeout(SETTLING_MS)
      ;(isPaused ? pausedTimes : runningTimes).push(...(await measureSteps()))
    }
  const { pendingCount } = await client.getSummaryStatus()
  await stop()
  if (pendingCount === 0) throw new Error('pendingCount reached 0 before the scrubbing ended')
  return [0.5, 0.99].map((quantile) => ({
    key: quantile === 0.5 ? 'scrubDuringSummaries' : 'scrubDuringSummaries99',
    ms: computeQuantile(runningTimes, quantile),
    baselineMs: computeQuantile(pausedTimes, quantile),
    note: 'against the same steps with the analysis paused',
  }))
}

export async function runBenchmark() {
  const directory = mkdtempSync(join(tmpdir(), 'highground-bench-'))
  const [library, libraryCopy] = ['first', 'second'].map((name) => join(directory, name))
  const paths = listGames('fit')
    .filter((_, index) => index % 3 === 0)
    .map(({ replayPath }) => getSharedPath(replayPath))
  try {
    runCli(library, 'import', ...paths)
    cpSync(library, libraryCopy, { recursive: true })
    const { id } = JSON.parse(runCli(library, 'list', '009f753e2192', '--json'))
    const ms = measureMs(() => runCli(library, 'summarize')) / paths.length
    const note = `${paths.length} duels, with no terrain cached`
    return [
      { key: 'summarizeCommandPerGame', ms, limit: SUMMARY_LIMIT_MS, note },
      ...(await measureScrubbing(libraryCopy, id)),
    ]
  } finally {
    rmSync(directory, { recursive: true })
  }
}
