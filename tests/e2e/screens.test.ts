// Visits every screen in each language, at the narrowest and a wide window size. With `SCREENSHOT_DIRECTORY`, it also
// saves a screenshot of each.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { runCli } from '../support/command-line.ts'
import { findClippedText } from '../support/find-clipped-text.ts'
import { createSampleVariant } from '../support/sample-variant.ts'
import { createTemporaryDirectory, writeFiles } from '../support/service.ts'
import { findAccessibilityViolations, HOSTS, openWindow } from '../support/window.ts'

const { SCREENSHOT_DIRECTORY } = process.env
const NARROW_VIEWPORT = { width: 1024, height: 700 }
const WIDE_VIEWPORT = { width: 1920, height: 1080 }
const PLAYER_NAME = 'MaximumLengthOfAName'

/** Opens each screen in turn, and yields its name once it has its content. */
async function* visitScreens(app, getText) {
  const { page } = app
  const getButton = (code) => app.getButton(getText(code))
  const clickButton = (code) => getButton(code).click()
  const pressKey = (key) => page.keyboard.press(key)
  const [panel, dialog, menu] = ['tabpanel', 'dialog', 'menu'].map((role) => page.getByRole(role))
  async function* visitPopup(name, popup, open) {
    await open()
    await popup.waitFor()
    yield name
    await pressKey('Escape')
    await popup.waitFor({ state: 'detached' })
  }

  await getButton('app.openReplay').waitFor()
  yield 'welcome'
  yield* visitPopup('import', dialog, () => clickButton('app.importAFolder'))
  const replays = ['Ann', 'Bo'].map((name) => [`${name}.rep`, createSampleVariant(name, PLAYER_NAME).bytes])
  runCli('import', [writeFiles(Object.fromEntries(replays)), '--library', app.library])
  await getButton('libraryPane.resumeSummaries').waitFor()
  runCli('summarize --library', [app.library])
  await getButton('libraryPane.resumeSummaries').waitFor({ state: 'detached' })
  yield* visitPopup('open-menu', menu, () => clickButton('app.open'))
  await clickButton('libraryPane.filters')
  yield 'library-game-filters'
  await clickButton('libraryPane.events')
  yield 'library-event-filters'
  await clickButton('libraryPane.players')
  await page.getByRole('navigation').getByRole('button', { name: PLAYER_NAME }).click()
  await getButton('opponent.report').waitFor()
  yield 'profile'
  yield* visitPopup('profile-names', dialog, () => clickButton('profile.editNames'))
  await clickButton('opponent.report')
  await page.getByRole('article').getByRole('img').first().waitFor()
  yield 'opponent-report'
  await page.reload()

  await page.getByRole('main').getByRole('button').click()
  await getButton('review.neither').waitFor()
  await app.waitForRender()
  yield 'review-prompt'
  await panel.getByRole('button', { name: PLAYER_NAME }).first().click()
  await page.locator('input[type=range]').fill('13000')
  await app.waitForRender(13_000)
  yield 'review'
  yield* visitPopup('more-menu', menu, () => clickButton('gamePanel.more'))
  for (const [name, keys] of Object.entries({ moments: 'Shift+M', scouting: 'Shift+K', numbers: 'Shift+N' })) {
    await pressKey(keys)
    yield name
  }
  await pressKey('I')
  yield 'game'
  await pressKey('Y')
  await page.getByTestId('workers').waitFor()
  yield 'economy'
  await pressKey('R')
  await panel.getByRole('button', { name: /Ann|Bo/ }).click()
  await panel.getByRole('figure').waitFor()
  yield 'route'
  await pressKey('Escape')
  await pressKey('P')
  await pressKey('Shift+W')
  await panel.getByRole('listitem').first().waitFor()
  yield 'wall'
  await pressKey('Shift+B')
  yield 'wall-build'
  await pressKey('Shift+L')
  await panel.getByRole('article').waitFor()
  yield 'wall-find'
  for (const key of ['P', 'I', 'Shift+T']) await pressKey(key)
  await page.locator('[data-frame]').click()
  await panel.getByRole('textbox').fill('Scout first')
  await pressKey('Escape')
  yield 'notes'
  await pressKey('Shift+S')
  await panel.locator('textarea').fill('Scout before moving out')
  await pressKey('Escape')
  yield 'lesson'
  yield* visitPopup('lesson-file', dialog, () => clickButton('label.file'))
  await clickButton('lessonPanel.present')
  await getButton('lessonPanel.stopPresenting').waitFor()
  yield 'presentation'
  await clickButton('lessonPanel.stopPresenting')

  yield* visitPopup('layers', dialog, () => clickButton('label.layers'))
  yield* visitPopup('view-menu', menu, () => clickButton('mapView.view'))
  yield* visitPopup('help-menu', menu, () => clickButton('app.help'))
  yield* visitPopup('save-menu', menu, () => clickButton('label.save'))
  yield* visitPopup('video', dialog, async () => {
    await clickButton('label.save')
    await page.getByRole('menuitem', { name: getText('video.rangeMenuItem') }).click()
  })
  yield* visitPopup('shortcuts', dialog, () => pressKey('?'))

  await pressKey('ControlOrMeta+D')
  await dialog.getByRole('listitem').first().waitFor()
  yield 'drill-list'
  // The sample's first drill is a priority drill, and its last a fight.
  await dialog.getByRole('listitem').first().getByRole('button').click()
  await page.getByText(getText('drill.priorityPrompt')).waitFor()
  yield 'priority-drill'
  await pressKey('ControlOrMeta+D')
  await dialog.getByRole('listitem').last().getByRole('button').click()
  await getButton('drill.fight').waitFor()
  yield 'drill'
  await clickButton('drill.fight')
  await getButton('drill.retry').waitFor()
  yield 'drill-result'
  await clickButton('drill.leave')
  await pressKey('Z')
  await getButton('observer.exitFullScreen').waitFor()
  yield 'full-screen'
}

