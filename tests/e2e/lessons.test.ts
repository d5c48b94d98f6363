import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { HOSTS, openWindow, findAccessibilityViolations } from '../support/window.ts'

// Map pixels on the sample map's low ground. The route crosses the east bridge, and the arrow is west of the hill.
const ROUTE_POSITIONS = [
  [2400, 2432],
  [3200, 1760],
  [2624, 1248],
]
const ARROW_POSITIONS = { tail: [448, 2304], head: [1152, 2304], dragTarget: [800, 1408] }
const [YELLOW, PINK] = ['#ffe14d', '#f29bd4']
const TITLE = '</title><script>alert(1)</script> 수업'
const CAPTIONS = ['Go round <img src=x onerror=alert(1)>', 'What you knew & "saw"', 'The wall']

async function pressKeys({ page }, ...keys) {
  for (const key of keys) await page.keyboard.press(key)
}

async function dragMouse({ page: { mouse } }, from, to) {
  await mouse.move(...from)
  await mouse.down()
  await mouse.move(...to)
  await mouse.up()
}

/** Presents the lesson, and returns the text, a screenshot and the map's bounding box of each step. */
async function capturePresentation(app) {
  const presentation = app.page.getByRole('region', { name: 'Presentation' })
  const steps = []
  await app.getButton('Present').click()
  for (const caption of CAPTIONS) {
    await presentation.getByText(caption).waitFor()
    await app.page.locator('[aria-label=Presentation][aria-busy=false]').waitFor()
    steps.push({
      text: await presentation.innerText(),
      screenshot: await app.takeScreenshot(),
      mapBox: await app.map.boundingBox(),
    })
    await pressKeys(app, 'ArrowRight')
  }
  return steps
}

/** Returns the fraction of sampled map pixels at which the screenshots of steps `a` and `b` differ. */
function computePixelDifference(a, b) {
  let [differentCount, sampleCount] = [0, 0]
  const { x: left, y: top, width, height } = a.mapBox
  for (let y = top; y < top + height - 1; y += 2)
    for (let x = left; x < left + width - 1; x += 2, sampleCount++) {
      const otherColor = b.screenshot.getPixel([x, y])
      if (a.screenshot.getPixel([x, y]).some((value, channel) => Math.abs(value - otherColor[channel]) > 24))
        differentCount++
    }
  return differentCount / sampleCount
}

