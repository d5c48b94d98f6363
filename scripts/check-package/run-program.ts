import { execFile, execFileSync } from 'node:child_process'
import { mkdtempDisposableSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'

export const ROOT = resolve(import.meta.dirname, '../..')

/** The only programs on the `PATH` of `USER_ENV`. There is no compiler, make or Python. */
const USER_PROGRAMS = ['node', 'npm', 'git', 'sh', 'env', 'basename', 'sed', 'uname']

const binDirectory = mkdtempDisposableSync(join(tmpdir(), 'highground-path-'))
process.once('exit', binDirectory.remove)
for (const program of USER_PROGRAMS)
  symlinkSync(execFileSync('which', [program], { encoding: 'utf8' }).trim(), join(binDirectory.path, program))

/** Simulates a fresh machine: only `USER_PROGRAMS`, and none of the variables added by `npm run` or this checkout. */
export const USER_ENV: NodeJS.ProcessEnv = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|HIGHGROUND_|NODE$)/.test(name))),
  PATH: binDirectory.path,
}

/** Fails a step that hangs. The slowest step, an install from git, takes about a minute. */
const TIMEOUT_MS = 900_000

/** Runs `program` and returns its stdout. If it fails, throws an error that contains all its output. */
export async function runProgram(
  program: string,
  args: readonly string[],
  cwd = ROOT,
  env = USER_ENV,
): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args, {
    cwd,
    env,
    maxBuffer: 2 ** 26,
    timeout: TIMEOUT_MS,
  }).catch((error: Error & { stdout?: string }) => Promise.reject(new Error(`${error.message}\n${error.stdout ?? ''}`)))
  return stdout
}