async function saveScreenshot(page, session, name) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))))
  const { data } = await session.send('Page.captureScreenshot')
  writeFileSync(join(SCREENSHOT_DIRECTORY, `${name}.png`), data, 'base64')
}

// The layout does not depend on the host.
test.runIf(HOSTS.includes('browser')).each(['en', 'ko'])(
  'no screen in language %s has clipped text, a serious axe violation or an animation under reduced motion',
  { timeout: 900_000 },
  async (language) => {
    const catalogue = JSON.parse(readFileSync(join(import.meta.dirname, `../../resources/locales/${language}.json`)))
    const getText = (code) => code.split('.').reduce((section, key) => section[key], catalogue) ?? expect.fail(code)
    const fixedTexts = Object.values(catalogue).flatMap(Object.values)
    const library = createTemporaryDirectory()
    const app = await openWindow('browser', { library, locale: language, viewport: NARROW_VIEWPORT })
    onTestFinished(() => app.close())
    const { page } = app
    // Chromium cannot resize a full-screen window, so the size is emulated.
    const session = await page.context().newCDPSession(page)

    const faults = []
    for await (const screen of visitScreens(app, getText)) {
      for (const viewport of [WIDE_VIEWPORT, NARROW_VIEWPORT]) {
        const name = `${language}-${viewport.width}-${screen}`
        await session.send('Emulation.setDeviceMetricsOverride', { ...viewport, deviceScaleFactor: 1, mobile: false })
        // A menu moves to its new position a frame after the resize.
        await expect.poll(() => findClippedText(page, fixedTexts), { message: name }).toEqual([])
        faults.push(...(await findAccessibilityViolations(page)).map((text) => `${name}: ${text}`))
        if (await page.evaluate(() => document.getAnimations().length)) faults.push(`${name}: animation`)
        if (SCREENSHOT_DIRECTORY) await saveScreenshot(page, session, name)
      }
    }
    expect([...faults, ...app.errors]).toEqual([])
  },
)
