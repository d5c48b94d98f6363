import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { describe, expect, onTestFinished, test } from 'vitest'
import { runCli, SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { ScriptedGame } from '../support/scripted-game.ts'
import { createTemporaryDirectory } from '../support/service.ts'
import { findAccessibilityViolations, HOSTS, openWindow } from '../support/window.ts'

test('the economy command writes the same series as JSON and CSV, and replaces only its own files', () => {
  const directory = createTemporaryDirectory()
  const [replayPath, jsonPath, csvPath] = ['rep', 'economy.json', 'economy.csv'].map((extension) =>
    join(directory, `game.${extension}`),
  )
  writeFileSync(replayPath, new ScriptedGame(['Terran', 'Zerg'], { players: [{ name: '=1+1' }] }).toReplayBytes(1000))
  const runEconomy = () => runCli('economy --csv --every 100', [replayPath, '--out', directory])
  expect([runEconomy().status, runEconomy().status]).toEqual([0, 0])

  const { step, players } = JSON.parse(readFileSync(jsonPath, 'utf8'))
  const rows = parse(readFileSync(csvPath), { bom: true, columns: true }).filter(({ slot }) => slot === '0')
  expect([step, players[0].minerals[0], players[0].supplyCap[0], players[0].sources.minerals]).toEqual([
    100,
    50,
    10,
    'estimated',
  ])
  expect(rows).toHaveLength(11)
  expect(rows.map(({ mineralsHigh }) => +mineralsHigh)).toEqual(players[0].intervals.minerals.high)
  expect(rows[0].name).toBe("'=1+1")

  writeFileSync(csvPath, 'my own table')
  expect(runEconomy()).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') })
  expect(readFileSync(csvPath, 'utf8')).toBe('my own table')
})

describe.each(HOSTS)('the %s host', (host) => {
  test('the Economy tab follows the timeline, and a click on a chart moves it', async () => {
    const app = await openWindow(host, { file: SAMPLE_REPLAY_PATH })
    onTestFinished(() => app.close())
    const { page } = app
    await app.waitForRender()
    await app.selectTab('Economy')
    await app.seek(0)
    const workerCount = page.getByTestId('workers')
    expect(await workerCount.textContent()).toBe('4')

    const slider = page.getByRole('slider', { name: 'Time' })
    await page.getByRole('img', { name: 'Unspent minerals over the game' }).click()
    expect((await slider.inputValue()) / (await slider.getAttribute('max'))).toBeCloseTo(0.5, 1)
    expect(Number(await workerCount.textContent())).toBeGreaterThan(4)
    expect(await findAccessibilityViolations(page)).toEqual([])
    expect(app.errors).toEqual([])
  })
})
