import type { Command } from 'commander'
import { InputError } from '../../../analysis/input-error.ts'
import { FINDING_KINDS } from '../../../analysis/model/finding-kinds.ts'
import type { Installation } from '../../../installation.ts'
import { parseTime } from '../../../operations/requests/value-parsers.ts'
import {
  createChoiceOption,
  createIntegerOption,
  createParsedOption,
  formatExamples,
  requireOptions,
} from './options.ts'

/** Frame numbers differ between games, so only a clock time is accepted. */
function parseClockTime(text: string): number {
  const time = text.includes(':') ? parseTime(text) : null
  if (!time || !('seconds' in time)) throw new InputError(`"${text}" is not a time such as 6:30`)
  return time.seconds
}

export function addLibraryCommands(program: Command, installation: Installation): void {
  program
    .command('import')
    .summary('add replays, maps and lesson files to the library')
    .description('Add replays, maps and lesson files to the library. Nothing that is already there is added again.')
    .argument('<path...>', 'files, or folders to search')
    .addHelpText('after', formatExamples('import ~/Documents/StarCraft/Maps/Replays'))
    .action(async (paths: string[], _, command: Command) =>
      (await import('../actions/import.ts')).importFiles(installation, paths, command.optsWithGlobals()),
    )

  program
    .command('list')
    .summary('list the library')
    .description('List the replays and maps in the library, newest first.')
    .argument('[word...]', "words to find in a player's, map's or file's name, a tag, a note or a lesson")
    .option('--player <name>', "only this player's games")
    .option('--matchup <matchup>', 'only this matchup, such as TvZ')
    .option('--opener <buildings>', 'only games that someone, or --player, opened so, such as "forge nexus"')
    .option('--tag <tag>', 'only games with this tag')
    .option('--strategy <name>', 'only games in which someone, or --player, used this strategy, such as "12 Hatch"')
    .option('--opponent-strategy <name>', 'only games in which that player faced this strategy')
    .addOption(
      createChoiceOption('--finding <kind>', 'only games in which that player made this mistake', FINDING_KINDS),
    )
    .option('--unit <name>', 'only games in which that player started this unit, building or research')
    .addOption(createParsedOption('--before <time>', 'with --unit: before this time, such as 6:30', parseClockTime))
    .option('--chat <text>', 'only games whose chat contains this text')
    .option('--save <name>', 'save this search')
    .option('--saved <name>', 'start from a saved search')
    .addOption(createIntegerOption('--limit <count>', 'at most this many', 1))
    .addHelpText(
      'after',
      formatExamples(
        'list fighting spirit --matchup TvZ',
        'list --strategy "3 Hatch Muta"',
        'list --player Flash --unit vessel --before 10:00',
      ),
    )
    .hook('preAction', (command) => {
      if (command.opts().before !== undefined) requireOptions(command, 'unit')
    })
    .action(async (words: string[], _, command: Command) =>
      (await import('../actions/list.ts')).listLibrary(installation, words, command.optsWithGlobals()),
    )

  program
    .command('info')
    .summary('describe replays and maps')
    .description('Print the map, the length and the players of each file.')
    .argument('<file...>', 'files, or folders to search')
    .addHelpText('after', formatExamples('info game.rep', 'info replays/ --json'))
    .action(async (paths: string[], _, command: Command) =>
      (await import('../actions/info.ts')).printInfo(installation, paths, command.optsWithGlobals()),
    )
}
