import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { createTemporaryDirectory } from '../support/service.ts'
import { findAccessibilityViolations, HOSTS, openWindow } from '../support/window.ts'

test('the review command prints ranked findings, and names and skips a bad file', () => {
  const badPath = join(createTemporaryDirectory(), 'bad.rep')
  writeFileSync(badPath, 'not a replay')
  const { status, stdout, stderr } = runCli('review --json --scouting', [badPath, SAMPLE_REPLAY_PATH])
  expect([status, stderr]).toEqual([1, expect.stringContaining('bad.rep')])
  const { file, frames, winProbability, players, findings } = JSON.parse(stdout)
  expect(file).toBe(SAMPLE_REPLAY_PATH)
  expect(winProbability.values).toHaveLength(Math.floor(frames / 240) + 1)
  const impacts = findings.map(({ impact }) => impact)
  expect(impacts.length).toBeGreaterThan(0)
  expect(impacts).toEqual(impacts.toSorted((a, b) => b - a))
  const { player, title, text, advice } = findings[0]
  expect(players.find(({ slot }) => slot === player).topFindings[0]).toBe(0)
  const report = runCli(`review --player ${player}`, [SAMPLE_REPLAY_PATH]).stdout
  for (const sentence of [title, text, advice]) expect(report).toContain(sentence)
})

test("the review command prints the turning point's battle once", () => {
  expect(runCli('review', [SAMPLE_REPLAY_PATH]).stdout.match(/lost 12 Dragoons/g)).toHaveLength(1)
})

describe.each(HOSTS)('the Review tab in the %s host', (host) => {
  test("describes the turning point's battle once for each player", async () => {
    const app = await openWindow(host, { file: SAMPLE_REPLAY_PATH })
    onTestFinished(() => app.close())
    const panel = app.page.getByRole('tabpanel')
    const countDescriptions = async () => (await panel.innerText()).match(/lost 12 Dragoons/g)?.length
    await panel.getByRole('listitem').getByText('Attacked into a set position').click()
    await app.getButton('Pause').click()
    expect(await countDescriptions()).toBe(1)
    await app.selectFirstPlayer()
    await panel.getByText(/Scripted Terran .*beat/).waitFor()
    expect(await countDescriptions()).toBe(1)
  })

  test('opens first, plays a finding, and makes a lesson and a page', async () => {
    const { players, findings } = runCli('review --json', [SAMPLE_REPLAY_PATH]).json
    const [finding] = findings
    const { name, summary } = players.find(({ slot }) => slot === finding.player)
    const app = await openWindow(host, { file: SAMPLE_REPLAY_PATH, viewport: { width: 1024, height: 720 } })
    onTestFinished(() => app.close())
    const { page } = app
    await page.getByRole('combobox', { name: 'Point of view' }).selectOption({ label: name })
    await page.getByRole('tabpanel', { name: 'Review' }).getByText(summary).waitFor()

    await app.getButton('Watch it').click()
    await page.getByText(finding.advice).waitFor()
    await expect
      .poll(async () => Number(await page.getByRole('slider', { name: 'Time' }).inputValue()))
      .toBeGreaterThan(finding.frame)
    await app.getButton('Pause').click()
    await app.seek(finding.frame)
    expect(await findAccessibilityViolations(page)).toEqual([])

    await app.selectTab('Numbers')
    await page.getByRole('row', { name: /Workers at 4:00 \d+ \d+/ }).waitFor()
    await app.getButton('Save').click()
    const { bytes } = await app.captureDownload(() => app.selectMenuItem('The review as a page'))
    expect(bytes.toString()).toContain(finding.title)
    await page.getByRole('tabpanel', { name: 'Review' }).waitFor()
    await app.getButton('Save').click()
    await app.selectMenuItem('The review as a lesson')
    await page.getByRole('list', { name: 'Steps' }).getByText(finding.title).first().waitFor()
    expect(app.errors).toEqual([])
  })
})
