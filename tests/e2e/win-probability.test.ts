import { describe, expect, onTestFinished, test } from 'vitest'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { findAccessibilityViolations, HOSTS, openWindow } from '../support/window.ts'

describe.each(HOSTS)('the %s host', (host) => {
  test('the win probability and the mechanics follow the clock and the selected player', async () => {
    const app = await openWindow(host, { file: SAMPLE_REPLAY_PATH })
    onTestFinished(() => app.close())
    const { page } = app
    await app.waitForRender()
    const readouts = page.getByTestId('win-chance')
    await readouts.first().waitFor()
    await app.seek(0)
    expect(await readouts.allTextContents()).toEqual([expect.stringContaining('50%'), expect.stringContaining('50%')])

    await app.seek(Number(await page.getByRole('slider', { name: 'Time' }).getAttribute('max')))
    const finalTexts = await readouts.allTextContents()
    expect(finalTexts[0]).not.toContain('50%')
    await app.selectTab('Game')
    const firstStrategies = await page.getByTestId('strategies').textContent()
    await page.getByRole('img', { name: 'APM and effective APM over the game' }).waitFor()

    await page.keyboard.press('p')
    await expect.poll(() => readouts.allTextContents()).toEqual(finalTexts.toReversed())
    expect(await page.getByTestId('strategies').textContent()).not.toBe(firstStrategies)
    expect(await findAccessibilityViolations(page)).toEqual([])
    expect(app.errors).toEqual([])
  })
})
