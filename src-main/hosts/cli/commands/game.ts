import type { Command } from 'commander'
import type { Installation } from '../../../installation.ts'
import { addRequestOptions } from './add-request-options.ts'
import * as option from './options.ts'

const addFieldOptions = (command: Command): Command =>
  command
    .addOption(option.createStateOption())
    .option('--npy <file>', 'write the grid as a NumPy array, indexed [y, x]')
    .addOption(option.createPngOption())
    .addOption(option.createForceOption())

export async function addGameCommands(program: Command, installation: Installation): Promise<void> {
  const loadFieldActions = () => import('../actions/fields.ts')

  addFieldOptions(
    (await addRequestOptions(program.command('threat')))
      .summary('map where a player can be shot at one moment')
      .description(
        "Map the damage a second that a player's unit would take on each walk cell, or the enemy's detection.",
      )
      .argument('<file>', 'a replay, or a map with --enemy')
      .addOption(option.createTimeOption())
      .addOption(option.createPlayerOption('who is threatened'))
      .addOption(option.createViewOption())
      .addOption(option.createEnemyOption()),
  )
    .addHelpText('after', option.formatExamples('threat game.rep --at 8:00 --player 1 --layer air --png air.png'))
    .action(async (file: string, _, command: Command) => {
      if (!command.opts().enemy) option.requireOptions(command, 'at', 'player')
      option.requirePlayerWithTime(command)
      await (await loadFieldActions()).printThreat(file, command.optsWithGlobals())
    })

  addFieldOptions(
    (await addRequestOptions(program.command('influence')))
      .summary('map who controls which ground at one moment')
      .description("Map the fighting strength on each tile: positive for the player's side, negative for the enemy's.")
      .argument('<file>', 'a replay')
      .addOption(option.createTimeOption().makeOptionMandatory())
      .addOption(option.createPlayerOption('whose side is positive').makeOptionMandatory())
      .addOption(option.createViewOption()),
  )
    .addHelpText('after', option.formatExamples('influence game.rep --at 12:00 --player 1 --npy control.npy'))
    .action(async (file: string, _, command: Command) =>
      (await loadFieldActions()).printInfluence(file, command.optsWithGlobals()),
    )

  program
    .command('moments')
    .summary('list what is worth looking at in a game')
    .description('List the scouting, expansions, attacks, fights, drops, wall leaks and costly moves of a game.')
    .argument('<file>', 'a replay')
    .addOption(option.createPlayerOption("only this player's"))
    .addOption(option.createStateOption())
    .addHelpText('after', option.formatExamples('moments game.rep'))
    .action(async (file: string, _, command: Command) =>
      (await import('../actions/moments.ts')).printMoments(file, command.optsWithGlobals()),
    )

  program
    .command('units')
    .summary('write where every unit was, as state files')
    .description('Estimate where every unit was, and write a state file, NAME.jsonl, for each replay.')
    .argument('<file...>', 'replays, or folders to search')
    .requiredOption('--out <dir>', 'the folder to write to')
    .addOption(option.createIntegerOption('--every <frames>', 'the frames from one line to the next', 1).default(48))
    .addOption(option.createStateOption())
    .addOption(option.createForceOption())
    .addHelpText('after', option.formatExamples('units replays/ --every 48 --out states'))
    .action(async (paths: string[], _, command: Command) =>
      (await import('../actions/units.ts')).writeStateFiles(installation, paths, command.optsWithGlobals()),
    )
}
