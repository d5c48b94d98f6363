import { expect, onTestFinished, test } from 'vitest'
import { HOSTS, openWindow } from '../support/window.ts'

test.runIf(HOSTS.includes('desktop'))(
  'the desktop page is sandboxed, with access only to its message port',
  async () => {
    const { page, close } = await openWindow('desktop')
    onTestFinished(() => close())
    const capabilities = await page.evaluate(async () => {
      document.head.append(Object.assign(document.createElement('script'), { text: 'window.inlineRan = true' }))
      return {
        node: ['require', 'process', 'Buffer'].filter((name) => name in window),
        port: Object.keys(window.desktopPort),
        inlineRan: 'inlineRan' in window,
        opened: window.open('index.html') !== null,
        notifications: await Notification.requestPermission(),
      }
    })
    expect(capabilities).toEqual({
      node: [],
      port: ['send', 'listen'],
      inlineRan: false,
      opened: false,
      notifications: 'denied',
    })

    const session = await page.context().newCDPSession(page)
    await session.send('Page.enable')
    const loadingStopped = new Promise((resolve) => session.once('Page.frameStoppedLoading', resolve))
    await page.evaluate(() => void (location.href = 'elsewhere.html'))
    await loadingStopped
    expect(await page.evaluate(() => location.href)).toBe('app://highground/index.html')
  },
)
