import type { Command } from 'commander'
import { InputError } from '../../../analysis/input-error.ts'
import type { Installation } from '../../../installation.ts'
import { parseChoice } from '../../../operations/requests/value-parsers.ts'
import { createForceOption, createIntegerOption, createParsedOption, formatExamples } from './options.ts'

/** Converts a matchup as users type it, such as `z vs t`, to the form of `getPlayerMatchup`. */
function parseMatchup(text: string): string {
  const sides = text.replace(/[\s.]/g, '').toUpperCase().split(/VS?/)
  if (!sides.every((side) => /^[PTZ]+$/.test(side))) throw new InputError(`"${text}" is not a matchup such as ZvT`)
  const [ownSide, ...enemySides] = sides.map((side) => [...side].sort().join(''))
  return [ownSide, ...enemySides.sort()].join('v')
}

/** Checks `--game` when the command runs, because loading the game adapters would slow the start of every command. */
async function validateGameOption(command: Command): Promise<void> {
  const { game } = command.opts<{ game?: string }>()
  if (game === undefined) return
  const { GAME_ADAPTERS } = await import('../../../analysis/games/registry.ts')
  try {
    command.setOptionValue(
      'game',
      parseChoice(
        game,
        GAME_ADAPTERS.map(({ id }) => id),
      ),
    )
  } catch (error) {
    command.error(`error: option '--game <game>' is invalid. ${(error as Error).message}.`)
  }
}

/** Adds a command about one player's games. */
const addPlayerCommand = (program: Command, name: string): Command =>
  program
    .command(name)
    .argument('<name>', 'a name, or a StarCraft II account id such as 2-S2-1-123456')
    .addOption(
      createParsedOption('--matchup <matchup>', "only this matchup, with the player's race first", parseMatchup),
    )
    .option('--game <game>', 'only this game, named as in "info --json", such as broodwar')
    .hook('preAction', validateGameOption)

export function addProfileCommands(program: Command, installation: Installation): void {
  const loadPlayerActions = () => import('../actions/players.ts')

  addPlayerCommand(program, 'profile')
    .summary("a player's record, recurring mistakes and trends")
    .description(
      'Describe a player from their games in the library. Games that are not analysed yet are analysed first.',
    )
    .addHelpText('after', formatExamples('profile Flash', 'profile Flash --matchup TvZ --json'))
    .action(async (name: string, _, command: Command) =>
      (await import('../actions/profile.ts')).printProfile(installation, name, command.optsWithGlobals()),
    )

  addPlayerCommand(program, 'opponent')
    .summary("a player's openings and timings, and the wall and drop against them")
    .description('Prepare for a player from their one-on-one games in the library, by default in their usual matchup.')
    .option('--on <map>', 'only this map, by a part of its name; adds their routes, your wall and your drop')
    .option('--html <file>', 'save the report as a page, with its pictures')
    .addOption(createForceOption())
    .addHelpText('after', formatExamples('opponent Flash --matchup TvZ --on eclipse --html flash.html'))
    .action(async (name: string, _, command: Command) =>
      (await import('../actions/opponent.ts')).printOpponentReport(installation, name, command.optsWithGlobals()),
    )

  const players = program.command('players').summary("list the library's players, and merge or split their names")
  players
    .command('list', { isDefault: true })
    .description('List the players, the one with the most games first.')
    .argument('[word...]', 'text to find in a name or an account id')
    .addOption(createIntegerOption('--limit <count>', 'at most this many', 1))
    .action(async (words: string[], _, command: Command) =>
      (await loadPlayerActions()).listPlayers(installation, words, command.optsWithGlobals()),
    )
  players
    .command('merge')
    .description('Treat names or account ids as one player.')
    .argument('<name>')
    .argument('<other...>')
    .addHelpText('after', formatExamples('players merge Flash By.FlaSh'))
    .action(async (name: string, otherNames: string[], _, command: Command) =>
      (await loadPlayerActions()).mergePlayers(installation, [name, ...otherNames], command.optsWithGlobals()),
    )
  players
    .command('split')
    .description('Make a name or an account id a player of its own again.')
    .argument('<name>')
    .action(async (name: string, _, command: Command) =>
      (await loadPlayerActions()).splitPlayer(installation, name, command.optsWithGlobals()),
    )

  program
    .command('summarize')
    .summary("analyse the library's games for profiles and searches")
    .description(
      'Analyse each game that lacks a summary, newest first, as the window does in the background. It can be interrupted.',
    )
    .action(async (_, command: Command) =>
      (await import('../actions/summarize.ts')).summarizeLibrary(installation, command.optsWithGlobals()),
    )
}
