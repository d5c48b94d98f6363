import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { createInterface } from 'node:readline'
import type { Installation } from '../../installation.ts'
import type { AppOptions } from '../browser/run-browser-host.ts'
import { LAUNCHER_VARIABLE, READY_LINE } from '../launch-protocol.ts'
import { installElectron } from './install-electron.ts'
import { printWarning } from './terminal.ts'

const TERMINATION_SIGNALS = ['SIGINT', 'SIGTERM'] as const

const hasDisplay = (): boolean =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

/**
 * Runs the desktop app until it exits, and returns its exit code. Throws an error whose message is the cause if the
 * app fails before its window has loaded. Electron's own diagnostics go to standard error.
 */
export async function launchDesktop({ root }: Installation, { file, library }: AppOptions): Promise<number> {
  if (!hasDisplay()) throw new Error('There is no display')
  // Editors' integrated terminals set this variable, which would make Electron run as plain Node.
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env
  const child = spawn(installElectron(root), [root, ...(file ? [resolve(file)] : [])], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { ...env, [LAUNCHER_VARIABLE]: '1', ...(library && { HIGHGROUND_LIBRARY: resolve(library) }) },
  })
  let isReady = false
  createInterface(child.stdout).on('line', (line) => {
    if (line === READY_LINE) isReady = true
    else printWarning(line)
  })
  const forwardSignal = (signal: NodeJS.Signals): boolean => child.kill(signal)
  for (const signal of TERMINATION_SIGNALS) process.on(signal, forwardSignal)
  const [exitCode, exitSignal] = await once(child, 'close')
    .catch((error: Error) => Promise.reject(new Error(`Electron could not be started (${error.message})`)))
    .finally(() => TERMINATION_SIGNALS.forEach((signal) => process.off(signal, forwardSignal)))
  // A second instance passes its files to the first one and exits with 0, without a window.
  if (isReady || exitCode === 0 || child.killed) return exitCode ?? 1
  throw new Error(`Electron exited with ${exitSignal ?? `code ${exitCode}`} before its window opened`)
}
