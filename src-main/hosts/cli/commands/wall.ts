import type { Command } from 'commander'
import {
  parseChoice,
  parseNumberInRange,
  parseCoordinatePair,
  parseRace,
  parseTile,
} from '../../../operations/requests/value-parsers.ts'
import { addRequestOptions } from './add-request-options.ts'
import * as option from './options.ts'

/** Also accepts python-sc2's form of a start location: its center, whose coordinates end in .5. */
const parseStartTile = (text: string): unknown =>
  parseCoordinatePair(text).every((coordinate) => coordinate % 1 === 0.5)
    ? parseCoordinatePair(text).map(Math.floor)
    : parseTile(text)

const parseWallLocation = (text: string): unknown =>
  /\d/.test(text) ? parseCoordinatePair(text) : parseChoice(text, ['main', 'natural'])

function addWallSubcommand(wallCommand: Command, name: string): Command {
  return (
    wallCommand
      .command(name)
      // The file must come first: after the variadic --building it would be parsed as another building.
      .usage('<file> [options]')
      .argument('<file>', 'a replay or a map')
      .addOption(
        option.createParsedOption(
          '--start <tx,ty>',
          'the start location to protect, by its top-left tile',
          parseStartTile,
        ),
      )
      .addOption(option.createTimeOption())
      .addOption(option.createPlayerOption('whose start and buildings to take'))
      .addOption(option.createStateOption())
      .addOption(option.createPngOption())
      .addOption(option.createForceOption())
      .hook('preAction', option.requirePlayerWithTime)
  )
}

/** Exits with a usage error if an option in `names` is missing. If that is `--start`, it lists the map's start tiles. */
async function requireWallOptions(command: Command, file: string, names: readonly string[]): Promise<void> {
  const message = option.describeMissingOptions(command, names)
  if (!message) return
  if (!names.includes('start') || command.opts().start) command.error(message)
  const startTiles = (await import('../wall-subject.ts')).listStartTiles(file, command.optsWithGlobals())
  command.error(startTiles.length > 0 ? `${message}\nThis map's starts: ${startTiles.join('; ')}` : message)
}

export async function addWallCommands(program: Command): Promise<void> {
  const wallCommand = program
    .command('wall')
    .summary('check a wall-in, or find one')
    .description('Check a wall-in, or find one.')

  const checkCommand = await addRequestOptions(addWallSubcommand(wallCommand, 'check'))
  checkCommand
    .summary('say which units get through some buildings, and where')
    .description(
      "Say which units can walk to a start past some buildings, or past a player's own at one moment, and where.",
    )
    .addHelpText(
      'after',
      option.formatExamples(
        'wall check fs.scx --start 117,7 --building barracks@92,16 depot@92,14 depot@93,12',
        'wall check game.rep --at 3:30 --player 0 --png wall.png',
      ),
    )
    .action(async (file: string, _, command: Command) => {
      await requireWallOptions(command, file, command.opts().player === undefined ? ['start'] : [])
      await (await import('../actions/wall-check.ts')).printWallCheck(file, command.optsWithGlobals())
    })

  const findCommand = await addRequestOptions(addWallSubcommand(wallCommand, 'find'))
  findCommand
    .summary('find the best walls at a choke')
    .description(
      "Find the best closed walls from the race's early buildings. If there is none, go on to one door, then to the " +
        'longest detour. With --at and --player, build on what the player has.',
    )
    .addOption(
      option
        .createParsedOption('--place <place>', 'main, natural, or a point x,y in pixels', parseWallLocation)
        .default('main'),
    )
    .addOption(option.createParsedOption('--race <race>', "terran, protoss or zerg (default: the player's)", parseRace))
    .addOption(
      option.createParsedOption('--door-width <width>', 'the widest door, in pixels or with --cells in cells', (text) =>
        parseNumberInRange(text, 0.5),
      ),
    )
    .addOption(
      option
        .createParsedOption('--time-limit <seconds>', 'when to stop searching', (text) =>
          parseNumberInRange(text, 0, 3600),
        )
        .default(10),
    )
    .addHelpText(
      'after',
      option.formatExamples(
        'wall find fs.scx --start 117,7 --place main --race terran --against zergling --png wall.png',
        'wall find fs.scx --start 7,116 --place natural --race protoss --against zergling --with forge,gateway,pylon',
      ),
    )
    .action(async (file: string, _, command: Command) => {
      await requireWallOptions(command, file, [
        'against',
        ...(command.opts().player === undefined ? ['start', 'race'] : []),
      ])
      await (await import('../actions/wall-find.ts')).printWalls(file, command.optsWithGlobals())
    })
}
