import { gunzipSync } from 'node:zlib'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { createSampleVariant } from '../support/sample-variant.ts'
import { HOSTS, openWindow } from '../support/window.ts'

describe.each(HOSTS)('two students of one game in the %s host', (host) => {
  let coach, ann, annFile
  beforeAll(async () => {
    ;[coach, ann] = [await openWindow(host), await openWindow(host)]
    const { name, bytes } = createSampleVariant('Ann', 'Bo')
    await coach.dropFile(name, bytes)
    await coach.waitForRender()
  })
  afterEach(() => expect([...coach.errors, ...ann.errors]).toEqual([]))
  afterAll(() => Promise.all([coach.close(), ann.close()]))

  const readText = ({ bytes }) => gunzipSync(bytes).toString()
  const selectPlayer = (label) => coach.page.getByRole('combobox', { name: 'Point of view' }).selectOption({ label })
  const getNoteRow = ({ page }, text) => page.getByRole('list', { name: 'Notes' }).getByRole('button', { name: text })

  async function typeText({ page }, text) {
    await page.locator('textarea:focus').fill(text)
    await page.keyboard.press('Escape')
  }

  async function addNote(app, text, point) {
    await app.page.keyboard.press('Shift+T')
    await app.page.mouse.click(...point)
    await typeText(app, text)
  }

  async function addStep(caption) {
    await coach.page.keyboard.press('Shift+S')
    await typeText(coach, caption)
  }

  async function exportLesson(app, fillDialog) {
    await app.selectTab('Lesson')
    await app.getButton('File').click()
    await fillDialog?.(app.page.getByRole('dialog'))
    return app.captureDownload(() => app.getButton('Save the file').click())
  }

  const signAs = (author) => (dialog) => dialog.getByRole('textbox', { name: 'Sign your replies as' }).fill(author)

  test("get separate lessons, and neither has the other's notes", async () => {
    await selectPlayer('Ann')
    await addNote(coach, 'Note for Ann', [400, 250])
    await addStep('Caption for Ann')
    annFile = await exportLesson(coach)
    await selectPlayer('Bo')
    await addNote(coach, 'Note for Bo', [600, 350])
    await addStep('Caption for Bo')
    const boFile = await exportLesson(coach)
    expect(
      readText(boFile)
        .match(/\w+ for (Ann|Bo)/g)
        .sort(),
    ).toEqual(['Caption for Bo', 'Note for Bo'])
    expect(boFile.name).toMatch(/^Bo on/)
    await coach.page.getByText('This step leaves out 1 note on the map').waitFor()
  })

  test("a student's reply and note reach the coach, and no step of the other student", async () => {
    await ann.dropFile(annFile.name, annFile.bytes)
    await ann.page.getByRole('list', { name: 'Steps' }).waitFor()
    await ann.selectTab('Notes')
    await getNoteRow(ann, 'Note for Ann').click()
    await ann.getButton('Reply').click()
    await typeText(ann, 'Question by Ann')
    const replyFile = await exportLesson(ann, signAs('Ann'))

    await coach.dropFile(replyFile.name, replyFile.bytes)
    await coach.getButton('In reply to: Note for Ann').waitFor()
    // Routes and threat depend on the viewpoint, so the reply opens from that of its lesson and not from the loser's.
    const viewpointSelect = coach.page.getByRole('combobox', { name: 'Point of view' })
    expect(await viewpointSelect.locator('option:checked').innerText()).toBe('Ann')
    await coach.getButton('Reply').click()
    await typeText(coach, 'Answer for Ann')
    await getNoteRow(coach, 'Your reply to Ann').waitFor()
    await selectPlayer('Bo')
    await addStep('Second for Bo')
    const texts = readText(await exportLesson(coach)).match(/\w+ (for|by) (Ann|Bo)/g)
    expect(texts.sort()).toEqual(['Caption for Bo', 'Note for Bo', 'Second for Bo'])
  })

  test("the coach's reply and a step from the opponent's view are sent on request", async () => {
    await coach.page.getByRole('combobox', { name: 'Which lesson' }).selectOption({ index: 2 })
    await coach.page.getByRole('list', { name: 'Steps' }).getByRole('button', { name: 'Caption for Ann' }).click()
    await selectPlayer('Bo')
    await coach.getButton('Add it to this lesson instead').click()
    await typeText(coach, 'Enemy view for Ann')
    const file = await exportLesson(coach, async (dialog) => {
      await dialog.getByRole('checkbox', { name: /Answer for Ann/ }).check()
      await signAs('Coach')(dialog)
    })
    expect(readText(file)).toContain('Enemy view for Ann')
    expect(readText(file)).not.toContain('for Bo')
    await ann.dropFile(file.name, file.bytes)
    await ann.getButton('In reply to: Question by Ann').waitFor()
    await getNoteRow(ann, /Answer for Ann Reply from Coach/).waitFor()
  })
})
