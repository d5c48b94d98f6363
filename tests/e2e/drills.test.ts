import Database from 'better-sqlite3'
import { describe, expect, onTestFinished, test } from 'vitest'
import { getDatabasePath } from '../../src-main/library/library.ts'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { getSharedPath, hasSharedData } from '../support/shared-data.ts'
import { findAccessibilityViolations, HOSTS, openWindow } from '../support/window.ts'

describe.each(HOSTS)('drills in the %s host', (host) => {
  test(
    'a drill from a finding is missed, comes back when due, and goes into a lesson',
    { timeout: 300_000 },
    async () => {
      const app = await openWindow(host, { file: SAMPLE_REPLAY_PATH })
      onTestFinished(() => app.close())
      const { page, getButton } = app
      const panel = page.getByRole('region', { name: 'Drill', exact: true })
      await page.getByRole('tabpanel').locator('summary').first().click()
      await page.getByRole('button', { name: 'Moved through enemy fire' }).first().click()
      await getButton('Practise this').click()
      await panel.getByRole('heading', { name: 'Draw the route' }).waitFor()
      await page.getByText('Click to add a waypoint').waitFor()
      expect(await page.getByRole('slider', { name: 'Time' }).count()).toBe(0)
      await app.map.click()
      await getButton('Undo').click()
      await getButton('Check my answer').click()
      await panel.getByText(/^Missed/).waitFor()
      await panel.getByText('Comes back within a day').waitFor()
      expect(await findAccessibilityViolations(page)).toEqual([])
      await page.keyboard.press('Escape')

      const db = new Database(getDatabasePath(app.library))
      db.exec('UPDATE drill_attempts SET answered_at = answered_at - 86400000')
      db.close()
      await page
        .getByRole('banner')
        .getByRole('button', { name: /^Drills/ })
        .click()
      await page.getByRole('list', { name: 'Missed drills' }).getByRole('button', { name: 'Due now' }).click()
      await getButton('Add this drill to a lesson').click()
      await getButton('Leave the drill').click()
      await app.selectTab('Lesson')
      await getButton('Start the drill').click()
      await getButton('Check my answer').waitFor()
      expect(app.errors).toEqual([])
    },
  )

  test('a macro mistake has a drill, which shows only the own economy and leaves only global shortcuts', async () => {
    const app = await openWindow(host, { file: SAMPLE_REPLAY_PATH })
    onTestFinished(() => app.close())
    const { page, getButton } = app
    await page
      .getByRole('button', { name: /Probes not made/ })
      .first()
      .click()
    await getButton('Practise this').click()
    await page.getByRole('heading', { name: 'What is most urgent?' }).waitFor()
    expect(await page.getByRole('rowheader').allInnerTexts()).toEqual([expect.stringContaining('Scripted Protoss')])
    await page.keyboard.press('K')
    await page.keyboard.press('Control+d')
    await page
      .getByRole('dialog')
      .getByText(/^Dragoon group, starting/)
      .waitFor()
    await page.keyboard.press('Escape')
    await getButton('Make workers').click()
    await page.getByText('Solved: 100%').waitFor()
    await page.getByText('Fog of war for Scripted Protoss').waitFor()
    expect([await findAccessibilityViolations(page), app.errors]).toEqual([[], []])
  })

  test.skipIf(!hasSharedData)('a wall drill starts without fog, with its first building selected', async () => {
    const app = await openWindow(host, { file: getSharedPath('broodwar/replays/fbe3b8064d2b.rep') })
    onTestFinished(() => app.close())
    const { page, getButton } = app
    await getButton('Practise this').click()
    await page.getByRole('button', { name: /Pylon/, pressed: true }).waitFor()
    await page.getByText(/^Click to place/).waitFor()
    expect(await page.getByText(/^Fog of war/).count()).toBe(0)
    expect(await getButton('Check my answer').isDisabled()).toBe(true)
    await app.map.click()
    await getButton('Check my answer').click()
    await page.getByText(/^Missed/).waitFor()
    expect(app.errors).toEqual([])
  })

  test.skipIf(!hasSharedData)("a flyer's route drill explains its result with the threat to that flyer", async () => {
    const app = await openWindow(host, { file: getSharedPath('broodwar/replays/d15ecee68058.rep') })
    onTestFinished(() => app.close())
    await app.getButton('Drills').click()
    await app.page.getByRole('button', { name: /Corsair group/ }).click()
    await app.getButton('Check my answer').click()
    await app.page.getByText(/^Damage a second to .*Corsair$/).waitFor()
  })
})
