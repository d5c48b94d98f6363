// Times the built app. Requires `npm run build`.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { startServedClient } from '../support/served-client.ts'
import { getSharedPath } from '../support/shared-data.ts'
import { openWindow } from '../support/window.ts'
import { computeQuantile } from './timing.ts'

const REPLAY_PATHS = ['009f753e2192', '8a3bef47ca64'].map((id) => getSharedPath(`broodwar/replays/${id}.rep`))
const STEP_COUNT = 300

process.env.HIGHGROUND_SUMMARIES = 'paused'

async function measureAsyncMs(callback) {
  const start = performance.now()
  await callback()
  return performance.now() - start
}

/** Times steps through the last third of a game: small increments, with a jump at every tenth step. */
async function measureScrubbing({ info }, runStep) {
  const times = []
  for (let index = 0; index < STEP_COUNT; index++) {
    const fraction = (((Math.floor(index / 10) * 0.618) % 1) + (index % 10) * 0.003) / 3.2
    times.push(
      await measureAsyncMs(() =>
        runStep({ frame: Math.floor(info.frames * (0.66 + fraction)), player: info.players[0].slot }),
      ),
    )
  }
  return times
}

async function measureService(library) {
  const routeTimes = []
  const [scrubTimes, scrubWithRoutesTimes] = [[], []]
  const { client, stop } = await startServedClient(library)
  for (const file of REPLAY_PATHS) {
    const { id } = await client.addFile({ name: 'game.rep', bytes: readFileSync(file) })
    const game = await client.openGame({ id, task: 'open' })
    const { analysisKey, info, rules } = game
    const requestView = (viewpoint) =>
      client.getFrameView({ analysisKey, viewpoint, overlay: { kind: 'threat', layer: 'ground' } })
    scrubTimes.push(...(await measureScrubbing(game, requestView)))

    const unit = rules.units.findIndex(({ name }) => name === 'Protoss_Zealot')
    const [from, to] = info.players.map(({ start }) => start)
    await client.prepareRoutes({ analysisKey, unit })
    const requestRoutes = (viewpoint) =>
      client.planRoutes({
        analysisKey,
        queries: ['safest', 'shortest'].map((planner) => ({ from, to, unit, viewpoint, planner })),
      })
    // As in the window, one request for routes is in flight at a time, and a step does not wait for it.
    let pendingRoutes = null
    const requestViewAndRoutes = (viewpoint) => {
      pendingRoutes ??= measureAsyncMs(() => requestRoutes(viewpoint)).then((ms) => {
        routeTimes.push(ms)
        pendingRoutes = null
      })
      return requestView(viewpoint)
    }
    scrubWithRoutesTimes.push(...(await measureScrubbing(game, requestViewAndRoutes)))
    await pendingRoutes
  }
  await stop()
  return [
    { key: 'windowScrubMedian', ms: computeQuantile(scrubTimes, 0.5), limit: 8, note: 'request to units and threat' },
    { key: 'windowScrub99', ms: computeQuantile(scrubTimes, 0.99), limit: 16 },
    {
      key: 'windowScrubWithRoutes',
      ms: computeQuantile(scrubWithRoutesTimes, 0.5),
      limit: 3,
      note: 'median, while the safest and shortest routes from main to main follow',
    },
    { key: 'windowScrubWithRoutes99', ms: computeQuantile(scrubWithRoutesTimes, 0.99), limit: 16 },
    { key: 'windowRoutesWhileScrubbing', ms: computeQuantile(routeTimes, 0.5), note: 'median, request to both routes' },
  ]
}

async function measureScript() {
  const app = await openWindow('browser', { file: REPLAY_PATHS[0] })
  await app.waitForRender()
  await app.selectFirstPlayer()
  await app.page.keyboard.press('2')
  const session = await app.page.context().newCDPSession(app.page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const getScriptDurationMs = async () =>
    1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration').value
  const times = []
  for (let step = 0; step < 60; step++) {
    const startMs = await getScriptDurationMs()
    await app.stepToFrame(18_000 + 24 * step)
    times.push((await getScriptDurationMs()) - startMs)
  }
  await app.close()
  return { key: 'windowScriptPerStep', ms: computeQuantile(times, 0.5), limit: 4, note: 'median, in Chromium' }
}

export async function runBenchmark() {
  const library = mkdtempSync(join(tmpdir(), 'highground-bench-'))
  try {
    return [...(await measureService(library)), await measureScript()]
  } finally {
    rmSync(library, { recursive: true })
  }
}
