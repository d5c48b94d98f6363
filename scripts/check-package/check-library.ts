import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT, runProgram } from './run-program.ts'

const TSC_ARGS = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'esnext']

/** Type-checks and runs the program of the bot authors' guide, in a project `directory` that has the package installed. */
export async function checkLibrary(directory: string): Promise<void> {
  const guide = readFileSync(join(directory, 'node_modules/highground/docs/guides/bot-authors.md'), 'utf8')
  const program = /```ts\r?\n([^]*?)```/.exec(guide)?.[1]
  if (!program) throw new Error('the guide has no TypeScript program')
  writeFileSync(join(directory, 'fly.mts'), program)
  // The second file shows that the declarations are found and reject a wrong request.
  writeFileSync(
    join(directory, 'wrong.mts'),
    "import type { Game } from 'highground'\n// @ts-expect-error\nexport const plan = (game: Game) => game.planRoute({ from: [0, 0] })\n",
  )
  await runProgram(
    'node',
    [join(ROOT, 'node_modules/typescript/bin/tsc'), ...TSC_ARGS, 'fly.mts', 'wrong.mts'],
    directory,
  )
  const lines = (await runProgram('node', ['fly.mts'], directory)).trim().split('\n')
  const isSafe = lines.every((line) => line.endsWith('losing 0 hit points'))
  if (lines.length < 2 || !isSafe || !lines.at(-1)?.startsWith('move to 1850,1500'))
    throw new Error(`the guide's program printed:\n${lines.join('\n')}`)
}
