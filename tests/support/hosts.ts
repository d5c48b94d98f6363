import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { chromium } from 'playwright-core'
import { findChromium, findElectron } from '../../scripts/browsers.ts'
import { REPOSITORY_ROOT, spawnServer } from './command-line.ts'

const POLYFILLS_PATH = join(import.meta.dirname, 'electron-25-polyfills.cjs')
/**
 * As on a machine without a GPU: SwiftShader runs WebGL alone. With `swiftshader` it would also emulate a GPU for the
 * compositor and the 2D canvases, which costs many times more.
 */
const CHROMIUM_FLAGS = ['--use-angle=swiftshader-webgl', '--enable-unsafe-swiftshader', '--disable-quic']

// The background analysis would compete with what a benchmark or a stress run measures.
process.env.HIGHGROUND_SUMMARIES ??= 'paused'

/** The hosts available on this machine. Each end-to-end window test runs on all of them. */
export const HOSTS = [...(findChromium() ? ['browser'] : []), ...(findElectron() ? ['desktop'] : [])]

async function startBrowser({ library, file, viewport, locale, flags = [] }) {
  const { server, url } = spawnServer(['--library', library, ...(file ? [file] : [])])
  const exited = once(server, 'exit')
  const [address, browser] = await Promise.all([
    url,
    chromium.launch({ executablePath: findChromium(), args: [...CHROMIUM_FLAGS, ...flags] }),
  ])
  const page = await browser.newPage({ viewport, locale, reducedMotion: 'reduce' })
  return {
    page,
    pid: server.pid,
    load: () => page.goto(address),
    async captureDownload(action) {
      const [download] = await Promise.all([page.waitForEvent('download'), action()])
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) }
    },
    async stop(signal = 'SIGTERM') {
      server.kill(signal)
      await Promise.all([exited, browser.close()])
    },
  }
}

async function startDesktop({ library, file, viewport, locale }) {
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env
  // Connects to the page over CDP, because Playwright's Electron launcher also needs a debugger in the main process.
  const child = spawn(
    findElectron(),
    ['.', '--remote-debugging-port=0', `--lang=${locale}`, ...CHROMIUM_FLAGS, ...(file ? [file] : [])],
    {
      cwd: REPOSITORY_ROOT,
      env: {
        ...env,
        LANGUAGE: locale.replace('-', '_'),
        HIGHGROUND_LIBRARY: library,
        NODE_OPTIONS: `--require ${JSON.stringify(POLYFILLS_PATH)}`,
      },
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  )
  const exited = once(child, 'exit')
  const endpoint = await new Promise((resolve, reject) => {
    const lines = []
    createInterface(child.stderr).on('line', (line) => {
      lines.push(line)
      if (line.startsWith('DevTools listening on')) resolve(line.split(' ').at(-1))
    })
    exited.then(() => reject(new Error(`Electron did not start:\n${lines.join('\n')}`)))
  })
  const [context] = (await chromium.connectOverCDP(endpoint, { noDefaults: true })).contexts()
  const page = context.pages()[0] ?? (await context.waitForEvent('page'))
  return {
    page,
    pid: child.pid,
    load: () => Promise.all([page.setViewportSize(viewport), page.emulateMedia({ reducedMotion: 'reduce' })]),
    // A download opens a native dialog that a test cannot control, so the blob is intercepted in the page.
    async captureDownload(action) {
      await page.evaluate(() => {
        const { createObjectURL } = URL
        let blob
        URL.createObjectURL = (content) => createObjectURL((blob = content))
        window.saving = new Promise((resolve) => {
          HTMLAnchorElement.prototype.click = function () {
            const reader = new FileReader()
            reader.onload = () => resolve({ name: this.download, url: reader.result })
            reader.readAsDataURL(blob)
          }
        })
      })
      await action()
      const { name, url } = await page.evaluate(() => window.saving)
      return { name, bytes: Buffer.from(url.split(',')[1], 'base64') }
    },
    async stop(signal) {
      if (signal) child.kill(signal)
      else await page.evaluate(() => void setTimeout(() => window.close()))
      await exited
    },
  }
}

/** `locale` replaces the system's, so that the tests get English on any machine. */
export const startHost = (host, { locale = 'en-US', ...options }) =>
  (host === 'desktop' ? startDesktop : startBrowser)({ ...options, locale })
