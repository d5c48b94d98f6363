// Implements `npm test`: runs every check and stops at the first failure.
import { spawnSync } from 'node:child_process'
import { findChromium, findElectron } from './browsers.ts'

/** Returns whether `command` exited with status 0. */
const runShellCommand = (command: string): boolean => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0

function installChromium(): boolean {
  if (process.platform !== 'linux') return false
  console.log("The end-to-end tests need a browser. Installing Debian's chromium.")
  const aptCommand = `${process.getuid?.() === 0 ? '' : 'sudo -n '}env DEBIAN_FRONTEND=noninteractive apt-get -qq`
  return runShellCommand(`${aptCommand} update && ${aptCommand} install -y --no-install-recommends chromium`)
}

if (!findChromium() && !findElectron() && !installChromium()) {
  console.error(
    'The end-to-end tests need a browser. Install Chromium or Chrome (on Debian: apt-get install chromium), ' +
      'name one in CHROMIUM_PATH, or install Electron with: npx install-electron',
  )
  process.exit(1)
}

for (const command of ['npm run -s lint', 'npm run -s typecheck', 'npm run -s build', 'vitest run']) {
  console.log(`\n> ${command}`)
  if (!runShellCommand(command)) process.exit(1)
}
