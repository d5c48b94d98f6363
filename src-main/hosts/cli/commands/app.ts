import { existsSync } from 'node:fs'
import type { Command } from 'commander'
import { findClosestName } from '../../../analysis/model/closest-name.ts'
import type { Installation } from '../../../installation.ts'
import { createIntegerOption, formatExamples } from './options.ts'

export function addAppCommands(program: Command, installation: Installation): void {
  const loadActions = () => import('../actions/app.ts')

  program
    .usage('[options] [file | command]')
    .argument('[file...]', 'a replay, map or lesson to open in the app')
    .helpCommand(true)
    .action(async ([file, ...extraFiles]: string[]) => {
      // A bare word that is not an existing file is treated as a mistyped command, and must not open a window.
      if (file && /^[\w-]+$/.test(file) && !existsSync(file)) {
        const suggestion = findClosestName(
          file,
          program.commands.map((command) => command.name()),
        )
        program.error(`error: unknown command '${file}'${suggestion ? `\n(Did you mean ${suggestion}?)` : ''}`)
      }
      if (extraFiles.length > 0) program.error('error: the app opens one file at a time; "import" takes many')
      await (await loadActions()).openApp(installation, { ...program.opts(), file })
    })

  program
    .command('serve')
    .summary('serve the app to a browser on this machine')
    .description('Serve the app to a browser on this machine, and print the address to open. Stop it with Ctrl+C.')
    .argument('[file]', 'a replay, map or lesson to open')
    .addOption(createIntegerOption('--port <port>', 'the port on 127.0.0.1 (default: any free one)', 0, 65535))
    .addHelpText('after', formatExamples('serve game.rep --port 8080'))
    .action(async (file: string | undefined, _, command: Command) =>
      (await loadActions()).serveApp(installation, { ...command.optsWithGlobals(), file }),
    )
}
