import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import Database from 'better-sqlite3'
import { describe, expect, onTestFinished, test } from 'vitest'
import { SettingsStore } from '../../src-main/library/settings-store.ts'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { createNumberedFiles, createNumberedReplay, createTemporaryDirectory, writeFiles } from '../support/service.ts'
import { HOSTS, openWindow, findAccessibilityViolations } from '../support/window.ts'

function readSetting(libraryDirectory, key) {
  const db = new Database(join(libraryDirectory, 'library.sqlite'), { readonly: true })
  const value = new SettingsStore(db).get(key)
  db.close()
  return value
}

describe.each(HOSTS)('the %s host', (host) => {
  test('imports, searches and watches a directory, and restores the last game and frame after a restart', async () => {
    const libraryDirectory = createTemporaryDirectory()
    const directory = writeFiles({
      ...createNumberedFiles(70),
      'sample.rep': readFileSync(SAMPLE_REPLAY_PATH),
      'bad.rep': 'only text',
    })
    let app = await openWindow(host, { library: libraryDirectory })
    onTestFinished(() => app.close())
    const getLibraryPane = () => app.page.getByRole('navigation', { name: 'Library' })
    const getCountText = () =>
      getLibraryPane()
        .getByText(/^\d+ replays?$/)
        .innerText()

    await getLibraryPane().waitFor({ state: 'hidden' })
    await app.page.keyboard.press('ControlOrMeta+I')
    await app.page.getByRole('textbox', { name: 'Folder' }).fill(' ')
    await app.page.keyboard.press('Enter')
    await app.page.getByRole('dialog').getByText('Enter the path of a folder.').waitFor()
    await app.page.getByRole('textbox', { name: 'Folder' }).fill(`"${directory}"`)
    await app.page.keyboard.press('Enter')
    await app.getButton('1 could not be read…').click()
    expect(await app.page.getByRole('dialog').innerText()).toMatch(/bad\.rep\s+it is not a StarCraft/)
    await app.page.keyboard.press('Escape')
    await expect.poll(getCountText).toBe('71 replays')
    expect(await getLibraryPane().getByRole('listitem').count()).toBeLessThan(71)

    writeFileSync(join(directory, 'just played.rep'), createNumberedReplay(1000))
    await expect.poll(getCountText).toBe('72 replays')
    await app.getButton('Review the latest game').waitFor()
    await app.getButton('Filters').click()
    expect(await findAccessibilityViolations(app.page)).toEqual([])
    await getLibraryPane().getByLabel('Player').fill('player 7')
    await expect.poll(getCountText).toBe('1 replay')
    await app.getButton('Filters').click()
    await getLibraryPane().getByText('1 filter is on').waitFor()
    await app.getButton('Filters').click()
    expect(await getLibraryPane().getByLabel('Player').inputValue()).toBe('player 7')
    await app.getButton('Filters').click()
    await app.getButton('Clear').click()
    await getLibraryPane().getByRole('searchbox').fill('HERON')
    await app.page.keyboard.press('Enter')

    await app.waitForRender()
    await app.showLibrary()
    await app.page.keyboard.press('Space')
    await app.getButton('Pause').click()
    await app.selectTab('Game')
    await app.getButton('Scripted Protoss is me').click()
    await expect.poll(() => getLibraryPane().innerText()).toContain('Lost?')
    await app.getButton('Filters').click()
    await getLibraryPane().getByLabel('Result').selectOption('won')
    await getLibraryPane().getByText('No replays match.').waitFor()
    await app.page.getByRole('combobox', { name: 'Winner' }).selectOption({ label: 'Scripted Protoss (set by you)' })
    await expect.poll(() => getLibraryPane().innerText()).toMatch(/Won(?!\?)/)
    expect(await app.page.getByRole('list', { name: 'Build order' }).innerText()).toMatch(/Pylon[^]*Cybernetics Core/)

    const statePath = join(createTemporaryDirectory(), 'highground-sample.jsonl')
    runCli('units --every 48 --out', [dirname(statePath), SAMPLE_REPLAY_PATH])
    // State files from `units` declare `source` as estimated. A bot's state file has no `source` field.
    writeFileSync(statePath, readFileSync(statePath, 'utf8').replace('"source":', '"unused":'))
    await app.seek(4800)
    await app.selectViewOption('Top-down view')
    await app.chooseFiles(() => app.getButton('Load exact states…').click(), statePath)
    await expect.poll(() => app.page.getByRole('banner').innerText()).toContain('exact')
    // `lastOpened` is saved with a debounce, after the clock stops changing.
    await expect.poll(() => readSetting(libraryDirectory, 'lastOpened')).toMatchObject({ frame: 4800 })
    expect(app.errors).toEqual([])
    await app.close()

    app = await openWindow(host, { library: libraryDirectory })
    await app.waitForRender(4800)
    await app.showLibrary()
    expect(await app.page.getByRole('combobox', { name: 'Point of view' }).inputValue()).toBe('1')
    expect(await app.isViewOptionChecked('Top-down view')).toBe(true)

    await app.page.keyboard.press('I')
    const benchmarkButton = app.getButton('Time other games against this build')
    for (const pressed of ['true', 'false']) {
      await benchmarkButton.click()
      await expect.poll(() => benchmarkButton.getAttribute('aria-pressed')).toBe(pressed)
    }
    // The second tag is entered before the first has been saved.
    await app.page.getByLabel('Add a tag').evaluate((input) => {
      for (input.value of ['연습', 'ladder'])
        for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true }))
    })
    await getLibraryPane().getByRole('searchbox').fill('연습 ladder')
    await expect.poll(getCountText).toBe('1 replay')
    await getLibraryPane().getByRole('searchbox').fill('')
    await app.getButton('Remove…').click()
    await app.getButton('Remove').click()
    await expect.poll(getCountText).toBe('71 replays')
    expect(await app.page.getByRole('alert').allInnerTexts()).toEqual([])
  })
})
