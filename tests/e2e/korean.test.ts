import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { findAccessibilityViolations, HOSTS, openWindow } from '../support/window.ts'

const HANGUL_PATTERN = /[가-힣]/

test.each(HOSTS)('%s: the language follows the system until the user chooses another', async (host) => {
  const library = mkdtempSync(join(tmpdir(), 'highground-language-'))
  const options = { library, locale: 'ko-KR', viewport: { width: 1024, height: 700 } }
  let window = await openWindow(host, options)
  onTestFinished(async () => {
    await window.close()
    rmSync(library, { recursive: true, force: true })
  })
  const getPageLanguage = () => window.page.locator('html').getAttribute('lang')
  const { page, getButton } = window

  expect(await getPageLanguage()).toBe('ko')
  await getButton('예제 경기 열기').click()
  await window.waitForRender()
  await page.getByRole('heading', { name: '가장 뼈아픈 실수' }).waitFor()
  expect(await page.getByRole('tabpanel').first().innerText()).not.toMatch(/이\(가\)|을\(를\)|은\(는\)|\(으\)로/)
  expect(await findAccessibilityViolations(page)).toEqual([])

  await page.setViewportSize({ width: 1440, height: 860 })
  const entries = page.getByRole('navigation').getByText('Heron Crossing (sample)')
  if (!(await getButton('필터').isVisible())) await page.keyboard.press('ControlOrMeta+B')
  await getButton('필터').click()
  for (const [opener, expectedCount] of [
    ['스포닝', 0],
    ['게이트 코어', 1],
  ]) {
    await page.getByLabel('초반 빌드').fill(opener)
    await expect.poll(() => entries.filter({ visible: true }).count(), { timeout: 20_000 }).toBe(expectedCount)
  }
  await page.getByLabel('초반 빌드').fill('')

  await getButton('도움말').click()
  await page.getByRole('menuitemcheckbox', { name: 'English' }).click()
  await page.getByRole('tab', { name: 'Review' }).waitFor()
  expect(await getPageLanguage()).toBe('en')
  expect(await page.locator('body').innerText()).not.toMatch(HANGUL_PATTERN)
  expect(window.errors).toEqual([])

  await window.close()
  window = await openWindow(host, options)
  expect(await getPageLanguage()).toBe('en')
})
