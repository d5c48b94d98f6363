import type { Command } from 'commander'
import type { Installation } from '../../../installation.ts'
import * as option from './options.ts'

export function addEconomyCommand(program: Command, installation: Installation): void {
  program
    .command('economy')
    .summary("write each player's bank, income, supply, production and losses")
    .description(
      'Write an economy file, NAME.economy.json, for each replay. Brood War values are estimates, with 80% intervals.',
    )
    .argument('<file...>', 'replays, or folders to search')
    .requiredOption('--out <dir>', 'the folder to write to')
    .addOption(option.createIntegerOption('--every <frames>', 'the frames from one value to the next', 1).default(24))
    .option('--csv', 'also write the series as NAME.economy.csv')
    .addOption(option.createStateOption())
    .addOption(option.createForceOption())
    .addHelpText('after', option.formatExamples('economy replays/ --out economies --csv'))
    .action(async (paths: string[], _, command: Command) =>
      (await import('../actions/economy.ts')).writeEconomyFiles(installation, paths, command.optsWithGlobals()),
    )
}
