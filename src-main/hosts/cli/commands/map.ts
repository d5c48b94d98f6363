import { Option, type Command } from 'commander'
import { addRequestOptions } from './add-request-options.ts'
import * as option from './options.ts'

export async function addMapCommands(program: Command): Promise<void> {
  program
    .command('terrain')
    .summary("list a map's areas, chokes and bases")
    .description("List a map's areas, chokes and bases, by BWEM's definitions and in its units.")
    .argument('<file>', 'a replay or a map')
    .addOption(new Option('--grids', 'with --json, add the six grids').conflicts('cells'))
    .addOption(option.createPngOption())
    .addOption(option.createForceOption())
    .addHelpText(
      'after',
      option.formatExamples('terrain python.scx --png python.png', 'terrain game.rep --json --grids'),
    )
    .action(async (file: string, _, command: Command) =>
      (await import('../actions/terrain.ts')).printTerrain(file, command.optsWithGlobals()),
    )

  const routeCommand = await addRequestOptions(program.command('route'))
  routeCommand
    .summary('plan a route for a unit, or answer many queries')
    .description(
      'Plan a route that fits the unit, round the enemies of one moment. Without --at or --enemy there is no threat.',
    )
    .argument('<file>', 'a replay or a map')
    .addOption(option.createTimeOption())
    .addOption(option.createPlayerOption('whose unit it is'))
    .addOption(option.createViewOption())
    .addOption(option.createEnemyOption())
    .addOption(option.createStateOption())
    .addOption(option.createPngOption().conflicts('queries'))
    .addOption(option.createForceOption())
    .option('--queries <file>', 'answer each query of a JSON Lines or CSV file, or of standard input with -')
    .addHelpText(
      'after',
      option.formatExamples(
        'route python.scx --from 2720,240 --to 1408,3856 --unit zealot',
        'route game.rep --from 320,320 --to 3700,3700 --unit dropship --at 8:00 --player 1 --png drop.png',
        'route python.scx --unit marine --queries - --json',
      ) + QUERY_HELP,
    )
    .action(async (file: string, _, command: Command) => {
      if (command.opts().queries !== undefined) {
        return (await import('../actions/route-batch.ts')).runRouteBatch(file, command.optsWithGlobals())
      }
      option.requireOptions(command, 'from', 'to', 'unit')
      option.requirePlayerWithTime(command)
      await (await import('../actions/route.ts')).printRoute(file, command.optsWithGlobals())
    })
}

const QUERY_HELP = `

A query has the options' names as its keys or columns, and the options fill in what it leaves out.
Its "id" comes back in the answer, and its "enemies" stand in place of the replay's:
  {"id": 1, "from": [320, 320], "to": [900, 700], "enemies": [{"type": "bunker", "position": [600, 500]}]}`
