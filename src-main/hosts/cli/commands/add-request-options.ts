import type { Command } from 'commander'

/**
 * Adds the options that derive from `command`'s request schema. Skips a command that is not named in the arguments, so
 * that other commands start without loading zod.
 */
export async function addRequestOptions(command: Command): Promise<Command> {
  if (!process.argv.includes(command.name())) return command
  const { createRequestOptions } = await import('./request-options.ts')
  for (const requestOption of createRequestOptions(command.name())) command.addOption(requestOption)
  return command
}
