import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { encodeNpy } from '../../src-main/exports/encoding/npy.ts'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { writeFiles } from '../support/service.ts'
import { HOSTS, openWindow, findAccessibilityViolations } from '../support/window.ts'

/** Whether a pixel has the color ramp's maximum value, blended over any terrain. */
const isYellow = ([red, green, blue]) => red > 150 && green > 150 && blue < 0.5 * green
/** The value 7 in the top-right quadrant of the sample map's 128 × 112 tiles, and 0 elsewhere. */
const QUADRANT_HEATMAP = new Float32Array(128 * 112).map((_, tile) => (tile % 128 >= 64 && tile < 56 * 128 ? 7 : 0))

describe.each(HOSTS)('the %s host', (host) => {
  test("loads a bot's heatmap, flips it vertically, rejects one of the wrong size and removes it", async () => {
    const app = await openWindow(host, { file: SAMPLE_REPLAY_PATH })
    onTestFinished(() => app.close())
    const { page } = app
    const legend = page.getByRole('group', { name: 'Legend' })
    await app.waitForRender()
    await page.keyboard.press('2')
    const toPagePoint = await app.showTopDownView()
    const [top, bottom] = [toPagePoint([2900, 1200]), toPagePoint([2900, 2384])]
    const sampleYellowFlags = async () => [top, bottom].map((await app.takeScreenshot()).getPixel).map(isYellow)

    await app.dropFile('mine.npy', encodeNpy(QUADRANT_HEATMAP, [112, 128]))
    await legend.getByText('mine.npy · by tile').waitFor()
    await expect.poll(sampleYellowFlags).toEqual([true, false])
    await page.mouse.move(...top)
    await page.getByTestId('readout').getByText('Heatmap 7').waitFor()

    await app.dropFile('small.npy', encodeNpy(new Float32Array(64 * 64), [64, 64]))
    await page.getByText('small.npy: it has 64 rows and 64 columns, but this map needs 112 by 128').waitFor()
    await app.getButton('Layers').click()
    await page.getByLabel('Row 0 at the bottom').check()
    expect(await findAccessibilityViolations(page)).toEqual([])
    await page.keyboard.press('Escape')
    await expect.poll(sampleYellowFlags).toEqual([false, true])

    const { stdout } = runCli('threat --json --at 8:00 --player 0', [SAMPLE_REPLAY_PATH])
    // UTF-16 with a byte order mark, as Windows PowerShell writes redirected output.
    const directory = writeFiles({ 't.json': Buffer.from(`\ufeff${stdout}`, 'utf16le') })
    await app.getButton('Layers').click()
    await app.chooseFiles(() => app.getButton('Load heatmap…').click(), join(directory, 't.json'))
    await legend.getByText('t.json · damage a second · by walk cell').waitFor()
    await page.keyboard.press('Escape')

    await app.getButton('Remove the heatmap').click()
    await legend.getByText('Threat', { exact: true }).waitFor()
    expect(await legend.textContent()).not.toContain('Heatmap')
    expect(app.errors).toEqual([])
  })
})
