import { describe, expect, onTestFinished, test } from 'vitest'
import { writeReplay } from '../../scripts/replay-writer/write-replay.ts'
import { runCli } from '../support/command-line.ts'
import { killDuringSummaries } from '../support/kill-summaries.ts'
import { createSampleVariant } from '../support/sample-variant.ts'
import { createTemporaryDirectory, writeFiles } from '../support/service.ts'
import { findAccessibilityViolations, HOSTS, openWindow } from '../support/window.ts'

const MARKUP_NAME = '<img src=x>{a}'
const MARKUP_CHAT = '<b>gg</b> {0}'

/** Imports three sample games of one person under two names, and a game with chat. Returns the library's directory. */
function createLibrary() {
  const library = createTemporaryDirectory()
  const files = writeFiles({
    'first.rep': createSampleVariant(MARKUP_NAME, 'Bo').bytes,
    'second.rep': createSampleVariant('이영호', 'Bo').bytes,
    'third.rep': createSampleVariant(MARKUP_NAME, 'bo').bytes,
    'chat.rep': writeReplay({
      players: [{ name: 'Ann' }, { name: 'Cy' }],
      commands: [{ frame: 480, slot: 0, kind: 'chat', sender: 0, text: MARKUP_CHAT }],
    }),
  })
  runCli('import', [files, '--library', library])
  return { library, files }
}

test('the command line profiles a player under all their names, and searches by what happened', () => {
  const { library, files } = createLibrary()
  const run = (...parts) => runCli(...parts, ['--library', library])
  const review = runCli('review --json', [`${files}/first.rep`]).json
  const [strategy] = review.players[0].strategies
  const kinds = new Set(review.findings.filter(({ player }) => player === 0).map(({ kind }) => kind))
  expect(kinds.size).toBeGreaterThan(0)

  expect(run('players merge --json', [MARKUP_NAME, '이영호']).json.gameCount).toBe(3)
  const profile = run('profile 이영호 --json').json
  expect(profile).toMatchObject({
    names: [MARKUP_NAME, '이영호'],
    gameCount: 3,
    matchups: [{ name: 'TvP', gameCount: 3 }],
  })
  expect(profile.strategies).toContainEqual(expect.objectContaining({ name: strategy, gameCount: 3 }))
  expect(new Set(profile.recurringFindings.map(({ kind }) => kind))).toEqual(kinds)
  expect(run('profile 이영호').stdout).toContain('in 3 of the last 3 games against Protoss')
  expect(run('players split 이영호 --json').json.names).toEqual(['이영호'])

  const unknown = run('profile An --json')
  expect([unknown.status, unknown.json.gameCount, unknown.stderr]).toEqual([
    0,
    0,
    expect.stringContaining('Similar: Ann.'),
  ])
  expect(run('players merge Ann Nobody')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no player "Nobody"'),
  })

  const found = run('list --json --save Mine --strategy', [strategy.toUpperCase()], '--player 이영호').lines
  expect(found).toMatchObject([{ file: 'second.rep', match: { slot: 0, text: strategy } }])
  expect(run('list --json --saved Mine').lines).toEqual(found)
  expect(run('list --strategy Nonsense').stderr).toContain('No analysed game has "Nonsense"')
  expect(run('list --before 5:00').status).toBe(2)
})

test('kills during the background analysis lose nothing', { timeout: 300_000 }, async () => {
  expect(await killDuringSummaries(createTemporaryDirectory(), 3)).toMatchObject({ killCount: 3 })
})

describe.each(HOSTS)('profiles in the %s host', (host) => {
  test(
    'the background analysis fills a profile and a saved search, which open their moments',
    { timeout: 300_000 },
    async () => {
      const { library } = createLibrary()
      // The background workers have a low priority, so a busy machine would starve two whole games.
      runCli('profile Bo --library', [library])
      const app = await openWindow(host, { library })
      onTestFinished(() => app.close())
      const { page, getButton } = app
      const pane = page.getByRole('navigation', { name: 'Library' })
      const profile = page.getByRole('region', { name: 'Profile' })

      await pane.getByText('Analysis paused: 1 left').waitFor()
      await getButton('Resume the analysis').click()
      await getButton('Filters').click()
      await getButton('What happened').click()
      await pane.getByLabel('Chat').fill('GG</b>')
      await pane.getByText(`0:20 · “${MARKUP_CHAT}”`).waitFor({ timeout: 120_000 })
      await getButton('Save this search').click()
      await page.getByLabel('Name of the search').fill('<i>Manners</i>')
      await getButton('Save').click()
      await getButton('Clear').click()
      await getButton('<i>Manners</i>').click()
      await pane.getByText('1 replay', { exact: true }).waitFor()
      await pane.getByText(MARKUP_CHAT).click()
      await app.waitForRender(480)

      await app.showLibrary()
      await getButton('Players').click()
      await pane.getByRole('button', { name: MARKUP_NAME }).click()
      await profile.getByRole('heading', { name: MARKUP_NAME }).waitFor()
      await profile.getByText('It takes three games to show what recurs.').waitFor()
      await page.keyboard.press('ArrowRight')
      expect(await page.locator('[data-frame]').getAttribute('data-frame')).toBe('480')
      await getButton('Names').click()
      await page.getByLabel('Find another name of this player').fill('영호')
      await getButton('Merge').click()
      await getButton('Split off').first().waitFor()
      await page.keyboard.press('Escape')
      await getButton('Lately').click()
      await profile.getByText('in 3 of the last 3 games against Protoss').first().waitFor()
      expect(await findAccessibilityViolations(page)).toEqual([])
      expect(await page.locator('img[src=x], nav b, nav i').count()).toBe(0)

      const [moment] = runCli('profile 이영호 --json --library', [library]).json.patterns[0].moments
      await profile.getByTitle('at this moment').first().click()
      await app.waitForRender(moment.frame)
      await page.getByRole('tabpanel').locator('li.selected').waitFor()
      expect([await profile.count(), app.errors]).toEqual([0, []])
    },
  )
})
