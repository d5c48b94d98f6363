import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { createSampleVariant } from '../support/sample-variant.ts'
import { createTemporaryDirectory, writeFiles } from '../support/service.ts'
import { findAccessibilityViolations, HOSTS, openWindow } from '../support/window.ts'

const MARKUP_NAME = '<img src=x>{a}'

test('the opponent command prints and saves the report, and names a choice without games', () => {
  const [library, directory] = [
    createTemporaryDirectory(),
    writeFiles({ 'other.html': '<!doctype html><title>Notes</title>' }),
  ]
  runCli('import', [SAMPLE_REPLAY_PATH, '--library', library])
  const runOpponent = (options, ...paths) =>
    runCli('opponent', ['scripted protoss', '--library', library, ...options.split(' '), ...paths])
  const pagePath = join(directory, 'report.html')
  const { json } = runOpponent('--json --game BroodWar --on heron --html', pagePath)
  expect(json).toMatchObject({ game: 'broodwar', matchup: 'PvT', map: 'Heron Crossing (sample)' })
  expect(json.sections[0].table[1].slice(0, 2)).toEqual(['1 Gate Core', '1 of 1'])
  expect(readFileSync(pagePath, 'utf8')).toContain('data:image/png')
  expect(runOpponent('--on python')).toMatchObject({ status: 1, stderr: expect.stringContaining('Heron Crossing') })
  expect(runOpponent('--matchup PvZ')).toMatchObject({ status: 1, stderr: expect.stringContaining('no such') })
  expect(runOpponent('--game chess')).toMatchObject({ status: 2, stderr: expect.stringContaining('starcraft2') })
  expect(runOpponent('--html', join(directory, 'other.html')).stderr).toContain('--force')
})

describe.each(HOSTS)('the opponent report in the %s host', (host) => {
  test('opens from a profile, and saves as a page in which names stay text', { timeout: 300_000 }, async () => {
    const library = createTemporaryDirectory()
    const files = Object.fromEntries(
      ['Ann', 'Bo'].map((name) => [`${name}.rep`, createSampleVariant(name, MARKUP_NAME).bytes]),
    )
    runCli('import', [writeFiles(files), '--library', library])
    const app = await openWindow(host, { library })
    onTestFinished(() => app.close())
    const { page, getButton } = app
    const pane = page.getByRole('navigation', { name: 'Library' })
    await pane.getByText('Players', { exact: true }).click()
    await pane.getByRole('button', { name: MARKUP_NAME }).click()
    await getButton('Opponent report').click()
    const report = page.getByRole('article', { name: 'Opponent report' })
    await report.getByRole('heading', { name: `${MARKUP_NAME}: PvT on` }).waitFor({ timeout: 200_000 })
    await report.getByRole('row', { name: /^Scout 2 of 2/ }).waitFor()
    await report.getByRole('img', { name: 'Scout' }).waitFor()
    await report.getByText(/survives in \d of 2 games/).waitFor()
    expect(await findAccessibilityViolations(page)).toEqual([])

    const html = (await app.captureDownload(() => getButton('Save as a page').click())).bytes.toString()
    const savedPage = await page.evaluate(
      (html) => {
        const { title, images } = new DOMParser().parseFromString(html, 'text/html')
        return { title, sources: [...images].map(({ src }) => src.slice(0, 14)) }
      },
      html.replace(/<style>.*<\/style>/s, ''),
    )
    expect(savedPage.title).toContain(MARKUP_NAME)
    expect(savedPage.sources).toEqual(new Array(await report.locator('img').count()).fill('data:image/png'))
    expect(app.errors).toEqual([])
  })
})
