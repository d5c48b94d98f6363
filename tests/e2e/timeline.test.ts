import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { createSampleVariant } from '../support/sample-variant.ts'
import { HOSTS, openWindow } from '../support/window.ts'

describe.each(HOSTS)('the timeline in the %s host', (host) => {
  let app, timeline
  beforeAll(async () => {
    app = await openWindow(host)
    const { name, bytes } = createSampleVariant('Ann', 'Bo', { frames: 18_000 })
    await app.dropFile(name, bytes)
    await app.waitForRender()
    await app.page.getByTestId('win-chance').first().waitFor()
    timeline = app.page.locator('footer[aria-label=Timeline]')
  })
  afterAll(() => app.close())

  test.each([1280, 1024])('keeps its legend and times off its lines and each other at %i px', async (width) => {
    await app.resize({ width, height: 720 })
    const chart = await timeline.getByRole('img', { name: /^Army supply/ }).boundingBox()
    const labels = await timeline.locator('.legend, .tick').evaluateAll((elements) =>
      elements.map((element) => {
        const range = new Range()
        range.selectNodeContents(element)
        return range.getBoundingClientRect().toJSON()
      }),
    )
    for (const readout of await timeline.getByTestId('win-chance').all()) {
      const { x, width } = await readout.boundingBox()
      expect(x + width).toBeLessThan(chart.x)
    }
    expect(labels.length).toBeGreaterThan(2)
    expect(labels.filter(({ bottom }) => bottom > chart.y + 1)).toEqual([])
    expect(labels.filter(({ left }, index) => left < labels[index - 1]?.right)).toEqual([])
  })

  test('explains a replay that is longer than its game, as do the review and the Game tab', async () => {
    const { page } = app
    const summary = await page.getByTestId('review-summary').textContent()
    const [, gameTime] = summary.match(/ in (\d+:\d\d)\./)
    const [, replayTime] = (await timeline.textContent()).match(/\/ (\d+:\d\d)/)
    expect(gameTime).not.toBe(replayTime)
    expect(summary).toContain(`runs on until ${replayTime}`)
    expect(await timeline.textContent()).toContain(`Game ended at ${gameTime}`)
    await app.selectTab('Game')
    await page.getByText(`${gameTime} (the replay runs on until ${replayTime})`).waitFor()
    expect(app.errors).toEqual([])
  })
})
