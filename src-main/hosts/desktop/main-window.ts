import { BrowserWindow, screen, type WebContents } from 'electron'
import type { Library } from '../../library/library.ts'
import { LAUNCHER_VARIABLE, READY_LINE } from '../launch-protocol.ts'
import { APP_URL } from './app-protocol.ts'
import { fitWindowBounds } from './window-bounds.ts'

const ALLOWED_PERMISSIONS = ['fullscreen', 'clipboard-sanitized-write']

/**
 * Denies navigation other than a reload, which a change of language needs, new windows and all but
 * `ALLOWED_PERMISSIONS`. Electron allows them all by default.
 */
function restrictPage(page: WebContents): void {
  page.on('will-navigate', (event, url) => url !== APP_URL && event.preventDefault())
  page.setWindowOpenHandler(() => ({ action: 'deny' }))
  page.session.setPermissionRequestHandler((_page, permission, callback) =>
    callback(ALLOWED_PERMISSIONS.includes(permission)),
  )
  page.session.setPermissionCheckHandler((_page, permission) => ALLOWED_PERMISSIONS.includes(permission))
}

export function openMainWindow(preloadScript: string, library: Library): BrowserWindow {
  const savedBounds = library.tryRead(() => library.settings.get('windowPlace'))
  const { workArea } = savedBounds ? screen.getDisplayMatching(savedBounds) : screen.getPrimaryDisplay()
  const window = new BrowserWindow({
    ...fitWindowBounds(workArea, savedBounds),
    minWidth: 1000,
    minHeight: 600,
    title: 'Highground',
    backgroundColor: '#0d1117',
    webPreferences: {
      preload: preloadScript,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  })
  if (savedBounds?.maximized) window.maximize()
  window.on('close', () => {
    const bounds = { ...window.getNormalBounds(), maximized: window.isMaximized() }
    library.tryWrite(() => library.settings.set('windowPlace', bounds))
  })
  restrictPage(window.webContents)
  if (process.env[LAUNCHER_VARIABLE]) window.webContents.once('did-finish-load', () => console.log(READY_LINE))
  void window.loadURL(APP_URL)
  return window
}
