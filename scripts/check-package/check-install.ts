import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, runProgram } from './run-program.ts'
import { runSmokeTest } from './smoke-test.ts'

const NPM_FLAGS = ['--no-audit', '--no-fund', '--prefer-offline']

/** An npm 11 without `allowScripts`, as in the first releases of Node.js 26. */
const OLDEST_NPM = 'npm@11.12'

/** Runs each npm command of `commands` in a new, empty project in `directory`, and smoke-tests the installed package. */
export async function checkInstall(directory: string, ...commands: string[][]): Promise<void> {
  mkdirSync(directory)
  writeFileSync(join(directory, 'package.json'), '{}')
  for (const command of commands) await runProgram('npm', [...command, ...NPM_FLAGS], directory)
  const launcher = join(directory, 'node_modules/.bin/highground')
  await runSmokeTest([launcher], join(directory, 'node_modules/highground'), directory)
}

/** Clones the last commit with CRLF line endings requested, runs `npm ci` with `OLDEST_NPM`, and smoke-tests it. */
export async function checkClone(directory: string): Promise<void> {
  await runProgram('git', ['clone', '--quiet', '--config', 'core.autocrlf=true', ROOT, directory])
  await runProgram('npm', ['exec', '--yes', '--', OLDEST_NPM, 'ci', ...NPM_FLAGS], directory)
  await runSmokeTest([join(directory, 'bin/highground.js')], directory, directory)
}
