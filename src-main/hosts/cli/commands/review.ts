import type { Command } from 'commander'
import type { Installation } from '../../../installation.ts'
import * as option from './options.ts'

export function addReviewCommand(program: Command, installation: Installation): void {
  program
    .command('review')
    .summary('say why a game was lost: the turning point and the costliest mistakes')
    .description("Review each replay: its course, and each player's mistakes by the win probability that they cost.")
    .argument('<file...>', 'replays, or folders to search')
    .option('--player <name>', 'review only this player, by name or slot')
    .option('--scouting', 'also plan a scouting route for everything that a player saw too late')
    .addOption(option.createStateOption())
    .addHelpText('after', option.formatExamples('review game.rep --player Flash', 'review replays/ --json'))
    .action(async (paths: string[], _, command: Command) =>
      (await import('../actions/review.ts')).printReviews(installation, paths, command.optsWithGlobals()),
    )
}
