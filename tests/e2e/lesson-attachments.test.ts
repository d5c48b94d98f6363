import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { describe, expect, onTestFinished, test } from 'vitest'
import { encodeNpy } from '../../src-main/exports/encoding/npy.ts'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { createNote } from '../support/notes.ts'
import { createTemporaryDirectory } from '../support/service.ts'
import { HOSTS, openWindow } from '../support/window.ts'

const VIEWPORT = { width: 1100, height: 640 }

function writeExactStateFile() {
  const directory = createTemporaryDirectory()
  runCli('units --every 480 --out', [directory, SAMPLE_REPLAY_PATH])
  const path = join(directory, 'highground-sample.jsonl')
  writeFileSync(path, readFileSync(path, 'utf8').replace('"source":', '"unused":'))
  return path
}

/** Saves a lesson with a step each for a bot's heatmap, a player's habits and a state file, and returns its file. */
async function createLessonFile(host) {
  const app = await openWindow(host, { file: SAMPLE_REPLAY_PATH, viewport: VIEWPORT })
  try {
    const { page } = app
    const legend = page.getByRole('group', { name: 'Legend' })
    async function addStep() {
      await page.keyboard.press('Shift+S')
      await page.locator('textarea:focus').waitFor()
      await page.keyboard.press('Escape')
      await app.selectTab('Game')
    }
    await app.waitForRender()
    await app.dropFile(
      'mine.npy',
      encodeNpy(
        new Float32Array(128 * 112).map((_, tile) => tile),
        [112, 128],
      ),
    )
    await legend.getByText('mine.npy').waitFor()
    await addStep()
    await app.getButton('Army paths').click()
    await legend.getByText('Army paths').waitFor()
    await addStep()
    await app.chooseFiles(() => app.getButton('Load exact states…').click(), writeExactStateFile())
    await page.getByRole('banner').getByText('exact').waitFor()
    await addStep()
    await page.keyboard.press('O')
    await app.getButton('File').click()
    await page.getByRole('dialog').getByText('mine.npy').waitFor()
    expect(await page.getByRole('dialog').innerText()).toMatch(/habits in 1 game[^]*highground-sample.jsonl/)
    const { bytes } = await app.captureDownload(() => app.getButton('Save the file').click())
    expect(app.errors).toEqual([])
    return JSON.parse(gunzipSync(bytes))
  } finally {
    await app.close()
  }
}

describe.each(HOSTS)('the %s host', { timeout: 300_000 }, (host) => {
  test("another library shows each step's heatmap, habits, exact units and route waits", async () => {
    const document = await createLessonFile(host)
    const points = [
      [1500, 2432],
      [1700, 2432],
      [1700, 2432],
      [1900, 2432],
    ]
    const route = createNote('waiting', { kind: 'route', points, text: 'Pause', elapsedFrames: [0, 50, 526, 576] })
    Object.assign(document.lessons[0].steps[2], { notes: [route.id], savedNotes: [route] })

    const app = await openWindow(host, { viewport: VIEWPORT })
    onTestFinished(() => app.close())
    const { page } = app
    const [legend, exactBadge] = [
      page.getByRole('group', { name: 'Legend' }),
      page.getByRole('banner').getByText('exact'),
    ]
    await app.dropFile('sent.highground', JSON.stringify(document))
    await legend.getByText('mine.npy').waitFor()
    await page.keyboard.press('PageDown')
    await legend.getByText('Army paths').waitFor()
    await page.keyboard.press('PageDown')
    await exactBadge.waitFor()
    // 576 frames of 42 ms, where the walk alone takes 4 seconds.
    await page.keyboard.press('N')
    await page
      .getByRole('table', { name: 'Routes side by side' })
      .getByText(/^24\.2/)
      .waitFor()
    expect(await legend.getByText(/mine.npy|Army paths/).count()).toBe(0)
    await page.keyboard.press('PageUp')
    await legend.getByText('Army paths').waitFor()
    expect([await exactBadge.count(), app.errors]).toEqual([0, []])
  })
})
