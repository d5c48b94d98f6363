// Measures one frame of a battle with over 400 units on the map, in CPU time. Requires `npm run build`.
import { hideSoftwareRenderer, installDrawCounter, scalePageClock } from '../support/draw-counter.ts'
import { getSharedPath } from '../support/shared-data.ts'
import { openWindow } from '../support/window.ts'
import { computeQuantile } from './timing.ts'

const BATTLE = { file: getSharedPath('broodwar/replays/0ca3fc9c9aa5.rep'), frame: 39_700, position: [2033, 3600] }
/** The first steps compile the code and rasterize the icons. */
const [WARM_UP_STEP_COUNT, STEP_COUNT] = [15, 15]
/** Each view zooms in from the previous one by this wheel delta. */
const ZOOM_DELTAS = { Markers: 0, Icons: -1000, Models: -900 }

export async function runBenchmark() {
  const app = await openWindow('browser')
  const { page } = app
  await hideSoftwareRenderer(page)
  await scalePageClock(page, 0)
  await app.dropFile(BATTLE.file)
  await app.waitForRender()
  await app.selectFirstPlayer()
  await page.keyboard.press('2')
  await app.seek(BATTLE.frame)
  const takeDrawCounts = await installDrawCounter(page)
  const pageSession = await page.context().newCDPSession(page)
  const browserSession = await page.context().browser().newBrowserCDPSession()
  await pageSession.send('Performance.enable', { timeDomain: 'threadTicks' })
  const getScriptMs = async () =>
    1000 *
    (await pageSession.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration').value
  const getBrowserCpuMs = async () =>
    (await browserSession.send('SystemInfo.getProcessInfo')).processInfo.reduce(
      (sum, { cpuTime }) => sum + 1000 * cpuTime,
      0,
    )

  let frame = BATTLE.frame
  async function measureSteps() {
    const [scriptTimes, drawCallCounts] = [[], []]
    const startCpuMs = await getBrowserCpuMs()
    for (let step = 0; step < WARM_UP_STEP_COUNT + STEP_COUNT; step++) {
      await takeDrawCounts()
      const startMs = await getScriptMs()
      await app.stepToFrame(++frame)
      scriptTimes.push((await getScriptMs()) - startMs)
      drawCallCounts.push((await takeDrawCounts()).drawCalls)
    }
    return {
      scriptMs: computeQuantile(scriptTimes.slice(WARM_UP_STEP_COUNT), 0.5),
      drawCalls: Math.max(...drawCallCounts.slice(WARM_UP_STEP_COUNT)),
      cpuMs: ((await getBrowserCpuMs()) - startCpuMs) / scriptTimes.length,
    }
  }

  const rows = []
  const pagePoint = (await app.showTopDownView())(BATTLE.position)
  await page.keyboard.press('1')
  rows.push({ key: 'frameFlatSoftware', ms: (await measureSteps()).cpuMs, note: 'CPU of all processes; no overlay' })
  await page.keyboard.press('2')
  for (const [view, delta] of Object.entries(ZOOM_DELTAS)) {
    await page.mouse.move(...pagePoint)
    await page.mouse.wheel(0, delta)
    await page.mouse.move(0, 0)
    if (view === 'Models') await page.keyboard.press('T')
    const { scriptMs, drawCalls } = await measureSteps()
    rows.push({ key: `frameScript${view}`, ms: scriptMs, limit: 4, note: 'median, with the threat overlay' })
    if (view === 'Models') rows.push({ key: 'frameDrawCalls', ms: drawCalls, limit: 30, note: 'a count, not a time' })
  }
  await app.close()
  return rows
}
