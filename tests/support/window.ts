import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import axe from 'axe-core'
import { decode } from 'fast-png'
import { startHost } from './hosts.ts'

export { HOSTS } from './hosts.ts'

const MAX_SEARCH_ITERATIONS = 20

/** Returns the axe violations of serious or critical impact on the current page. */
export async function findAccessibilityViolations(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source)
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ['violations'] }))
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`)
}

/** Encoding a video with software WebGL takes longer than Playwright's default on a loaded machine. */
const ACTION_TIMEOUT_MS = 75_000

/**
 * Opens the built app in a real window, and returns a driver for user actions. Without `library` it uses an empty
 * temporary library, which `close` removes. `errors` collects the page's uncaught exceptions and console errors.
 */
export async function openWindow(host, { library, viewport = { width: 1280, height: 720 }, ...options } = {}) {
  const libraryDirectory = library ?? mkdtempSync(join(tmpdir(), 'highground 창 '))
  const { page, load, stop, ...started } = await startHost(host, { library: libraryDirectory, viewport, ...options })
  page.setDefaultTimeout(ACTION_TIMEOUT_MS)
  const errors = []
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  await load()
  await page.getByRole('heading', { name: 'Highground', exact: true }).waitFor()

  const map = page.getByRole('region', { name: 'Map', exact: true })
  const getButton = (name) => page.getByRole('button', { name, exact: true })
  const waitForTwoFrames = () =>
    page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))))
  const waitForRender = (frame) =>
    page.locator(frame === undefined ? '[data-frame]' : `[data-frame="${frame}"]`).waitFor()

  async function readMapPosition([x, y]) {
    await page.mouse.move(x, y)
    const [, ...position] = (await page.getByTestId('readout').textContent()).match(/pixel (\d+), (\d+)/)
    return position.map(Number)
  }

  /** Clicks the item of the open menu whose name starts with `name`, and waits for the menu to close. */
  async function selectMenuItem(name) {
    await page.getByRole('menuitem', { name: new RegExp(`^${RegExp.escape(name)}`) }).click()
    await page.getByRole('menu').waitFor({ state: 'detached' })
  }

  /** Opens the View menu, and returns its item `name`. */
  async function findViewMenuItem(name) {
    await getButton('View').click()
    return page.getByRole('menuitemcheckbox', { name, exact: true })
  }

  /** Returns whether the View menu's item `name` is checked. */
  async function isViewOptionChecked(name) {
    const isChecked = await (await findViewMenuItem(name)).isChecked()
    await page.keyboard.press('Escape')
    await page.getByRole('menu').waitFor({ state: 'detached' })
    return isChecked
  }

  async function selectViewOption(name) {
    await (await findViewMenuItem(name)).click()
    await page.getByRole('menu').waitFor({ state: 'detached' })
  }

  /** Shows the whole map, and returns a linear conversion from map pixels to page coordinates, exact when top-down. */
  async function showWholeMap() {
    await getButton('View').click()
    await selectMenuItem('Whole map')
    await waitForTwoFrames()
    const { x, y, width, height } = await map.boundingBox()
    const [firstPoint, secondPoint] = [-90, 90].map((offset) => [
      Math.round(x + width / 2) + offset,
      Math.round(y + height / 2) + offset,
    ])
    const [firstPosition, secondPosition] = [await readMapPosition(firstPoint), await readMapPosition(secondPoint)]
    return (position) =>
      position.map(
        (value, axis) =>
          firstPoint[axis] + ((value - firstPosition[axis]) * 180) / (secondPosition[axis] - firstPosition[axis]),
      )
  }

  return {
    ...started,
    page,
    map,
    errors,
    getButton,
    library: libraryDirectory,
    /** Waits until the map has rendered `frame`, or any frame if it is omitted. */
    waitForRender,
    readMapPosition,
    isViewOptionChecked,
    selectViewOption,
    selectMenuItem,

    /** Clicks the tab `name`, or its item in the More menu if the tab bar lacks it. */
    async selectTab(name) {
      const tab = page.getByRole('tab', { name, exact: true })
      await getButton('More').waitFor()
      if (await tab.isVisible()) return tab.click()
      await getButton('More').click()
      await selectMenuItem(name)
    },

    /** A game opens from its loser's viewpoint. This selects the first player instead. */
    selectFirstPlayer: () => page.getByRole('combobox', { name: 'Point of view' }).selectOption({ index: 0 }),

    /** Opens the library beside the open game. */
    async showLibrary() {
      await map.waitFor()
      if ((await getButton('Library').getAttribute('aria-pressed')) === 'false') await getButton('Library').click()
    },

    async chooseFiles(action, ...paths) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), action()])
      await chooser.setFiles(paths)
    },

    async dropFile(path, bytes = readFileSync(path)) {
      const dataTransfer = await page.evaluateHandle(
        ([name, base64]) => {
          const transfer = new DataTransfer()
          transfer.items.add(new File([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))], name))
          return transfer
        },
        [basename(path), Buffer.from(bytes).toString('base64')],
      )
      await page.dispatchEvent('main', 'drop', { dataTransfer })
      await dataTransfer.dispose()
    },

    async seek(frame) {
      await page.getByRole('slider', { name: 'Time' }).fill(String(frame))
      await waitForRender(frame)
    },

    /** Like `seek`, but runs almost no script of its own in the page, for measurements. */
    stepToFrame: (frame) =>
      page.evaluate((frame) => {
        const map = document.querySelector('[data-frame]')
        const scrubber = Object.assign(document.querySelector('input[aria-label="Time"]'), { value: frame })
        scrubber.dispatchEvent(new Event('input', { bubbles: true }))
        return new Promise((resolve) =>
          new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(map, { attributes: true }),
        )
      }, frame),

    /**
     * Resizes the viewport. The page observes a resize only on its next frame, so this waits until the map is rendered
     * at the new size.
     */
    async resize(size) {
      await page.setViewportSize(size)
      await page.waitForFunction(
        ([{ width }, overlayCanvas]) =>
          innerWidth === width && overlayCanvas.width === Math.round(overlayCanvas.clientWidth * devicePixelRatio),
        [size, await map.locator('> canvas').last().elementHandle()],
      )
    },

    /** Shows the whole map top-down, and returns a function that converts map pixels to page coordinates. */
    async showTopDownView() {
      if (!(await isViewOptionChecked('Top-down view'))) await selectViewOption('Top-down view')
      return showWholeMap()
    },

    /**
     * Shows the whole map at the current tilt, and returns the page coordinates of `positions`, which are map pixels
     * that no terrain occludes. Corrects the linear approximation for perspective with the pointer readout.
     */
    async findPagePoints(positions) {
      const toPagePoint = await showWholeMap()
      async function findPagePoint(position) {
        const target = toPagePoint(position)
        let point = target
        for (let iteration = 0; iteration < MAX_SEARCH_ITERATIONS; iteration++) {
          const offset = toPagePoint(await readMapPosition(point)).map((value, axis) => target[axis] - value)
          if (Math.hypot(...offset) < 2) return point
          point = point.map((value, axis) => value + offset[axis])
        }
        throw new Error(`No page point found for map position ${position} in ${MAX_SEARCH_ITERATIONS} iterations`)
      }
      const points = []
      for (const position of positions) points.push(await findPagePoint(position))
      return points
    },

    /** Takes a screenshot. `getPixel([x, y])` returns a pixel's red, green and blue values. */
    async takeScreenshot() {
      await waitForTwoFrames()
      // A slow machine renders at a lower resolution until the scene has stopped moving.
      await page.waitForFunction(
        (sceneCanvas) => sceneCanvas.width >= sceneCanvas.clientWidth,
        await map.locator('> canvas').first().elementHandle(),
      )
      const { width, data, channels } = decode(await page.screenshot({ scale: 'css' }))
      const getPixel = ([x, y]) => [...data.subarray((Math.round(y) * width + Math.round(x)) * channels).subarray(0, 3)]
      /** Whether any pixel within `radius` of (x, y) approximately matches the `#rrggbb` `color`. */
      function hasColorNear(color, [x, y], radius = 3) {
        const expected = [...Buffer.from(color.slice(1), 'hex')]
        for (let dy = -radius; dy <= radius; dy++)
          for (let dx = -radius; dx <= radius; dx++)
            if (getPixel([x + dx, y + dy]).every((value, channel) => Math.abs(value - expected[channel]) < 40))
              return true
        return false
      }
      return { getPixel, hasColorNear }
    },

    /** Closes the app. With `signal`, the process is killed by that signal instead of closing its window. */
    async close(signal) {
      await stop(signal)
      if (!library) rmSync(libraryDirectory, { recursive: true, force: true })
    },
  }
}
