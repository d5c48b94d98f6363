import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { printWarning } from './terminal.ts'

/**
 * Returns the path of Electron's binary, after downloading it if the `electron` package has not done so yet. Throws an
 * error whose message is the cause if there is no binary.
 */
export function installElectron(root: string): string {
  const require = createRequire(join(root, 'package.json'))
  if (!require.resolve.paths('electron')?.some((directory) => existsSync(join(directory, 'electron'))))
    throw new Error('Electron is not installed')
  const packageDirectory = dirname(require.resolve('electron'))
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH && !existsSync(join(packageDirectory, 'path.txt'))) {
    printWarning('Downloading Electron, about 120 MB, for this first start. `highground serve` needs no download.')
    // The installer prints its progress bar and its errors. Standard output is reserved for results.
    const { status } = spawnSync(process.execPath, [join(packageDirectory, 'install.js')], { stdio: ['ignore', 2, 2] })
    if (status !== 0) throw new Error('Electron could not be downloaded')
  }
  return require('electron') as string
}
