import { Menu, type BrowserWindow, type MenuItemConstructorOptions } from 'electron'
import type { MenuCommand } from '../../../src-preload/contract/events.ts'
import { formatText } from '../../presentation/messages/format-message.ts'

const createClipboardItems = (): MenuItemConstructorOptions[] => [
  { role: 'cut', label: formatText('desktop.cut') },
  { role: 'copy', label: formatText('desktop.copy') },
  { role: 'paste', label: formatText('desktop.paste') },
  { role: 'selectAll', label: formatText('desktop.selectAll') },
]

/** Installs the menu bar and the context menu for text fields, which Electron does not provide. */
export function installMenus({ webContents }: BrowserWindow, runCommand: (command: MenuCommand) => void): void {
  const isMac = process.platform === 'darwin'
  // The page handles these shortcuts itself, as it must in a browser, so the menu only displays them.
  const createMenuItem = (label: string, command: MenuCommand, accelerator?: string): MenuItemConstructorOptions => ({
    label,
    accelerator,
    registerAccelerator: false,
    // A file chooser requires user activation, which a menu click does not give the page. The `true` argument simulates
    // it.
    click: () => void webContents.executeJavaScript('', true).then(() => runCommand(command)),
  })
  const separator: MenuItemConstructorOptions = { type: 'separator' }
  const setMenuBar = (): void =>
    Menu.setApplicationMenu(
      Menu.buildFromTemplate([
        ...(isMac ? [{ role: 'appMenu' } as const] : []),
        {
          label: formatText('desktop.fileMenu'),
          submenu: [
            createMenuItem(formatText('desktop.openReplayMap'), 'open-file', 'CmdOrCtrl+O'),
            createMenuItem(formatText('desktop.importFolder'), 'import-directory', 'CmdOrCtrl+I'),
            createMenuItem(formatText('desktop.openSampleGame'), 'open-sample'),
            separator,
            createMenuItem(formatText('desktop.savePicture'), 'save-picture', 'CmdOrCtrl+P'),
            separator,
            { role: isMac ? 'close' : 'quit', label: formatText('desktop.exit', { platform: process.platform }) },
          ],
        },
        {
          label: formatText('desktop.editMenu'),
          submenu: [
            createMenuItem(formatText('label.undo'), 'undo', 'CmdOrCtrl+Z'),
            createMenuItem(formatText('label.redo'), 'redo', 'CmdOrCtrl+Shift+Z'),
            separator,
            ...createClipboardItems(),
          ],
        },
        {
          label: formatText('desktop.viewMenu'),
          submenu: [
            { role: 'zoomIn', label: formatText('desktop.zoomIn') },
            { role: 'zoomOut', label: formatText('desktop.zoomOut') },
            { role: 'resetZoom', label: formatText('desktop.resetZoom') },
            separator,
            { role: 'togglefullscreen', label: formatText('desktop.fullScreen') },
          ],
        },
        { role: 'windowMenu', label: formatText('desktop.windowMenu') },
        {
          role: 'help',
          label: formatText('desktop.helpMenu'),
          submenu: [createMenuItem(formatText('desktop.keyboardShortcuts'), 'shortcuts')],
        },
      ]),
    )
  setMenuBar()
  // The page reloads when the user changes the language.
  webContents.on('did-navigate', setMenuBar)
  webContents.on('context-menu', (_event, { isEditable }) => {
    if (isEditable) Menu.buildFromTemplate(createClipboardItems()).popup()
  })
}
