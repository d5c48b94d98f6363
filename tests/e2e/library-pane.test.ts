import { readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { writeMap } from '../../scripts/starcraft2-writer/write-map.ts'
import { writeReplay } from '../../scripts/starcraft2-writer/write-replay.ts'
import { Library } from '../../src-main/library/library.ts'
import { computeFileId } from '../../src-main/operations/files/hashes.ts'
import { encodeMessage } from '../../src-preload/socket-codec.ts'
import { ALL_EVENTS_REPLAY_SPEC, MAP_SPEC } from '../analysis/games/starcraft2/fixtures.ts'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { createNumberedReplay, writeFiles } from '../support/service.ts'
import { HOSTS, openWindow } from '../support/window.ts'
import { createCp949Zip } from '../support/zip.ts'

const LESSON_FILE = readFileSync(join(import.meta.dirname, '../library/version-1/lesson.highground'))

async function openApp(host) {
  const app = await openWindow(host)
  onTestFinished(() => app.close())
  return { ...app, pane: app.page.getByRole('navigation', { name: 'Library' }) }
}

describe.each(HOSTS)('the library pane in the %s host', (host) => {
  test('reports every one of several opened files, and a search hit opens its note', async () => {
    const app = await openApp(host)
    const files = {
      ...Object.fromEntries(Array.from({ length: 5 }, (_, index) => [`bad ${index}.rep`, 'text'])),
      'a.highground': LESSON_FILE,
      'pack.zip': createCp949Zip({
        '결승.rep': createNumberedReplay(1),
        '깨짐.rep': 'text',
        'b.highground': LESSON_FILE,
      }),
    }
    const directory = writeFiles(files)
    await app.chooseFiles(
      () => app.page.keyboard.press('ControlOrMeta+O'),
      ...Object.keys(files).map((name) => join(directory, name)),
    )
    await app.waitForRender()
    for (const [buttonName, expectedText] of [
      ['6 could not be read…', /bad 0\.rep\s+it is not[^]*깨짐\.rep/],
      ['2 lesson files…', /a\.highground\s+Added[^]*b\.highground/],
    ]) {
      await app.getButton(buttonName).click()
      expect(await app.page.getByRole('dialog').innerText()).toMatch(expectedText)
      await app.page.keyboard.press('Escape')
    }

    await app.pane.getByRole('searchbox').fill('탱크')
    await app.page.keyboard.press('Enter')
    await app.page.getByRole('list', { name: 'Notes' }).locator('[aria-current=true]', { hasText: '탱크' }).waitFor()
    expect(app.errors).toEqual([])
  })

  test('a watched file is reported while it is unreadable, and unticking stops the watch', async () => {
    const { page, pane } = await openApp(host)
    const directory = writeFiles({ 'first.rep': createNumberedReplay(1) })
    async function importDirectory(shouldWatch) {
      await page.getByRole('textbox', { name: 'Folder' }).fill(directory)
      await page.getByRole('dialog').getByRole('checkbox').setChecked(shouldWatch)
      await page.getByRole('textbox', { name: 'Folder' }).press('Enter')
      await page.getByRole('dialog').waitFor({ state: 'detached' })
    }
    await page.keyboard.press('ControlOrMeta+I')
    await importDirectory(true)
    await pane.getByText(/^1 replay$/).waitFor()

    const failureButton = pane.getByRole('button', { name: '1 could not be read…' })
    writeFileSync(join(directory, 'second.rep'), 'half written')
    await failureButton.waitFor()
    writeFileSync(join(directory, 'second.rep'), createNumberedReplay(2))
    await pane.getByText(/^2 replays$/).waitFor()
    await failureButton.waitFor({ state: 'detached' })

    const stopButton = page.getByRole('button', { name: 'Stop watching' })
    await page.keyboard.press('ControlOrMeta+I')
    await stopButton.waitFor()
    await importDirectory(false)
    await page.keyboard.press('ControlOrMeta+I')
    await page.getByRole('dialog').waitFor()
    await stopButton.waitFor({ state: 'detached' })
  })

  test('a rescan does not repeat the failures of the import report, even after it is dismissed', async () => {
    const { page, pane } = await openApp(host)
    const directory = writeFiles({ 'first.rep': createNumberedReplay(1), 'bad.rep': 'text' })
    await page.keyboard.press('ControlOrMeta+I')
    await page.getByRole('textbox', { name: 'Folder' }).fill(directory)
    await page.getByRole('dialog').getByRole('checkbox').check()
    await page.getByRole('textbox', { name: 'Folder' }).press('Enter')
    const failureButtons = pane.getByRole('button', { name: /could not be read…/ })
    await failureButtons.waitFor()

    writeFileSync(join(directory, 'bad.rep'), 'text')
    writeFileSync(join(directory, 'second.rep'), createNumberedReplay(2))
    await pane.getByText(/^2 replays$/).waitFor()
    expect(await failureButtons.count()).toBe(1)
    await pane.getByRole('button', { name: 'Dismiss' }).click()
    expect(await failureButtons.count()).toBe(0)

    writeFileSync(join(directory, 'other.rep'), 'text')
    expect(await failureButtons.innerText()).toBe('1 could not be read…')
  })

  test('the import dialog explains an empty path, and expands ~', async () => {
    const { page } = await openApp(host)
    await page.keyboard.press('ControlOrMeta+I')
    for (const [path, expectedText] of [
      ['', 'Enter the path of a folder.'],
      ['~/missing replays', `${join(homedir(), 'missing replays')}: there is no such folder`],
    ]) {
      await page.getByRole('textbox', { name: 'Folder' }).fill(path)
      await page.keyboard.press('Enter')
      expect.soft(await page.getByRole('dialog').getByRole('alert').innerText()).toBe(expectedText)
    }
  })

  test("the open game shows another process's tags and saved walls, and keeps them", async () => {
    const app = await openApp(host)
    const { page } = app
    await app.dropFile(SAMPLE_REPLAY_PATH)
    await app.selectTab('Game')
    const [library, id] = [new Library(app.library, 'test'), computeFileId(readFileSync(SAMPLE_REPLAY_PATH))]
    onTestFinished(() => library.close())
    library.replays.setTags(id, ['first'])
    await page.getByLabel('Add a tag').fill('second')
    await page.keyboard.press('Enter')
    await expect.poll(() => library.replays.getEntry(id).tags.toSorted()).toEqual(['first', 'second'])
    library.replays.setTags(id, ['third'])
    await page.getByRole('tabpanel').getByText('#third').waitFor()

    await page.getByLabel('Add a tag').blur()
    await page.keyboard.press('Shift+B')
    for (const [index, name] of ['First wall', 'Second wall'].entries()) {
      library.walls.add(id, { name, start: [index, 0], against: 'Zerg_Zergling', buildings: [] })
      await page.getByRole('tabpanel').getByText(name).waitFor()
    }
  })

  test('applies a StarCraft II map that is imported while its game is open', async () => {
    const app = await openApp(host)
    await app.dropFile('game.SC2Replay', writeReplay(ALL_EVENTS_REPLAY_SPEC))
    await app.getButton('Choose the map file…').waitFor()
    await app.seek(1344)
    await app.dropFile('revision.SC2Map', writeMap({ ...MAP_SPEC, units: MAP_SPEC.units.slice(2) }))
    await app.page.getByText('another revision').first().waitFor()
    runCli('import --library', [app.library, writeFiles({ 'exact.SC2Map': writeMap(MAP_SPEC) })])
    await app.getButton('Choose the map file…').waitFor({ state: 'detached' })
    await app.waitForRender(1344)
  })
})

// Only the browser host's transport can be intercepted. The desktop host's test checks that its menu sends these events.
test.runIf(HOSTS.includes('browser'))(
  "the menu's Undo and Redo apply to the focused text field, or else to the edits",
  async () => {
    const app = await openApp('browser')
    let socket
    await app.page.routeWebSocket(/socket/, (route) => (socket = route).connectToServer())
    await app.page.reload()
    await app.getButton('Open a replay').waitFor()
    const runMenuCommand = (command) =>
      socket.send(Buffer.from(encodeMessage({ t: 'q', m: 'runMenuCommand', a: [command] })))
    await app.dropFile(SAMPLE_REPLAY_PATH)
    await app.waitForRender()
    await app.page.keyboard.press('Shift+S')
    const caption = app.page.getByRole('textbox', { name: /caption/i })
    await caption.waitFor()

    await app.showLibrary()
    const searchBox = app.pane.getByRole('searchbox')
    await searchBox.pressSequentially('x')
    runMenuCommand('undo')
    await expect.poll(() => searchBox.inputValue()).toBe('')
    expect(await caption.count()).toBe(1)

    await searchBox.blur()
    runMenuCommand('undo')
    await caption.waitFor({ state: 'detached' })
    runMenuCommand('redo')
    await caption.waitFor()
  },
)
