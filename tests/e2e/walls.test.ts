import { join } from 'node:path'
import Database from 'better-sqlite3'
import { decode } from 'fast-png'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { createSampleVariant } from '../support/sample-variant.ts'
import { hasSharedData, getSharedPath } from '../support/shared-data.ts'
import { HOSTS, openWindow, findAccessibilityViolations } from '../support/window.ts'

const LEAK_COLOR = '#ff5d73'
const FOUR_POOL_REPLAY = getSharedPath('broodwar/replays/3b7b822cde48.rep')

describe.each(HOSTS)('walls and player heatmaps in the %s host', (host) => {
  let app
  beforeAll(async () => void (app = await openWindow(host)))
  afterEach(async () => expect([...app.errors, ...(await findAccessibilityViolations(app.page))]).toEqual([]))
  afterAll(() => app.close())

  const getCard = (name) => app.page.getByRole('article', { name })
  const waitForVerdict = (text) => getCard('Verdict').getByText(text).waitFor()
  const selectOption = (name, label) => app.page.getByRole('combobox', { name }).selectOption({ label })

  async function openReplayOnTab(tab, player, ...dropArgs) {
    await app.dropFile(...dropArgs)
    await app.page.getByRole('banner').getByText(player).waitFor()
    await app.waitForRender()
    await app.selectFirstPlayer()
    await app.selectTab(tab)
  }

  test("the best wall equals the CLI's, and can be saved and exported as a PNG", async () => {
    await openReplayOnTab('Wall', 'Scripted Terran', SAMPLE_REPLAY_PATH)
    await waitForVerdict('Stops the Zealot')
    await app.getButton('Find the best wall here').click()
    await app.page.getByText('A closed wall stops the Zealot.').waitFor()
    const { json } = runCli('wall find --json --start 13,14 --place main --race terran --against zealot', [
      SAMPLE_REPLAY_PATH,
    ])
    const cardText = await getCard('Found wall').innerText()
    for (const { tile } of json.walls[0].buildings) expect(cardText).toContain(tile.join(', '))
    expect(cardText).toContain('estimated')

    const picture = await app.captureDownload(() => app.getButton('Picture').click())
    expect([picture.name, decode(picture.bytes).width > 760]).toEqual(['highground-sample-wall.png', true])
    await app.getButton('Save wall').click()
    await app.page.getByRole('list', { name: 'Saved walls' }).waitFor()
  })

  test('Escape cancels a rename', async () => {
    const list = app.page.getByRole('list', { name: 'Saved walls' })
    const name = await list.innerText()
    await list.getByRole('button', { name: /^Rename/ }).click()
    await app.page.keyboard.type('Oops')
    await app.page.keyboard.press('Escape')
    await list.getByRole('button', { name: /^Rename/ }).waitFor()
    const db = new Database(join(app.library, 'library.sqlite'), { readonly: true })
    // This request is answered after any rename that the window has sent.
    await app.captureDownload(() => app.getButton('Picture').click())
    expect(db.prepare('SELECT name FROM walls').pluck().all()).toEqual([name.trim()])
    db.close()
  })

  test('a saved wall can be loaded in another game on the map, then broken, repaired and extended', async () => {
    const { name, bytes } = createSampleVariant('Scripted Terran', 'Second opponent')
    await openReplayOnTab('Wall', 'Second opponent', name, bytes)
    await app.page.getByRole('button', { name: /^Terran at .* against Zealot$/ }).click()
    await waitForVerdict('Stops the Zealot')
    const buildingItems = app.page.getByRole('list', { name: 'Placed buildings' }).getByRole('listitem')
    const [buildingCount, lastItemText] = [await buildingItems.count(), await buildingItems.last().innerText()]
    const center = lastItemText
      .match(/(\d+), (\d+)/)
      .slice(1)
      .map((tile) => 32 * tile + 40)
    const toPagePoint = await app.showTopDownView()
    const { mouse } = app.page

    await mouse.click(...toPagePoint(center))
    for (let step = 0; step < 2; step++) await app.page.keyboard.press('ArrowLeft')
    await getCard('Verdict')
      .getByText(/by 2 tiles right/)
      .first()
      .waitFor()
    await app.getButton('Try it').first().click()
    await waitForVerdict('Stops the Zealot')
    expect(await buildingItems.last().innerText()).toBe(lastItemText)

    await mouse.move(...toPagePoint(center))
    await mouse.down()
    await mouse.move(...toPagePoint([center[0] + 1280, center[1] + 960]), { steps: 3 })
    await mouse.up()
    await waitForVerdict('The Zealot gets through')
    await app.getButton('Undo').click()

    await app.getButton('Depot').click()
    await mouse.click(...toPagePoint([13 * 32 + 64, 14 * 32 + 48]))
    await waitForVerdict('This cannot be built')
    await app.getButton('Save wall').click()
    await app.page.getByRole('list', { name: 'Saved walls' }).getByText('(cannot be built)').waitFor()
    expect(await buildingItems.count()).toBe(buildingCount + 1)
    await mouse.click(...toPagePoint([13 * 32 + 64, 14 * 32 + 48]), { button: 'right' })
    await waitForVerdict('Stops the Zealot')
  })

  test("the player heatmap aggregates the player's games on the map", async () => {
    await app.selectTab('Game')
    await app.getButton('Army paths').click()
    await app.page.getByText('Scripted Terran in 2 games').waitFor()
    expect(await app.page.getByRole('region', { name: 'Habits' }).innerText()).toContain('estimated')
  })

  test.skipIf(!hasSharedData)(
    "a real loss to zerglings shows the wall's leaks, and that it was too late to close them",
    async () => {
      await openReplayOnTab('Wall', 'YB_Scan', FOUR_POOL_REPLAY)
      await app.getButton('See YB_Scan’s wall').click()
      await app.page.getByRole('button', { name: /^Go to/ }).click()
      await waitForVerdict('The Zergling gets through')
      await app.getButton('Try it').first().waitFor()
      // A depot's collision box ends 9 px before the right edge of its tiles, and a barracks' box starts 16 px after its
      // left edge.
      expect(await getCard('Verdict').innerText()).toMatch(/25 px\s+Between Barracks and Supply Depot/)
      const toPagePoint = await app.showTopDownView()
      expect((await app.takeScreenshot()).hasColorNear(LEAK_COLOR, toPagePoint([38 * 32, 17 * 32]), 16)).toBe(true)

      await app.getButton('Find the best wall here').click()
      await app.page.getByRole('checkbox', { name: /^Build on what stands/ }).check()
      await app.page.getByText(/^Too late/).waitFor()
      await app.page.getByText('Buildings, goal and limits').click()
      await selectOption('Goal', 'Closed')
      await app.page.keyboard.press('Tab')
      await app.page.getByRole('slider', { name: 'Most pieces' }).press('Home')
      await app.page.getByText('None exists.').waitFor()
    },
  )
})
