import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { createNumberedReplay } from '../support/service.ts'
import { findAccessibilityViolations, HOSTS, openWindow } from '../support/window.ts'

// Map pixels of the sample map. The route detours over the hill between two points south of it, so it differs from the
// computed route between its endpoints. The table omits a computed route that equals a drawn one.
const ROUTE_POSITIONS = [
  [1500, 2432],
  [2048, 1792],
  [2600, 2432],
]
const TEXT_POSITION = [800, 1408]

describe.each(HOSTS)('note and lesson editing in the %s host', { timeout: 300_000 }, (host) => {
  let app, page
  beforeAll(async () => ({ page } = app = await openWindow(host)))
  afterEach(() => expect(app.errors).toEqual([]))
  afterAll(() => app.close('SIGKILL'))

  const getNoteField = () => page.getByRole('textbox', { name: 'The note’s words' })
  const getNoteList = () => page.getByRole('list', { name: 'Notes' })
  const waitForFocus = (field) =>
    expect.poll(() => field.evaluate((node) => node === document.activeElement)).toBe(true)
  async function pressKeys(...keys) {
    for (const key of keys) await page.keyboard.press(key)
  }
  async function exportLesson() {
    await app.getButton('File').click()
    const { bytes } = await app.captureDownload(() => app.getButton('Save the file').click())
    return JSON.parse(gunzipSync(bytes))
  }

  test("the keys of the guide's first lesson produce a step with a route and a caption", async () => {
    const guide = readFileSync(new URL('../../docs/guides/coaches.md', import.meta.url), 'utf8')
    const actions = guide.match(/\n2\. [^]*?\n4\. /)[0].match(/`[^`]+`|click a better route|type/g)
    await app.dropFile(SAMPLE_REPLAY_PATH)
    await app.selectTab('Moments')
    await app.getButton('Mistakes').click()
    await page.getByRole('list', { name: 'Moments' }).getByText('Costly move').first().click({ timeout: 90_000 })
    const toPagePoint = await app.showTopDownView()
    const texts = ['Swing wide', 'The caption']
    for (const action of actions) {
      if (action === 'type') {
        await page.locator('textarea:focus').waitFor()
        await page.keyboard.type(texts.shift())
      } else if (action.startsWith('`')) await pressKeys(action.slice(1, -1).replace('Esc', 'Escape'))
      else for (const position of ROUTE_POSITIONS) await page.mouse.click(...toPagePoint(position))
    }
    const { lessons, games } = await exportLesson()
    expect(games[0].notes).toMatchObject([{ kind: 'route', text: 'Swing wide' }])
    expect(lessons[0].steps).toMatchObject([{ caption: 'The caption', notes: [games[0].notes[0].id] }])
  })

  test('a step keeps its computed route, and a note that is deleted later', async () => {
    const routeTable = page.getByRole('table', { name: 'Routes side by side' })
    await pressKeys('N')
    await getNoteList().getByText('Swing wide').click()
    await routeTable.getByText(/^Computed/).waitFor()
    await pressKeys('Shift+S')
    await page.locator('textarea:focus').waitFor()
    await pressKeys('Escape', 'N', 'Delete', 'Shift+P', 'ArrowRight')
    await page.getByText('2 / 2').waitFor()
    for (const text of [/^Computed/, 'Swing wide']) await routeTable.getByText(text).waitFor()
    await pressKeys('Escape')
  })

  test('a step keeps the marker of a moment', async () => {
    await app.selectTab('Moments')
    await app.getButton('Fights').click()
    await page.getByRole('list', { name: 'Moments' }).getByRole('button').first().click()
    await pressKeys('Shift+S')
    await page.locator('textarea:focus').waitFor()
    await pressKeys('Escape')
    for (const index of [0, 2])
      await page.getByRole('list', { name: 'Steps' }).locator('li > button').nth(index).click()
    await app.getButton('Use this view').click()
    expect((await exportLesson()).lessons[0].steps[2].marker).toHaveLength(2)
  })

  test('Korean composition in a note survives saving, and Escape during it stays in the field', async () => {
    const session = await page.context().newCDPSession(page)
    const toPagePoint = await app.showTopDownView()
    await pressKeys('Shift+T')
    await page.mouse.click(...toPagePoint(TEXT_POSITION))
    await waitForFocus(getNoteField())
    for (const states of [
      ['ㅇ', '어', '언'],
      ['ㄷ', '더', '덕'],
    ]) {
      for (const text of states) {
        await session.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 })
        await page.getByTestId('saving').getByText('Saved', { exact: true }).waitFor()
      }
      await pressKeys('Escape')
      await session.send('Input.insertText', { text: states.at(-1) })
    }
    await waitForFocus(getNoteField())
    expect(await getNoteField().inputValue()).toBe('언덕')
    await pressKeys('Escape')
  })

  test('each visit to a text field is one undo step, also after another game was open', async () => {
    await getNoteField().focus()
    await pressKeys('End')
    await page.keyboard.type(' up')
    await pressKeys('Escape')
    await app.dropFile('other.rep', createNumberedReplay(1))
    await getNoteList().waitFor({ state: 'detached' })
    await app.dropFile(SAMPLE_REPLAY_PATH)
    await page.getByRole('heading', { name: /^Scripted Terran/ }).waitFor()
    await app.selectTab('Notes')
    await getNoteList().getByText('언덕 up').waitFor()
    await pressKeys('ControlOrMeta+Z')
    expect(await getNoteField().inputValue()).toBe('언덕')
  })

  test('the preview lists the chat and each note, and a note outside the steps is sent only if ticked', async () => {
    await pressKeys('O')
    await app.getButton('File').click()
    const dialog = page.getByRole('dialog', { name: 'What the file will contain' })
    expect(await dialog.innerText()).toMatch(/1 chat message, removed[^]*Swing wide[^]*언덕/)
    expect(await dialog.getByRole('checkbox', { name: '언덕' }).isChecked()).toBe(false)
    expect(await findAccessibilityViolations(page)).toEqual([])
    await dialog.getByRole('checkbox', { name: '언덕' }).check()
    const { bytes } = await app.captureDownload(() => app.getButton('Save the file').click())
    expect(JSON.parse(gunzipSync(bytes)).games[0].notes).toMatchObject([{ text: '언덕' }])
  })

  test('Escape cancels the renaming of a lesson, and a new tag', async () => {
    const title = page.getByRole('textbox', { name: 'Title' })
    const originalTitle = await title.inputValue()
    await title.fill('Oops')
    await pressKeys('Escape')
    expect(await title.inputValue()).toBe(originalTitle)

    await app.selectTab('Game')
    await page.getByRole('combobox', { name: /tag/i }).last().fill('oops')
    await pressKeys('Escape')
    expect(await page.getByText('#oops').count()).toBe(0)
  })

  test.runIf(host === 'browser')(
    'with the server stopped, an edit is shown as unsaved and can be downloaded',
    async () => {
      await app.selectTab('Lesson')
      process.kill(app.pid, 'SIGKILL')
      await page.getByRole('dialog', { name: 'Highground has stopped' }).getByRole('button', { name: 'Close' }).click()
      await page.getByRole('textbox', { name: 'Title' }).fill('Written offline')
      const { bytes } = await app.captureDownload(() => app.getButton('Not saved: download').click())
      expect(JSON.parse(bytes)).toMatchObject([{ title: 'Written offline' }])
      // The browser logs each message that is sent to a closed socket.
      app.errors.splice(0, Infinity, ...app.errors.filter((text) => !text.includes('WebSocket')))
    },
  )
})
