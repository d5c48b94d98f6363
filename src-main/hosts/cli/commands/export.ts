import type { Command } from 'commander'
import type { Installation } from '../../../installation.ts'
import { addRequestOptions } from './add-request-options.ts'
import * as option from './options.ts'

export async function addExportCommand(program: Command, installation: Installation): Promise<void> {
  const exportCommand = await addRequestOptions(program.command('export'))
  exportCommand
    .summary('write a pack of data for a bot')
    .description(
      'Write terrain, routes between bases, flow fields, walls and annotated routes for a bot, and for a replay also ' +
        'threat and influence. One file goes straight into the folder; several get a folder each.',
    )
    .argument('<file...>', 'replays and maps, or folders to search')
    .requiredOption('--out <dir>', 'the folder to write to')
    .addOption(option.createStateOption())
    .addOption(option.createForceOption())
    .addHelpText(
      'after',
      option.formatExamples(
        'export python.scx --out pack --unit marine,vulture --race terran',
        'export game.rep --out pack --at 4:00,8:00 --no-walls',
        'export maps/ --out packs',
      ),
    )
    .action(async (paths: string[], _, command: Command) =>
      (await import('../actions/export.ts')).exportPacks(installation, paths, command.optsWithGlobals()),
    )
}
