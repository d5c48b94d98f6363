// Verifies the distributables: the tarball, an install from git, the installers' contents and the workflow that builds
// them.
// usage: npm run check:package (needs actionlint and makensis; the git install and the clone use the last commit)
import { mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { checkClone, checkInstall } from './check-package/check-install.ts'
import { checkWindowsAssociations } from './check-package/check-installers.ts'
import { checkLibrary } from './check-package/check-library.ts'
import { checkPackedApp } from './check-package/check-packed-app.ts'
import { ROOT, runProgram } from './check-package/run-program.ts'

using tempDirectoryHandle = mkdtempDisposableSync(join(tmpdir(), 'highground-package-'))
const tempDirectory = tempDirectoryHandle.path

async function runCheck(name: string, callback: () => Promise<unknown>): Promise<void> {
  const startTimeMs = performance.now()
  try {
    await callback()
    console.log(`ok      ${name} (${Math.round((performance.now() - startTimeMs) / 1000)} s)`)
  } catch (error) {
    console.error(`FAILED  ${name}\n${(error as Error).message}`)
    process.exitCode = 1
  }
}

async function checkBuildArtifacts(): Promise<void> {
  let tarball = ''
  await runCheck('npm pack', async () => {
    const stdout = await runProgram('npm', ['pack', '--silent', '--pack-destination', tempDirectory])
    tarball = join(tempDirectory, stdout.trim().split('\n').at(-1) ?? '')
  })
  await runCheck('install from the tarball, then from its lockfile', () =>
    checkInstall(join(tempDirectory, 'tarball'), ['install', tarball], ['ci', '--ignore-scripts']),
  )
  await runCheck("the bot guide's program, against the tarball", () => checkLibrary(join(tempDirectory, 'tarball')))
  await runCheck("the installers' configuration and files", () => checkPackedApp(join(tempDirectory, 'packed')))
}

async function checkLastCommit(): Promise<void> {
  const url = `git+${pathToFileURL(ROOT).href}`
  await runCheck('install from git', () => checkInstall(join(tempDirectory, 'git'), ['install', url]))
  await runCheck('npm ci in a clone', () => checkClone(join(tempDirectory, 'clone')))
}

await Promise.all([
  runCheck('actionlint', () => runProgram('actionlint', [], ROOT, process.env)),
  runCheck('Windows file associations', () => checkWindowsAssociations(join(tempDirectory, 'nsis'))),
  checkLastCommit(),
  checkBuildArtifacts(),
])
