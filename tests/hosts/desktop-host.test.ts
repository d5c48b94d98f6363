import { dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test, vi } from 'vitest'
import { getFileArguments } from '../../src-main/hosts/desktop/file-arguments.ts'
import { fitWindowBounds } from '../../src-main/hosts/desktop/window-bounds.ts'
import { connectRpc } from '../../src-preload/channel.ts'
import { decodeMessage } from '../../src-preload/socket-codec.ts'
import { createNumberedReplay, WORKER_SCRIPT, writeFiles } from '../support/service.ts'
import { createFakeElectron } from './fake-electron.ts'

/** Starts the desktop host on a fake Electron. `beforeReady` runs before the app is ready. */
async function startHost(beforeReady) {
  const electron = createFakeElectron()
  const directory = writeFiles({
    'app/index.html': 'the app',
    'app-private/a': '',
    a: '',
    '경기.rep': createNumberedReplay(1),
  })
  vi.resetModules()
  vi.doMock('electron', () => electron)
  vi.stubEnv('HIGHGROUND_LIBRARY', join(directory, 'library'))
  vi.spyOn(process, 'argv', 'get').mockReturnValue(['highground'])
  const { runDesktopHost } = await import('../../src-main/hosts/desktop/run-desktop-host.ts')
  const startup = runDesktopHost({
    analysisVersion: 'test',
    workerScript: WORKER_SCRIPT,
    rendererDirectory: join(directory, 'app'),
  })
  beforeReady?.(electron, directory)
  await startup
  onTestFinished(async () => {
    const exited = new Promise((resolve) => electron.app.exit.mockImplementation(resolve))
    if (electron.app.emit('will-quit', new Event('quit'))) await exited
  })
  const [window] = electron.BrowserWindow.getAllWindows()
  return { ...electron, directory, window, page: window?.webContents }
}

function loadPage(page, origin = 'app://highground') {
  const eventSpies = {
    openReplay: vi.fn(),
    reportError: vi.fn(),
    reportSummaryStatus: vi.fn(),
    runMenuCommand: vi.fn(),
    reportProgress: vi.fn(),
    refreshLibrary: vi.fn(),
  }
  const port = {
    send: (message) => page.ipc.emit('highground', { senderFrame: { origin } }, message),
    listen: (receive) => page.send.mockImplementation((_channel, bytes) => receive(decodeMessage(bytes))),
  }
  return { client: connectRpc(port, eventSpies), eventSpies }
}

test('sandboxes the page, and ignores IPC messages from other origins', async () => {
  const { window, page } = await startHost()
  expect(window.options.webPreferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false })
  void loadPage(page, 'https://other.test').client.setMyNames({ names: ['Other'] })
  expect((await loadPage(page).client.getLibraryOverview()).myNames).toEqual([])
  expect(page.send).toHaveBeenCalledOnce()
  const [, bytes] = page.send.mock.lastCall
  expect(bytes.buffer.byteLength, 'the context bridge copies the whole buffer').toBe(bytes.length)
})

test('the app protocol serves renderer files with the content security policy, and responds 404 to other paths', async () => {
  const { protocol } = await startHost()
  const sendRequest = (path) => protocol.handle.mock.lastCall[1]({ url: `app://highground/${path}` })
  const indexResponse = await sendRequest('index.html')
  expect(await indexResponse.text()).toBe('the app')
  expect(indexResponse.headers.get('content-security-policy')).toContain("default-src 'none'")
  for (const path of ['../a', '%2e%2e/a', '..%2fa', '..\\a', '../app-private/a', 'missing']) {
    expect([path, (await sendRequest(path)).status]).toEqual([path, 404])
  }
})

test('forwards a file opened before the app is ready, or by a second instance, to the window', async () => {
  const { app, window, page, directory } = await startHost(({ app }, directory) =>
    app.emit('open-file', new Event('open'), join(directory, '경기.rep')),
  )
  const { client, eventSpies } = loadPage(page)
  await client.registerWindow()
  await expect.poll(() => eventSpies.openReplay).toHaveBeenCalledOnce()
  window.restore.mockClear()
  app.emit('second-instance', {}, [], directory, { files: [join(directory, 'gone.rep')] })
  await expect
    .poll(() => eventSpies.reportError)
    .toHaveBeenCalledWith(expect.stringMatching(/gone\.rep: there is no such/))
  expect(window.restore).toHaveBeenCalledOnce()
})

test('starts without a Documents directory, and shows an error and exits with 1 if window creation fails', async () => {
  const createThrowingStub = (message) => () => {
    throw new Error(message)
  }
  expect(
    (await startHost(({ app }) => app.getPath.mockImplementation(createThrowingStub('no documents')))).window,
  ).toBeDefined()
  const { app, dialog } = await startHost(({ screen }) => (screen.getPrimaryDisplay = createThrowingStub('no screen')))
  expect([dialog.showErrorBox.mock.calls, app.exit.mock.calls]).toEqual([[[expect.anything(), 'no screen']], [[1]]])
})

test('sends a menu command to the page with user activation', async () => {
  const { Menu, page } = await startHost()
  const { client, eventSpies } = loadPage(page)
  await client.registerWindow()
  const [menus] = Menu.setApplicationMenu.mock.lastCall
  menus.find(({ label }) => label === '&File').submenu[0].click()
  expect(page.executeJavaScript).toHaveBeenCalledWith(expect.anything(), true)
  await expect.poll(() => eventSpies.runMenuCommand).toHaveBeenCalledWith('open-file')
})

