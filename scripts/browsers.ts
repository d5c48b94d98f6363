import { existsSync } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'

const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome']
const DEFAULT_CHROME_PATHS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
]

/**
 * Finds the browser for the end-to-end tests: `CHROMIUM_PATH`, then `PATH`, then Chrome's default install locations.
 */
export function findChromium(): string | undefined {
  const { CHROMIUM_PATH: configuredPath, PATH: searchPath = '' } = process.env
  const searchPathCandidates = CHROMIUM_NAMES.flatMap((name) =>
    searchPath.split(delimiter).map((directory) => join(directory, name)),
  )
  return configuredPath || [...searchPathCandidates, ...DEFAULT_CHROME_PATHS].find((file) => existsSync(file))
}

/**
 * Returns the path of Electron's binary if it is installed and a display is available. Does not import the `electron`
 * package, which would start a download.
 */
export function findElectron(): string | undefined {
  const { ELECTRON_OVERRIDE_DIST_PATH: override, DISPLAY, WAYLAND_DISPLAY } = process.env
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) return undefined
  const directory = override || resolve(import.meta.dirname, '../node_modules/electron/dist')
  const names = ['electron', 'electron.exe', 'Electron.app/Contents/MacOS/Electron']
  return names.map((name) => join(directory, name)).find((file) => existsSync(file))
}
