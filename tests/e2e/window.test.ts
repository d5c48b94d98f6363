import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { findAccessibilityViolations, HOSTS, openWindow } from '../support/window.ts'

describe.each(HOSTS)('the narrowest window in the %s host', (host) => {
  let app, page
  beforeAll(async () => {
    app = await openWindow(host, { viewport: { width: 1024, height: 640 } })
    page = app.page
    await app.getButton('Open the sample game').click()
    await page.getByRole('list', { name: 'Costliest mistakes' }).waitFor()
  })
  afterEach(() => expect(app.errors).toEqual([]))
  afterAll(() => app.close())

  const getLegend = () => page.getByRole('group', { name: 'Legend' })
  const isFocused = (locator) => locator.evaluate((element) => element === document.activeElement)

  test('the legend keeps its text on one line, and nothing clips the Layers popover', async () => {
    await app.showLibrary()
    await page.getByRole('navigation', { name: 'Library' }).waitFor()
    expect(
      (
        await getLegend()
          .getByText(/^Damage a second/)
          .boundingBox()
      ).height,
    ).toBeLessThan(20)
    await app.getButton('Layers').click()
    const popover = page.getByRole('dialog', { name: 'Layers' })
    const areCornersVisible = (element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect()
      return [left + 6, right - 6].every((x) =>
        [top + 6, bottom - 6].every((y) => element.contains(document.elementFromPoint(x, y))),
      )
    }
    await expect.poll(() => popover.evaluate(areCornersVisible)).toBe(true)
    expect(await findAccessibilityViolations(page)).toEqual([])
    await page.keyboard.press('Escape')
    await popover.waitFor({ state: 'detached' })
    await app.getButton('Library').click()
  })

  test('a clicked tab leaves the arrow keys to the clock, and one reached by keyboard takes them', async () => {
    for (const name of ['Economy', 'Game']) await app.selectTab(name)
    const getFrame = async () => Number(await page.getByRole('slider', { name: 'Time' }).inputValue())
    const frame = await getFrame()
    await page.keyboard.press('ArrowRight')
    expect(await getFrame()).toBe(frame + 48)
    for (const key of ['Tab', 'Shift+Tab', 'ArrowRight']) await page.keyboard.press(key)
    await page.getByRole('tabpanel', { name: 'Economy' }).waitFor()
    expect(await getFrame()).toBe(frame + 48)
  })

  test('the tab bar keeps Review and the two tabs last used, none of them truncated', async () => {
    for (const name of ['Lesson', 'Scouting', 'Economy', 'Scouting', 'Moments']) await app.selectTab(name)
    const tabs = await page
      .getByRole('tab')
      .evaluateAll((elements) =>
        elements.map(({ firstElementChild: label }) => [label.textContent, label.scrollWidth <= label.clientWidth]),
      )
    expect(tabs).toEqual(['Review', 'Moments', 'Scouting'].map((name) => [name, true]))
  })

  test('the last used tabs are still in the tab bar after a restart', async () => {
    await page.reload()
    await page.getByTestId('review-summary').waitFor()
    expect(await page.getByRole('tab').allInnerTexts()).toEqual(['Review', 'Moments', 'Scouting'])
  })

  test('a menu and a dialog take the keyboard, and return the focus on Escape', async () => {
    await app.selectTab('Review')
    for (const [name, role] of [
      ['Save', 'menu'],
      ['Drills', 'dialog'],
    ]) {
      await app.getButton(name).click()
      await page.getByRole(role).waitFor()
      expect(await findAccessibilityViolations(page)).toEqual([])
      await page.keyboard.press('n')
      await page.keyboard.press('Escape')
      await page.getByRole(role).waitFor({ state: 'detached' })
      await expect.poll(() => isFocused(app.getButton(name))).toBe(true)
      expect(await page.getByRole('tabpanel', { name: 'Notes' }).count()).toBe(0)
    }
  })

  test('a capital I has serifs, so it is wider than an l, in text, controls and canvases', async ({ skip }) => {
    const chromiumVersion = await page.evaluate(() => Number(/Chrome\/(\d+)/.exec(navigator.userAgent)[1]))
    skip(chromiumVersion < 140, 'this Chromium ignores font-feature-settings in @font-face')
    const widthRatios = await page.evaluate(async () => {
      await document.fonts.ready
      const measureElement = (selector) => (text) => {
        const style = 'position: fixed; font-size: 17px; font-weight: 600'
        const sample = Object.assign(document.createElement('span'), { textContent: text, style })
        document.querySelector(selector).append(sample)
        const { width } = sample.getBoundingClientRect()
        sample.remove()
        return width
      }
      // The canvas comes last, because it then shares the font that the elements have cached.
      const measureCanvas = (text) =>
        Object.assign(document.createElement('canvas').getContext('2d'), {
          font: "600 17px 'Inter Variable'",
        }).measureText(text).width
      return [measureElement('h2'), measureElement('button'), measureCanvas].map(
        (measure) => measure('I'.repeat(10)) / measure('l'.repeat(10)),
      )
    })
    expect(Math.min(...widthRatios)).toBeGreaterThan(1.3)
  })

  test('the library closes when a game opens, and the toolbar is one row', async () => {
    expect(await page.getByRole('navigation').count()).toBe(0)
    await app.getButton('Library').click()
    await page.getByRole('navigation').waitFor()
    const controls = [page.getByRole('combobox', { name: 'Point of view' }), app.getButton('Layers')]
    const [firstBox, lastBox] = await Promise.all(controls.map((control) => control.boundingBox()))
    expect(Math.abs(firstBox.y - lastBox.y)).toBeLessThan(2)
    await app.getButton('Library').click()
  })

  test('the threat appears with the Route tab, unless the user turns it off there', async () => {
    const overlay = page.getByRole('combobox', { name: 'Overlay' })
    await app.getButton('Layers').click()
    for (const [key, expectedValue] of [
      ['I', 'none'],
      ['R', 'threat ground'],
      ['1', 'none'],
      ['I', 'none'],
      ['R', 'threat ground'],
      ['3', 'influence general'],
      ['I', 'influence general'],
    ]) {
      await page.keyboard.press(key)
      expect([key, await overlay.inputValue()]).toEqual([key, expectedValue])
    }
    await page.keyboard.press('Escape')
  })

  test('the player heatmap leaves the threat overlay on', async () => {
    await app.selectTab('Game')
    await app.getButton('Layers').click()
    await page.getByRole('combobox', { name: 'Overlay' }).selectOption({ label: 'Air threat' })
    await page.keyboard.press('Escape')
    await app.getButton('Army paths').click()
    await getLegend().getByText('Army paths').waitFor()
    await getLegend().getByText('Threat', { exact: true }).waitFor()
  })

  test('the Notes tab keeps a wall on the map only if the Wall tab showed one', async () => {
    const notice = page.getByText('The wall stays on the map')
    await app.selectTab('Wall')
    await page.getByText('built no wall').waitFor()
    await app.selectTab('Notes')
    expect(await notice.count()).toBe(0)
    await app.selectFirstPlayer()
    await app.selectTab('Wall')
    await page.getByRole('article', { name: 'Verdict' }).waitFor()
    await app.selectTab('Notes')
    await notice.waitFor()
  })

  test('undo reverts clearing a route, then a whole drag, and redo repeats it', async () => {
    await app.selectTab('Route')
    const { x, y, width, height } = await app.map.boundingBox()
    const [centerX, centerY] = [x + width / 2, y + height / 2]
    const exportGoal = async () =>
      JSON.parse((await app.captureDownload(() => page.keyboard.press('Control+e'))).bytes).to
    for (const offset of [-60, 30]) await page.mouse.click(centerX + offset, centerY)
    const originalGoal = await exportGoal()
    await page.mouse.down()
    await page.mouse.move(centerX + 90, centerY + 20, { steps: 3 })
    await page.mouse.up()
    const draggedGoal = await exportGoal()
    expect(draggedGoal).not.toEqual(originalGoal)
    await page.keyboard.press('Escape')
    for (const [keys, expectedGoal] of [
      ['Control+z', draggedGoal],
      ['Control+z', originalGoal],
      ['Control+Shift+z', draggedGoal],
    ]) {
      await page.keyboard.press(keys)
      expect(await exportGoal()).toEqual(expectedGoal)
    }
  })
})
