import { dirname } from 'node:path'
import { app, BrowserWindow, dialog } from 'electron'
import type { Library } from '../../library/library.ts'
import { formatText } from '../../presentation/messages/format-message.ts'

/**
 * Returns a function that shows a directory dialog and remembers its location. Electron otherwise opens every dialog in
 * Downloads, overriding the system's last directory.
 */
export function createDirectoryChooser(defaultDirectory: string | undefined): () => Promise<string | null> {
  return async () => {
    const { filePaths } = await dialog.showOpenDialog(BrowserWindow.getAllWindows()[0], {
      defaultPath: defaultDirectory,
      properties: ['openDirectory'],
    })
    if (filePaths.length === 0) return null
    defaultDirectory = dirname(filePaths[0])
    return filePaths[0]
  }
}

/**
 * By default, Electron uses the download's URL as the dialog title, and reports no error if the file cannot be written.
 */
export function installSaveDialog({ webContents }: BrowserWindow, reportError: (message: string) => void): void {
  webContents.session.on('will-download', (_event, item) => {
    item.setSaveDialogOptions({ title: formatText('desktop.saveFilename', { filename: item.getFilename() }) })
    item.once('done', (_event, state) => {
      if (state !== 'interrupted') return
      reportError(formatText('desktop.saveFailed', { savePath: item.getSavePath() }))
    })
  })
}

/**
 * The page cancels `beforeunload` while it has unsaved edits. A browser then prompts the user, but Electron silently
 * keeps the window open.
 */
export function installUnsavedChangesDialog(window: BrowserWindow): void {
  window.webContents.on('will-prevent-unload', (event) => {
    const buttonIndex = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: formatText('desktop.unsavedChanges'),
      detail: formatText('desktop.unsavedChangesDetail'),
      buttons: [formatText('desktop.keepOpen'), formatText('desktop.closeAnyway')],
      defaultId: 0,
      cancelId: 0,
    })
    if (buttonIndex === 1) event.preventDefault()
  })
}

/**
 * Offers to reload or quit after a renderer crash. An automatic reload would loop forever on a page that crashes at
 * startup.
 */
export function installCrashDialog(window: BrowserWindow, library: Library): void {
  window.webContents.on('render-process-gone', async (_event, { reason }) => {
    if (reason === 'clean-exit') return
    // Reopening the game that crashed the page could crash it again.
    library.tryWrite(() => library.settings.set('lastOpened', null))
    const { response } = await dialog.showMessageBox(window, {
      type: 'error',
      message: formatText('desktop.windowCrashed', { reason }),
      detail: formatText('desktop.windowCrashedDetail'),
      buttons: [formatText('desktop.reload'), formatText('desktop.quit')],
      defaultId: 0,
      cancelId: 1,
    })
    if (response === 0) window.webContents.reload()
    else app.quit()
  })
}
