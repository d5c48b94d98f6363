import { EventEmitter } from 'node:events'
import { readFile } from 'node:fs/promises'
import { vi } from 'vitest'
import { createForkSpawner } from '../../src-main/workers/worker-process.ts'

const createEmitter = (members) => Object.assign(new EventEmitter(), members)

/**
 * Fakes the subset of Electron that the desktop host uses, to test what a real page cannot reach: dialogs and menus.
 */
export function createFakeElectron() {
  const windows = []
  class BrowserWindow extends EventEmitter {
    static getAllWindows = () => windows
    webContents = createEmitter({
      ipc: new EventEmitter(),
      session: createEmitter({ setPermissionRequestHandler() {}, setPermissionCheckHandler() {} }),
      setWindowOpenHandler() {},
      send: vi.fn(),
      reload: vi.fn(),
      executeJavaScript: vi.fn(async () => undefined),
    })
    loadURL = vi.fn()
    maximize = vi.fn()
    restore = vi.fn()
    focus = vi.fn()
    isMinimized = () => true
    constructor(options) {
      super()
      windows.push(Object.assign(this, { options }))
    }
  }
  const getDisplay = () => ({ workArea: { x: 0, y: 0, width: 1920, height: 1040 } })
  return {
    BrowserWindow,
    app: createEmitter({
      commandLine: { appendSwitch() {} },
      setPath() {},
      getPath: vi.fn(),
      getLocale: () => 'en-US',
      requestSingleInstanceLock: () => true,
      whenReady: async () => undefined,
      quit: vi.fn(),
      exit: vi.fn(),
    }),
    dialog: { showOpenDialog: vi.fn(), showErrorBox: vi.fn(), showMessageBox: vi.fn(), showMessageBoxSync: vi.fn() },
    Menu: { buildFromTemplate: (template) => template, setApplicationMenu: vi.fn() },
    net: { fetch: async (url) => new Response(await readFile(new URL(url))) },
    protocol: { registerSchemesAsPrivileged() {}, handle: vi.fn() },
    screen: { getPrimaryDisplay: getDisplay, getDisplayMatching: getDisplay },
    utilityProcess: {
      fork(script) {
        const worker = createForkSpawner(script)()
        const child = createEmitter({ postMessage: worker.send, kill: worker.kill })
        worker.listen((message) => child.emit('message', message))
        worker.onExit(() => child.emit('exit'))
        return child
      },
    },
  }
}
