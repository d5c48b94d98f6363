// Times the built app with 1,000 notes on a real game. Requires `npm run build`.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describeFile } from '../../src-main/operations/files/describe-files.ts'
import { Library } from '../../src-main/library/library.ts'
import { createNote, NOTE_KINDS } from '../support/notes.ts'
import { createSeededRandom } from '../support/random.ts'
import { getSharedPath } from '../support/shared-data.ts'
import { openWindow } from '../support/window.ts'
import { computeQuantile } from './timing.ts'

const REPLAY_PATH = getSharedPath('broodwar/replays/009f753e2192.rep')
const NOTE_COUNT = 1000
const REPEAT_COUNT = 12
const COLORS = ['#ffe14d', '#56b4ff', '#ff9d2e', '#f29bd4', '#4fe0c4', '#ffffff']
/** For each note kind: the point count, and the maximum offset between consecutive points in pixels. */
const NOTE_SIZES = { text: [1, 0], arrow: [2, 500], circle: [2, 200], stroke: [40, 30], route: [6, 400] }

function populateLibrary(directory, areAllVisible) {
  const [bytes, random] = [readFileSync(REPLAY_PATH), createSeededRandom(1)]
  const game = { ...describeFile(bytes), bytes, fileName: 'game.rep' }
  const library = new Library(directory, 'bench')
  library.runInTransaction(() => {
    library.replays.add(game)
    for (let index = 0; index < NOTE_COUNT; index++) {
      const kind = NOTE_KINDS[index % NOTE_KINDS.length]
      const [pointCount, maxStepPixels] = NOTE_SIZES[kind]
      const addRandomOffset = (value) =>
        Math.round(Math.min(4000, Math.max(0, value + (2 * random() - 1) * maxStepPixels)))
      let position = [4000 * random(), 4000 * random()]
      const points = Array.from({ length: pointCount }, () => (position = position.map(addRandomOffset)))
      const startFrame = Math.floor(random() * (game.info.frames - 720))
      const span = areAllVisible ? null : [startFrame, startFrame + 720]
      const [color, text] = [COLORS[index % COLORS.length], `Note ${index} has a few words`]
      library.notes.save(game.id, createNote(`${index}`, { kind, points, span, color, text }))
    }
  })
  library.close()
}

/** Measures the page's script CPU time for each action, including the responses and frames that follow it. */
async function measureScriptTimes({ page }, actions) {
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const getScriptDurationMs = async () =>
    1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration').value
  const times = []
  for (const action of actions) {
    const startMs = await getScriptDurationMs()
    await action()
    await page.waitForTimeout(300)
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))))
    times.push((await getScriptDurationMs()) - startMs)
  }
  await session.detach()
  return times
}

async function measureScenario(areAllVisible) {
  const library = mkdtempSync(join(tmpdir(), 'highground-bench-'))
  populateLibrary(library, areAllVisible)
  const app = await openWindow('browser', { library, file: REPLAY_PATH })
  try {
    const { mouse, keyboard } = app.page
    app.page.setDefaultTimeout(180_000)
    const repeatAction = (action) => Array.from({ length: REPEAT_COUNT }, (_, index) => () => action(index))
    await app.selectFirstPlayer()
    await app.selectTab('Moments')
    await app.page.getByRole('list', { name: 'Moments' }).waitFor()
    const momentCount = await app.page.getByRole('list', { name: 'Moments' }).getByRole('listitem').count()
    if (momentCount < REPEAT_COUNT)
      throw new Error(`Expected at least ${REPEAT_COUNT} moments, but the game has ${momentCount}`)
    await keyboard.press('2')
    await app.seek(9000)
    await keyboard.press('Shift+F')
    await app.page.getByText('1,000 notes').waitFor()

    const strokes = repeatAction((index) => index).flatMap((_, index) => [
      async () => {
        await mouse.move(400, 200 + 15 * index)
        await mouse.down()
      },
      () => mouse.move(500, 220 + 15 * index),
      () => mouse.up(),
    ])
    const drawingTimes = await measureScriptTimes(app, strokes)
    await app.page.getByText('1,012 notes').waitFor()
    const undoTimes = await measureScriptTimes(
      app,
      repeatAction(() => keyboard.press('ControlOrMeta+Z')),
    )
    await app.page.getByText('1,000 notes').waitFor()
    await keyboard.press('Home')
    const jumpTimes = await measureScriptTimes(
      app,
      repeatAction(() => keyboard.press(']')),
    )

    const getPhaseTimes = (phaseIndex) => drawingTimes.filter((_, index) => index % 3 === phaseIndex)
    return Object.entries({ PenMove: getPhaseTimes(1), PenUp: getPhaseTimes(2), Undo: undoTimes, Jump: jumpTimes }).map(
      ([name, times]) => ({
        key: `notes${name}${areAllVisible ? 'AllShown' : ''}`,
        ms: computeQuantile(times, 0.5),
        limit: 16,
        note: `median; worst ${Math.max(...times).toFixed(1)}; ${areAllVisible ? 'all on the map at once' : '30 s each, spread over the game'}`,
      }),
    )
  } finally {
    await app.close()
    rmSync(library, { recursive: true })
  }
}

export const runBenchmark = async () => [...(await measureScenario(false)), ...(await measureScenario(true))]
