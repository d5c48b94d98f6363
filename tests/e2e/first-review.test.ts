import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { runCli } from '../support/command-line.ts'
import { createSampleVariant } from '../support/sample-variant.ts'
import { createTemporaryDirectory, writeFiles } from '../support/service.ts'
import { HOSTS, openWindow } from '../support/window.ts'

/** Writes one game for each `[winner, loser, day]`, and returns their directory. The sample game's Terran wins. */
function writeGames(games) {
  const files = games.map(([winner, loser, day]) => {
    const { name, bytes } = createSampleVariant(winner, loser, { playedAt: Date.UTC(2020, 0, day) })
    return [name, bytes]
  })
  return writeFiles(Object.fromEntries(files))
}

const importGames = (library, games) => runCli('import', [writeGames(games), '--library', library])

describe.each(HOSTS)("a newcomer's path in the %s host", (host) => {
  test('leads from the library to the last loss, to the one before it, and to a new one', async () => {
    const library = createTemporaryDirectory()
    importGames(library, [
      ['Ann', 'Me', 1],
      ['Bo', 'Me', 2],
      ['Me', 'Cy', 3],
    ])
    const app = await openWindow(host, { library })
    onTestFinished(() => app.close())
    const { page, getButton } = app
    const waitForGame = (name) => page.getByRole('heading', { name }).waitFor()

    await getButton('Review Me’s last loss').click()
    await waitForGame('Bo vs Me')
    await page.getByRole('group', { name: 'Which player is you?' }).getByRole('button', { name: 'Me' }).click()
    expect(await page.getByRole('navigation').count()).toBe(0)

    await getButton('Review the loss before this').click()
    await waitForGame('Ann vs Me')
    await getButton('Watch it').waitFor()
    expect(await page.getByTestId('review-summary').innerText()).toMatch(/^Me\b.* lost to Ann/)
    expect(await getButton('Latest loss').or(getButton('Review the loss before this')).count()).toBe(0)

    importGames(library, [['Di', 'Me', 4]])
    await getButton('Latest loss').click()
    await waitForGame('Di vs Me')
    await getButton('Latest loss').waitFor({ state: 'detached' })
    expect(app.errors).toEqual([])
  })

  test('opens the newest of several chosen replays, and lists their lengths in minutes', async () => {
    const directory = writeGames([
      ['Ann', 'Me', 1],
      ['Bo', 'Me', 3],
      ['Cy', 'Me', 2],
    ])
    const app = await openWindow(host)
    onTestFinished(() => app.close())
    const paths = readdirSync(directory).map((name) => join(directory, name))
    await app.chooseFiles(() => app.getButton('Open a replay').click(), ...paths)
    await app.showLibrary()
    expect(await app.page.getByRole('banner').innerText()).toContain('Bo vs Me')
    await app.page
      .getByRole('navigation')
      .getByText(/2020 · 10 min$/)
      .first()
      .waitFor()
  })

  test('asks a coach only once which player they are', async () => {
    const library = createTemporaryDirectory()
    importGames(library, [
      ['Ann', 'Bo', 1],
      ['Cy', 'Bo', 2],
    ])
    const app = await openWindow(host, { library })
    onTestFinished(() => app.close())
    const { page, getButton } = app
    await getButton('Review Bo’s last loss').click()
    await getButton('Neither').click()
    await getButton('Neither').waitFor({ state: 'detached' })

    await page.reload()
    await page.getByTestId('review-summary').waitFor()
    expect(await getButton('Neither').count()).toBe(0)
  })
})