test('the directory dialog starts in Documents, then beside the last choice, and its choice can be imported', async () => {
  const { dialog, window, page, directory } = await startHost(({ app }) => app.getPath.mockReturnValue('documents'))
  const { client } = loadPage(page)
  expect((await client.getLibraryOverview()).canChooseDirectory).toBe(true)
  const choices = []
  for (const filePaths of [[], [directory], []]) {
    dialog.showOpenDialog.mockResolvedValue({ canceled: filePaths.length === 0, filePaths })
    choices.push(await client.chooseDirectory())
  }
  expect(choices).toEqual([null, directory, null])
  expect(dialog.showOpenDialog.mock.calls.map(([parent, options]) => [parent === window, options])).toEqual(
    ['documents', 'documents', dirname(directory)].map((defaultPath) => [
      true,
      { defaultPath, properties: ['openDirectory'] },
    ]),
  )
  expect(await client.importDirectory({ path: choices[1], watch: false, task: 'import' })).toMatchObject({ added: 1 })
})

test('the Edit menu sends Undo and Redo to the page, and leaves their keys to it', async () => {
  const { Menu, page } = await startHost()
  const { client, eventSpies } = loadPage(page)
  await client.registerWindow()
  const [undo, redo] = Menu.setApplicationMenu.mock.lastCall[0].find(({ label }) => label === '&Edit').submenu
  // With a role or a registered accelerator, Electron would undo only text, or undo twice.
  for (const item of [undo, redo]) expect([item.role, item.registerAccelerator]).toEqual([undefined, false])
  for (const item of [undo, redo]) item.click()
  await expect.poll(() => eventSpies.runMenuCommand.mock.calls).toEqual([['undo'], ['redo']])
})

test('reports an interrupted download, but not a completed or cancelled one', async () => {
  const { page } = await startHost()
  const { client, eventSpies } = loadPage(page)
  await client.registerWindow()
  for (const state of ['completed', 'cancelled', 'interrupted']) {
    const item = { getFilename: () => state, getSavePath: () => state, setSaveDialogOptions() {} }
    page.session.emit('will-download', {}, { ...item, once: (_done, listener) => listener({}, state) })
  }
  await expect
    .poll(() => eventSpies.reportError.mock.calls)
    .toEqual([[expect.stringMatching(/^interrupted cannot be written/)]])
})

test('closes a window with unsaved edits only after confirmation', async () => {
  const { dialog, page } = await startHost()
  const isClosedByButton = (button) => {
    const unloadEvent = new Event('unload', { cancelable: true })
    dialog.showMessageBoxSync.mockImplementation((_window, { buttons }) => buttons.indexOf(button))
    page.emit('will-prevent-unload', unloadEvent)
    return unloadEvent.defaultPrevented
  }
  expect(['Keep Open', 'Close Anyway'].map(isClosedByButton)).toEqual([false, true])
})

test('after a renderer crash, Reload reloads the page without the last game, and Quit quits', async () => {
  const { app, dialog, page } = await startHost()
  const { client } = loadPage(page)
  const { id } = await client.addFile({ name: 'game.rep', bytes: createNumberedReplay(1) })
  await client.saveLastOpened({ id, frame: 0 })
  expect(await client.registerWindow()).toMatchObject({ id })
  dialog.showMessageBox.mockResolvedValueOnce({ response: 0 }).mockResolvedValueOnce({ response: 1 })
  page.emit('render-process-gone', {}, { reason: 'abnormal-exit' })
  await expect.poll(() => page.reload).toHaveBeenCalledOnce()
  expect(await loadPage(page).client.registerWindow()).toBeNull()
  page.emit('render-process-gone', {}, { reason: 'oom' })
  await expect.poll(() => app.quit).toHaveBeenCalledOnce()
  expect(page.reload).toHaveBeenCalledOnce()
})

test.each([
  ['keeps bounds that fit the work area', [-1200, 50, 1000, 600], [-1200, 50, 1000, 600]],
  ['moves bounds from a disconnected display into the work area', [2500, 300, 1000, 600], [-1000, 168, 1000, 600]],
  ['keeps the title bar inside the work area', [-1200, -500, 1000, 600], [-1200, 30, 1000, 600]],
  ['shrinks bounds to a smaller work area', [-1300, 40, 2500, 1400], [-1366, 30, 1366, 738]],
  ['clamps the default size to a small work area', null, [-1366, 30, 1366, 738]],
])('fitWindowBounds %s', (_, savedBounds, expected) => {
  const toRectangle = ([x, y, width, height]) => ({ x, y, width, height })
  expect(fitWindowBounds(toRectangle([-1366, 30, 1366, 738]), savedBounds && toRectangle(savedBounds))).toEqual(
    toRectangle(expected),
  )
})

test('getFileArguments skips switches and the app directory, and accepts file URLs', () => {
  const files = [resolve('한 판.rep'), resolve('100% #1.rep')]
  const args = ['--switch', '한 판.rep', pathToFileURL(files[1]).href]
  expect(getFileArguments({ argv: ['highground', ...args] })).toEqual(files)
  expect(getFileArguments({ argv: ['electron', '--inspect', '.', ...args], defaultApp: true })).toEqual(files)
})
