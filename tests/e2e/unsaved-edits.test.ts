import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { SAMPLE_REPLAY_PATH } from '../support/command-line.ts'
import { HOSTS, openWindow } from '../support/window.ts'

test.each(HOSTS)("the %s host's page prevents unload while an edit is unsaved", async (host) => {
  const { page, library, dropFile, waitForRender, close } = await openWindow(host)
  // If the page still prevents unload, a graceful close would block on a dialog.
  onTestFinished(() => close('SIGKILL'))
  const isUnloadPrevented = () =>
    page.evaluate(() => !window.dispatchEvent(new Event('beforeunload', { cancelable: true })))
  const executeSql = (sql) => new Database(join(library, 'library.sqlite')).exec(sql).close()
  await dropFile(SAMPLE_REPLAY_PATH)
  await waitForRender()

  executeSql("CREATE TRIGGER refuse BEFORE INSERT ON lessons BEGIN SELECT raise(FAIL, 'No room for it'); END")
  await page.keyboard.press('Shift+S')
  await page.getByText('No room for it').first().waitFor()
  expect(await isUnloadPrevented()).toBe(true)

  executeSql('DROP TRIGGER refuse')
  // Each edit also retries the failed saves.
  await page.keyboard.press('Shift+S')
  await expect.poll(isUnloadPrevented).toBe(false)
})
