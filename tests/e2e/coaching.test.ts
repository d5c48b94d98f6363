import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { createSampleVariant } from '../support/sample-variant.ts'
import { writeFiles } from '../support/service.ts'
import { HOSTS, openWindow } from '../support/window.ts'

const [LEAK_COLOR, DOOR_COLOR] = ['#ff5d73', '#f5c451']

describe.each(HOSTS)('coaching several students in the %s host', (host) => {
  let coach, student
  const lessonFiles = []
  beforeAll(async () => void (coach = await openWindow(host)))
  afterEach(() => expect([...coach.errors, ...(student?.errors ?? [])]).toEqual([]))
  afterAll(() => Promise.all([coach.close(), student?.close()]))

  const parseFile = ({ bytes }) => JSON.parse(gunzipSync(bytes))
  const getSteps = ({ page }) => page.getByRole('list', { name: 'Steps' }).locator('li > button')

  async function openGame(opponentName, studentName) {
    const { name, bytes } = createSampleVariant(opponentName, studentName)
    await coach.dropFile(name, bytes)
    await coach.page.getByRole('heading', { name: `${opponentName} vs ${studentName}` }).waitFor()
    await coach.waitForRender()
    await coach.page.getByRole('combobox', { name: 'Point of view' }).selectOption({ label: studentName })
  }

  async function addStep() {
    await coach.page.keyboard.press('Shift+S')
    await coach.page.locator('textarea:focus').waitFor()
    await coach.page.keyboard.press('Escape')
  }

  async function exportLesson(app) {
    await app.getButton('File').click()
    return app.captureDownload(() => app.getButton('Save the file').click())
  }

  test('a step of a playing mistake pauses the clock, and has its marks and its text', async () => {
    await openGame('First opponent', 'Ann')
    await coach.page
      .getByRole('list', { name: 'Costliest mistakes' })
      .getByRole('button', { name: /Attacked into a set position/ })
      .click()
    await coach.getButton('Pause').waitFor()
    await addStep()
    expect(await coach.getButton('Pause').count()).toBe(0)
    const [step] = parseFile(await exportLesson(coach)).lessons[0].steps
    expect(step.caption).toMatch(/^Ann lost \d+ Dragoons/)
    expect(step.savedNotes.map(({ text }) => text)).toContainEqual(expect.stringMatching(/Siege Tanks/))
  })

  test("a route drawn on a playing mistake is compared with that mistake's move, at its start", async () => {
    const { page } = coach
    await coach.selectTab('Review')
    await page.getByText(/more mistakes?$/).click()
    const finding = page.getByRole('tabpanel').getByRole('button', { name: /Moved through enemy fire/ })
    const [startTime] = (await finding.innerText()).match(/\d+:\d\d/)
    await finding.click()
    await expect.poll(() => page.getByTestId('clock').textContent()).not.toBe(startTime)
    await page.keyboard.press('Shift+D')
    await page.getByRole('table', { name: 'Routes side by side' }).getByText('The way it went').waitFor()
    expect([await page.getByTestId('clock').textContent(), await coach.getButton('Pause').count()]).toEqual([
      startTime,
      0,
    ])
    await page.keyboard.press('Escape')
  })

  test("a route drawn on a lost fight is for that army's main unit", async () => {
    const { page } = coach
    await coach.selectTab('Review')
    await page
      .getByRole('button', { name: /Attacked into a set position/ })
      .first()
      .click()
    await page.keyboard.press('Shift+D')
    for (const x of [300, 400]) await page.mouse.click(x, 300)
    await page.keyboard.press('Enter')
    await page.getByRole('table', { name: 'Routes side by side' }).getByText('Dragoon').waitFor()
    await page.keyboard.press('Escape')
  })

  test('choosing a drawing tool pauses the clock', async () => {
    await coach.getButton('Play').click()
    await coach.getButton('Pause').waitFor()
    await coach.page.keyboard.press('Shift+A')
    expect(await coach.getButton('Pause').count()).toBe(0)
  })

  test("a student's next game continues their lesson, and another student's starts a new one", async () => {
    await openGame('Second opponent', 'Ann')
    await addStep()
    lessonFiles.push(await exportLesson(coach))
    await openGame('Third opponent', 'Bo')
    await addStep()
    lessonFiles.push(await exportLesson(coach))
    expect(lessonFiles.map((file) => [file.name, ...parseFile(file).games.map(({ fileName }) => fileName)])).toEqual([
      [expect.stringMatching(/^Ann on Heron Crossing/), 'First opponent v Ann.rep', 'Second opponent v Ann.rep'],
      [expect.stringMatching(/^Bo on Heron Crossing/), 'Third opponent v Bo.rep'],
    ])
  })

  test("a step shows a found wall's door as a door, and not as a leak", async () => {
    const { page } = coach
    await page.keyboard.press('Shift+L')
    await page.getByText(/^A wall with one door/).waitFor()
    await addStep()
    await getSteps(coach).last().click()
    const { x, y, width, height } = await coach.map.boundingBox()
    await expect
      .poll(async () => {
        const { hasColorNear } = await coach.takeScreenshot()
        const isLegendShown = await page.getByRole('group', { name: 'Legend' }).isVisible()
        return [
          isLegendShown,
          ...[DOOR_COLOR, LEAK_COLOR].map((color) => hasColorNear(color, [x + width / 2, y + height / 2], 150)),
        ]
      })
      .toEqual([true, true, false])
  })

  test('signed replies in several files are all reported, and each opens from the list', async () => {
    student = await openWindow(host)
    const replyFiles = {}
    for (const [index, author] of ['Ann', 'Bo'].entries()) {
      const { page } = student
      await student.dropFile(lessonFiles[index].name, lessonFiles[index].bytes)
      await page.getByRole('heading', { name: `vs ${author}` }).waitFor()
      await getSteps(student).first().waitFor()
      const toPagePoint = await student.showTopDownView()
      const notePoint = toPagePoint([800, 1408])
      await page.keyboard.press('Shift+T')
      await page.mouse.click(...notePoint)
      await page.locator('textarea:focus').fill(`Question of ${author}`)
      await student.selectTab('Lesson')
      // A click on a note in the Lesson tab opens it for editing.
      await page.mouse.click(...notePoint)
      await page.getByRole('region', { name: 'Selected note' }).waitFor()
      await student.selectTab('Lesson')
      await student.getButton('File').click()
      const authorField = page.getByRole('textbox', { name: 'Sign your replies as' })
      await authorField.fill('')
      expect(await authorField.evaluate(({ validity }) => validity.valueMissing)).toBe(true)
      await authorField.fill(author)
      const { name, bytes } = await student.captureDownload(() => student.getButton('Save the file').click())
      expect(name).toMatch(` - reply from ${author}.highground`)
      replyFiles[name] = bytes
    }

    const { page } = coach
    const directory = writeFiles(replyFiles)
    const paths = Object.keys(replyFiles).map((name) => join(directory, name))
    await coach.chooseFiles(() => page.keyboard.press('ControlOrMeta+O'), ...paths)
    await page.getByText('2 new replies from Ann and Bo.').waitFor()
    await coach.getButton('2 lesson files…').click()
    await page.getByRole('button', { name: /1 new reply from Ann/ }).click()
    await page
      .getByRole('list', { name: 'Notes' })
      .locator('[aria-current=true]', { hasText: 'Question of Ann' })
      .waitFor()
  })
})
