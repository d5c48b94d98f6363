import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { ECONOMY_STEP_FRAMES } from '../../src-main/analysis/economy/economy.ts'
import { GameAnalysis } from '../../src-main/analysis/game-analysis.ts'
import { ScriptedGame } from '../support/scripted-game.ts'
import { findAccessibilityViolations, HOSTS, openWindow } from '../support/window.ts'

const CHAT_TEXT = '<b>glhf</b> 좋은 게임 to all of you'
const [VIDEO_WIDTH, VIDEO_HEIGHT] = [640, 360]
const hasFfmpeg = !spawnSync('ffprobe', ['-version']).error

function createReplay() {
  const game = new ScriptedGame(['Terran', 'Protoss'], { players: [{ name: 'Ann' }, { name: 'Bob' }] })
  game.issueCommands(5, 0, game.players[0].hall, { kind: 'train', type: 'Terran_SCV' })
  game.commands.push({ frame: 48, slot: 0, kind: 'chat', sender: 1, text: CHAT_TEXT })
  const click = { kind: 'rightClick', position: [1000, 1100], target: 0, targetType: null, queued: false }
  game.issueCommands(600, 0, game.players[0].workers[0], click)
  return game.toReplayBytes(2000)
}

describe.each(HOSTS)('watching a game in the %s host', (host) => {
  let app, page, directory
  beforeAll(async () => {
    directory = mkdtempSync(join(tmpdir(), 'highground-video-'))
    const file = join(directory, 'game.rep')
    writeFileSync(file, createReplay())
    app = await openWindow(host, { file, viewport: { width: 1024, height: 640 } })
    page = app.page
    await app.waitForRender()
  })
  afterAll(async () => {
    await app.close()
    rmSync(directory, { recursive: true })
  })

  async function openVideoDialog(menuItem) {
    await app.getButton('Save').click()
    await page.getByRole('menuitem', { name: menuItem }).click()
    await page.getByLabel('Size').selectOption(String(VIDEO_HEIGHT))
  }

  /** Returns ffprobe's description of the saved video, and its first frame's luma. */
  async function saveVideo() {
    const { name, bytes } = await app.captureDownload(() => app.getButton('Save the video').click())
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    const path = join(directory, name)
    writeFileSync(path, bytes)
    const run = (program, options) => execFileSync(program, ['-v', 'error', '-i', path, ...options.split(' ')])
    const [stream] = JSON.parse(run('ffprobe', '-count_frames -show_streams -of json')).streams
    return { stream, luma: run('ffmpeg', '-frames:v 1 -pix_fmt gray -f rawvideo -') }
  }

  test('the observer panel shows the figures and the production at the current time', async () => {
    const row = page.getByRole('region', { name: 'Observer panel' }).getByRole('row', { name: 'Ann' })
    const { series } = new GameAnalysis(createReplay()).reconstruction.economy.players[0]
    for (const [frame, productionCount] of [
      [4 * ECONOMY_STEP_FRAMES, 1],
      [20 * ECONOMY_STEP_FRAMES, 0],
    ]) {
      await app.seek(frame)
      const expectedFigures = ['minerals', 'gas', 'supplyUsed', 'workers', 'armyValue', 'valueLost'].map((name) =>
        String(Math.round(series[name].values[frame / ECONOMY_STEP_FRAMES])),
      )
      await expect.poll(() => row.locator('strong').allTextContents()).toEqual(expectedFigures)
      expect(await row.getByRole('img', { name: 'SCV' }).count()).toBe(productionCount)
    }
    expect(await findAccessibilityViolations(page)).toEqual([])
  })

  test('a chat marker goes to its line, which stays text', async () => {
    await page.getByTestId('chat-marker').click()
    await app.waitForRender(48)
    expect(await page.getByTestId('recent-chat').innerText()).toBe(`Bob ${CHAT_TEXT}`)
  })

  test('the camera follows a player’s orders until the user pans', async () => {
    await app.seek(600)
    await app.selectViewOption('Orders of Ann')
    const { x, y, width, height } = await app.map.boundingBox()
    let pollCount = 0
    const readOffset = async () => {
      const [mapX, mapY] = await app.readMapPosition([x + width / 2 + (pollCount++ % 2), y + height / 2])
      return Math.hypot(mapX - 1000, mapY - 1100)
    }
    await expect.poll(readOffset).toBeLessThan(60)
    await page.mouse.wheel(0, -200)
    await app.seek(610)
    expect(await app.isViewOptionChecked('Orders of Ann')).toBe(true)
    await page.keyboard.press('W')
    await expect.poll(() => app.isViewOptionChecked('Free camera')).toBe(true)
  })

  test.skipIf(!hasFfmpeg)('a time range is saved as a video, with the chat only if chosen', async () => {
    const darkPixelCounts = []
    for (const hasChat of [false, true]) {
      await openVideoDialog('Video of a time range')
      await page.getByLabel('From', { exact: true }).fill('0:03')
      await page.getByLabel('To', { exact: true }).fill('0:02')
      expect(await app.getButton('Save the video').isDisabled()).toBe(true)
      await page.getByLabel('To', { exact: true }).fill('0:03.2')
      if (hasChat) await page.getByLabel('Include the chat').check()
      else expect(await findAccessibilityViolations(page)).toEqual([])
      const { stream, luma } = await saveVideo()
      expect(stream).toMatchObject({
        width: VIDEO_WIDTH,
        height: VIDEO_HEIGHT,
        r_frame_rate: '30/1',
        nb_read_frames: '6',
      })
      const isInChatLine = (index) => index % VIDEO_WIDTH < 100 && Math.abs(index / VIDEO_WIDTH - 26) < 5
      darkPixelCounts.push(luma.filter((value, index) => isInChatLine(index) && value < 30).length)
    }
    expect(darkPixelCounts[1]).toBeGreaterThan(darkPixelCounts[0] + 100)
    await app.waitForRender(610)
  })

  test('a cancelled export restores the time', async () => {
    await openVideoDialog('Video of a time range')
    await app.getButton('Save the video').click()
    await page.getByText(/Recording the video: [1-9]/).waitFor()
    await app.getButton('Cancel').click()
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    await app.waitForRender(610)
  })

  test.skipIf(!hasFfmpeg)('a lesson is saved as a video with its caption', async () => {
    await page.keyboard.press('Shift+S')
    await page.getByLabel('Caption of step 1').fill('Scout with one worker')
    await openVideoDialog('The lesson as a video')
    const { stream, luma } = await saveVideo()
    expect(Number(stream.duration)).toBeCloseTo(3)
    const captionLuma = luma.subarray(VIDEO_WIDTH * (VIDEO_HEIGHT - 48))
    expect(captionLuma.filter((value) => value > 150).length).toBeGreaterThan(100)
  })

  test('the full screen has only the map and the observer panel', async () => {
    await app.selectViewOption('Full screen')
    await app.getButton('Leave full screen').waitFor()
    await expect.poll(async () => (await app.map.boundingBox()).width).toBe(await page.evaluate(() => innerWidth))
    expect([await page.getByRole('tab').count(), await page.getByTestId('recent-chat').count()]).toEqual([0, 0])
    expect(await page.getByRole('region', { name: 'Observer panel' }).isVisible()).toBe(true)
    await page.keyboard.press('Z')
    await page.getByRole('tab', { name: 'Game' }).waitFor()
    expect(app.errors).toEqual([])
  })
})
