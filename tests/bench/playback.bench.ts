// Plays a battle in real time on software WebGL, at the quality that the scene selects. Requires `npm run build`.
import { installDrawCounter } from '../support/draw-counter.ts'
import { getSharedPath } from '../support/shared-data.ts'
import { openWindow } from '../support/window.ts'

const BATTLE = { file: getSharedPath('broodwar/replays/0ca3fc9c9aa5.rep'), frame: 39_700 }
/** The quality steps down during the warm-up. */
const [WARM_UP_MS, DURATION_MS] = [2000, 2500]
const MAX_FRAME_MS = 1000 / 24
const SCENARIOS = [
  { name: 'Flat', size: { width: 1280, height: 720 }, isFlat: true },
  { name: '3d', size: { width: 1280, height: 720 }, isFlat: false },
  { name: 'FlatLarge', size: { width: 1920, height: 1080 }, isFlat: true },
]

/** Returns the number of animation frames in the next `durationMs`. */
const countFrames = (page, durationMs) =>
  page.evaluate(async (durationMs) => {
    let frameCount = 0
    for (const endTime = performance.now() + durationMs; performance.now() < endTime; frameCount++)
      await new Promise(requestAnimationFrame)
    return frameCount
  }, durationMs)

export async function runBenchmark() {
  const app = await openWindow('browser', { file: BATTLE.file })
  const { page } = app
  await app.waitForRender()
  await app.selectFirstPlayer()
  await page.keyboard.press('2')
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const getScriptMs = async () =>
    1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration').value

  const rows = []
  for (const { name, size, isFlat } of SCENARIOS) {
    await app.resize(size)
    await app.showTopDownView()
    if (!isFlat) await page.keyboard.press('T')
    await app.stepToFrame(BATTLE.frame)
    await app.getButton('Play').click()
    await countFrames(page, WARM_UP_MS)
    const startScriptMs = await getScriptMs()
    const frameCount = await countFrames(page, DURATION_MS)
    const scriptMs = ((await getScriptMs()) - startScriptMs) / frameCount
    const pixelRatio = await app.map.evaluate((map) => map.querySelector('canvas').width / map.clientWidth)
    await app.getButton('Pause').click()
    const note = `${Math.round((1000 * frameCount) / DURATION_MS)} a second, at pixel ratio ${pixelRatio.toFixed(1)}`
    rows.push(
      { key: `playbackFrame${name}`, ms: DURATION_MS / frameCount, limit: MAX_FRAME_MS, note },
      { key: `playbackScript${name}`, ms: scriptMs, limit: 4, note: 'mean for a frame' },
    )
  }

  await countFrames(page, WARM_UP_MS / 2)
  const takeDrawCounts = await installDrawCounter(page)
  await countFrames(page, WARM_UP_MS / 2)
  const { drawCalls, images } = await takeDrawCounts()
  rows.push({ key: 'playbackPausedDraws', ms: drawCalls + images, limit: 0, note: 'a count, not a time' })
  await app.close()
  return rows
}
