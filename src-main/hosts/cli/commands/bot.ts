import type { Command } from 'commander'
import type { Installation } from '../../../installation.ts'
import * as option from './options.ts'

/**
 * By default, V8 sizes its heap for the machine, and lets it grow to several times the live data between collections.
 * Without pretenuring, the objects of one state die young, so full collections, which delay a request, are rarer.
 * The last flag bounds the memory of the optimizing compiler.
 */
const HEAP_FLAGS = [
  '--semi-space-growth-factor=1',
  '--heap-growing-percent=50',
  '--no-allocation-site-pretenuring',
  '--max-inlined-bytecode-size-cumulative=400',
]

export function addBotCommand(program: Command, installation: Installation): void {
  program
    .command('bot')
    .summary("answer a running bot's requests")
    .description('Answer JSON-RPC 2.0 requests, one a line, on standard input and output until the input ends.')
    .argument('<file>', "a map, a replay, or python-sc2's grids as JSON")
    .option('--record <file>', 'write every state, request and result to this .jsonl or .jsonl.gz file')
    .addOption(option.createStateOption())
    .addOption(option.createForceOption())
    .addHelpText('after', option.formatExamples('bot fighting-spirit.scx --record game.jsonl.gz < requests.jsonl'))
    .action(async (file: string, _, command: Command) => {
      // Set before the host is loaded, which would grow the heap.
      for (const flag of HEAP_FLAGS) process.getBuiltinModule('node:v8').setFlagsFromString(flag)
      await (await import('../actions/bot.ts')).serveBot(installation, file, command.optsWithGlobals())
    })
}
