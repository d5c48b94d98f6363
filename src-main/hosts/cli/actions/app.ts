import type { Installation } from '../../../installation.ts'
import type { AppOptions } from '../../browser/run-browser-host.ts'
import type { CommonOptions } from '../commands/options.ts'
import { readUserFile } from '../input-files.ts'
import { launchDesktop } from '../launch-desktop.ts'
import { printLines, printJson, printWarning } from '../terminal.ts'

type AppCommandOptions = AppOptions & CommonOptions

export async function serveApp(installation: Installation, options: AppCommandOptions): Promise<void> {
  if (options.file) readUserFile(options.file)
  const { runBrowserHost } = await import('../../browser/run-browser-host.ts')
  const address = await runBrowserHost(installation, options)
  if (options.json) printJson({ address })
  else printLines(address)
}

/** Opens the desktop window, or falls back to the browser host if Electron cannot be launched. */
export async function openApp(installation: Installation, options: AppCommandOptions): Promise<void> {
  if (options.file) readUserFile(options.file)
  try {
    process.exitCode = await launchDesktop(installation, options)
  } catch (error) {
    printWarning(`${(error as Error).message}, so Highground is served to your browser instead. Open this address:`)
    await serveApp(installation, options)
  }
}
