import { Command, CommanderError, Option } from 'commander'
import manifest from '../../../package.json' with { type: 'json' }
import { isInputError } from '../../analysis/input-error.ts'
import type { Installation } from '../../installation.ts'
import { formatError } from '../../presentation/messages/format-message.ts'
import { addAppCommands } from './commands/app.ts'
import { addBotCommand } from './commands/bot.ts'
import { addEconomyCommand } from './commands/economy.ts'
import { addExportCommand } from './commands/export.ts'
import { addGameCommands } from './commands/game.ts'
import { addLibraryCommands } from './commands/library.ts'
import { addMapCommands } from './commands/map.ts'
import { addReviewCommand } from './commands/review.ts'
import { addProfileCommands } from './commands/profile.ts'
import { addStarCraft2Options } from './commands/starcraft2.ts'
import { addWallCommands } from './commands/wall.ts'
import { handleOutputErrors, reportInputError } from './terminal.ts'

const USAGE_ERROR_EXIT_CODE = 2

const CONVENTIONS_HELP = `
FILE is a replay or a map. Positions are pixels, x,y, from the top left; a tile is 32 pixels.
In StarCraft II, --cells selects python-sc2's positions instead.
A time is 6:30 or a frame number, a player is a name or a slot, a unit is Terran_Marine or marine.
Exit status: 0 on success, 1 for bad input, 2 for a wrong call.

Examples:
  highground game.rep
  highground review game.rep
  highground route game.rep --from 320,320 --to 3700,3700 --unit dropship --at 8:00 --player 1
  highground export maps/ --out packs
  highground route --help`

/** An unset shell variable expands to an empty argument, which as a path would mean the working directory. */
function rejectEmptyArguments(_: Command, command: Command): void {
  const isOptionEmpty = (name: string): boolean =>
    command.getOptionValue(name) === '' && command.getOptionValueSource(name) === 'cli'
  const emptyOption = command.options.find((option) => isOptionEmpty(option.attributeName()))
  if (emptyOption) command.error(`error: option '${emptyOption.flags}' is empty`)
  const hasPathArguments = command.registeredArguments.some((argument) => argument.name() !== 'word')
  if (hasPathArguments && command.args.includes('')) command.error('error: the name of a file is empty')
}

async function createProgram(installation: Installation): Promise<Command> {
  const program = new Command('highground')
    .description('Study StarCraft replays: why a game was lost, terrain, threat, safe routes and wall-ins.')
    .version(manifest.version)
    .option('--json', 'print JSON alone on standard output')
    .addOption(new Option('--library <dir>', "the library's folder").env('HIGHGROUND_LIBRARY'))
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help to see how to call it.')
    .addHelpText('after', CONVENTIONS_HELP)
    .exitOverride()
    .hook('preAction', rejectEmptyArguments)
    .hook('preAction', async () => {
      const { enableDiskCache } = await import('../../operations/loading/disk-cache.ts')
      enableDiskCache(installation.analysisVersion)
    })
  addAppCommands(program, installation)
  addLibraryCommands(program, installation)
  addProfileCommands(program, installation)
  await addMapCommands(program)
  await addWallCommands(program)
  await addGameCommands(program, installation)
  addReviewCommand(program, installation)
  addEconomyCommand(program, installation)
  await addExportCommand(program, installation)
  addBotCommand(program, installation)
  addStarCraft2Options(program, installation)
  return program
}

/** Runs the command in `process.argv` and sets the exit code. Each command imports its implementation lazily. */
export async function runCommandLine(installation: Installation): Promise<void> {
  handleOutputErrors()
  try {
    const program = await createProgram(installation)
    await program.parseAsync()
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode && USAGE_ERROR_EXIT_CODE
    else if (isInputError(error)) reportInputError(formatError(error))
    else throw error
  }
}
