import { readFileSync } from 'node:fs'
import { decode } from 'fast-png'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { hasSharedData, readSharedJson, getSharedPath } from '../support/shared-data.ts'
import { HOSTS, openWindow, findAccessibilityViolations } from '../support/window.ts'

const SAFE_ROUTE_COLOR = '#4fe0c4'

/** Returns red minus blue for each pixel within 8 pixels of `center`. Only part of a building has its owner's color. */
function listRedMinusBlue(screenshot, center) {
  return Array.from({ length: 17 * 17 }, (_, index) => {
    const [red, , blue] = screenshot.getPixel([center[0] + (index % 17) - 8, center[1] + Math.floor(index / 17) - 8])
    return red - blue
  })
}
const getRedMinusGreen = ([red, green]) => red - green

describe.each(HOSTS)('the %s host', (host) => {
  let app
  beforeAll(async () => void (app = await openWindow(host)))
  afterEach(() => expect(app.errors).toEqual([]))
  afterAll(() => app.close())

  const getFrame = async () => Number(await app.page.getByRole('slider', { name: 'Time' }).inputValue())
  const getCard = (name) => app.page.getByRole('article', { name })
  const countLibraryEntries = () => app.page.getByRole('navigation', { name: 'Library' }).getByRole('listitem').count()

  /** Clicks `from` and `to`, exports the route, and compares it with the CLI's output and with a screenshot. */
  async function planAndVerifyRoute(file, { frame, player, unit, from, to }) {
    await app.selectTab('Route')
    await app.page.getByRole('combobox', { name: 'Point of view' }).selectOption({ label: player })
    await app.page.getByRole('combobox', { name: 'Unit' }).selectOption({ label: unit })
    await app.seek(frame)
    const toPagePoint = await app.showTopDownView()
    for (const endpoint of [from, to]) await app.page.mouse.click(...toPagePoint(endpoint))
    await getCard('Shortest route').waitFor()

    const exported = JSON.parse((await app.captureDownload(() => app.getButton('Export').click())).bytes)
    expect(Math.hypot(exported.from[0] - from[0], exported.from[1] - from[1])).toBeLessThan(32)
    const cliArgs = [
      file,
      '--from',
      exported.from.join(),
      '--to',
      exported.to.join(),
      '--unit',
      unit,
      '--at',
      `${frame}`,
      '--player',
      player,
    ]
    expect(exported).toEqual(runCli('route --json', cliArgs).json)
    expect(exported).toMatchObject({ status: 'complete', source: 'estimated' })

    const shortest = runCli('route --json --planner shortest', cliArgs).json
    for (const [name, route] of [
      ['Safe route', exported],
      ['Shortest route', shortest],
    ]) {
      const [, seconds, tiles, exposure] = (await getCard(name).innerText())
        .replaceAll(',', '')
        .match(/([\d.]+) s\s+Length\s+(\d+) tiles\s+Exposure\s+(\d+) HP/)
      expect(Math.abs(seconds - route.frames * 0.042)).toBeLessThan(0.06)
      expect([+tiles, +exposure]).toEqual([Math.round(route.length / 32), Math.round(route.exposure)])
    }
    const screenshot = await app.takeScreenshot()
    for (const waypoint of exported.waypoints.slice(1, 3))
      expect(screenshot.hasColorNear(SAFE_ROUTE_COLOR, toPagePoint(waypoint), 5)).toBe(true)
    return { safe: exported, shortest, onPage: toPagePoint }
  }

  test('the first start offers the sample game, and opens it at the mistake that turned it', async () => {
    expect(await findAccessibilityViolations(app.page)).toEqual([])
    await app.getButton('Open the sample game').click()
    const { findings, turningPoint } = runCli('review --json --player 1', [SAMPLE_REPLAY_PATH]).json
    await app.waitForRender(turningPoint.frame)
    await app.page.getByText(findings.find(({ frame }) => frame === turningPoint.frame).advice).waitFor()
    await app.getButton('Watch it').waitFor()
    await app.page.getByText('Damage a second to Scripted Protoss’s Dragoon').waitFor()
    expect(await app.page.getByRole('banner').innerText()).toMatch(/Scripted Terran vs Scripted Protoss[^]*estimated/)
    await app.showLibrary()
    expect(await countLibraryEntries()).toBe(1)
    expect(await findAccessibilityViolations(app.page)).toEqual([])
  })

  test("two clicks plan a safe route around the tanks that equals the CLI's route", async () => {
    const query = { frame: 10850, player: 'Scripted Protoss', unit: 'Dragoon', from: [2240, 2624], to: [1792, 1056] }
    const { safe, shortest } = await planAndVerifyRoute(SAMPLE_REPLAY_PATH, query)
    expect(safe.exposure).toBeLessThan(shortest.exposure / 5)
    expect(shortest.exposure).toBeGreaterThan(100)
    expect(await findAccessibilityViolations(app.page)).toEqual([])
  })

  test('playback holds the departure, and seeking plans again', async () => {
    const departure = app.page.getByRole('heading', { name: /^Leaving at/ })
    const [text, startFrame] = [await departure.innerText(), await getFrame()]
    await getCard('Safe route').getByRole('figure', { name: 'When to go' }).waitFor()
    expect(await getCard('Safe route').innerText()).toMatch(/Survival\s+\d+%/)
    await app.page.keyboard.press('Space')
    await expect.poll(getFrame).toBeGreaterThan(startFrame + 30)
    await app.page.keyboard.press('Space')
    expect(await departure.innerText()).toBe(text)
    await app.seek(startFrame + 480)
    await expect.poll(() => departure.innerText()).not.toBe(text)
    await app.seek(startFrame)
    await expect.poll(() => departure.innerText()).toBe(text)
  })

  test('the route updates when an endpoint is dragged or a what-if enemy is placed', async () => {
    const toPagePoint = await app.showTopDownView()
    const initialText = await getCard('Safe route').innerText()
    await app.page.mouse.move(...toPagePoint([1792, 1056]))
    await app.page.mouse.down()
    await app.page.mouse.move(...toPagePoint([1304, 2312]), { steps: 2 })
    await app.page.mouse.up()
    await expect.poll(() => getCard('Safe route').innerText()).not.toBe(initialText)
    await expect.poll(() => getCard('Shortest route').innerText()).toMatch(/\b0 HP/)

    await app.getButton('What if').click()
    await app.page.mouse.click(...toPagePoint([1770, 2470]))
    await expect.poll(() => getCard('Shortest route').innerText()).toContain('1× Tank (sieged)')
    await app.page.keyboard.press('Escape')
    await getCard('Safe route').waitFor({ state: 'detached' })
  })

  test("the threat overlay matches the CLI's grid, and updates with the timeline", async () => {
    const { width, cellSize, values } = runCli('threat --json --at 10850 --player 1 --layer ground', [
      SAMPLE_REPLAY_PATH,
    ]).json
    const maxThreatCell = values.indexOf(values.reduce((a, b) => Math.max(a, b)))
    const samplePoint = (await app.showTopDownView())([
      // Beside the units, which would cover the overlay.
      (maxThreatCell % width) * cellSize + 300,
      Math.floor(maxThreatCell / width) * cellSize,
    ])
    const sampleColor = async () => (await app.takeScreenshot()).getPixel(samplePoint)
    const threatColor = await sampleColor()
    await app.seek(0)
    expect(getRedMinusGreen(threatColor)).toBeGreaterThan(getRedMinusGreen(await sampleColor()) + 25)
    await app.seek(10850)
    expect(await sampleColor()).toEqual(threatColor)

    await app.page.keyboard.press('3')
    await expect.poll(() => app.page.getByRole('group', { name: 'Legend' }).innerText()).toContain('Influence')
    const enemyInfluenceColor = await sampleColor()
    await app.page.keyboard.press('1')
    await app.page.getByRole('group', { name: 'Legend' }).waitFor({ state: 'detached' })
    expect(getRedMinusGreen(enemyInfluenceColor)).toBeGreaterThan(getRedMinusGreen(await sampleColor()) + 10)
  })

  test('Space toggles playback, and the keyboard shortcuts step and seek', async () => {
    await app.page.keyboard.press('Space')
    await expect.poll(async () => Number(await app.map.getAttribute('data-frame'))).toBeGreaterThan(10855)
    await app.page.keyboard.press('Space')
    const pausedFrame = await getFrame()
    await app.page.keyboard.press('ArrowLeft')
    await app.page.keyboard.press('.')
    expect(await getFrame()).toBe(pausedFrame - 48 + 1)
    await app.page.keyboard.press('Home')
    await app.page.keyboard.press(']')
    expect(await getFrame()).toBe(runCli('moments --json', [SAMPLE_REPLAY_PATH]).json[0].frame)
  })

  test("selecting another moment after the opponent's mistake restores the user's viewpoint", async () => {
    const viewpoint = app.page.getByRole('combobox', { name: 'Point of view' })
    const moments = app.page.getByRole('list', { name: 'Moments' })
    await app.selectTab('Moments')
    await viewpoint.selectOption({ label: 'Scripted Terran' })
    const initialViewpoint = await viewpoint.inputValue()
    await moments
      .getByRole('button', { name: /Costly move/ })
      .first()
      .click()
    expect(await viewpoint.inputValue()).not.toBe(initialViewpoint)
    const costlyMove = runCli('moments --json', [SAMPLE_REPLAY_PATH]).json.find(({ kind }) => kind === 'costly-move')
    expect(await getFrame()).toBe(costlyMove.frame)
    await moments
      .getByRole('button', { name: /Expansion/ })
      .first()
      .click()
    expect(await viewpoint.inputValue()).toBe(initialViewpoint)
  })

  test('switching tabs resets the scroll position, and Escape after two map clicks returns to the previous tab', async () => {
    const panel = app.page.getByRole('tabpanel')
    expect(await panel.evaluate((element) => ((element.scrollTop = 99), element.scrollTop))).toBeGreaterThan(0)
    await app.page.keyboard.press('I')
    expect(await panel.evaluate((element) => element.scrollTop)).toBe(0)
    await app.seek(0)
    const toPagePoint = await app.showTopDownView()
    await app.page.mouse.click(...toPagePoint([1770, 2470]))
    await app.page.getByText('Click a second point').waitFor()
    expect(await app.page.getByRole('tabpanel', { name: 'Game' }).count()).toBe(1)
    await app.page.mouse.click(...toPagePoint([1304, 2312]))
    await app.page.getByRole('tabpanel', { name: 'Route' }).waitFor()
    await app.page.keyboard.press('Escape')
    await app.page.getByRole('tabpanel', { name: 'Game' }).waitFor()
  })

  test('the whole map stays visible when the window narrows', async () => {
    // The minimap is visible only while part of the map is outside the viewport.
    const isMinimapVisible = () => app.takeScreenshot().then(() => app.map.locator('canvas[aria-hidden]').isVisible())
    await app.resize({ width: 960, height: 720 })
    expect(await isMinimapVisible()).toBe(false)
    await app.resize({ width: 1280, height: 720 })
    await app.page.keyboard.press('=')
    expect(await isMinimapVisible()).toBe(true)
  })

  test('the view can be saved as a PNG', async () => {
    const { name, bytes } = await app.captureDownload(() => app.page.keyboard.press('ControlOrMeta+P'))
    const { width, data } = decode(bytes)
    expect(name).toMatch(/^highground-sample.*\.png$/)
    expect(width).toBeGreaterThan(600)
    expect(new Set(new Uint32Array(data.buffer, data.byteOffset, data.length >> 2)).size).toBeGreaterThan(2000)
  })

  test('a non-replay or truncated file shows an error with its name and cause, and leaves the library unchanged', async () => {
    const getAlertTexts = () => app.page.getByRole('alert').allInnerTexts()
    await app.dropFile('<b>notes.rep', Buffer.from('gg wp, this is only text'))
    await expect.poll(getAlertTexts).toEqual([expect.stringMatching(/^<b>notes\.rep: .*not a StarCraft/)])
    await app.getButton('Dismiss').click()
    await app.dropFile('half.rep', readFileSync(SAMPLE_REPLAY_PATH).subarray(0, 5000))
    await expect.poll(getAlertTexts).toEqual([expect.stringMatching(/^half\.rep: .*cut short/)])
    await app.getButton('Dismiss').click()
    expect(await countLibraryEntries()).toBe(1)
    expect(await app.page.getByRole('banner').innerText()).toContain('Scripted Terran')
  })

  test('the shortcut dialog, the layers menu and the game panel have no serious axe violations', async () => {
    await app.selectTab('Game')
    await app.getButton('Layers').click()
    expect(await findAccessibilityViolations(app.page)).toEqual([])
    await app.page.keyboard.press('Escape')
    await app.page.keyboard.press('?')
    expect(await app.page.getByRole('dialog', { name: 'Keyboard shortcuts' }).innerText()).toContain('Play or pause')
    expect(await findAccessibilityViolations(app.page)).toEqual([])
    await app.page.keyboard.press('Escape')
  })

  test.skipIf(!hasSharedData)("a ladder replay shows both players, and its route equals the CLI's", async () => {
    const file = getSharedPath('broodwar/replays/009f753e2192.rep')
    await app.getButton('Open').click()
    await app.chooseFiles(() => app.selectMenuItem('Open a replay or map'), file)
    await app.page.getByRole('heading', { name: /MBU_Shine/ }).waitFor()
    const query = { frame: 14000, player: 'MBU_Shine', unit: 'Zergling', from: [3400, 1300], to: [700, 2700] }
    const { onPage: toPagePoint } = await planAndVerifyRoute(file, query)
    expect(await countLibraryEntries()).toBe(2)

    // The Terran is blue and starts at the bottom left; the Zerg is red, at the bottom right.
    await app.page.keyboard.press('1')
    await app.page.getByRole('group', { name: 'Legend' }).waitFor({ state: 'detached' })
    const screenshot = await app.takeScreenshot()
    const { players } = readSharedJson('broodwar/replays.json').find(({ id }) => id === '009f753e2192')
    const [terran, zerg] = ['T', 'Z'].map((initial) => players.find(({ race }) => race[0] === initial).startLocation)
    expect(Math.min(...listRedMinusBlue(screenshot, toPagePoint(terran)))).toBeLessThan(-80)
    expect(Math.max(...listRedMinusBlue(screenshot, toPagePoint(zerg)))).toBeGreaterThan(80)

    await app.getButton('Clear').click()
    await app.page.getByRole('button', { name: /^Rush distance to Il/ }).click()
    await expect
      .poll(async () => (await app.takeScreenshot()).hasColorNear(SAFE_ROUTE_COLOR, toPagePoint(terran), 20))
      .toBe(true)
    await app.page.keyboard.press('M')
    await app.page.getByRole('group', { name: 'Which player is you?' }).getByRole('button', { name: /^Il/ }).click()
    await expect.poll(() => app.page.getByRole('navigation', { name: 'Library' }).innerText()).toContain('Lost?')
    expect(await app.page.getByRole('combobox', { name: 'Point of view' }).inputValue()).toBe('1')
  })

  test.skipIf(!hasSharedData)('computer players have no estimated data, and share one notice', async () => {
    await app.dropFile(getSharedPath('broodwar/replays/602cfd832f20.rep'))
    const panel = app.page.getByRole('tabpanel')
    await panel.getByText(/^\d more$/).waitFor()
    expect((await panel.innerText()).match(/is a computer player/g)).toHaveLength(1)
    await app.page.keyboard.press('I')
    const { players } = readSharedJson('broodwar/replays.json').find(({ id }) => id === '602cfd832f20')
    const label = players.find(({ type }) => type === 'Computer').name
    await panel.getByRole('combobox', { name: 'Whose build order' }).selectOption({ label })
    expect(await panel.textContent()).toContain('does not tell what this player built')
    await app.selectViewOption('Observer panel')
    expect(await app.page.getByRole('region', { name: 'Army supply and workers' }).innerText()).toContain('?')
  })
})