describe.each(HOSTS)('lesson authoring in the %s host', { timeout: 300_000 }, (host) => {
  let app, lessonFile, coachSteps
  beforeAll(async () => void (app = await openWindow(host)))
  afterEach(() => expect(app.errors).toEqual([]))
  afterAll(() => app.close())

  const getRouteRows = () =>
    app.page.getByRole('table', { name: 'Routes side by side' }).locator('tbody tr').allInnerTexts()
  const countListItems = (name) => app.page.getByRole('list', { name }).getByRole('listitem').count()

  test('selects a costly move, and draws an alternative route for comparison', async () => {
    await app.dropFile(SAMPLE_REPLAY_PATH)
    await app.selectTab('Moments')
    const entry = app.page.getByRole('list', { name: 'Moments' }).getByText('Costly move').first()
    const [listedTime] = (await entry.textContent({ timeout: 90_000 })).match(/\d+:\d+/)
    await entry.click()
    await app.page.getByRole('article', { name: 'The way it went' }).waitFor()
    expect(await app.page.getByTestId('clock').textContent()).toBe(listedTime)
    const routePoints = await app.findPagePoints(ROUTE_POSITIONS)
    await pressKeys(app, 'Shift+D')
    for (const point of routePoints) await app.page.mouse.click(...point)
    await pressKeys(app, 'Enter')
    await app.page.keyboard.insertText('Swing wide')
    await expect
      .poll(getRouteRows)
      .toEqual(
        expect.arrayContaining(
          ['The way it went', 'Swing wide', 'Suggested'].map((name) => expect.stringMatching(`${name}\\s+[\\d.]+ s`)),
        ),
      )
    expect((await app.takeScreenshot()).hasColorNear(YELLOW, routePoints[1], 7)).toBe(true)
    expect(await findAccessibilityViolations(app.page)).toEqual([])
  })

  test("a saved picture has a scale bar and the routes' figures", async () => {
    await pressKeys(app, 'Escape')
    const drawnTexts = await app.page.evaluateHandle(() => {
      const [texts, { prototype }] = [[], CanvasRenderingContext2D]
      prototype.fillText = new Proxy(prototype.fillText, {
        apply: (fillText, context, args) => (texts.push(args[0]), fillText.apply(context, args)),
      })
      return texts
    })
    await app.captureDownload(() => pressKeys(app, 'ControlOrMeta+P'))
    expect(await drawnTexts.jsonValue()).toEqual(
      expect.arrayContaining(
        [/^\d+ tiles at the centre$/, /^Swing wide: [\d.]+ s, \d+ tiles/].map((pattern) =>
          expect.stringMatching(pattern),
        ),
      ),
    )
  })

  test('draws, moves and deletes an arrow, and undoes each edit', async () => {
    await pressKeys(app, 'Escape')
    const [tail, head, dragTarget] = await app.findPagePoints(Object.values(ARROW_POSITIONS))
    const midpoint = tail.map((value, axis) => (value + head[axis]) / 2)
    const hasArrowAt = async (point) => (await app.takeScreenshot()).hasColorNear(PINK, point)
    await pressKeys(app, 'Shift+A')
    await app.getButton('Pink').click()
    await dragMouse(app, tail, head)
    await pressKeys(app, 'V')
    await pressKeys(app, 'Escape')
    expect(await hasArrowAt(tail)).toBe(true)
    await dragMouse(app, midpoint, dragTarget)
    await pressKeys(app, 'Delete')
    expect(await countListItems('Notes')).toBe(1)
    await pressKeys(app, 'ControlOrMeta+Z', 'Escape')
    expect([await hasArrowAt(tail), await hasArrowAt(dragTarget)]).toEqual([false, true])
    expect(await countListItems('Notes')).toBe(2)
    await pressKeys(app, 'ControlOrMeta+Z', 'ControlOrMeta+Z', 'ControlOrMeta+Shift+Z', 'Escape')
    expect(await hasArrowAt(tail)).toBe(true)
  })

  test('creates a three-step lesson, presents it, and exports it as a lesson file', async () => {
    for (const [index, keys] of [[], ['K', 'T'], ['K', 'Shift+W']].entries()) {
      await pressKeys(app, ...keys, 'Shift+S')
      await expect
        .poll(() => app.page.evaluate(() => document.activeElement.ariaLabel))
        .toBe(`Caption of step ${index + 1}`)
      await app.page.keyboard.insertText(CAPTIONS[index])
      await pressKeys(app, 'Escape')
    }
    await app.getButton('Remove the step').click()
    expect(await countListItems('Steps')).toBe(2)
    await pressKeys(app, 'ControlOrMeta+Z')
    await app.page.getByRole('textbox', { name: 'Title' }).fill(TITLE)
    expect(await findAccessibilityViolations(app.page)).toEqual([])
    await app.getButton('File').click()
    lessonFile = await app.captureDownload(() => app.getButton('Save the file').click())

    coachSteps = await capturePresentation(app)
    expect(coachSteps[0].text).toMatch(/The way it went[^]*Suggested[^]*Swing wide/)
    expect(
      Math.min(
        computePixelDifference(coachSteps[0], coachSteps[1]),
        computePixelDifference(coachSteps[1], coachSteps[2]),
      ),
    ).toBeGreaterThan(0.05)
    expect(await app.page.getByRole('group', { name: 'Legend' }).innerText()).toContain('not buildable')
    expect(await findAccessibilityViolations(app.page)).toEqual([])
    await pressKeys(app, 'Escape')
  })

  test('exports an HTML page with three images and escaped text', async () => {
    const { bytes } = await app.captureDownload(() => app.getButton('Page').click())
    const parsed = await app.page.evaluate((html) => {
      // The window's Content Security Policy would reject the exported page's inline styles.
      const page = new DOMParser().parseFromString(
        html.replace(/<style>[^]*?<\/style>| style="border[^"]*"/g, ''),
        'text/html',
      )
      const selectProperty = (selector, property) =>
        [...page.querySelectorAll(selector)].map((element) => element[property])
      return {
        title: page.title,
        captions: selectProperty('section p', 'textContent'),
        pictures: new Set(selectProperty('img', 'src')).size,
      }
    }, bytes.toString())
    expect(parsed).toEqual({ title: TITLE, captions: CAPTIONS, pictures: 3 })
  })

  test('asks for confirmation before removing a game with notes and lesson steps', async () => {
    await app.selectTab('Game')
    await app.page.getByRole('button', { name: /^Remove/ }).click()
    expect(await app.page.getByRole('dialog').innerText()).toContain('2 notes and 3 lesson steps will be deleted')
    await app.getButton('Cancel').click()
  })

  test('renders the same steps after importing the lesson file into an empty library', async () => {
    await app.close()
    app = await openWindow(host)
    await app.dropFile(lessonFile.name, lessonFile.bytes)
    await app.page.getByText('Added 1 game, 2 notes and 1 lesson.').waitFor()
    await app.page.getByText('Added 1 game').waitFor({ state: 'detached' })
    const studentSteps = await capturePresentation(app)
    expect(studentSteps.map(({ text }) => text)).toEqual(coachSteps.map(({ text }) => text))
    for (const [index, step] of studentSteps.entries())
      expect(computePixelDifference(step, coachSteps[index])).toBeLessThan(0.0005)
  })
})
