import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { describe, expect, onTestFinished, test } from 'vitest'
import { startBotProcess } from '../support/bot-process.ts'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { writeFiles } from '../support/service.ts'
import { findAccessibilityViolations, HOSTS, openWindow } from '../support/window.ts'

const ROUTE = { from: [1500, 1700], to: [2200, 1700], unit: 'dropship' }

/** Records a bot that sees a turret and a Goliath at frame 2400, and only remembers them at frame 4800. */
async function recordGame() {
  const path = join(writeFiles({}), 'game.jsonl.gz')
  const bot = startBotProcess(SAMPLE_REPLAY_PATH, '--record', path)
  const units = [
    [1, 1, 'turret', 1850, 1720],
    [2, 1, 'goliath', 2500, 1400],
  ]
  await bot.callMethod('setState', { frame: 2400, player: 0, units })
  const route = await bot.callMethod('planRoute', ROUTE)
  await bot.callMethod('setState', { frame: 4800, player: 0, units: [] })
  await bot.callMethod('planRetreat', { from: [1900, 1800], unit: 'dropship' })
  await bot.sendRequest('planRoute', { ...ROUTE, unit: 'unicorn' })
  await bot.close()
  return { path, route }
}

test('a recording has every request and result, and is replaced only with --force', async () => {
  const { path, route } = await recordGame()
  const [header, ...calls] = gunzipSync(readFileSync(path))
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect([header.format, calls.length]).toEqual(['highground.recording', 5])
  expect(calls[1]).toMatchObject({ frame: 2400, method: 'planRoute', params: ROUTE, result: route })
  expect(calls[2].enemies).toEqual([124, 1850, 1720, 2400, 3, 2500, 1400, 2400])
  expect(runCli('bot', [SAMPLE_REPLAY_PATH, '--record', path])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--force'),
  })
})

describe.each(HOSTS)('the %s host', (host) => {
  test('shows what a bot knew and planned at each frame, also from a recording that is cut short', async () => {
    const bytes = readFileSync((await recordGame()).path)
    const app = await openWindow(host, { file: SAMPLE_REPLAY_PATH })
    onTestFinished(() => app.close())
    const { page } = app
    await app.waitForRender()
    const text = gunzipSync(bytes).toString()
    await app.dropFile('game.jsonl.gz', gzipSync(text.replace(/"width":\d+/, '"width":1')))
    const otherMapError = page.getByText('it was recorded on another map')
    await otherMapError.waitFor()
    await app.dropFile('game.jsonl.gz', bytes)
    await app.waitForRender(2400)
    await otherMapError.waitFor({ state: 'detached' })
    expect(await page.getByText('may not be this map').count()).toBe(0)
    await page.keyboard.press('Home')
    await app.getButton('Next frame with requests').click()
    await page.getByText('2 enemies in sight').waitFor()
    await page.getByText('Dropship: complete, no damage').click()
    await page.getByRole('button', { name: 'Go to the next failed request' }).click()
    await page.getByText('2 enemies remembered out of sight').waitFor()
    await page.getByText(/^unit: .*unicorn/).waitFor()
    expect(await findAccessibilityViolations(page)).toEqual([])

    // A lesson step shows the recording again after it is closed.
    await page.keyboard.press('Shift+S')
    await page.locator('textarea:focus').waitFor()
    await page.keyboard.press('Escape')
    await page.getByRole('tab', { name: 'Bot' }).click()
    await app.getButton('Close the recording').click()
    await page.keyboard.press('O')
    await page.locator('li.current > button.item').click()
    await page.getByRole('tab', { name: 'Bot' }).click()
    await page.getByText('2 enemies remembered out of sight').waitFor()

    await app.dropFile('crashed.jsonl', Buffer.from(text.replace('Heron', 'Egret').slice(0, -20)))
    await page.getByText(/recorded on Egret.*may not be this map/).waitFor()
    await page.getByText('After that it is cut short').waitFor()
    await app.getButton('Close the recording').click()
    await page.getByRole('tab', { name: 'Bot' }).waitFor({ state: 'detached' })
    expect(app.errors).toEqual([])
  })
})
