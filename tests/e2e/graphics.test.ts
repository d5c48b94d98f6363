import { describe, expect, onTestFinished, test } from 'vitest'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { HOSTS, openWindow } from '../support/window.ts'

describe.skipIf(!HOSTS.includes('browser'))('WebGL failures', () => {
  test('without WebGL the map shows an error, and the panels still work', async () => {
    const app = await openWindow('browser', {
      file: SAMPLE_REPLAY_PATH,
      flags: ['--disable-webgl', '--disable-webgl2'],
    })
    onTestFinished(() => app.close())
    expect(await app.page.getByRole('alert').innerText()).toContain('WebGL')
    await app.selectTab('Moments')
    await app.page
      .getByRole('button', { name: /Costly move/ })
      .first()
      .click()
    expect(await app.page.getByTestId('clock').innerText()).not.toBe('0:00')
  })

  test('a lost WebGL context shows an error, and restoring it renders the same image', async () => {
    const app = await openWindow('browser', { file: SAMPLE_REPLAY_PATH })
    onTestFinished(() => app.close())
    await app.waitForRender()
    const { x, y, width, height } = await app.map.boundingBox()
    const sampleColors = async () => {
      const screenshot = await app.takeScreenshot()
      return [0.3, 0.4, 0.5, 0.6].map((fraction) => screenshot.getPixel([x + fraction * width, y + fraction * height]))
    }
    const initialColors = await sampleColors()
    const loseContextExtension = await app.map.evaluateHandle((map) =>
      map.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context'),
    )
    await loseContextExtension.evaluate((extension) => extension.loseContext())
    expect(await app.page.getByRole('alert').innerText()).toContain('graphics driver')
    expect(await sampleColors()).not.toEqual(initialColors)
    await loseContextExtension.evaluate((extension) => extension.restoreContext())
    await expect.poll(sampleColors).toEqual(initialColors)
  })
})
