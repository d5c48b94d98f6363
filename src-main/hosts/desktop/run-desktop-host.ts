import { accessSync, constants, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { app, BrowserWindow, dialog } from 'electron'
import { matchLanguage } from '../../analysis/model/language.ts'
import type { Installation } from '../../installation.ts'
import { resolveLibraryDirectory } from '../../library/library.ts'
import { formatErrorCause } from '../../operations/files/error-cause.ts'
import { formatText } from '../../presentation/messages/format-message.ts'
import { setLanguage } from '../../presentation/messages/languages.ts'
import { Service } from '../../service/service.ts'
import { registerAppScheme, serveAppProtocol } from './app-protocol.ts'
import { connectWindow } from './connect-window.ts'
import {
  installCrashDialog,
  installUnsavedChangesDialog,
  installSaveDialog,
  createDirectoryChooser,
} from './dialogs.ts'
import { openMainWindow } from './main-window.ts'
import { installMenus } from './menu.ts'
import { getFileArguments } from './file-arguments.ts'
import { createUtilityProcessSpawner } from './utility-process-spawner.ts'

/**
 * The single-instance lock is stored in `userData`, so putting that inside the library allows one instance per library.
 */
function setUserDataDirectory(directory: string): void {
  try {
    mkdirSync(directory, { recursive: true })
    accessSync(directory, constants.W_OK)
    app.setPath('userData', directory)
  } catch {
    // If the library is read-only, Electron's default `userData` directory is used.
  }
}

function findDocumentsDirectory(): string | undefined {
  try {
    return app.getPath('documents')
  } catch {
    // The directory may be on a drive that is not mounted, which must not prevent startup.
    return undefined
  }
}

function focusMainWindow(): void {
  const [window] = BrowserWindow.getAllWindows()
  if (window?.isMinimized()) window.restore()
  window?.focus()
}

function startApp(installation: Installation, libraryPath: string): Service {
  const documentsDirectory = findDocumentsDirectory()
  const service = new Service({
    installation,
    libraryDirectory: libraryPath,
    spawnWorker: createUtilityProcessSpawner(installation.workerScript),
    documentsDirectory,
    chooseDirectory: createDirectoryChooser(documentsDirectory),
  })
  service.languageSetting.resolve(app.getLocale())
  // Uses 'will-quit' because the Quit command does not emit 'window-all-closed'.
  app.once('will-quit', (event) => {
    event.preventDefault()
    void service.close().finally(() => app.exit())
  })

  serveAppProtocol(installation.rendererDirectory)
  const window = openMainWindow(installation.preloadScript, service.library)
  const getPageEvents = connectWindow(service, window)
  installMenus(window, (command) => getPageEvents()?.runMenuCommand(command))
  installSaveDialog(window, (message) => getPageEvents()?.reportError(message))
  installUnsavedChangesDialog(window)
  installCrashDialog(window, service.library)
  return service
}

export async function runDesktopHost(installation: Installation): Promise<void> {
  const libraryPath = resolveLibraryDirectory()
  setUserDataDirectory(join(libraryPath, 'window'))
  // Without it, a machine with no usable GPU has no WebGL. It is unsafe for untrusted shaders, and the window runs none.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader')
  // `gc` is for `scheduleGarbageCollection` in the page. A frame allocates little, so a small young generation is enough.
  app.commandLine.appendSwitch('js-flags', '--expose-gc --max-semi-space-size=4')
  // Files to open are queued until the service exists.
  const pendingFiles = getFileArguments(process)
  if (!app.requestSingleInstanceLock({ files: pendingFiles })) return app.quit()

  let service: Service | undefined
  function openFiles(paths: readonly string[]): void {
    for (const path of paths) {
      if (service) void service.openPath(path)
      else pendingFiles.push(path)
    }
    focusMainWindow()
  }
  // Double-clicking a file emits 'open-file' on macOS, and starts a second instance on other platforms.
  app.on('open-file', (event, path) => {
    event.preventDefault()
    openFiles([path])
  })
  app.on('second-instance', (_event, _arguments, _workingDirectory, data) =>
    openFiles((data as { files: string[] }).files),
  )

  registerAppScheme()
  await app.whenReady()
  // Applies to the error dialog if the library cannot be opened.
  setLanguage(matchLanguage(app.getLocale()))
  try {
    service = startApp(installation, libraryPath)
  } catch (error) {
    // Without a window, the process would keep running and hold the single-instance lock, blocking every later launch.
    dialog.showErrorBox(formatText('desktop.highgroundCannotStart'), formatErrorCause(error))
    return app.exit(1)
  }
  openFiles(pendingFiles)
  service.warmUp()
}
