import { describe, expect, onTestFinished, test } from 'vitest'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { findAccessibilityViolations, HOSTS, openWindow } from '../support/window.ts'

describe.each(HOSTS)('the %s host', (host) => {
  test('fog of war darkens the ground that the player has not seen', async () => {
    const app = await openWindow(host, { file: SAMPLE_REPLAY_PATH })
    onTestFinished(() => app.close())
    const { page } = app
    await app.waitForRender()
    await app.seek(240)
    const toScreen = await app.showTopDownView()
    const readBrightness = async () =>
      (await app.takeScreenshot()).getPixel(toScreen([1400, 1400])).reduce((sum, channel) => sum + channel)
    const clearBrightness = await readBrightness()

    await page.keyboard.press('x')
    await page.getByText('never seen').waitFor()
    await expect.poll(readBrightness, { timeout: 30_000 }).toBeLessThan(0.6 * clearBrightness)
    await app.getButton('Layers').click()
    expect(await page.getByRole('checkbox', { name: 'Fog of war' }).isChecked()).toBe(true)
    expect([await findAccessibilityViolations(page), app.errors]).toEqual([[], []])
  })
})
